"""A campaign as plain data: its adventure, its band between battles, and its reports."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE, Measure
from game.battle.model.stats import StatBlock
from game.grid.cells import Cell
from game.rules.gm.between_fights import Length
from game.warbands.armoury import Armoury
from game.warbands.band import Band, Unit, fielded, members
from game.warbands.measures import Valuer

Rest: TypeAlias = Literal["none", "short", "night", "full"]
"""As in a dungeon. With none there is still the hour that brings the fallen round."""
OnDefeat: TypeAlias = Literal["try again", "go on"]
Count: TypeAlias = Annotated[int, Meta(ge=0)]
Value: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9]{1,15}(/[1-9][0-9]{0,14})?$")]
"""In the campaign's measure, as the text of a fraction."""
_Strength: TypeAlias = Annotated[float, Meta(gt=0, le=1e12)]

MOST_DEFEATS = 3
"""So many end an endless campaign."""


def length_of(rest: Rest) -> Length:
    return "hour" if rest == "none" else rest


class Chapter(Data):
    """One battle or dungeon. Its maps and its enemies are a saved battle, kept beside it."""

    name: str
    deploy: tuple[Cell, ...]
    """Where the band stands."""
    story: str = ""
    victory: str = ""
    defeat: str = ""
    gold: int | None = 0
    items: tuple[str, ...] = ()
    experience: int | None = 0
    """For each who lives through a victory. With None, as for gold, the foes' own worth."""
    rest: Rest = "short"
    """What follows it."""
    on_defeat: OnDefeat = "try again"
    is_dungeon: bool = False


class Adventure(Data):
    name: str
    chapters: tuple[Chapter, ...]
    description: str = ""
    value: int | None = None
    """That of the band that it is written for."""
    gold: int = 0
    """The purse of a new band."""
    ending: str = ""
    value_in: Measure = UNIT_VALUE

    @property
    def measure(self) -> Measure:
        """The one that a band is compared with it in."""
        return self.value_in if self.value else MATCH_VALUE


class Member(Data):
    unit: Unit
    """Always one figure."""
    number: int | None = None
    """Tells it from its namesakes, living or dead."""
    experience: Count = 0
    """Since its last level."""
    wounds: Count = 0
    used: tuple[str, ...] = ()
    """A power's name for each use of it."""


class Fate(Data):
    """What one battle did to one member."""

    name: str
    stats: StatBlock
    """As it went in."""
    hp: int | None
    """After the rest that followed. None if it died."""
    most_hp: int
    level: int
    value: Value
    learnt: tuple[str, ...] = ()


class Report(Data):
    adventure: str
    battle: str
    won: bool
    rounds: int
    """0 for a dungeon that was left between fights."""
    story: str
    fates: tuple[Fate, ...]
    gold: int
    """Gained, or lost if it is below 0."""
    items: tuple[str, ...]
    """The names of all that went into the baggage."""
    experience: int
    rest: Rest
    value_before: Value
    value_after: Value


class Road(Data):
    """What an endless campaign knows of a battle on offer, beyond its chapter."""

    kind: str
    """Of generated map."""
    enemy: str
    about: str
    threat: _Strength
    """The match value that the enemy amounts to, given the objective."""
    points: Count


class Endless(Data):
    """An endless campaign's run. Its adventure's chapters are the roads on offer."""

    seed: int
    first_means: _Strength
    """What the band had to begin with, in match value."""
    most_members: Count
    roads: tuple[Road, ...] = ()
    chosen: Count = 0
    score: Count = 0
    victories: tuple[int, ...] = ()
    """The seed of each battle that was won, by which the player's record knows it."""

    @property
    def road(self) -> Road:
        return self.roads[self.chosen]


class Campaign(Data):
    name: str
    """The band's."""
    rules: str
    house: HouseRules
    members: tuple[Member, ...]
    adventure: Adventure
    first_value: Value
    """What the band was worth when this adventure began."""
    results: tuple[bool, ...] = ()
    """Whether each battle of this adventure that is behind the band was won."""
    gold: Count = 0
    credit: Count = 0
    """Gold that a beaten band may spend on recruits alone."""
    baggage: tuple[str, ...] = ()
    reports: tuple[Report, ...] = ()
    gm: bool = False
    """A GM plays the enemy."""
    measure: Measure = UNIT_VALUE
    """What it hires and values its band by."""
    endless: Endless | None = None
    unbought: tuple[str, ...] = ()
    """Gear that no one buys: what the band began with, and an endless campaign's prizes.

    It was weighed by its match value, and its price would hire many times as much.
    """

    @property
    def gear(self) -> Counter[str]:
        """All that is carried or in the baggage."""
        recipes = (member.unit.made for member in self.members if member.unit.made)
        return Counter([*self.baggage, *(key for recipe in recipes for key in recipe.gear)])

    def less_lost_gear(self) -> "Campaign":
        """So that the like of an unbought item that has gone can be bought and sold."""
        return replace(self, unbought=tuple((Counter(self.unbought) & self.gear).elements()))

    @property
    def valuer(self) -> Valuer:
        return Valuer(self.measure, self.rules, self.house)

    @property
    def defeats_left(self) -> int:
        """To an endless campaign, which also ends with the last of its band."""
        return max(0, MOST_DEFEATS - self.results.count(False)) if self.members else 0

    @property
    def place(self) -> int:
        """That of the next battle among the chapters, or past them if there is none."""
        if self.endless is None:
            return len(self.results)
        return self.endless.chosen if self.defeats_left else len(self.adventure.chapters)

    @property
    def chapter(self) -> Chapter | None:
        """The next battle, unless the adventure is over."""
        return next(iter(self.adventure.chapters[self.place :]), None)

    @property
    def dead(self) -> list[tuple[Fate, Report]]:
        return [(f, report) for report in self.reports for f in report.fates if f.hp is None]

    def stats(self, armoury: Armoury, unit: Unit) -> StatBlock:
        return fielded(unit, armoury, self.rules, self.house)

    def name_of(self, armoury: Armoury, member: Member) -> str:
        return _numbered(self.stats(armoury, member.unit).name, member.number)

    def hp_of(self, armoury: Armoury, member: Member) -> int:
        """Giving up a belt of health never lays anyone low."""
        return max(1, self.stats(armoury, member.unit).hp - member.wounds)

    def value_of(self, armoury: Armoury, unit: Unit) -> Fraction:
        return self.valuer.of(self.stats(armoury, unit))

    def value(self, armoury: Armoury, measure: Measure | None = None) -> Fraction:
        valuer = self.valuer._replace(measure=measure or self.measure)
        return valuer.total(self.stats(armoury, each.unit) for each in self.members)

    def with_members(self, living: Iterable[Member]) -> "Campaign":
        """If none of them leads, the first does."""
        band = list(living)
        if band and not any(member.unit.leader for member in band):
            band[0] = replace(band[0], unit=replace(band[0].unit, leader=True))
        return replace(self, members=tuple(band))


def _numbered(name: str, number: int | None) -> str:
    return name if number is None else f"{name} {number}"


def free_number(campaign: Campaign, armoury: Armoury, unit: Unit) -> int | None:
    """The first that gives it a name that no member has, and none of the dead had."""
    name = campaign.stats(armoury, unit).name
    taken = {campaign.name_of(armoury, member) for member in campaign.members}
    taken |= {fate.name for fate, _ in campaign.dead}
    if name not in taken and _numbered(name, 1) not in taken:
        return None
    return next(number for number in count(2) if _numbered(name, number) not in taken)


def new_campaign(band: Band, adventure: Adventure, armoury: Armoury, rules: str) -> Campaign:
    campaign = Campaign(
        band.name, rules, band.house, (), adventure, "0", gold=adventure.gold, measure=MATCH_VALUE
    )
    units = members(band)
    names = [campaign.stats(armoury, unit).name for unit in units]
    campaign = campaign.with_members(
        Member(unit, names[: index + 1].count(name) if names.count(name) > 1 else None)
        for index, (unit, name) in enumerate(zip(units, names, strict=True))
    )
    return set_off(replace(campaign, unbought=tuple(campaign.gear.elements())), armoury, adventure)


def set_off(campaign: Campaign, armoury: Armoury, adventure: Adventure) -> Campaign:
    """The band begins an adventure fully rested."""
    rested = campaign.with_members(replace(m, wounds=0, used=()) for m in campaign.members)
    value = campaign.value(armoury)
    return replace(rested, adventure=adventure, results=(), first_value=str(value), endless=None)


def band_of(campaign: Campaign, pictures: dict[str, bytes]) -> Band:
    """The band as it now is, unhurt, for a fight outside the campaign."""
    units: list[Unit] = []
    for member in campaign.members:
        if units and replace(units[-1], count=1) == member.unit:
            units[-1] = replace(units[-1], count=units[-1].count + 1)
        else:
            units.append(member.unit)
    worn = {unit.picture: pictures[unit.picture] for unit in units if unit.picture}
    return Band(
        campaign.name, tuple(units), pictures=worn, rules=campaign.rules, house=campaign.house
    )
