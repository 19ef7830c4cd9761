"""A power from a `[[power]]` table or a figure's mention of it, and back."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, get_args

from msgspec.structs import asdict, replace

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.powers import HIGHEST_DC as HIGHEST_DC
from game.battle.model.powers import (
    HIGHEST_SPELL_LEVEL,
    KIND_SPELLINGS,
    Area,
    Covering,
    Kind,
    NamedSave,
    Power,
    Trigger,
)
from game.battle.model.powers import LARGEST_AREA as LARGEST_AREA
from game.battle.model.stats import CreatureType
from game.files.errors import mend_for, quoted
from game.files.folders import bundled, user_folder
from game.files.read_once import read_once
from game.files.toml import values
from game.files.toml.tables import Table, listed, read_table
from game.files.units.effects import effect_keys, read_effect
from game.grid.cells import CELL_FEET, Feet
from game.grid.footprints import Size

T = TypeVar("T")

Powers: TypeAlias = Mapping[str, Power]
"""By their folded names."""

MOST_POWERS = 50
MOST_PARTS = 5

_NONE = "none"
_AT_WILL = "at will"
_RANGES = {"self": 0, "touch": CELL_FEET}
_SAVES: dict[str, str] = {**values.ATTRIBUTES, **{save: save for save in get_args(NamedSave)}}
_PARTS = ("also", "secondary")
_DEEDS = ("damage", "healing", "effect", "leaves", *_PARTS)


def _or_none(parse: Callable[[object], T], *words: str) -> Callable[[object], T | None]:
    nothing = {values.folded(word) for word in (_NONE, *words)}
    return lambda value: None if values.folded(str(value)) in nothing else parse(value)


def _range(value: object) -> Feet:
    word = values.folded(str(value))
    try:
        return _RANGES[word] if word in _RANGES else values.feet(value)
    except ValueError as error:
        raise ValueError(f'{error}, "touch" or "self"') from None


def _rounds(value: object) -> Dice:
    try:
        dice = values.dice(re.sub(r"(?i)\s*rounds?\s*$", "", str(value)))
    except ValueError:
        raise ValueError('write a number of rounds, or dice such as "1d4+1"') from None
    if dice.highest < 1:
        raise ValueError("it must last at least a round")
    return dice


def _amount(value: object) -> Dice:
    dice = values.dice(value)
    if dice.highest < 1:
        raise ValueError("it must come to at least 1")
    return dice


def read_kind(value: object) -> Kind:
    return KIND_SPELLINGS[values.one_of(value, KIND_SPELLINGS)]


def _creature_types(value: object) -> tuple[str, ...]:
    """Any word may be a subtype, but one that is nearly a type's name is a slip."""
    named = tuple(dict.fromkeys(values.name(word).casefold() for word in listed(value)))
    words = ("living", *get_args(CreatureType))
    for word in set(named).difference(words):
        if near := get_close_matches(word, words, 1, 0.8):
            raise ValueError(f"did you mean '{near[0]}'?")
    return named


POWER_PARSERS: dict[str, Callable[[object], object]] = {
    "description": partial(values.text, longest=300),
    "kind": _or_none(read_kind),
    "range": _range,
    "area": _or_none(partial(values.one_of, words=get_args(Area))),
    "size": partial(values.feet, most=LARGEST_AREA),
    "affects": partial(values.one_of, words=("all", "enemies", "allies")),
    "save": _or_none(lambda value: _SAVES[values.one_of(value, _SAVES)]),
    "on_save": partial(values.one_of, words=("half", _NONE)),
    "damage": _or_none(_amount),
    "healing": _or_none(_amount),
    "duration": _or_none(_rounds),
    "highest_level": _or_none(partial(values.whole_number, least=0, most=100)),
    "uses": _or_none(partial(values.whole_number, least=1, most=99), _AT_WILL),
    "level": _or_none(partial(values.whole_number, least=0, most=100)),
    "consumable": _or_none(values.yes_or_no),
    "provokes": _or_none(values.yes_or_no),
    "dc": _or_none(partial(values.whole_number, least=1, most=HIGHEST_DC)),
    "recharge": _or_none(_rounds),
    "spell_level": _or_none(partial(values.whole_number, least=0, most=HIGHEST_SPELL_LEVEL)),
    "feeds": partial(values.whole_number, least=0, most=100),
    "only": _creature_types,
    "spares": _creature_types,
    "up_to": _or_none(partial(values.one_of, words=get_args(Size))),
    "only_if": _or_none(partial(values.one_of, words=("failed", "saved"))),
    "spell": _or_none(values.yes_or_no),
    "bonus": _or_none(values.bonus),
    "trigger": _or_none(partial(values.one_of, words=get_args(Trigger))),
    "leaves": _or_none(partial(values.one_of, words=get_args(Covering))),
    "lasts": _or_none(_rounds),
    **dict.fromkeys(("free", "once", "touch_attack", "sustained", "turns"), values.yes_or_no),
}
_KEYS = ("name", *POWER_PARSERS, "effect", *_PARTS)


@read_once
def load_powers() -> Powers:
    """The bundled powers, and over them the user's own."""
    own = user_folder() / "powers.toml"
    return {**bundled_powers(), **(read_powers_file(own) if own.exists() else {})}


@cache
def bundled_powers() -> Powers:
    return read_powers_file(bundled("assets") / "powers.toml")


def read_powers_file(path: Path) -> Powers:
    return powers_defined(read_table(path, ("format", "name", "description", "power")))


def powers_defined(file: Table) -> dict[str, Power]:
    """Those of a file's `[[power]]` tables."""
    powers: dict[str, Power] = {}
    places: dict[str, str] = {}
    for table in file.tables("power", "power", _KEYS):
        name = table.need("name", values.name)
        if places.setdefault(key := values.folded(name), table.place) != table.place:
            raise table.error(f"'{name}' is already the name of {places[key]}")
        powers[key] = _changed(Power(name), table)
    return powers


def read_powers(figure: Table, known: Powers) -> tuple[Power, ...]:
    raw = figure.raw["powers"]
    mentions = [raw] if isinstance(raw, dict) else listed(raw)
    if len(mentions) > MOST_POWERS:
        raise figure.error(f"it has {len(mentions)} powers, and the most is {MOST_POWERS}")
    powers: dict[str, Power] = {}
    for number, mention in enumerate(mentions, 1):
        power = _mentioned(figure, f"power {number}", mention, known, aimed=True)
        if (key := values.folded(power.name)) in powers:
            raise figure.error(f"it has {power.name} twice: for more of it, give 'uses'")
        powers[key] = power
    return tuple(powers.values())


def read_rider(attack: Table, known: Powers) -> Power:
    """What else an attack does when it hits. Each of a list goes with the one before."""
    raw = attack.raw["power"]
    mentions = raw if isinstance(raw, list) else [raw]
    if not 0 < len(mentions) <= MOST_PARTS:
        raise attack.error(f"'power' takes from 1 to {MOST_PARTS} powers")
    return reduce(_followed_by, (_rider(attack, mention, known) for mention in mentions))


def _rider(attack: Table, mention: object, known: Powers) -> Power:
    power = _mentioned(attack, "power", mention, known, aimed=False)
    if power.area:
        raise attack.error(f"{power.name} fills an area, so it cannot go with a hit")
    if power.uses:
        mend = f'write {{ name = "{power.name}", uses = "{_AT_WILL}" }}'
        raise attack.error(f"{power.name} would go with every hit, so it has no 'uses': {mend}")
    return power


def _followed_by(power: Power, last: Power) -> Power:
    return replace(power, also=_followed_by(power.also, last) if power.also else last)


def _mentioned(owner: Table, part: str, mention: object, known: Powers, aimed: bool) -> Power:
    """A name, or a table with a name and what differs. A new name needs the whole power."""
    raw = mention if isinstance(mention, dict) else {"name": mention}
    table = Table(owner.path, f"{owner.place}, {part}", raw, _KEYS)
    name = table.need("name", values.name)
    base = known.get(values.folded(name))
    if base is None and not any(key in table for key in _DEEDS):
        names = [power.name for power in known.values()]
        mend = mend_for(name, names, "there are")
        raise table.error(f"there is no power {quoted(name)}{mend}")
    return _changed(base or Power(name), table, aimed)


def _changed(base: Power, table: Table, aimed: bool = True, depth: int = 1) -> Power:
    """One that is not `aimed` has its targets chosen for it, by a hit or by another power."""
    given = {key: table.need(key, parse) for key, parse in POWER_PARSERS.items() if key in table}
    if "effect" in table:
        given["effect"] = read_effect(table)
    given |= {key: _part(base.name, table, key, depth) for key in _PARTS if key in table}
    if given.get("area", base.area) is None:
        given = {"leaves": None, "lasts": None} | given
    power = replace(base, **given)
    if fault := fault_of(power, aimed):
        raise table.error(f"{power.name} {fault}")
    return power


def _part(name: str, whole: Table, key: str, depth: int) -> Power | None:
    if values.folded(str(whole.raw[key])) == _NONE:
        return None
    if depth >= 2 * MOST_PARTS:
        raise whole.error(f"{name} has too many parts, one within another")
    table = whole.table(key, _KEYS)
    part = _changed(Power(table.get("name", values.name, name)), table, False, depth + 1)
    if part.area or part.uses:
        raise table.error(f"it goes with {name}, so it has no 'area' or 'uses' of its own")
    return part


def fault_of(power: Power, aimed: bool) -> str | None:
    """A key that would otherwise be silently ignored, or one that is missed."""
    faults = {
        "does nothing: give it 'damage', 'healing' or an 'effect'": not any(
            getattr(power, key) for key in _DEEDS
        ),
        f"is a {power.area}, so it needs a 'size' in feet": power.area and power.size < CELL_FEET,
        "has a 'size', so it needs an 'area': burst, cone, line or wall": (
            power.size and not power.area
        ),
        "is a wall, so it needs a 'range' to its middle": power.area == "wall" and not power.range,
        "has 'only_if', which is for a part that goes with another": power.only_if and aimed,
        "has a 'dc' or is saved against 'once', so it needs a 'save'": (
            (power.dc or power.once) and not power.save
        ),
        "has a 'bonus', so it needs 'touch_attack'": (
            power.bonus is not None and not power.touch_attack
        ),
        "is a 'touch_attack', so it has no 'area'": power.touch_attack and power.area,
        "is 'sustained', so it needs an 'effect'": power.sustained and not power.effect,
        "stays on the ground, so it needs an 'area', what it 'leaves' and the rounds it 'lasts'": (
            (power.leaves or power.lasts) and not (power.area and power.leaves and power.lasts)
        ),
        "has a 'trigger', so it is a burst round its user: give it a 'size' and no 'range'": (
            power.trigger and (power.area != "burst" or power.range)
        ),
        "'turns' undead by its own roll, so it needs an 'area' and an 'effect', and no 'save'": (
            power.turns and (power.save or not (power.area and power.effect))
        ),
        f"is a {power.area}, which starts at its user: give its length as 'size', not 'range'": (
            power.area in ("cone", "line") and power.range
        ),
        "is halved by a save, so it needs a 'save' and 'damage'": (
            power.on_save == "half" and not (power.save and power.damage)
        ),
        "has a 'duration', so it needs an 'effect'": power.duration and not power.effect,
        "harms, but reaches only its user: give it a 'range' or an 'area'": (
            aimed and power.affects != "allies" and power.is_harmful
            and not (power.range or power.area)
        ),
    }  # fmt: skip
    return next((fault for fault, found in faults.items() if found), None)


def power_keys(power: Power, base: Power | None = None) -> dict[str, Any]:
    """Its name, and whatever differs from `base`."""
    before, keys = asdict(base or Power(power.name)), dict[str, Any](name=power.name)
    for key, value in asdict(power).items():
        if value != before[key]:
            keys[key] = _AT_WILL if key == "uses" and value is None else _written(value)
    return keys


def mention_of(power: Power, known: Powers) -> str | dict[str, Any]:
    keys = power_keys(power, known.get(values.folded(power.name)))
    return keys if len(keys) > 1 else power.name


def _written(value: object) -> object:
    if isinstance(value, Effect):
        return effect_keys(value)
    if isinstance(value, Power):
        return power_keys(value)
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Dice):
        return str(value) if value.sides else value.bonus
    return _NONE if value is None else value
