"""The fixed opponents that every figure is measured against. Changing one calls for a new fit."""

from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Attribute, Power
from game.battle.model.stats import Attack, StatBlock


class Opponent(NamedTuple):
    stats: StatBlock
    rank: int
    """0 for rabble, 1 for soldiers, 2 for champions and 3 for giants."""
    share: float = 1
    """Of its rank."""
    off_guard: bool = False


NUMBERS = 3, 1, 1 / 3, 1 / 6
"""How many of each rank are about a match for one soldier."""


def _fighter(level: int, hp: int, ac: int, attack: Attack, *primes: Attribute) -> StatBlock:
    return StatBlock("opponent", hp, ac, (attack,), level=level, type="humanoid", primes=primes)


def _weapon(bonus: int, damage: str, *types: str, count: int = 1) -> Attack:
    # As natural weapons they strike as often under every rule set.
    return Attack("weapon", bonus, parse_dice(damage), count=count, natural=True, types=types)


_RABBLE = _fighter(1, 8, 14, _weapon(3, "1d8+1", "piercing"))
_SOLDIER = _fighter(4, 26, 16, _weapon(6, "1d10+4", "slashing"), "str", "con", "dex")
_UNDEAD = replace(
    _fighter(3, 22, 15, _weapon(6, "1d10+4", "bludgeoning"), "str", "con"),
    type="undead", traits={"damage_reduction": "5/bludgeoning"},
)  # fmt: skip
_CHAMPION = _fighter(
    9, 70, 20, _weapon(12, "2d6+7", "slashing", "magic", count=2), "str", "con", "wis"
)
_GIANT = replace(
    _fighter(14, 150, 22, _weapon(19, "3d8+14", "bludgeoning", count=2), "str", "con"), type="giant"
)

OPPONENTS = (
    Opponent(_RABBLE, 0),
    Opponent(_SOLDIER, 1, 0.45),
    Opponent(_SOLDIER, 1, 0.3, off_guard=True),
    Opponent(_UNDEAD, 1, 0.25),
    Opponent(_CHAMPION, 2),
    # Few bands have one, but without it great armour would seem to stop everything.
    Opponent(_GIANT, 3, 0.6),
)


def _spell(name: str) -> Power:
    return Power(name, range=60, spell=True, spell_level=2)


_OUT = Effect("out", "defenceless")
_SPELLS = (
    replace(
        _spell("blast"), kind="fire", area="burst", size=5, save="dex", on_save="half",
        damage=parse_dice("4d6"),
    ),
    replace(_spell("frost"), kind="cold", save="con", on_save="half", damage=parse_dice("3d6")),
    replace(_spell("dart"), damage=parse_dice("2d4+1")),
    replace(_spell("sleep"), kind="sleep", save="int", effect=_OUT, highest_level=4),
    replace(_spell("hold"), kind="paralysis", save="wis", effect=_OUT, duration=parse_dice("2")),
)  # fmt: skip
CASTER = StatBlock("caster", 20, 12, level=6, abilities={"int": 16}, powers=_SPELLS)
