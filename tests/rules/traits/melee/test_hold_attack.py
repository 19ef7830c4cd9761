from game.rules.combat.wrestling import Wrestle
from game.rules.commands import Strike
from tests.battles import fight, reloaded
from tests.brawls import HIT, MISS, beast, grabbed, loses, turn_of, under_both, wrestle
from tests.raised import uneven

STING = {"hold_attack": "sting, +3, 1d4 plus 1d4 acid"}


@under_both
def test_it_stings_as_it_takes_hold_and_with_each_hurt(rules, tmp_path):
    battle = grabbed(rules, "A a", HIT, 5, traits=STING)
    assert battle["a"].hp == 20 - 1 - 5
    turn_of(battle, "A")
    _, sting = battle.rules.consequences(battle.state, Wrestle("hurt", battle["a"].id))
    assert (sting.words, sting.chance) == ("to hit with its sting too", 0.5)
    wrestle(battle, "hurt", "a", *loses(rules), MISS)
    assert reloaded(battle, tmp_path).states == battle.states


@under_both
def test_it_is_foreseen_and_needs_the_hold(rules):
    battle = fight("A a", rules=rules, A=beast(grab="bite, any size", **STING))
    grab, sting = battle.rules.consequences(battle.state, Strike(battle["a"].id))
    assert sting.chance == grab.chance > 0
    battle.roll(Strike(battle["a"].id), HIT, 1, *loses(rules))
    assert battle["a"].hp == 19


@under_both
def test_a_swimmer_rakes_once_a_turn_and_only_afloat(rules):
    raker = beast(rake="+5, 1d4, when swimming")
    fight("A a", rules=rules, A=raker).strike("a", MISS)
    battle = uneven("A a", rules=rules, water="A1", A=raker | {"swim": 30})
    assert len(battle.rules.consequences(battle.state, Strike(battle["a"].id))) == 2
    battle.strike("a", MISS, HIT, 2, HIT, 3)
    battle.strike("a", MISS, attack=1)
    assert battle["a"].hp == 15
