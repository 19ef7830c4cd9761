import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.combat.torch import Burn
from game.rules.commands import Concede, EndTurn
from game.rules.gm.overrides import Overrule
from tests.battles import SWORD, fight, reloaded
from tests.computer import computer_command
from tests.defended import armed, blasted, having, under_each

TROLL = having(regeneration="5/fire, acid") | {"cr": "3"}
LEVELS = "rookie", "regular", "veteran"


def felled(rules, damage, picture="A a B", troll=TROLL, **changes):
    arms = armed(damage=parse_dice(str(damage)))
    battle = fight(picture, rules=rules, A=arms, a=troll, **changes)
    battle.strike("a", 15)
    return battle


def next_round(battle):
    start = battle.state.round
    while battle.state.round == start:
        battle.roll(EndTurn())


@under_each
def test_a_sword_only_knocks_it_out_and_the_fight_waits_for_it(rules, tmp_path):
    battle = felled(rules, 32)
    assert (battle["a"].status, battle.state.outcome) == ("unconscious", None)
    assert battle.log[-1] == "a is only knocked out: its wounds are closing"
    for _ in range(3):
        next_round(battle)
    assert (battle["a"].status, battle["a"].hp) == ("standing", 3)
    assert "prone" in battle["a"].conditions
    assert reloaded(battle, tmp_path).states == battle.states


@under_each
def test_burns_do_not_heal(rules):
    battle = fight("A a", rules=rules, A=armed(plus="1d6 fire"), a=TROLL)
    battle.strike("a", 15, 3, 4)
    next_round(battle)
    next_round(battle)
    assert battle["a"].hp == 16


@under_each
def test_burns_that_were_cured_are_forgotten(rules):
    battle = fight("A a", rules=rules, A=armed("torch"), a=TROLL)
    battle.strike("a", 15, 6)
    battle.roll(Overrule(replace(battle["a"], hp=20)))
    battle.roll(Overrule(replace(battle["a"], hp=16)))
    next_round(battle)
    assert battle["a"].hp == 20


@under_each
def test_its_hit_points_in_fire_kill_it(rules):
    assert blasted(rules, TROLL | {"hp": 10}, "fire")["a"].status == "dead"
    assert blasted(rules, TROLL | {"hp": 10}, "cold")["a"].status == "unconscious"


@under_each
def test_anyone_beside_it_may_burn_it_once_it_is_down(rules):
    assert fight("A a", rules=rules, a=TROLL).refusal(Burn(1)).name == "not down"
    battle = felled(rules, 25, "A a B . C")
    burn = Burn(battle["a"].id)
    assert battle.refusal(burn).name == "acted"
    battle.roll(EndTurn())
    battle.roll(burn)
    assert (battle["a"].status, battle.state.outcome.winner) == ("dead", "heroes")
    battle.undo()
    battle.roll(EndTurn())
    assert battle.refusal(burn).name == "out of reach"


@under_each
def test_a_torch_is_no_use_where_fire_does_not_get_past(rules):
    battle = felled(rules, 25, troll=having(regeneration="5/silver"))
    battle.roll(EndTurn())
    battle.roll(Burn(battle["a"].id))
    assert battle["a"].status == "unconscious"
    assert battle.refusal(Burn(battle["a"].id)).name == "acted"


@under_each
def test_the_fight_ends_with_a_warning_when_it_is_far_from_rising(rules):
    battle = felled(rules, 45)
    assert battle.state.outcome.winner == "heroes"
    assert "will rise again unless it is finished off" in battle.log[-2]


@under_each
def test_its_side_may_concede_while_it_is_down(rules):
    battle = felled(rules, 25)
    battle.roll(Concede("orcs"))
    assert battle.state.outcome.winner == "heroes"


@under_each
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("entry", "end"), [("2/fire", "dead"), ("2", "unconscious")])
def test_the_computer_walks_over_and_finishes_it(rules, level, entry, end):
    battle = felled(rules, 21, "A a . . . B", having(regeneration=entry))
    battle.roll(Overrule(replace(battle["A"], status="fled")))
    while battle.state.acting and battle.state.round < 12:
        battle.play(computer_command(battle, level))
    assert (battle["a"].status, battle.state.outcome.winner) == (end, "heroes")


@under_each
def test_the_veteran_takes_fire_to_it(rules):
    arms = SWORD, replace(SWORD, name="torch", damage=parse_dice("1d6"))
    for target, chosen in (({}, 0), (TROLL, 1)):
        battle = fight("A a", rules=rules, A={"attacks": arms}, a=target)
        assert computer_command(battle, "veteran").attack == chosen


@under_each
def test_the_veteran_casts_fire_at_it_before_a_slightly_stronger_frost(rules):
    frost = Power("frost", range=60, damage=parse_dice("9"), kind="cold")
    caster = {"attacks": (), "powers": (frost, replace(frost, damage=parse_dice("8"), kind="fire"))}
    for target, left in (({}, 11), (TROLL, 12)):
        battle = fight("A . . . . . . a", rules=rules, A=caster, a=target)
        while battle["a"].hp == 20 and battle.acting == "A":
            battle.play(computer_command(battle, "veteran"))
        assert battle["a"].hp == left
