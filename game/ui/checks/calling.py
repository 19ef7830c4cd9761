"""The panel from which the GM calls for a check."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from pygame import Rect

from game.battle.figure import Figure, FigureId
from game.battle.plans import CheckPlan
from game.battle.stats import Attribute
from game.draw import theme
from game.draw.previews import percent
from game.rules.siege.checks import (
    DIFFICULTIES,
    HIGHEST_CHALLENGE,
    CallCheck,
    Difficulty,
    allows_non_proficient,
    plan_called,
)
from game.ui.battle.words import sentence
from game.ui.gm.overruling import overrule, refusal
from game.ui.gm.popover import Popover
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.scroll import BAR, Scroll

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
_WIDTH = 560
_NAMES = 196
_ROW = 28
_MOST_ROWS = 12
_ABOVE_AND_BELOW = 156


class CallPanel(Popover):
    """A click on an attribute rolls it. The table shows what each figure would need."""

    def __init__(self, screen: "BattleScreen", beside: Rect, only: Figure | None = None) -> None:
        super().__init__(beside)
        self._screen, self._scroll = screen, Scroll()
        state = self._state = screen.match.state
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
        party = [figure for figure in state.standing() if figure.side == state.sides[0].name]
        self._chosen = {figure.id for figure in ([only] if only else party)}
        self._difficulty: Difficulty = "Average"
        self._challenge = 0
        self._non_proficient = False
        if only in self._rows:
            self._scroll.reveal(self._rows.index(only or ""))

    def _call(self, attribute: Attribute) -> CallCheck:
        who = tuple(sorted(self._chosen))
        return CallCheck(who, attribute, self._difficulty, self._non_proficient, self._challenge)

    def _roll(self, attribute: Attribute) -> None:
        if overrule(self._screen, self._call(attribute)):
            self.close()

    def draw(self, gui: Gui) -> None:
        inside = self.frame(gui, _WIDTH, _ABOVE_AND_BELOW + _ROW * min(_MOST_ROWS, len(self._rows)))
        gui.bind("Shift+C", self.close)
        self._draw_title(gui, cut_top(inside, gui.px(26), gui.gap))
        self._draw_difficulty(gui, cut_top(inside, gui.px(38), gui.px(12)))
        note = "Click an attribute to roll. Under it is the d20 that each figure needs."
        gui.text(cut_bottom(inside, gui.px(20), gui.gap), note, theme.SMALL, theme.MUTED)
        self._draw_attributes(gui, cut_top(inside, gui.px(38), gui.px(4)))
        heights = [gui.px(_ROW)] * len(self._rows)
        gui.scroll_list(inside, self._scroll, heights, partial(self._draw_row, gui))

    def _draw_title(self, gui: Gui, rect: Rect) -> None:
        if allows_non_proficient(self._state.house):
            gui.checkbox(
                cut_right(rect, gui.text_width("Non-Proficient") + gui.px(34)), "Non-Proficient",
                self._non_proficient, partial(setattr, self, "_non_proficient"),
                tooltip="A task outside their expertise. Only a Prime may try.",
            )  # fmt: skip
        gui.text(rect, "Call for a check", theme.LARGE, bold=True)

    def _draw_difficulty(self, gui: Gui, rect: Rect) -> None:
        if self._state.house.checks == "classic":
            gui.text(cut_left(rect, gui.px(_NAMES)), "Challenge level")
            change = partial(setattr, self, "_challenge")
            gui.stepper(
                cut_left(rect, gui.px(130)), self._challenge, change, high=HIGHEST_CHALLENGE
            )
        else:
            names = {name: str(name) for name in DIFFICULTIES}
            gui.segmented(rect, names, self._difficulty, partial(setattr, self, "_difficulty"))

    def _columns(self, gui: Gui, row: Rect) -> list[tuple[Attribute, Rect]]:
        """They line up whether or not a scroll bar has narrowed the row."""
        width = gui.px(_WIDTH - _NAMES - BAR * (len(self._rows) > _MOST_ROWS))
        table = Rect(row.left + gui.px(_NAMES), row.top, width, row.height)
        return list(zip(ATTRIBUTES, columns(table, len(ATTRIBUTES), gui.px(4)), strict=True))

    def _draw_attributes(self, gui: Gui, rect: Rect) -> None:
        gui.text(rect, f"Who rolls ({len(self._chosen)})", colour=theme.MUTED)
        for number, (attribute, place) in enumerate(self._columns(gui, rect), 1):
            gui.button(
                place, attribute.capitalize(), partial(self._roll, attribute), style="primary",
                key=str(number), disabled=refusal(self._screen, self._call(attribute)),
            )  # fmt: skip

    def _draw_row(self, gui: Gui, index: int, rect: Rect) -> None:
        row = self._rows[index]
        name = cut_left(rect.copy(), gui.px(_NAMES))
        if isinstance(row, str):
            keys = {figure.id for figure in self._sides[row]}
            gui.checkbox(name, sentence(row), keys <= self._chosen, partial(self._choose, keys))
            return
        cut_left(name, gui.px(18))
        chosen = row.id in self._chosen
        gui.checkbox(name, row.name, chosen, partial(self._choose, {row.id}))
        for attribute, cell in self._columns(gui, rect):
            plan = plan_called(self._state, row, self._call(attribute))
            if isinstance(plan, CheckPlan):
                gui.area(cell, tooltip=f"{row.name} has a {percent(plan.chance)} chance.")
                colour = theme.TEXT if chosen else theme.FAINT
                gui.text(cell, str(plan.needs), colour=colour, bold=chosen, align="centre")
            else:
                gui.area(cell, tooltip=plan.reason)
                gui.text(cell, "–", colour=theme.FAINT, align="centre")

    def _choose(self, keys: set[FigureId], on: bool) -> None:
        self._chosen = self._chosen | keys if on else self._chosen - keys
