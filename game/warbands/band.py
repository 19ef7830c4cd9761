"""A war band, and the stat blocks that it fields under a rule set."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.figure import Arrival
from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE, Measure
from game.battle.model.stats import CALLED_ATTACKS, Crop, Origin, StatBlock
from game.rules.rule_sets import RULE_SETS
from game.warbands.armoury import RULES, Armoury
from game.warbands.making import Recipe, work_out
from game.warbands.measures import Valuer

OWN_KEYS = {key: name for name, rules in RULE_SETS.items() for key in rules.characters.own_keys}
"""The keys of a stat block that count under one rule set alone, each with its name."""
BLANK = StatBlock("", 1, 0, CALLED_ATTACKS)
LOOKS = ("name", "emblem", "picture", "crop")
"""The fields that a unit shares with its stat block, which are never typed over."""

Typed: TypeAlias = Mapping[str, Any]
"""Values by the name of a field of `StatBlock` or of `D20Stats`."""


class Unit(Data):
    """A line of a band: hired from the bestiary, made from an archetype, or typed in whole."""

    name: str = ""
    """Empty for the creature's or the archetype's own."""
    hired: str = ""
    """Its key in the bestiary."""
    made: Recipe | None = None
    count: int = 1
    emblem: str | None = None
    picture: str = ""
    """A key of the band's `pictures`."""
    leader: bool = False
    commander: bool = False
    serves: str = ""
    """The name of its commander, where a band's file gives one."""
    arrives: Arrival | None = None
    """Only kept for the file: a band is deployed whole."""
    typed: dict[str, Typed] = {}  # noqa: RUF012  (msgspec copies it)
    """What has been typed over from a character sheet, by rule set."""
    crop: Crop | None = None
    """None for the usual one, or for that of the creature whose picture it wears."""


class Band(Data):
    name: str
    units: tuple[Unit, ...] = ()
    budget: int | None = None
    description: str = ""
    pictures: dict[str, bytes] = {}  # noqa: RUF012
    rules: str = RULES[0]
    """The rule set that it is shown and valued under. It can fight under either."""
    house: HouseRules = HouseRules()
    budget_in: Measure = UNIT_VALUE

    @property
    def measure(self) -> Measure:
        """The one that it is built to."""
        return self.budget_in if self.budget else MATCH_VALUE


def stats_of(unit: Unit, armoury: Armoury, rules: str, house: HouseRules) -> StatBlock:
    if unit.made:
        stats = work_out(unit.made, armoury, rules, house)
        if unit.typed.get(rules, {}).get("cr"):
            # A challenge rating has paid for these already.
            stats = replace(stats, points=None, wealth=None)
    else:
        stats = armoury.catalogues[rules].units[unit.hired] if unit.hired else BLANK
    return replace(
        _typed_over(stats, unit.typed.get(rules, {})),
        name=unit.name or stats.name,
        emblem=stats.emblem if unit.emblem is None else unit.emblem,
        picture=unit.picture or stats.picture,
        crop=unit.crop or (Crop() if unit.picture else stats.crop),
        origin=origin_of(unit, rules, house),
    )


def origin_of(unit: Unit, rules: str, house: HouseRules) -> Origin:
    counts = unit.made and house != HouseRules()
    return Origin(msgspec.json.encode((alone(unit), rules, house if counts else None)).decode())


def alone(unit: Unit) -> Unit:
    """One figure of it, with no place in a band."""
    return replace(unit, count=1, leader=False, commander=False, serves="", arrives=None)


def fielded(unit: Unit, armoury: Armoury, rules: str, house: HouseRules) -> StatBlock:
    """Its stat block in a match, where the opponent is told of any number that was typed."""
    stats = stats_of(unit, armoury, rules, house)
    return replace(stats, custom=stats.custom or bool(unit.typed.get(rules)))


def _typed_over(stats: StatBlock, typed: Typed) -> StatBlock:
    given = {key: value for key, value in typed.items() if key not in OWN_KEYS}
    # A grade that is given takes the attribute out of the other grade.
    for grade, other in (("primes", "semi_primes"), ("semi_primes", "primes")):
        kept = tuple(each for each in getattr(stats, grade) if each not in typed.get(other, ()))
        given.setdefault(grade, kept)
    given["abilities"] = stats.abilities | typed.get("abilities", {})
    given["traits"] = {
        k: text for k, text in (stats.traits | typed.get("traits", {})).items() if text
    }
    stats = replace(stats, **given)
    for rules in RULE_SETS.values():
        numbers = {key: typed[key] for key in rules.characters.own_keys if key in typed}
        stats = rules.characters.with_numbers(stats, numbers)
    return stats


def members(band: Band) -> list[Unit]:
    """The unit of each figure, in the order of `stat_blocks`. Only the first of several leads."""
    return [
        replace(unit, count=1, leader=unit.leader and not nth, commander=unit.commander and not nth)
        for unit in band.units
        for nth in range(unit.count)
    ]


def commanders(units: Sequence[Unit], blocks: Sequence[StatBlock]) -> list[int | None]:
    """The place in the list of each figure's commander: the one it names, or else the last above.

    The leader commands too, and so does anyone who is named.
    """
    places = {stats.name.casefold(): place for place, stats in reversed([*enumerate(blocks)])}
    named = [None if unit.commander else places.get(unit.serves.casefold()) for unit in units]
    found: list[int | None] = []
    above = None
    for place, (unit, chief) in enumerate(zip(units, named, strict=True)):
        if unit.commander or unit.leader or place in named:
            above, chief = place, None
        found.append(above if chief is None else chief)
    return found


def stat_blocks(band: Band, armoury: Armoury, rules: str) -> list[StatBlock]:
    """A stat block for each figure."""
    blocks = [(fielded(unit, armoury, rules, band.house), unit.count) for unit in band.units]
    return [stats for stats, count in blocks for _ in range(count)]


def band_value(band: Band, armoury: Armoury, measure: Measure) -> Fraction:
    return Valuer(measure, band.rules, band.house).total(stat_blocks(band, armoury, band.rules))
