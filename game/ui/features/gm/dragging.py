"""Picking a figure up and putting it anywhere."""

import math
from collections.abc import Sequence

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import MovePlan
from game.draw.figures.tokens import centre_of
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import Caption, Ghost, RunMark
from game.draw.primitives import theme
from game.grid.cells import Point, between
from game.grid.footprints import place_at
from game.rules.gm.overrides import OverruleGroup
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.overruling import overrule, refusal
from game.ui.features.gm.places import in_formation, way_dragged


def _walking(figure: Figure) -> Figure:
    """Between fights, one who was knocked down gets up to go on."""
    return replace(figure, conditions=figure.conditions - {"prone"}) if figure.can_act else figure


class DragTool(Tool):
    """The tool that carries a figure, from the start of a drag to its end."""

    way_out = "Cancel"
    hint = "Let go to put it down. This is no move, so it costs nothing and provokes no one."
    drags = True

    def __init__(self, context: BattleContext, figure: Figure, grip: Point, together: bool) -> None:
        super().__init__(context)
        state = context.match.state
        side = (f for f in state.figures.values() if f.side == figure.side and f.is_living)
        self._leader, self._rest = figure.id, [f.id for f in side if together and f.id != figure.id]
        self.name = f"Placing {figure.side if self._rest else figure.name}"
        x, y = centre_of(state, figure)
        # One cell wide, it goes to the cell under the pointer wherever it was gripped.
        big = state.terrain.grid.centre(figure.cell) != (x, y)
        self._offset = (x - grip[0], y - grip[1]) if big else (0.0, 0.0)
        self._trail, self._last = [figure.cell], grip
        """The cells that the pointer has crossed."""

    def _landing(self, point: Point) -> OverruleGroup | None:
        """The figures as they are now, since the battle goes on while they are carried."""
        state = self.context.match.state
        on_mat = {key: each for key, each in state.figures.items() if each.is_on_mat}
        if (figure := on_mat.get(self._leader)) is None:
            return None
        rest = [on_mat[key] for key in self._rest if key in on_mat]
        middle = point[0] + self._offset[0], point[1] + self._offset[1]
        at = place_at(state.terrain.grid, middle, figure.stats.size)
        if at == figure.at or state.terrain.grid.cell_at(point) not in state.terrain.grid:
            return None
        markers = state.terrain.markers
        has_secrets = state.fog.rules or markers.traps or markers.notes
        explores = has_secrets and not state.round and figure.side == state.party
        way = way_dragged(state, figure, self._trail, at) if explores else ()
        placed = in_formation(state, figure, rest, at)
        return OverruleGroup(tuple(map(_walking, placed) if explores else placed), way)

    def _follow(self, point: Point) -> None:
        grid = self.context.match.state.terrain.grid
        steps = math.ceil(2 * math.dist(self._last, point))
        for step in range(1, steps + 1):
            cell = grid.cell_at(between(self._last, point, step / steps))
            if cell in self._trail:  # Going back over the trail takes it back.
                del self._trail[self._trail.index(cell) + 1 :]
            elif cell in grid:
                self._trail.append(cell)
        self._last = point

    def pointer(self, event: pygame.Event, point: Point) -> None:
        self._follow(point)
        if event.type == pygame.MOUSEBUTTONUP:
            self.context.use(None)
            if event.button == pygame.BUTTON_LEFT and (landing := self._landing(point)):
                overrule(self.context, landing)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        if point is None or (landing := self._landing(point)) is None:
            return ()
        context, leader = self.context, landing.figures[0]
        why_not = refusal(context, landing)
        tokens = ((f, context.scene.token_for(context.match.state, f)) for f in landing.figures)
        caption = Caption(leader, why_not or str(leader.at), theme.BAD if why_not else theme.TEXT)
        ghosts = [Ghost(figure, token, not why_not) for figure, token in tokens]
        walk = MovePlan((*landing.way, leader.at), 0, (), True)
        way = [RunMark(context.match.state.figures[leader.id], walk)] if landing.way else []
        return [*way, *ghosts, caption]
