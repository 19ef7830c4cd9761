"""What is fought for, and who leads, drawn on the mat."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from pygame import Rect

from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.draw.overlays.holds import hold_marks
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, Point
from game.rules.players.view import PlayersView
from game.rules.rounds.leaders import leader_of
from game.rules.rounds.objectives import (
    cells_named,
    concerned,
    deployment_area,
    ground_to_hold,
    heart_of,
)
from game.util.words import sentence

_GROUND: Colour = (208, 150, 255)
"""Unlike any move band, and any of four sides."""


@dataclass(frozen=True)
class GroundMark:
    """A tinted area with a name. It is drawn before the figures, unlike other marks."""

    cells: Collection[Cell]
    colour: Colour
    label: str = ""
    icon: str | None = None
    tint: float = 0.16
    inside: bool = False
    """The label is in the area, and not just above it."""

    def for_players(self, view: PlayersView) -> Mark | None:
        """As far as it has been explored. A side's own name may say what its figures are."""
        cells, is_home = view.known_of(self.cells), self.inside
        return replace(self, cells=cells, label="" if is_home else self.label) if cells else None

    def draw(self, previews: Previews) -> None:
        if not self.cells:
            return
        edge = theme.mix(self.colour, theme.WHITE, 0.25)
        previews.region(self.cells, faded(self.colour, self.tint), edge)
        if self.label:
            self._draw_label(previews, edge)

    def _draw_label(self, previews: Previews, colour: Colour) -> None:
        """Clear of the edges, and not where a figure would hide it."""
        corners = [
            previews.camera.to_screen(p) for c in self.cells for p in previews.grid.outline(c)
        ]
        xs, ys = zip(*corners, strict=True)
        x, y = (min(xs) + max(xs)) / 2, min(ys)
        if self.inside:
            x, y = previews.camera.to_screen(
                previews.grid.centre(heart_of(previews.grid, self.cells))
            )
        size, width = previews.text_size, previews.surface.width
        half = size * (2 + len(self.label) * 0.3)
        at = min(max(x, half), width - half), max(y + size * self.inside, 2 * size)
        place = Rect(0, 0, 2 * half, size).move_to(midbottom=(at[0], at[1] - size / 2))
        for figure in previews.state.standing():
            across = 2 * previews.radius(figure)
            if place.inflate(across, across).collidepoint(previews.pixel(figure)):
                return
        shapes.pill(
            previews.surface, self.label, at, size, colour, anchor="midbottom", icon=self.icon
        )


@dataclass(frozen=True)
class RanksMark:
    """A badge on each of these figures."""

    badges: Mapping[FigureId, str]
    moving: Mapping[FigureId, Point]

    def for_players(self, view: PlayersView) -> Mark | None:
        """Who leads the enemy is not plain until that figure is identified."""
        keys = [k for k in self.badges if k in view.state.figures and view.is_identified(k)]
        moving = {key: self.moving[key] for key in keys if key in self.moving}
        return RanksMark({key: self.badges[key] for key in keys}, moving) if keys else None

    def draw(self, previews: Previews) -> None:
        for figure in previews.state.standing():
            if icon := self.badges.get(figure.id):
                moving, reach = self.moving.get(figure.id), previews.radius(figure)
                x, y = previews.camera.to_screen(moving) if moving else previews.pixel(figure)
                at, radius = (x, y - reach), max(previews.line * 3, previews.camera.scale * 0.19)
                shapes.badge(previews.surface, at, radius, icon, theme.ACCENT, previews.line / 2)


def draw_marks(previews: Previews, marks: Iterable[Mark], *, under_figures: bool) -> None:
    """Those that lie on the ground, or else all the others."""
    for mark in marks:
        if isinstance(mark, GroundMark) == under_figures:
            mark.draw(previews)


def rank_badges(state: State) -> dict[FigureId, str]:
    """For the leaders and commanders that the objective or the initiative makes matter."""
    objective, mode = state.objective, state.house.initiative
    badges = {}
    if mode == "generals":
        badges = {f.id: "flag" for f in state.figures.values() if f.commander == f.id}
    led = [side.name for side in state.sides] if mode == "field-marshals" else []
    if objective and objective.kind == "slay-the-leader":
        led = concerned(state, objective)
    return badges | {leader.id: "crown" for side in led if (leader := leader_of(state, side))}


def ground_marks(state: State) -> list[Mark]:
    """The ground to hold, or the one place that all must break through to."""
    objective = state.objective
    if objective and objective.kind == "hold-ground":
        ground = ground_to_hold(state.terrain, objective.area)
        return [GroundMark(ground.cells, _GROUND, sentence(ground.name), "flag")]
    if objective and objective.kind == "break-through" and objective.area:
        cells = cells_named(state.terrain, objective.area)
        return [GroundMark(cells, _GROUND, sentence(objective.area), "flee")]
    return []


def home_mark(state: State, side: str, tint: float = 0.16) -> Mark:
    colour = theme.side_colour(state.side_index(side))
    return GroundMark(deployment_area(state, side), colour, sentence(side), tint=tint, inside=True)


def objective_marks(state: State) -> list[Mark]:
    objective = state.objective
    if objective and objective.kind == "break-through" and not objective.area:
        return [home_mark(state, side.name) for side in state.sides if side.name != objective.side]
    return ground_marks(state)


def battle_marks(state: State, moving: Mapping[FigureId, Point]) -> list[Mark]:
    """The objective, the holds and the leaders' badges."""
    ranks = [RanksMark(badges, moving)] if (badges := rank_badges(state)) else []
    return [*objective_marks(state), *hold_marks(state, moving), *ranks]
