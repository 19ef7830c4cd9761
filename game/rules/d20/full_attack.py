"""The full attack: every attack of a routine, and the extra ones of a high base attack bonus."""

from collections.abc import Sequence

from game.battle.model.plans import Modifier
from game.battle.model.stats import StatBlock
from game.rules.d20.characters import d20_stats
from game.rules.d20.weapons import is_natural, loading

EACH_LOWER = 5
MOST_EXTRA = 3
_ORDINALS = ("second", "third", "fourth")


def routine_of(stats: StatBlock, index: int) -> list[int]:
    routine = stats.attacks[index].routine
    return [
        i for i, a in enumerate(stats.attacks) if i == index or (routine and a.routine == routine)
    ]


def times_a_round(stats: StatBlock, index: int) -> int:
    """The extra attacks go to the first weapon of a routine."""
    attack, routine = stats.attacks[index], routine_of(stats, index)
    weapons = [each for each in routine if not is_natural(stats.attacks[each])]
    spelt_out = stats.d20 is None and (attack.count > 1 or len(routine) > 1)
    if loading(attack) != "free":
        return 1
    if spelt_out or [index] != weapons[:1]:
        return attack.count
    extra = (d20_stats(stats).base_attack - 1) // EACH_LOWER
    return attack.count + min(MOST_EXTRA, max(0, extra))


def attacks_after(stats: StatBlock, made: Sequence[int]) -> list[int]:
    """What is left of the full attack that began with these."""
    return [i for i in routine_of(stats, made[0]) if made.count(i) < times_a_round(stats, i)]


def extra_attack_modifier(stats: StatBlock, index: int, made: Sequence[int]) -> Modifier:
    extra = made.count(index) - stats.attacks[index].count + 1
    if extra < 1 or index not in attacks_after(stats, made):
        return Modifier("", 0)
    return Modifier(f"{_ORDINALS[extra - 1]} attack", -EACH_LOWER * extra)
