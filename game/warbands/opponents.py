"""Opposing bands made to order: of one kind, led, and of about the value and number asked."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.grid.footprints import Size, span
from game.warbands.armoury import Armoury
from game.warbands.band import Band, Unit, stats_of
from game.warbands.making import MOST_LEVEL, usual_recipe
from game.warbands.measures import Valuer

MOST_FIGURES = 36
_TRIES = 60
_NEAR_ENOUGH = 0.02
"""The share by which a band may miss its value."""
_CHIEF = 1.5
"""What a champion who leads is worth, against the band's mean."""
_MOST_IN_ONE = 0.45
"""Of a band's value, since one figure that is most of the band makes a dull fight."""
_MOST_IN_BRUTES = 0.55
"""Or a mob of goblins would be all trolls."""


class Champion(NamedTuple):
    """A character of whatever level suits the band, so that a few can be strong."""

    name: str
    archetype: str
    emblem: str
    gear: str
    """Keys of the armoury. Heavy weapons and light armour keep a fight short."""


class Theme(NamedTuple):
    """Creatures that keep company, by their keys in the bestiary."""

    name: str
    description: str
    leaders: str
    fighters: str
    shooters: str = ""
    brutes: str = ""
    chief: Champion | None = None
    henchman: Champion | None = None


THEMES = (
    Theme(
        "Road Bandits", "Cutthroats who want your purse, and will not ask twice.",
        "bandit-chief rogue", "bandit thug guard", "bandit-archer crossbowman", "barbarian ogre",
        Champion("Highwayman", "scout", "hood", "rapier light-crossbow studded-leather"),
        Champion("Cutthroat", "warrior", "axe", "greataxe leather-armour"),
    ),
    Theme(
        "Goblin Mob", "Spiteful, and bravest when they have you surrounded.",
        "goblin-shaman hobgoblin", "goblin hobgoblin wolf",
        "goblin-archer kobold-slinger wolf-rider", "dire-wolf ogre troll",
        Champion("Goblin king", "warrior", "crown", "greatsword studded-leather"),
        Champion("Hobgoblin brute", "warrior", "goblin", "greataxe leather-armour"),
    ),
    Theme(
        "Orc War Party", "They come straight on, and they hit hard.",
        "orc-chief", "orc orc-spearman", "goblin-archer wolf-rider", "ogre troll hill-giant",
        Champion("Orc warlord", "warrior", "orc", "greataxe scale-armour"),
        Champion("Orc reaver", "warrior", "axe", "greataxe leather-armour"),
    ),
    Theme(
        "Restless Dead", "They feel no fear, and some of them are worse to touch than to fight.",
        "wight necromancer lich ghoul", "skeleton zombie ghoul wight", "skeleton-archer",
    ),
    Theme(
        "Wild Pack", "Fast, hungry, and quick to find whoever stands alone.",
        "dire-wolf bear", "wolf dire-wolf giant-rat giant-bat", "", "bear giant-spider giant-snake",
    ),
    Theme(
        "Ashen Cult", "Hired knives round a priest, and whatever the priest has called up.",
        "cult-priest necromancer", "thug guard bandit", "crossbowman",
        "fire-elemental minotaur stone-golem",
        Champion("Ash prophet", "priest", "flame", "mace studded-leather"),
        Champion("Zealot", "warrior", "hood", "greatsword leather-armour"),
    ),
    Theme(
        "Border Patrol", "Drilled soldiers, with orders to let no one by.",
        "knight fighter cleric", "guard", "crossbowman elf-archer", "centaur knight",
        Champion("Captain", "warrior", "helm", "greatsword chain-mail"),
        Champion("Halberdier", "warrior", "spear", "halberd studded-leather"),
    ),
    Theme(
        "Rival Company", "Adventurers like any others, after the same prize.",
        "knight wizard cleric", "fighter barbarian rogue", "ranger wizard", "knight",
        Champion("Templar", "priest", "holy", "mace scale-armour"),
        Champion("Sellsword", "warrior", "sword", "greatsword studded-leather"),
    ),
    Theme(
        "Lair Brood", "Something very large, and the things that live on its leavings.",
        "drake hydra frost-wyrm troll minotaur", "giant-spider giant-snake dire-wolf",
        "kobold-slinger", "troll hydra minotaur drake",
    ),
)  # fmt: skip


class Order(NamedTuple):
    """The band that is wanted."""

    value: float
    figures: int
    seed: int
    other_than: Collection[str] = ()
    """The names of themes to take only if no other will do."""
    largest: Size = "huge"


def numbers_near(figures: int) -> range:
    """
    >>> numbers_near(5), numbers_near(19)
    (range(4, 8), range(15, 22))
    """
    most = min(MOST_FIGURES, figures + 2)
    return range(min(most, max(1, math.ceil(figures * 3 / 4))), most + 1)


def opposing_band(armoury: Armoury, valuer: Valuer, order: Order) -> Band:
    """The same for the same order. Its value comes before its number, where both cannot be had."""
    dice = Random(order.seed)
    themes = sorted(dice.sample(THEMES, len(THEMES)), key=lambda t: t.name in order.other_than)
    drafts = []
    for numbers in (numbers_near(order.figures), range(1, MOST_FIGURES + 1)):
        for theme in themes:
            drafts.append(_Recruiter(armoury, valuer, theme, order).best(numbers, dice))
            if drafts[-1][0] <= _NEAR_ENOUGH:
                return drafts[-1][1]
    return min(drafts, key=lambda draft: draft[0])[1]


class _Hire(NamedTuple):
    cost: float
    name: str


class _Recruiter:
    """Drafts bands of one theme."""

    def __init__(self, armoury: Armoury, valuer: Valuer, theme: Theme, order: Order) -> None:
        self._armoury, self._valuer, self._theme, self._order = armoury, valuer, theme, order
        self._units: dict[_Hire, Unit] = {}
        self._leaders, self._fighters, self._shooters, self._brutes = (
            self._for_hire([Unit(hired=key) for key in role.split()])
            for role in (theme.leaders, theme.fighters, theme.shooters, theme.brutes)
        )
        mean = order.value / order.figures
        if theme.chief:
            self._leaders += self._for_hire([self._worth(theme.chief, _CHIEF * mean)])
        if theme.henchman:
            self._fighters += self._for_hire([self._worth(theme.henchman, mean)])

    def _cost(self, unit: Unit) -> float:
        valuer = self._valuer
        return float(valuer.of(stats_of(unit, self._armoury, valuer.rules, valuer.house)))

    def _for_hire(self, units: Sequence[Unit]) -> list[_Hire]:
        known = self._armoury.catalogues[self._valuer.rules].units
        found = {
            _Hire(cost, unit.hired or unit.name): unit
            for unit in units
            if not unit.hired or span(known[unit.hired].size) <= span(self._order.largest)
            if (cost := self._cost(unit)) > 0
        }
        self._units |= found
        return list(found)

    def _worth(self, champion: Champion, value: float) -> Unit:
        def at(level: int) -> Unit:
            recipe = usual_recipe(self._armoury, champion.archetype, level)
            recipe = replace(recipe, gear=tuple(champion.gear.split()))
            return Unit(champion.name, made=recipe, emblem=champion.emblem)

        return at(1 + bisect_left(range(1, MOST_LEVEL), value, key=lambda n: self._cost(at(n))))

    def best(self, numbers: Sequence[int], dice: Random) -> tuple[float, Band]:
        """With its `_miss`."""
        theme, order = self._theme, self._order
        drafts = [self._draft(dice.choice(numbers), dice) for _ in range(_TRIES)]
        hires = min(drafts, key=lambda d: (max(_NEAR_ENOUGH, self._miss(d)), self._oddness(d)))
        counts = Counter([*hires[:1], *sorted(hires[1:], reverse=True)])
        units = (
            replace(self._units[hire], count=count, leader=hire == hires[0])
            for hire, count in counts.items()
        )
        band = Band(
            theme.name, tuple(units), max(1, round(order.value)), theme.description,
            rules=self._valuer.rules, house=self._valuer.house, budget_in=self._valuer.measure,
        )  # fmt: skip
        return self._miss(hires), band

    def _miss(self, hires: Sequence[_Hire]) -> float:
        """The share by which it is off its value, or over those two limits."""
        shares = [hire.cost / self._order.value for hire in hires]
        excess = max(shares, default=0) - max(_MOST_IN_ONE, _CHIEF / self._order.figures)
        brutes = sum(hire.cost for hire in hires[1:] if hire in self._brutes) / self._order.value
        return abs(sum(shares) - 1) + max(0, excess) + max(0, brutes - _MOST_IN_BRUTES)

    def _oddness(self, hires: Sequence[_Hire]) -> tuple[bool, bool]:
        """A leader should outdo all but the brutes, and a band should have several sorts."""
        is_outdone = any(h.cost > hires[0].cost and h not in self._brutes for h in hires)
        return is_outdone, len(set(hires)) < 3

    def _draft(self, number: int, dice: Random) -> list[_Hire]:
        """A leader and a few sorts of follower, as in a real band. At most a third shoot."""

        def some(role: Sequence[_Hire], count: int) -> list[_Hire]:
            return dice.sample(role, min(count, len(role)))

        sorts = some(self._fighters, 2) + some(self._brutes, 1)
        if not sorts:
            return []
        shooters = some(self._shooters, 1) * dice.randint(0, number // 3)
        hires = some(self._leaders or sorts, 1) + shooters
        fixed = len(hires)
        hires += dice.choices(sorts, k=number - fixed)
        for place in range(fixed, number):
            room = self._order.value - sum(hire.cost for hire in hires) + hires[place].cost
            hires[place] = min((abs(room - sort.cost), sort) for sort in sorts)[1]
        return hires
