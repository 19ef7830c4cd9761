"""Rearranging the turn order."""

from functools import partial

import pygame
from pygame import Rect

from game.battle.model.figure import FigureId
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.rounds.reordering import MoveInOrder
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll
from game.ui.presenters.stat_cards import state_of

_ROW = 38


class TurnOrder(Dialog):
    """The dialog that reorders turns, on Done, so that dragging past others disturbs no one."""

    def __init__(self, context: BattleContext) -> None:
        self._context, self._state = context, context.match.state
        self._chosen = self._state.current()[0].id
        listed = {key for key, figure in self._state.figures.items() if figure.is_living}
        self._slots = {
            s.figure: s for s in self._state.order if s.figure in {*listed, self._chosen}
        }
        self._order = list(self._slots)
        self._orders: list[tuple[FigureId, list[FigureId]]] = []
        """Each figure that has been moved, with the order that it left."""
        self._scroll, self._top = Scroll(), 0
        self._scroll.reveal(self._order.index(self._chosen))

    def draw(self, gui: Gui) -> None:
        heights = [gui.px(_ROW)] * len(self._order)
        answers = [Answer("Cancel"), Answer("Done", self._done, "primary")]
        body = self.frame(gui, "Turn order", (gui.px(440), sum(heights) + gui.px(30)), answers)
        hint = "Drag a figure, or pick one and press Up or Down."
        gui.text(cut_top(body, gui.px(22), gui.gap), hint, colour=theme.MUTED)
        gui.scroll_list(body, self._scroll, heights, partial(self._row, gui))
        gui.bind("Up", partial(self._nudge, self._chosen, -1), repeat=True)
        gui.bind("Down", partial(self._nudge, self._chosen, 1), repeat=True)
        gui.bind("I", self._done)

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        state, key = self._state, self._order[index]
        figure, slot = state.figures[key], self._slots[key]
        self._top = rect.top - index * rect.height
        hovered = gui.add(Hit(rect, figure.name, on_drag=partial(self._drag, key, rect.height)))
        if key == self._chosen or hovered:
            gui.box(rect, theme.RAISED, theme.ACCENT if key == self._chosen else None)
        row = padded(rect, gui.px(4))
        for word, step in (("down", 1), ("up", -1)):
            gui.button(
                cut_right(row, row.height), f"Move {figure.name} {word}",
                partial(self._nudge, key, step), icon=f"chevron-{word}", style="quiet",
            )  # fmt: skip
        moved = any(key == each for each, _ in self._orders)
        count = cut_left(row, gui.px(26), gui.gap)
        gui.text(count, "·" if moved else str(slot.count), colour=theme.MUTED, align="right")
        base = cut_left(row, row.height, gui.gap)
        draw_token(
            gui.surface, self._context.scene.token_for(state, figure), base.center, base.width
        )
        note = "From next round" if slot.from_round > state.round else state_of(figure)
        note = "Acting now" if figure == state.acting else note
        cut_right(row, gui.gap)
        place = cut_right(row, min(row.width // 2, gui.text_width(note, theme.SMALL)), gui.gap)
        gui.text(place, note, theme.SMALL, theme.ACCENT if figure == state.acting else theme.MUTED)
        gui.text(row, figure.name, bold=True)

    def _drag(self, key: FigureId, height: int, event: pygame.Event) -> None:
        self._put(key, (event.pos[1] - self._top) // height)

    def _nudge(self, key: FigureId, step: int) -> None:
        self._put(key, self._order.index(key) + step)

    def _put(self, key: FigureId, index: int) -> None:
        self._chosen, index = key, max(0, min(len(self._order) - 1, index))
        order = [other for other in self._order if other != key]
        order.insert(index, key)
        if order == self._order:
            return
        if self._orders and self._orders[-1][0] == key:
            self._orders.pop()
        if order != (self._orders[-1][1] if self._orders else list(self._slots)):
            self._orders.append((key, order))
        self._order = order
        self._scroll.reveal(index)

    def _done(self) -> None:
        self.close()
        for key, order in self._orders:
            before = next(iter(order[order.index(key) + 1 :]), None)
            if not overrule(self._context, MoveInOrder(key, before)):
                return
