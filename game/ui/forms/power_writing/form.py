"""The form in which a power is written."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.powers import SECONDARY_ROUNDS, Power
from game.draw.primitives import theme
from game.files.units.powers import MOST_PARTS, fault_of
from game.ui.forms.power_writing.entries import BLANK, PowerEntries
from game.ui.forms.powers import power_chooser
from game.ui.kit.entries import TextEntry
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.paged_form import CAPTION, PagedForm, Pages, Row, cut_icon_button, heading
from game.ui.kit.screen import ScreenHost
from game.ui.presenters.powers import outcome_text, power_text, supply_text
from game.ui.presenters.sheet import Sheet
from game.util.words import sentence

_FIRST = "What it does"
_PARTS = {"also": "At the same time", "secondary": f"{SECONDARY_ROUNDS} rounds later"}


class PowerForm(PagedForm):
    """The dialog that edits `power`, or a new one if it is None.

    At `depth` 0 its user aims it, at 1 it goes with a hit, and deeper it is part of another.
    `on_done` returns None to close the form, or a refusal to show.
    """

    def __init__(
        self,
        power: Power | None,
        sheet: Sheet,
        on_done: Callable[[Power], str | None],
        *,
        depth: int = 0,
        title: str = "",
    ) -> None:
        super().__init__(title or (f"Edit {power.name}" if power else "New power"), _FIRST)
        self._sheet, self._on_done, self._depth = sheet, on_done, depth
        self._start_from(power or BLANK)

    def _start_from(self, power: Power) -> None:
        if self._depth:
            power = replace(power, area=None, size=0, uses=None, leaves=None, lasts=None)
            power = replace(power, trigger=None, turns=False)
        self.typed = PowerEntries(power, self._sheet, aimed=not self._depth)
        self.page, self.focus = _FIRST, self.typed.entries["name"].field

    def draw(self, gui: Gui) -> None:
        power = self.typed.read()
        body = self.form_frame(gui, 820, 450)
        self._says(gui, cut_bottom(body, gui.px(68), gui.gap), power)
        self.draw_page(gui, body)

    def _says(self, gui: Gui, rect: Rect, power: Power) -> None:
        gui.box(rect, theme.WELL)
        rect = padded(rect, gui.px(12), gui.px(6))
        title = cut_top(rect, gui.px(18))
        if not self._depth:
            gui.text(title, sentence(supply_text(power)), theme.SMALL, theme.ACCENT, align="right")
        gui.text(title, "What it will do", theme.SMALL, theme.MUTED)
        typed = (*self.typed.entries.values(), *self.typed.effect.values())
        slips = (e.problem for e in typed if isinstance(e, TextEntry) and e.field.value)
        if problem := next(filter(None, slips), self._fault(power)):
            gui.paragraph(rect, problem, colour=theme.WARNING)
        else:
            words = (outcome_text if self._depth else power_text)(power, self._sheet)
            gui.paragraph(rect, f"{sentence(words)}.")

    def _fault(self, power: Power) -> str:
        fault = fault_of(power, aimed=not self._depth)
        # A file's keys are quoted, and here they are plain words.
        return f"It {fault}.".replace("'", "") if fault else ""

    def pages(self) -> Pages:
        def line(keys: str, *shares: float) -> Row:
            """A key that starts with a dot is the effect's."""
            entries = (
                self.typed.effect[key[1:]] if key[0] == "." else self.typed.entries[key]
                for key in keys.split()
            )
            return self.line(*entries, shares=shares)

        named = line("name description", 2, 3)
        aiming = line("only_if", 1, 3) if self._depth else line("area range size affects trigger")
        supply = [line("uses recharge spell_level free", 1, 1, 1, 2.05)]
        return {
            _FIRST: [
                named._replace(draw=partial(self._name_row, named)),
                *[aiming] * (self._depth != 1),
                line("damage kind healing .condition duration"),
                line("save on_save dc touch_attack bonus", 1, 1, 0.8, 1.25, 0.95),
                *supply * (not self._depth),
            ],
            "Lasting effect": [
                line(".name .condition duration .escape"),
                line(".attack .damage .ac .saves .scores .each_round", 1, 1, 1, 1, 2.1, 2.1),
                line(".ability_damage .ability_drain .levels .disease .kills", 1, 1, 0.8, 1.4, 1),
                heading("It ends early"),
                line(".ends_on_damage .ends_on_healing .ends_on_attack"),
                line(".ends_on_hit .ends_on_action sustained"),
            ],
            "Limits and more": [
                line("only spares highest_level up_to", 2, 2, 1, 1.2),
                line("spell provokes consumable level feeds"),
                line("leaves lasts once turns"),
                heading("What else befalls its targets", "Each with a save of its own"),
                *(Row(40, partial(self._part, key)) for key in _PARTS),
            ],
        }

    def _name_row(self, named: Row, gui: Gui, rect: Rect) -> None:
        place = cut_right(rect, gui.px(140), gui.gap).move(0, gui.px(CAPTION))
        named.draw(gui, rect)
        gui.button(place.move_to(height=gui.row), "Start from…", self._choose_start, icon="copy")

    def _choose_start(self) -> None:
        self.app.push(power_chooser(self.app, self._sheet, self._start_from))

    def _part(self, key: str, gui: Gui, rect: Rect) -> None:
        parts, name = self.typed.parts, self.typed.entries["name"].value or "it"
        if parts[key] is None and self._depth >= MOST_PARTS:
            return
        slot = PowerSlot(_PARTS[key], parts[key], partial(parts.__setitem__, key), self._sheet)
        slot.draw(gui, rect, depth=max(2, self._depth + 1), new=Power(name))

    def finish(self) -> str | None:
        power = self.typed.read()
        return self._fault(power) or self._on_done(power)


class PowerSlot:
    """A row for a power that goes with a hit or with another power, or for the lack of one."""

    def __init__(
        self,
        label: str,
        power: Power | None,
        change: Callable[[Power | None], None],
        sheet: Sheet,
    ) -> None:
        self._label, self._power, self._change, self._sheet = label, power, change, sheet

    def draw(self, gui: Gui, rect: Rect, depth: int, new: Power | None = None) -> None:
        label, power, rect = self._label, self._power, rect.move_to(height=gui.row)
        edit = partial(self._edit, gui.app, power or new, depth)
        gui.box(rect, theme.WELL)
        cut_left(rect, gui.px(10))
        gui.text(cut_left(rect, gui.px(130)), label, colour=theme.MUTED)
        if power is None:
            cut_icon_button(gui, rect, f"Add: {label.lower()}", "plus", edit)
            gui.area(rect, edit)
            gui.text(rect, "Nothing", colour=theme.FAINT)
            return
        cut_icon_button(gui, rect, f"Remove: {label.lower()}", "trash", lambda: self._change(None))
        cut_icon_button(gui, rect, f"Edit: {label.lower()}", "edit", edit)
        gui.area(rect, edit)
        gui.text(rect, f"{sentence(power.name)}: {outcome_text(power, self._sheet)}")

    def _edit(self, app: ScreenHost, power: Power | None, depth: int) -> None:
        app.push(PowerForm(power, self._sheet, self._change, depth=depth, title=self._label))
