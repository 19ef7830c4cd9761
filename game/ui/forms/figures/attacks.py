"""An attack as the entries of a form, and the form for all of its details."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace

from game.battle.model.dice import Dice
from game.battle.model.stats import Attack, ExtraDamage, Loading
from game.files.units.stat_blocks import ATTACK_PARSERS
from game.ui.forms.power_writing.form import PowerSlot
from game.ui.kit.entries import (
    ChoiceEntry,
    Entry,
    TextEntry,
    TickEntry,
    signed,
    titled,
    values_of,
)
from game.ui.kit.gui import Gui
from game.ui.kit.paged_form import PagedForm, Pages, Row, heading
from game.ui.presenters.sheet import Sheet

NEW_ATTACK = Attack("", 0, Dice((6,)))
BRIEF_KEYS = ("name", "bonus", "damage", "range", "reach", "count")
BRIEF_SHARES = (3, 1, 1.6, 1.2, 1.2, 1)

_USUAL = asdict(NEW_ATTACK) | {"name": "attack"}
# By key: the label, what an empty field means, and the tooltip.
_TEXTS = {
    "name": ("Attack", "attack", ""),
    "bonus": ("Bonus", "+0", ""),
    "damage": ("Damage", "", ""),
    "range": ("Range (ft)", "melee", "The end of short range."),
    "reach": ("Reach (ft)", "5", ""),
    "count": ("A round", "1", "How many times a round it may be made."),
    "types": ("Damage types", "by its name, or such as: slashing, silver", ""),
    "extra": ("Extra damage", "such as 1d6 fire", "A critical hit does not multiply it."),
    "routine": ("Routine", "used alone", "Attacks with the same word here are made in one round."),
    "threat": ("Critical from", "20", "The least roll that threatens a critical hit."),
    "critical": ("Critical times", "2", "How many times a critical hit rolls its damage."),
}
_TICKS = {
    "touch": ("Touch attack", "Armour is no help against it."),
    "thrown": ("Thrown", ""),
    "called": ("The player calls totals", "The numbers here serve only the computer's rolls."),
    "natural": ("Natural weapon", "A high base attack bonus does not repeat it."),
    "unarmed": ("Unarmed", "It threatens no one, and provokes an armed target."),
}


def _extra_text(extra: tuple[ExtraDamage, ...]) -> str:
    return ", ".join(f"{each.dice} {each.type}".strip() for each in extra)


_SHOW: dict[str, Callable[[Any], str]] = {"bonus": signed, "types": ", ".join, "extra": _extra_text}


class AttackEntries:
    def __init__(self, attack: Attack = NEW_ATTACK) -> None:
        self.power = attack.power
        self.entries: dict[str, Entry] = {
            key: TextEntry(
                label, None if key == "name" and not attack.name else getattr(attack, key),
                ATTACK_PARSERS[key], hint, _USUAL[key], show=_SHOW.get(key, str), tip=tip,
            )
            for key, (label, hint, tip) in _TEXTS.items()
        }  # fmt: skip
        for key, (label, tip) in _TICKS.items():
            self.entries[key] = TickEntry(label, getattr(attack, key), tip)
        loads = titled(get_args(Loading), "By its name")
        self.entries["load"] = ChoiceEntry("Action to load", attack.load, loads)
        self.entries["reach_weapon"] = ChoiceEntry(
            "Reach weapon", attack.reach_weapon, {None: "By its size", True: "Yes", False: "No"},
            tip="It cannot strike at half its reach or less.",
        )  # fmt: skip
        self.brief = [self.entries[key] for key in BRIEF_KEYS]

    def read(self) -> Attack:
        """An entry that is wrong counts as it was."""
        self.entries["thrown"].disabled = "" if self.entries["range"].value else "It needs a range."
        return replace(NEW_ATTACK, **values_of(self.entries), power=self.power)


class AttackForm(PagedForm):
    """The dialog that edits the whole of one attack."""

    def __init__(self, attack: Attack, sheet: Sheet, on_done: Callable[[Attack], object]) -> None:
        super().__init__(f"Edit {attack.name}")
        self.typed, self._sheet, self._on_done = AttackEntries(attack), sheet, on_done
        self.focus = self.typed.entries["types"].field

    def draw(self, gui: Gui) -> None:
        self.typed.read()
        self.draw_page(gui, self.form_frame(gui, 760, sum(row.height for row in self.pages()[""])))

    def pages(self) -> Pages:
        def line(keys: str, *shares: float) -> Row:
            return self.line(*(self.typed.entries[key] for key in keys.split()), shares=shares)

        change = partial(setattr, self.typed, "power")
        carried = PowerSlot("A hit carries", self.typed.power, change, self._sheet)
        rows = [
            self.line(*self.typed.brief, shares=BRIEF_SHARES),
            line("types extra routine", 2, 1.3, 1),
            Row(44, partial(carried.draw, depth=1)),
            line("touch thrown called", 1, 1, 2)._replace(height=36),
            heading("Under d20"),
            line("threat critical load reach_weapon"),
            line("natural unarmed", 1, 1, 2),
        ]
        return {"": rows}

    def finish(self) -> None:
        self._on_done(self.typed.read())
