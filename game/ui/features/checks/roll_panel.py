"""A panel from which the GM has several figures roll."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import CheckPlan
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.kit.popover import Popover
from game.ui.kit.scroll import BAR, Scroll
from game.util.words import sentence

K = TypeVar("K", bound=str)

_WIDTH = 560
NAMES_WIDTH = 196
_ROW = 28
_MOST_ROWS = 12
_ABOVE_AND_BELOW = 156


class RollPanel(Popover, ABC, Generic[K]):
    """A click on a kind of roll makes it. The table shows what each figure would need."""

    title: str
    note: str
    kinds: tuple[K, ...]

    def __init__(self, context: BattleContext, beside: Rect, only: Figure | None = None) -> None:
        super().__init__(beside)
        self._context, self._scroll = context, Scroll()
        state = self.state = context.match.state
        self._sides = {
            side.name: members
            for side in state.sides
            if (
                members := [
                    f for f in state.figures.values() if f.side == side.name and f.is_living
                ]
            )
        }
        self._rows: list[str | Figure] = []
        for side, members in self._sides.items():
            self._rows += [side, *members]
        party = [figure for figure in state.standing() if figure.side == state.party]
        self._chosen = {figure.id for figure in ([only] if only else party)}
        if only in self._rows:
            self._scroll.reveal(self._rows.index(only or ""))

    @property
    def chosen(self) -> tuple[FigureId, ...]:
        return tuple(sorted(self._chosen))

    @abstractmethod
    def call(self, kind: K) -> Command: ...

    @abstractmethod
    def plan(self, figure: Figure, kind: K) -> CheckPlan | Refusal: ...

    @abstractmethod
    def draw_difficulty(self, gui: Gui, rect: Rect) -> None: ...

    def draw_title(self, gui: Gui, rect: Rect) -> None:
        gui.text(rect, self.title, theme.LARGE, bold=True)

    def _roll(self, kind: K) -> None:
        if overrule(self._context, self.call(kind)):
            self.close()

    def draw(self, gui: Gui) -> None:
        inside = self.frame(gui, _WIDTH, _ABOVE_AND_BELOW + _ROW * min(_MOST_ROWS, len(self._rows)))
        gui.bind("Shift+C", self.close)
        self.draw_title(gui, cut_top(inside, gui.px(26), gui.gap))
        self.draw_difficulty(gui, cut_top(inside, gui.px(38), gui.px(12)))
        gui.text(cut_bottom(inside, gui.px(20), gui.gap), self.note, theme.SMALL, theme.MUTED)
        self._draw_kinds(gui, cut_top(inside, gui.px(38), gui.px(4)))
        heights = [gui.px(_ROW)] * len(self._rows)
        gui.scroll_list(inside, self._scroll, heights, partial(self._draw_row, gui))

    def _columns(self, gui: Gui, row: Rect) -> list[tuple[K, Rect]]:
        """They line up whether or not a scroll bar has narrowed the row."""
        width = gui.px(_WIDTH - NAMES_WIDTH - BAR * (len(self._rows) > _MOST_ROWS))
        table = Rect(row.left + gui.px(NAMES_WIDTH), row.top, width, row.height)
        return list(zip(self.kinds, columns(table, len(self.kinds), gui.px(4)), strict=True))

    def _draw_kinds(self, gui: Gui, rect: Rect) -> None:
        gui.text(rect, f"Who rolls ({len(self._chosen)})", colour=theme.MUTED)
        for number, (kind, place) in enumerate(self._columns(gui, rect), 1):
            gui.button(
                place, kind.capitalize(), partial(self._roll, kind), style="primary",
                key=str(number), disabled=refusal(self._context, self.call(kind)),
            )  # fmt: skip

    def _draw_row(self, gui: Gui, index: int, rect: Rect) -> None:
        row = self._rows[index]
        name = cut_left(rect.copy(), gui.px(NAMES_WIDTH))
        if isinstance(row, str):
            keys = {figure.id for figure in self._sides[row]}
            gui.checkbox(name, sentence(row), keys <= self._chosen, partial(self._choose, keys))
            return
        cut_left(name, gui.px(18))
        chosen = row.id in self._chosen
        gui.checkbox(name, row.name, chosen, partial(self._choose, {row.id}))
        for kind, cell in self._columns(gui, rect):
            plan = self.plan(row, kind)
            if isinstance(plan, CheckPlan):
                gui.area(cell, tooltip=f"{row.name} has a {percent(plan.chance)} chance.")
                colour = theme.TEXT if chosen else theme.FAINT
                gui.text(
                    cell, str(plan.needs - plan.bonus), colour=colour, bold=chosen, align="centre"
                )
            else:
                gui.area(cell, tooltip=plan.reason)
                gui.text(cell, "–", colour=theme.FAINT, align="centre")

    def _choose(self, keys: set[FigureId], on: bool) -> None:
        self._chosen = self._chosen | keys if on else self._chosen - keys
