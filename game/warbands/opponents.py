"""Opposing bands made to order: of one kind, led, and worth about what is asked."""

import math
from collections import Counter
from random import Random
from typing import NamedTuple

from game.battle.model.house_rules import HouseRules
from game.grid.footprints import Size, span
from game.warbands.armoury import Armoury
from game.warbands.band import Band, Unit
from game.warbands.unit_value import unit_value

MOST_VALUE = 100
_TRIES = 40
_USUAL_FIGURES, _MOST_FIGURES = 12, 36
"""Only a dear band has more than the usual, since each makes the player wait."""


class Theme(NamedTuple):
    """Creatures that keep company, by their keys in the bestiary."""

    name: str
    description: str
    leaders: str
    fighters: str
    shooters: str = ""
    brutes: str = ""


THEMES = (
    Theme(
        "Road Bandits", "Cutthroats who want your purse, and would rather shoot for it.",
        "bandit-chief rogue", "bandit thug guard", "bandit-archer crossbowman", "barbarian ogre",
    ),
    Theme(
        "Goblin Mob", "There are always more of them than you counted.",
        "goblin-shaman hobgoblin", "goblin hobgoblin wolf",
        "goblin-archer kobold-slinger wolf-rider", "dire-wolf ogre troll",
    ),
    Theme(
        "Orc War Party", "They come straight on, with long spears in the second rank.",
        "orc-chief", "orc orc-spearman", "goblin-archer wolf-rider", "ogre troll hill-giant",
    ),
    Theme(
        "Restless Dead", "They feel no fear, and some of them are worse to touch than to fight.",
        "wight necromancer lich ghoul", "skeleton zombie ghoul", "skeleton-archer", "wight",
    ),
    Theme(
        "Wild Pack", "Fast, hungry, and quick to find whoever stands alone.",
        "dire-wolf bear", "wolf giant-rat giant-bat", "", "bear dire-wolf giant-spider giant-snake",
    ),
    Theme(
        "Ashen Cult", "Hired knives round a priest, and whatever the priest has called up.",
        "cult-priest necromancer", "thug guard bandit", "crossbowman",
        "fire-elemental minotaur stone-golem",
    ),
    Theme(
        "Border Patrol", "Drilled soldiers: shields in front, and bolts from behind them.",
        "knight fighter cleric", "guard", "crossbowman elf-archer", "centaur knight",
    ),
    Theme(
        "Rival Company", "Adventurers like any others, after the same prize.",
        "knight wizard cleric", "fighter barbarian rogue", "ranger wizard", "knight",
    ),
    Theme(
        "Lair Brood", "Something very large, and the things that live on its leavings.",
        "drake hydra frost-wyrm troll minotaur", "giant-spider giant-snake dire-wolf",
        "kobold-slinger", "troll hydra minotaur drake",
    ),
)  # fmt: skip


def opposing_band(
    armoury: Armoury, rules: str, house: HouseRules, value: int, seed: int, largest: Size = "huge"
) -> Band:
    """The same for the same seed. No figure is bigger than `largest`."""
    known = armoury.catalogues[rules].units
    roles = (role for t in THEMES for role in (t.leaders, t.fighters, t.shooters, t.brutes))
    values = {
        key: cost
        for key in set(" ".join(roles).split())
        if span(known[key].size) <= span(largest) and (cost := unit_value(house, known[key])) > 0
    }
    # Counted in whole parts of a point, since fractions take several times as long.
    parts = math.lcm(*(each.denominator for each in values.values()))
    costs = {key: int(each * parts) for key, each in values.items()}
    dice, budget = Random(seed), value * parts

    def fault(keys: list[str]) -> tuple[int, int]:
        """Missing the value comes first, and then being too few."""
        missed = abs(budget - sum(costs[key] for key in keys))
        return missed, max(0, min(3, value) - len(keys))

    drafts = []
    for theme in dice.sample(THEMES, len(THEMES)):
        keys = min((_draft(theme, costs, value, budget, dice) for _ in range(_TRIES)), key=fault)
        drafts.append((theme, keys))
        if not any(fault(keys)):
            break
    theme, keys = min(drafts, key=lambda draft: fault(draft[1]))
    counts = Counter(sorted(keys, key=lambda key: -costs[key]))
    chief = min(counts, key=lambda key: key not in theme.leaders.split(), default=None)
    units = [Unit(hired=key, count=count, leader=key == chief) for key, count in counts.items()]
    units.sort(key=lambda unit: not unit.leader)
    return Band(theme.name, tuple(units), value, theme.description, rules=rules, house=house)


def _draft(theme: Theme, costs: dict[str, int], value: int, budget: int, dice: Random) -> list[str]:
    """Of a few kinds only, as a real band is. `budget` is the value in the units of `costs`."""
    keys: list[str] = []

    def left() -> int:
        return budget - sum(costs[key] for key in keys)

    def some(role: str, most: int, kinds: int) -> list[str]:
        within = [key for key in role.split() if key in costs and costs[key] <= most]
        return dice.sample(within, min(kinds, len(within)))

    def hire(kinds: list[str], purse: int, most: int) -> None:
        for _ in range(most):
            if affordable := [key for key in kinds if costs[key] <= purse]:
                keys.append(dice.choice(affordable))
                purse -= costs[keys[-1]]

    room = max(_USUAL_FIGURES, min(_MOST_FIGURES, value // 2))
    keys += some(theme.leaders, budget * 2 // 5, 1)
    brutes = some(theme.brutes, budget * 2 // 5, 1 + (value > 30))
    hire(brutes, min(left(), budget * 3 // 5), dice.randint(0, 1 + value // 10))
    hire(some(theme.shooters, left() // 2, 1), left() // 2, dice.randint(2, room // 3))
    hire(some(theme.fighters, left(), 2), left(), room - len(keys))
    return keys
