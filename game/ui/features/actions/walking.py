"""The tool that walks a figure in free mode, step by step, so that an ambush can be sprung."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.battle.model.figure import Figure, Position
from game.battle.model.plans import MovePlan
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import RisksMark, RunMark
from game.draw.primitives import theme
from game.grid.cells import Point
from game.grid.footprints import place_at
from game.rules.commands import Walk
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext
from game.ui.battle.hover_card import free_attack_rows
from game.ui.battle.intents import Intent
from game.ui.features.actions.targeting import ActionTool
from game.ui.kit.cards import Part, Row
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click


class WalkTool(ActionTool):
    """Shows the path to the pointer, and the shots that it would draw."""

    def __init__(self, context: BattleContext, figure: Figure, *, dragged: bool = False) -> None:
        super().__init__(context, figure)
        self.name, self.drags = f"Walking {figure.name}", dragged
        self.hint = (
            "Let go where it stops. Ctrl+drag places it without walking."
            if dragged
            else "Click where it stops. Shift+click sets a waypoint."
        )
        self._via: tuple[Position, ...] = ()
        self._intents: dict[tuple[Position, ...], Intent] = {}

    def _intent_at(self, point: Point | None) -> Intent | None:
        grid = self.state.terrain.grid
        if point is None or grid.cell_at(point) not in grid:
            return None
        stops = (*self._via, place_at(grid, point, self.figure.stats.size))
        if stops == (self.figure.at,):
            return None
        if stops not in self._intents:
            self._intents[stops] = self._walk(stops)
        return self._intents[stops]

    def _walk(self, stops: tuple[Position, ...]) -> Intent:
        """The shortest way that it knows of: it does not shy from an ambush."""
        match, (*via, goal) = self.context.match, stops
        space = space_of(match.view(self.state, self.figure.side))
        ways = space.paths(self.figure, False, {}, limit=None, via=via, goal=goal).get(goal)
        if not ways:
            return Intent(why_not=f"{self.figure.name} has no way there.")
        walk = Walk(self.figure.id, ways[0].steps)
        if refusal := self.rules.check(self.state, walk):
            return Intent(why_not=refusal.reason)
        plan = self.rules.plan_move(self.state, walk)
        return Intent((walk,), plan if isinstance(plan, MovePlan) else None)

    def pointer(self, event: pygame.Event, point: Point) -> None:
        if self.drags and event.type == pygame.MOUSEBUTTONUP:
            self.context.use(None)
            if event.button == pygame.BUTTON_LEFT and (intent := self._intent_at(point)):
                self.commit(intent)

    def click(self, click: Click) -> None:
        intent = self._intent_at(click.point)
        if intent and intent.move and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._via += intent.move.path[-1:]
        elif intent:
            self.commit(intent)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        intent = self._intent_at(point)
        if intent is None or intent.move is None:
            return ()
        return RunMark(self.figure, intent.move, self._via), RisksMark(self.figure, intent.move)

    def card(self, point: Point) -> list[Part]:
        intent = self._intent_at(point)
        if intent and intent.move:
            return free_attack_rows(self.rules, self.state, intent.move)
        return [Row(intent.why_not, colour=theme.WARNING)] if intent else []

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        gui.text(rect, "A shot from ambush stops it, and starts the fight")
