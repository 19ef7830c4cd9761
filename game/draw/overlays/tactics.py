"""Marks that show an order or a placing before it is committed to."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.draw.figures.tokens import Token, token_picture
from game.draw.overlays.label_places import ABOVE
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.grid.footprints import footprint
from game.rules.players.view import PlayersView


@dataclass(frozen=True)
class RunMark:
    """The path that a figure would take."""

    figure: Figure
    move: MovePlan
    via: tuple[Position, ...] = ()
    at_whom: FigureId | None = None
    """Whom it is a charge at."""

    def for_players(self, view: PlayersView) -> "RunMark | None":
        """One of the party's charges, at someone in sight and over explored ground."""
        figures, path = view.state.figures, self.move.path
        is_public = self.figure.side == view.state.party and self.at_whom in figures
        if not (is_public and self.figure.id in figures and all(map(view.knows, path))):
            return None
        return RunMark(figures[self.figure.id], replace(self.move, free_attacks=()))

    def draw(self, previews: Previews) -> None:
        if self.figure.id in previews.state.figures:
            previews.path(self.figure, self.move, self.via, legal=True)


@dataclass(frozen=True)
class RisksMark:
    figure: Figure
    move: MovePlan

    def draw(self, previews: Previews) -> None:
        previews.free_attacks(self.figure, self.move)


@dataclass(frozen=True)
class BlowMark:
    plan: AttackPlan
    at: Position
    """Where it is made from."""

    def draw(self, previews: Previews) -> None:
        figures = previews.state.figures
        if {self.plan.attacker, self.plan.target} <= figures.keys():
            attacker = replace(figures[self.plan.attacker], at=self.at)
            previews.sight_line(attacker, figures[self.plan.target], self.plan)


@dataclass(frozen=True)
class TargetMark:
    figure: Figure
    colour: Colour

    def draw(self, previews: Previews) -> None:
        previews.crosshair(self.figure, self.colour)


@dataclass(frozen=True)
class TagMark:
    """A few words over a figure's place."""

    figure: Figure
    words: str
    colour: Colour
    icon: str | None = None

    def draw(self, previews: Previews) -> None:
        at, radius = previews.pixel(self.figure), previews.radius(self.figure)
        previews.caption(at, radius, self.words, self.colour, bearing=ABOVE, icon=self.icon)


class Ghost(NamedTuple):
    figure: Figure
    token: Token
    allowed: bool = True

    def draw(self, previews: Previews) -> None:
        figure, colour = self.figure, theme.WHITE if self.allowed else theme.BAD
        cells = footprint(previews.grid, figure.cell, figure.stats.size)
        previews.region(cells, theme.faded(colour, 0.2), colour)
        across = max(1, round(2 * previews.radius(figure)))
        picture = token_picture(self.token, across, across).copy()
        picture.set_alpha(150 if self.allowed else 90)
        previews.surface.blit(picture, picture.get_rect(center=previews.pixel(figure)))


class Caption(NamedTuple):
    """A few words under a figure's place, or beside it if something is in the way."""

    figure: Figure
    words: str
    colour: theme.Colour

    def draw(self, previews: Previews) -> None:
        at, radius = previews.pixel(self.figure), previews.radius(self.figure)
        previews.caption(at, radius * 1.15, self.words, self.colour, room=self.figure.cell)
