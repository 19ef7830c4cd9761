"""The row of the house rules screen that loads, saves, renames and deletes named sets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.draw.primitives import theme
from game.files import house_rule_sets as store
from game.files.errors import FileError
from game.files.house_rule_sets import HouseRuleSets, RuleSetFile
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.form import Form, Text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, padded
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import Action, MenuItem
from game.ui.kit.replacing import WAY_BACK, once_unchanged
from game.ui.kit.screen import ScreenHost
from game.util.words import sentence

USUAL_RULES = "The usual rules"
UNSAVED = "Your changes (not saved as a set)"


def set_items(
    sets: HouseRuleSets, chosen: RuleSetFile | None, choose: Callable[[RuleSetFile], object]
) -> list[MenuItem]:
    """A file that cannot be read is listed too, and says why."""
    items = [MenuItem(s.name, partial(choose, s), checked=s == chosen) for s in sets.sets]
    return items + [
        MenuItem(error.path.name, lambda: None, "warning", disabled=str(error))
        for error in sets.unreadable
    ]


def draw_picker(gui: Gui, rect: Rect, label: str, open_menu: Action) -> None:
    hovered = gui.area(rect, open_menu, label=label)
    gui.box(rect, theme.HOVER if hovered else theme.RAISED, theme.BORDER)
    inside = padded(rect, gui.px(10), 0)
    gui.icon("chevron-down", cut_right(inside, gui.px(16), gui.gap).center, 16, theme.MUTED)
    gui.text(inside, label)


class NamedSets:
    def __init__(
        self, app: ScreenHost, house: HouseRules, load: Callable[[HouseRules], object]
    ) -> None:
        self._app, self._load = app, load
        self._sets = store.read_shelf()
        self._current = self._sets.holding(house)

    def draw(self, gui: Gui, rect: Rect, result: HouseRules | str) -> None:
        """`result` is the rules on the screen, or why they won't do."""
        unsaved = None if self._current else "Choose one of your saved sets first."
        for label, icon, action, why_not in (
            ("Delete", "trash", self._ask_to_delete, unsaved),
            ("Rename…", "edit", self._ask_to_rename, unsaved),
            ("Save as a set…", "save", partial(self._ask_to_save, result), None),
        ):
            place = cut_right(rect, gui.button_width(label, icon), gui.gap)
            gui.button(place, label, action, icon=icon, disabled=why_not)
        usual = MenuItem(USUAL_RULES, partial(self._choose, None))
        items = [usual, *set_items(self._sets, self._current, self._choose)]
        draw_picker(gui, rect, self._label(result), lambda: self._app.push(Menu(items, rect)))

    def _label(self, result: HouseRules | str) -> str:
        if self._current:
            return self._current.name + " (changed)" * (result != self._current.house)
        return USUAL_RULES if result == HouseRules() else UNSAVED

    def _choose(self, chosen: RuleSetFile | None) -> None:
        self._current = chosen
        self._load(chosen.house if chosen else HouseRules())

    def _ask_name(self, title: str, submit: str, use: Callable[[str], object]) -> None:
        def named(values: dict[str, Any]) -> str | None:
            try:
                use(values["name"])
            except ValueError as error:
                return f"{sentence(str(error))}." if values["name"] else "Give it a name."
            return None

        field = Text("name", "Name", self._current.name if self._current else "", "Friday table")
        self._app.push(Form(title, [field], named, submit=submit))

    def _ask_to_save(self, house: HouseRules | str) -> None:
        if isinstance(house, str):
            self._app.toast(house, "warning")
            return

        def save(name: str) -> None:
            other = store.read_shelf().named(name)
            if other and (self._current is None or other.path != self._current.path):
                raise ValueError(f"there is already a set called {other.name}")
            as_read = {other.path: self._current.as_read} if other and self._current else {}
            copy = partial(self._ask_to_save, house)
            once_unchanged(self._app, as_read, partial(write, name), copy)

        def write(name: str) -> None:
            self._now(store.save_set(name, house))
            self._app.toast(f"Saved {name}")

        self._ask_name("Save these house rules", "Save", save)

    def _ask_to_rename(self) -> None:
        if old := self._current:
            self._ask_name("Rename", "Rename", lambda name: self._now(store.rename_set(old, name)))

    def _ask_to_delete(self) -> None:
        if old := self._current:
            answers = [Answer("Keep it"), Answer("Delete it", partial(self._delete, old), "danger")]
            message = f"Battles that use these rules keep their own copy. {WAY_BACK}"
            self._app.push(Confirm(f"Delete {old.name}?", message, answers))

    def _delete(self, old: RuleSetFile) -> None:
        try:
            store.delete_set(old)
        except FileError as error:
            self._app.toast(str(error), "warning")
        else:
            self._now(None)

    def _now(self, current: RuleSetFile | None) -> None:
        self._sets, self._current = store.read_shelf(), current
