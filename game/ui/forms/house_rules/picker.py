"""One row that chooses the house rules for a battle that is about to begin."""

from collections.abc import Callable

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.files.house_rule_sets import read_shelf
from game.ui.forms.house_rules.dialog import HouseRulesDialog
from game.ui.forms.house_rules.named_sets import UNSAVED, USUAL_RULES, draw_picker, set_items
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.screen import ScreenHost

_OWN = "The scenario's own rules"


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
