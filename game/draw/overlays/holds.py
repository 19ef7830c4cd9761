"""The link between a figure and one that it holds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import shapes, theme
from game.grid.cells import Point, between
from game.rules.players.view import PlayersView
from game.rules.traits.melee.holds import holds_in, swallower_of

_GRIP = 0.6
"""How far from a token's middle the link takes hold of it, as a share of its radius."""


@dataclass(frozen=True)
class HoldsMark:
    """A mark in the holder's colour, for every hold of which the screen shows both figures."""

    moving: Mapping[FigureId, Point]

    def for_players(self, view: PlayersView) -> Mark | None:
        moving = {key: at for key, at in self.moving.items() if key in view.state.figures}
        return HoldsMark(moving) if holds_in(view.state) else None

    def draw(self, previews: Previews) -> None:
        for holder, victim in holds_in(previews.state):
            a, b = (self._pixel(previews, figure) for figure in (holder, victim))
            apart, line = math.dist(a, b), previews.line
            if apart < previews.radius(victim):
                continue  # One lies on the other, and its badge tells the rest.
            ends = (
                between(a, b, _GRIP * previews.radius(holder) / apart),
                between(b, a, _GRIP * previews.radius(victim) / apart),
            )
            colour = theme.side_colour(previews.state.side_index(holder.side))
            shapes.polyline(previews.surface, ends, theme.INK, line * 3)
            shapes.polyline(previews.surface, ends, colour, line * 2)
            icon = "swallowed" if swallower_of(victim) == holder.id else "grappled"
            radius = max(line * 2, previews.camera.scale * 0.16)
            shapes.badge(previews.surface, between(*ends, 0.5), radius, icon, colour, line / 2)

    def _pixel(self, previews: Previews, figure: Figure) -> Point:
        moving = self.moving.get(figure.id)
        return previews.camera.to_screen(moving) if moving else previews.pixel(figure)


def hold_marks(state: State, moving: Mapping[FigureId, Point]) -> list[Mark]:
    return [HoldsMark(moving)] if holds_in(state) else []
