"""Figures with defences, and the arms to try on them."""

import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.battle.model.stats import ExtraDamage
from game.rules.combat.powers import UsePower
from game.rules.rule_sets import RULE_SETS
from tests.battles import SWORD, fight

under_each = pytest.mark.parametrize("rules", RULE_SETS)


def having(**traits):
    return {"traits": traits}


def armed(name="sword", plus="", **changes):
    """A weapon for 1d8, with extra damage as in "1d6 fire"."""
    dice, _, kind = plus.partition(" ")
    extra = (ExtraDamage(parse_dice(dice), kind),) if plus else ()
    return {"attacks": (replace(SWORD, name=name, extra=extra, **changes),)}


def dealt(rules, attacker, target, *dice):
    """By a hit on which these dice follow the attack roll."""
    return fight("A a", rules=rules, A=attacker, a=target).strike("a", 15, *dice).damage


def blasted(rules, target, kind, *dice, **changes):
    """The battle after a power for 12 damage."""
    power = Power("blast", range=30, damage=parse_dice("12"), kind=kind, **changes)
    battle = fight("A . . . a .\n. . . . . .", rules=rules, A={"powers": (power,)}, a=target)
    aim = {"aim": battle["a"].at} if power.area else {"target": battle["a"].id}
    battle.roll(UsePower(0, **aim), *dice)
    return battle
