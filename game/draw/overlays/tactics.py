"""What the tactics lay on the mat before they are committed to."""

from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes
from game.draw.primitives.theme import Colour
from game.rules.players.view import PlayersView


@dataclass(frozen=True)
class RunMark:
    """A path."""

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
        x, y = previews.pixel(self.figure)
        shapes.pill(
            previews.surface, self.words, (x, y - previews.radius(self.figure)), previews.text_size,
            self.colour, anchor="midbottom", icon=self.icon,
        )  # fmt: skip
