import pytest
from msgspec.structs import replace

from game.battle.model.questions import Chosen
from game.rules.commands import EndTurn, Strike
from game.rules.d20.bull_rush import BullRush
from game.rules.d20.grapple import Grapple
from game.rules.d20.power_attack import SetPowerAttack
from game.rules.d20.trip import Trip
from tests.battles import SWORD, cells, fight
from tests.brawls import (
    HIT,
    MISS,
    beast,
    held,
    turn_of,
)
from tests.computer import computer_command
from tests.d20_battles import veteran


def fighter(*feats, weapon="sword", **changes):
    arms = (replace(SWORD, name=weapon),)
    return veteran(4) | beast(arms, **dict.fromkeys(feats, "yes")) | changes


@pytest.mark.parametrize(("weapon", "gain"), [("sword", 3), ("greataxe", 6), ("dagger", 0)])
def test_power_attack_trades_aim_for_damage_until_it_is_changed(weapon, gain):
    battle = fight("A a", rules="d20", A=fighter("power_attack", weapon=weapon))
    assert battle.refusal(SetPowerAttack(5)).name == "too much"
    battle.roll(SetPowerAttack(3))
    battle.strike("a", MISS)
    assert battle.refusal(SetPowerAttack(0)).name == "acted"
    turn_of(battle, "A")
    assert (battle.aim("a").bonus, battle.aim("a").mean_damage) == (0, 4.5 + gain)


def test_the_veteran_power_attacks_the_soft_and_not_the_armoured():
    def command(ac):
        axe = fighter("power_attack", weapon="greataxe")
        return computer_command(fight("A a", rules="d20", A=axe, a={"ac": ac, "hp": 60}), "veteran")

    assert command(4) == SetPowerAttack(4) and isinstance(command(21), Strike)


@pytest.mark.parametrize(("feat", "felled"), [("cleave", "ac"), ("great_cleave", "abc")])
def test_a_cleave_goes_on_into_the_foe_that_is_chosen(feat, felled):
    weak = {"hp": 1}
    battle = fight("a A b\n. c .", rules="d20", A=fighter(feat), a=weak, b=weak, c=weak)
    battle.strike("a", HIT, 8, Chosen(1), *[HIT, 8] * (len(felled) - 1))
    assert "".join(each for each in "abc" if not battle[each].is_standing) == felled


def test_combat_reflexes_give_one_more_free_attack_for_each_point_of_dex():
    quick = fighter("combat_reflexes", abilities={"dex": 12})
    battle = fight(". . . . .\n. . . . .\n. A B C .\n. . a . .", rules="d20", a=quick)
    struck = []
    for path in ("B2 B1", "C2 C1", "D2 D1"):
        struck.append(battle.walk(path))
        battle.roll(EndTurn())
    assert struck == ["a", "a", ""]


def test_improved_trip_does_not_provoke_and_strikes_the_fallen():
    battle = fight("A a", rules="d20", A=fighter("improved_trip"))
    battle.roll(Trip(battle["a"].id), HIT, 10, 6, 7, 5)
    assert battle["a"].hp == 15 and "prone" in battle["a"].conditions


def test_improved_grapple_and_bull_rush_do_not_provoke_and_add_four():
    battle = fight("A a .", rules="d20", A=fighter("improved_grapple", "improved_bull_rush"))
    battle.roll(Grapple(battle["a"].id), HIT, 10, 2, 1)
    assert held(battle) == ["Aa"]
    battle.undo()
    battle.roll(BullRush(battle["a"].id), 10, 6)
    assert battle["a"].at == cells("C1")[0]
