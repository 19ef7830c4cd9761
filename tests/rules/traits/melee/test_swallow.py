from tests.battles import cells
from tests.brawls import grabbed, held, turn_of, under_both, wins, wrestle


def swallowed(rules):
    gullet = {"swallow": "1d4 plus 2 acid, any size, AC 11, 6 hp"}
    battle = grabbed(rules, ". . A a b", traits=gullet)
    turn_of(battle, "A")
    wrestle(battle, "swallow", "a", *wins(rules), 1)
    return battle


@under_both
def test_the_victim_is_digested_and_carried_while_the_beast_is_free(rules):
    battle = swallowed(rules)
    assert battle.aim("a").name == "swallowed" and not battle["A"].conditions
    turn_of(battle, "A", 3)
    assert battle["a"].hp == 18 - 5
    battle.walk("B1 A1")
    assert held(battle) == ["Aa"] and battle["a"].at == cells("B1")[0]


@under_both
def test_it_cuts_its_way_out(rules):
    battle = swallowed(rules)
    turn_of(battle, "a")
    assert battle.strike("A", 8, 5).plan.ac == 11 and held(battle)
    turn_of(battle, "A", 1)
    turn_of(battle, "a")
    battle.strike("A", 8, 1)
    assert not held(battle) and not battle["a"].conditions


@under_both
def test_or_it_climbs_back_into_the_jaws(rules):
    battle = swallowed(rules)
    turn_of(battle, "a")
    wrestle(battle, "escape", "A", *wins(rules, escaping=True))
    assert battle["a"].conditions == battle["A"].conditions == {"grappled"}
