"""Numbers that the rules allow, but that were probably copied from a book with other conventions.

They are queried and not refused, since a slime may truly have AC 4.
"""

from collections.abc import Iterable, Iterator

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, StatBlock
from game.files.toml.values import FOR_DESCENDING_AC, hit_dice
from game.files.units.stat_blocks import powers_of
from game.grid.cells import CELL_FEET

_LOWEST_AC = 8
"""Of a creature with no armour and no Dex given, however big."""
_HIGHEST_MODIFIER = 5
_WIDEST_THREAT = 10
_LEAST_DAMAGE = -3
"""A tiny creature's 1d2-5 comes to this."""
_HIGHEST_SAVE = 8
"""Above its level, in all three at once."""
_PENALTIES = ("medium_range", "long_range", "charge_ac")


def file_doubts(house: HouseRules, blocks: Iterable[StatBlock]) -> list[str]:
    found = (f"{stats.name}: {doubt}" for stats in blocks for doubt in stat_doubts(stats))
    return [*_house_rule_doubts(house), *dict.fromkeys(found)]


def stat_doubts(stats: StatBlock) -> Iterator[str]:
    if stats.ac < _LOWEST_AC + min(0, (stats.score("dex") - 10) // 2):
        yield f"AC {stats.ac} is worse than no armour: {FOR_DESCENDING_AC}"
    if stats.is_monster and 1 < stats.hp <= stats.level:
        yield f"{stats.hp} hit points are very few for {stats.level} hit dice: write their total"
    scores = [score for score in stats.abilities.values() if score]
    if len(scores) > 2 and max(scores) <= _HIGHEST_MODIFIER:
        yield "its abilities look like modifiers: write the scores, where 10 is average"
    saves = (stats.d20.fortitude, stats.d20.reflex, stats.d20.will) if stats.d20 else (0,)
    if min(saves) >= _HIGHEST_SAVE + stats.level:
        yield "its saves look like numbers to roll: write the bonuses, such as +2"
    for name, feet in _distances(stats):
        if feet % CELL_FEET:
            yield f"{name} is {feet} ft, and a cell is {CELL_FEET}: write feet, not cells or inches"
    for attack in stats.attacks:
        yield from _attack_doubts(stats, attack)


def _distances(stats: StatBlock) -> Iterator[tuple[str, int]]:
    yield "its speed", stats.speed
    for attack in stats.attacks:
        yield f"the range of its {attack.name}", attack.range or 0
        yield f"the reach of its {attack.name}", attack.reach
    for power in powers_of(stats):
        yield f"the range of {power.name}", power.range
        yield f"the size of {power.name}", power.size


def _attack_doubts(stats: StatBlock, attack: Attack) -> Iterator[str]:
    its = f"its {attack.name}"
    if attack.range == CELL_FEET:
        yield f"{its} has a range, so it is a shot: for a melee attack, leave the range out"
    elif attack.is_ranged and attack.reach > CELL_FEET:
        yield f"{its} has a range, so its reach does nothing: to use it both ways, give two attacks"
    if stats.cr and attack.bonus > 10 + 2 * max(stats.level, hit_dice(stats.cr)):
        yield f"{its} has a bonus of {attack.bonus:+d}: for a THAC0, write 20 less that number"
    if attack.damage.sides and sum(attack.damage.sides) + attack.damage.bonus < _LEAST_DAMAGE:
        yield f"{its} does {attack.damage}, which is never more than 1: a range is written 2-12"
    if attack.threat < _WIDEST_THREAT:
        yield f"{its} threatens on {attack.threat} to 20: a multiplier is given as 'critical'"


def _house_rule_doubts(house: HouseRules) -> Iterator[str]:
    if house.always_hits <= house.always_misses:
        yield f"always_hits is {house.always_hits}, so every roll from there up hits: 21 is never"
    for key in _PENALTIES:
        if (bonus := getattr(house, key)) > 0:
            yield f"{key} is a bonus of +{bonus}: for a penalty, write -{bonus}"
