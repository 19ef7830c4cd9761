"""The tool that picks the ground to cover, in a turn or for an ambush."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, Position
from game.draw.overlays.covered_areas import AimedAreaMark
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.grid.cells import Cell, Point
from game.rules.commands import CoverArea
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent
from game.ui.features.actions.targeting import ActionTool, weapons
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right
from game.ui.kit.map_view import Click

_IN_A_TURN = "Click the ground. It takes all the turn's movement, for one free shot."
_IN_AMBUSH = "Click the ground. It reaches long range, and the shot starts the fight."
_PAINT = "Drag over cells to add them, or from a marked cell to take them out."


class _Aim(NamedTuple):
    """An area under the pointer, and the places in it that could be shot at."""

    intent: Intent
    centre: Cell
    cells: frozenset[Cell]
    shootable: frozenset[Position] = frozenset()


class CoverTool(ActionTool):
    """Aims the usual area round the pointer, or one that the GM paints."""

    def __init__(self, context: BattleContext, shooter: Figure) -> None:
        super().__init__(context, shooter, weapons(shooter, ranged=True))
        self.name = "Cover an area" if self.state.round else f"Ambush by {shooter.name}"
        self.hint = self._usual_hint = _IN_A_TURN if self.state.round else _IN_AMBUSH
        self._view = context.match.view(self.state, shooter.side)
        self._painted: set[Cell] = set()
        self._adding: bool | None = None
        """What the stroke under way does."""
        self._last: tuple[CoverArea, _Aim] | None = None

    def _cell(self, point: Point | None) -> Cell | None:
        grid = self._view.terrain.grid
        return cell if point and (cell := grid.cell_at(point)) in grid else None

    def _aim(self, point: Point | None) -> _Aim | None:
        painted = tuple(sorted(self._painted)) if self.drags else ()
        centre = painted[len(painted) // 2] if painted else self._cell(point)
        if centre is None or (self.drags and not painted):
            return None
        command = CoverArea(centre, self.attack, painted, self.figure.id)
        if self._last is None or self._last[0] != command:
            self._last = command, self._work_out(command, centre)
        return self._last[1]

    def _work_out(self, command: CoverArea, centre: Cell) -> _Aim:
        watch = self.rules.plan_cover(self._view, command)
        if isinstance(watch, Refusal):
            cells = frozenset(command.cells) or space_of(self._view).neighbourhood(centre)
            return _Aim(Intent(why_not=watch.reason), centre, cells)
        places = self.rules.shootable(self._view, replace(self.figure, watch=watch))
        return _Aim(Intent((command,)), centre, watch.cells, frozenset(places))

    def pointer(self, event: pygame.Event, point: Point) -> None:
        cell = self._cell(point)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._adding = cell not in self._painted
        elif event.type != pygame.MOUSEMOTION or not event.buttons[0]:
            self._adding = None
        if self.drags and cell and self._adding is not None:
            (self._painted.add if self._adding else self._painted.discard)(cell)

    def click(self, click: Click) -> None:
        if not self.drags and (aim := self._aim(click.point)):
            self.commit(aim.intent)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        aim = self._aim(point)
        return [AimedAreaMark(self.figure, aim.cells, aim.shootable)] if aim else []

    def _verdict(self, aim: _Aim) -> str:
        """It goes in the bar, since a card at the pointer would hide the area."""
        view, cells = self._view, space_of(self._view).cells
        words = place_name(view, aim.centre)
        if space_of(view).has_cells:
            words = f"It can hit {len(aim.shootable)} of {len(aim.cells)} cells"
        inside = [e for e in view.enemies_of(self.figure) if not aim.cells.isdisjoint(cells(e))]
        who = inside[0].name if len(inside) == 1 else f"{len(inside)} enemies"
        return f"{words} · no shot at {who} until after leaving" if inside else words

    def _paint(self, on: bool) -> None:
        self.drags, self.hint = on, _PAINT if on else self._usual_hint
        self.context.use(self)

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_weapons(gui, rect)
        if self.context.match.gm and space_of(self._view).has_cells:
            label = "Paint any area"
            place = cut_left(rect, gui.text_width(label) + gui.px(42), gui.gap)
            gui.checkbox(place, label, self.drags, self._paint)
        aim = self._aim(self.context.point)
        if self.drags:
            intent = aim.intent if aim else Intent(why_not="Paint some cells first.")
            gui.button(
                cut_right(rect, gui.button_width("Cover it"), gui.gap), "Cover it",
                partial(self.commit, intent), style="primary", key="Enter",
                disabled=intent.why_not or None,
            )  # fmt: skip
        if aim and aim.intent.why_not:
            gui.text(rect, aim.intent.why_not, colour=theme.WARNING)
        elif aim:
            gui.text(rect, self._verdict(aim))
