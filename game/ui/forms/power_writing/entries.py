"""A power as the entries of a form, and back."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace

from game.battle.model.conditions import Condition
from game.battle.model.effects import Effect
from game.battle.model.powers import Area, Covering, Kind, Power
from game.files.toml import values
from game.files.units.effects import EFFECT_PARSERS, USUAL_NAMES, effect_keys
from game.files.units.powers import POWER_PARSERS
from game.grid.footprints import Size
from game.ui.kit.entries import (
    ChoiceEntry,
    Entry,
    TextEntry,
    TickEntry,
    signed,
    titled,
    values_of,
)
from game.ui.presenters.sheet import Sheet

BLANK = Power("")
_NO_EFFECT = Effect("")

# By key: the label, what an empty field means, and the tooltip.
_TEXTS = {
    "description": ("Description", "Optional", ""),
    "range": ("Range (ft)", "self", "To its target, or to the middle of its area. 5 is touch."),
    "size": ("Size (ft)", "", "A burst's radius, or any other area's length."),
    "damage": ("Damage", "none", "Dice such as 3d6+1, or a number."),
    "healing": ("Healing", "none", "Dice such as 2d8, or a number."),
    "duration": ("For rounds", "until lifted", "A number, or dice such as 1d4+1."),
    "dc": ("DC", "by its user", "Under d20."),
    "bonus": ("To hit", "by its user", ""),
    "uses": ("Uses", "at will", "Between rests."),
    "recharge": ("Recharges in", "no wait", "Rounds, as a number or dice such as 1d4."),
    "spell_level": ("Spell level", "none", "The slot that it takes, with spells per day."),
    "only": ("Works only on", "anyone, or such as: living", "Types or subtypes, with commas."),
    "spares": ("Spares", "no one, or such as: elf, undead", "Types or subtypes, with commas."),
    "highest_level": ("Up to level", "any", "Anyone of a higher level is immune."),
    "lasts": ("Which lasts rounds", "", "A number, or dice such as 1d4+1."),
    "level": ("Counts as level", "its user's", "What saves are made against."),
    "feeds": ("Heals its user by", "0", "Hit points, for each victim."),
}
_EFFECT_TEXTS = {
    "attack": ("To hit", "+0", ""),
    "damage": ("To damage", "+0", ""),
    "ac": ("To AC", "+0", ""),
    "saves": ("To saves", "+0", ""),
    "scores": ("To abilities", "such as +4 Str, -2 Dex", "While it lasts."),
    "each_round": ("Damage each round", "such as 1d6 fire", ""),
    "escape": ("DC to break free", "cannot", "Of a Strength check."),
    "ability_damage": ("Ability damage", "such as 1d6 Str", ""),
    "ability_drain": ("Ability drain", "such as 1d4 Con", ""),
    "levels": ("Negative levels", "0", ""),
    "disease": ("Disease", "such as 1d3 Con a day", "A lasting reminder, which the GM applies."),
}
_TICKS = {
    "touch_attack": ("Needs a touch attack", "Its user must first hit touch AC."),
    "free": ("Takes no action", "It may be used once a round."),
    "once": ("One save a fight", "Whoever saves is safe from it for the rest of the fight."),
    "sustained": ("If its user cannot act", "As with a song."),
    "turns": ("Turns undead", "By the rule set's own roll, in place of a save."),
}
_EFFECT_TICKS = {
    "kills": "Kills outright",
    "ends_on_damage": "On damage",
    "ends_on_healing": "On healing",
    "ends_on_attack": "On attacking",
    "ends_on_hit": "On hitting its user",
    "ends_on_action": "By spending a turn",
}
_BY_NAME = {None: "By its name", True: "Yes", False: "No"}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "area": ("Shape", titled(get_args(Area), "One figure")),
    "affects": ("Affects", {"all": "Anyone", "enemies": "Enemies", "allies": "Allies"}),
    "trigger": (
        "Works", {None: "When used", "aura": "As an aura", "gaze": "As a gaze", "death": "On death"}
    ),
    "kind": ("Kind", titled(get_args(Kind), "None")),
    "on_save": ("A good save", {"none": "Avoids it", "half": "Halves damage"}),
    "up_to": ("Up to size", titled(get_args(Size), "Any")),
    "leaves": ("Leaves on the ground", titled(get_args(Covering), "Nothing")),
    "spell": ("Spell resistance", {None: "By spell level", True: "Applies", False: "Is no help"}),
    "provokes": ("Provokes, under d20", _BY_NAME),
    "consumable": ("Used up for good", _BY_NAME),
    "only_if": ("Happens", {None: "Always", "failed": "On a failed save", "saved": "On a save"}),
}  # fmt: skip
_PARTS = ("also", "secondary")


def _save_options(power: Power, sheet: Sheet) -> dict[str | None, str]:
    """The saves of the rules in force, and the power's own if it was written for others."""
    names = sheet.save_names
    options: dict[str | None, str] = {None: "None"}
    options |= {key: name for key, name in names.items() if key == name.lower()}
    if power.save and power.save not in options:
        options[power.save] = f"{names[power.attribute]} ({power.save.title()})"
    return options


def _effect_entries(effect: Effect) -> dict[str, Entry]:
    written, usual = effect_keys(effect), asdict(_NO_EFFECT)

    def show(key: str, _: object) -> object:
        return signed(written[key]) if _EFFECT_TEXTS[key][1] == "+0" else written[key]

    entries: dict[str, Entry] = {
        key: TextEntry(
            label, getattr(effect, key), EFFECT_PARSERS[key], hint, usual[key],
            show=partial(show, key), tip=tip,
        )
        for key, (label, hint, tip) in _EFFECT_TEXTS.items()
    }  # fmt: skip
    entries |= {key: TickEntry(label, getattr(effect, key)) for key, label in _EFFECT_TICKS.items()}
    name = None if effect.name in ("", effect.condition) else effect.name
    tip = 'As in "Orc 2 is webbed". A name alone is a reminder.'
    entries["name"] = TextEntry("Its bearer is", name, values.name, "such as webbed", tip=tip)
    conditions = titled(tuple(sorted(get_args(Condition))), "None")
    entries["condition"] = ChoiceEntry("Condition", effect.condition, conditions)
    return entries


class PowerEntries:
    """What has been typed and chosen. One that is not `aimed` goes with a hit or another power."""

    def __init__(self, power: Power, sheet: Sheet, *, aimed: bool) -> None:
        self._base, self._aimed = power, aimed
        self.parts: dict[str, Power | None] = {key: getattr(power, key) for key in _PARTS}
        self.effect = _effect_entries(power.effect or _NO_EFFECT)
        self.entries: dict[str, Entry] = {
            "name": TextEntry("Name", power.name or None, values.name)
        }
        for key, (label, hint, tip) in _TEXTS.items():
            value, usual = getattr(power, key), getattr(BLANK, key)
            self.entries[key] = TextEntry(
                label, value if hint else value or None, POWER_PARSERS[key], hint, usual,
                show=", ".join if isinstance(usual, tuple) else str, tip=tip,
            )  # fmt: skip
        for key, (label, tip) in _TICKS.items():
            self.entries[key] = TickEntry(label, getattr(power, key), tip)
        for key, (label, options) in (
            _CHOICES | {"save": ("Save", _save_options(power, sheet))}
        ).items():
            self.entries[key] = ChoiceEntry(label, getattr(power, key), options)
        self._untouched = self._as_entered()

    def read(self) -> Power:
        """An entry that is wrong counts as it was."""
        power = self._as_entered()
        return self._base if power == self._untouched and self._base.name else power

    def _as_entered(self) -> Power:
        effect = self._effect()
        self._disable_idle(has_effect=effect is not None)
        given = values_of(self.entries) | self.parts
        return replace(self._base, **given | {"name": given["name"] or "", "effect": effect})

    def _effect(self) -> Effect | None:
        given = values_of(self.effect)
        name = given.pop("name")
        effect = replace(self._base.effect or _NO_EFFECT, name="", **given)
        if not name and not any(given.values()):
            return None
        usual = next((word for key, word in USUAL_NAMES.items() if given[key]), None)
        under = f"under {self.entries['name'].value or 'it'}"[: values.LONGEST_NAME]
        return replace(effect, name=name or effect.condition or usual or under)

    def _disable_idle(self, *, has_effect: bool) -> None:
        """So that nothing is entered which the rules would ignore. Each may rest on those above."""
        entries = self.entries

        def need(keys: str, holds: object, why: str) -> None:
            for key in keys.split():
                entries[key].disabled = "" if holds else why

        def has(key: str) -> Any:
            return entries[key].value

        need("area uses", self._aimed, "It goes with something else.")
        need("only_if", not self._aimed, "It is for a part that goes with another.")
        need("size leaves turns", has("area"), "It needs an area.")
        need("lasts", has("leaves"), "It must leave something on the ground.")
        need("trigger", has("area") == "burst", "Only a burst can work by itself.")
        from_user = has("area") in ("cone", "line") or has("trigger")
        need("range", not from_user, "It starts at its user.")
        need("touch_attack", not has("area"), "An area needs no attack.")
        need("bonus", has("touch_attack"), "It needs a touch attack.")
        need("save", not has("turns"), "Turning has a roll of its own.")
        need("dc once", has("save"), "It needs a save.")
        need("on_save", has("save") and has("damage"), "It needs a save and damage.")
        need("duration sustained", has_effect, "It needs a condition or another effect.")
