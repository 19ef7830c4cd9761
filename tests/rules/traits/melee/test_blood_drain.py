from game.rules.commands import Strike
from tests.battles import fight
from tests.brawls import BEAK, HIT, beast, grabbed, held, turn_of, under_both, wins, wrestle


def fastened(rules, drain, **victim):
    leech = beast((BEAK,), attach="yes", blood_drain=drain)
    battle = fight("A a B", rules=rules, A=leech, a=victim)
    battle.strike("a", HIT)
    return battle


@under_both
def test_it_drains_each_turn_and_leaves_when_sated(rules):
    battle = fastened(rules, "1d4 Con, until 4")
    turn_of(battle, "A", 3)
    assert battle["a"].score("con") == 7 and battle.acting == "A"
    assert battle.refusal(Strike(battle["a"].id)).name == "attached"
    turn_of(battle, "A", 1)
    assert (battle["a"].score("con"), battle["A"].status, held(battle)) == (6, "fled", [])


@under_both
def test_with_no_ability_it_drains_hit_points_and_nothing_from_the_bloodless(rules):
    living, dead = fastened(rules, "1d4"), fastened(rules, "1d4", type="undead")
    turn_of(living, "A", 3)
    turn_of(dead, "A")
    assert (living["a"].hp, dead["a"].hp) == (17, 20)


@under_both
def test_one_that_does_not_attach_drains_by_pinning(rules):
    battle = grabbed(rules, traits={"blood_drain": "1d4 Con"})
    turn_of(battle, "A")
    wrestle(battle, "pin", "a", *wins(rules), 2)
    assert battle["a"].score("con") == 8
