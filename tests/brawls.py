"""Made-up beasts, and the dice that win or lose a trial of strength under either rule set."""

import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.stats import Attack
from game.rules.combat.wrestling import Wrestle
from game.rules.commands import EndTurn, Strike
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.melee.holds import holds_in
from tests.battles import fight

under_both = pytest.mark.parametrize("rules", RULE_SETS)

HIT, MISS = 15, 1
CLAWS = Attack("claw", 5, parse_dice("1d4"), count=2, routine="all", natural=True)
BITE = Attack("bite", 5, parse_dice("1d6"), routine="all", natural=True)
BEAK = Attack("beak", 7, parse_dice("0"), touch=True)


def beast(attacks=(BITE, CLAWS), **traits):
    return {"attacks": attacks, "traits": traits}


def wins(rules, *, escaping=False):
    """The other rolls first under d20. Under siege only the one who saves does."""
    return (1, 20) if rules == "d20" else (20 if escaping else 1,)


def loses(rules, *, escaping=False):
    return (20, 1) if rules == "d20" else (1 if escaping else 20,)


def held(battle):
    return [battle.spell((holder.id, victim.id)) for holder, victim in holds_in(battle.state)]


def turn_of(battle, letter, *dice):
    """Passes turns until this figure's next. The dice are for the last passing."""
    while True:
        is_last = battle.letters[(battle.state.acting.id + 1) % len(battle.letters)] == letter
        battle.roll(EndTurn(), *(dice if is_last else ()))
        if is_last:
            return


def grabbed(rules, picture="A a", *dice, **changes):
    """A has bitten a for 1 and holds it, and it is still A's turn."""
    traits = {"grab": "bite, any size"} | changes.pop("traits", {})
    changes["A"] = beast(**traits) | changes.get("A", {})
    battle = fight(picture, rules=rules, **changes)
    battle.roll(Strike(battle["a"].id), HIT, 1, *wins(rules), *dice)
    return battle


def wrestle(battle, aim, other, *dice):
    battle.roll(Wrestle(aim, battle[other].id), *dice)
