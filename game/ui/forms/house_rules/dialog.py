"""The house rules dialog, and the row on other screens that opens it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.draw.primitives import theme
from game.files.house_rule_sets import read_shelf
from game.rules.log.house_rule_guide import GUIDE, groups_under
from game.rules.rule_sets import RULE_NAMES, RULE_SETS
from game.ui.forms.house_rules.named_sets import (
    UNSAVED,
    USUAL_RULES,
    NamedSets,
    draw_picker,
    set_items,
)
from game.ui.forms.house_rules.rows import Editing, draw_row, row_height
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Scroll

_SIZE = 960, 520
_GROUPS = 216
_OWN = "The scenario's own rules"


class HouseRulesDialog(Dialog):
    """The editor of house rules. `on_done` gets them, changed or not, unless the user cancels."""

    def __init__(
        self, rules: str, house: HouseRules, on_done: Callable[[HouseRules], object]
    ) -> None:
        self._given, self._on_done = house, on_done
        self._editing = Editing(house)
        self._rules, self._groups = rules, groups_under(RULE_SETS[rules])
        self._open(next(iter(self._groups)))

    def opened(self) -> None:
        self._sets = NamedSets(self.app, self._given, self._load)

    def _load(self, house: HouseRules) -> None:
        self._editing, self.focus = Editing(house), None

    def _open(self, group: str) -> None:
        self._group, self._scroll, self.focus = group, Scroll(), None

    def cancel(self) -> None:
        if self._editing.result() == self._given:
            self.close()
            return
        answers = [Answer("Keep editing", style="primary"), Answer("Discard", self.close, "danger")]
        self.app.push(Confirm("Discard your changes?", "The rules stay as they were.", answers))

    def _done(self) -> None:
        if isinstance(result := self._editing.result(), str):
            self.app.toast(result, "warning")
        else:
            self.close()
            self._on_done(result)

    def draw(self, gui: Gui) -> None:
        answers = [Answer("Cancel"), Answer("Done", self._done, "primary")]
        body = self.frame(gui, "House rules", (gui.px(_SIZE[0]), gui.px(_SIZE[1])), answers)
        result = self._editing.result()
        if isinstance(result, str):
            foot = Rect(body.left, body.bottom + gui.px(20), body.width - gui.px(200), gui.row)
            gui.icon("warning", cut_left(foot, gui.px(20), gui.gap).center, 18, theme.BAD)
            gui.text(foot, result, colour=theme.BAD)
        self._sets.draw(gui, cut_top(body, gui.row, gui.px(14)), result)
        self._draw_groups(gui, cut_left(body, gui.px(_GROUPS), gui.px(24)))
        entries = GUIDE[self._group]
        heights = [row_height(gui, self._editing, entry) for entry in entries]
        gui.scroll_list(
            body, self._scroll, heights,
            lambda index, rect: draw_row(gui, rect, self._editing, entries[index]),
        )  # fmt: skip

    def _draw_groups(self, gui: Gui, rect: Rect) -> None:
        for group, entries in self._groups.items():
            changed = sum(not self._editing.is_usual(entry.key) for entry in entries)
            gui.list_row(
                cut_top(rect, gui.px(38), gui.px(2)), group, partial(self._open, group),
                detail=f"{changed} changed" if changed else "", selected=group == self._group,
            )  # fmt: skip
        if self._groups != GUIDE:
            note = f"The other house rules have no effect under {RULE_NAMES[self._rules]}."
            gui.paragraph(padded(rect, gui.px(10)), note, theme.SMALL, theme.MUTED)
        groups = list(self._groups)
        for key, step in (("Down", 1), ("Up", -1)):
            onward = groups[(groups.index(self._group) + step) % len(groups)]
            gui.bind(key, partial(self._open, onward))


def draw_house_rules_row(
    gui: Gui,
    rect: Rect,
    app: ScreenHost,
    rules: str,
    chosen: HouseRules | None,
    on_change: Callable[[HouseRules | None], object],
    own: HouseRules | None = None,
    *,
    scenario: bool = True,
) -> None:
    """None stands for the scenario's own rules. Give those as `own`, for editing to start from."""
    own, rect = own or HouseRules(), rect.copy()

    def edit() -> None:
        app.push(
            HouseRulesDialog(
                rules, chosen or own, lambda new: on_change(None if new == own else new)
            )
        )

    def open_menu() -> None:
        sets = read_shelf()
        current = sets.holding(chosen) if chosen else None
        items = [
            *[MenuItem(_OWN, lambda: on_change(None), checked=chosen is None)] * scenario,
            *set_items(sets, current, lambda each: on_change(each.house)),
        ]
        app.push(Menu(items, rect))

    place = cut_right(rect, gui.button_width("House rules…"), gui.gap)
    gui.button(place, "House rules…", edit, tooltip="See every rule, and change any.")
    draw_picker(gui, rect, _name(chosen), open_menu)


def _name(chosen: HouseRules | None) -> str:
    if chosen is None:
        return _OWN
    if saved := read_shelf().holding(chosen):
        return saved.name
    return USUAL_RULES if chosen == HouseRules() else UNSAVED
