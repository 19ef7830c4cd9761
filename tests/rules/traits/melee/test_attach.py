from game.rules.commands import EndTurn, Move
from tests.battles import cells, fight
from tests.brawls import BEAK, HIT, MISS, beast, held, under_both, wins, wrestle

GNAT = beast((BEAK,), attach="yes") | {"size": "tiny"}


def bitten(rules):
    battle = fight("A a . . .\nB . . . .", rules=rules, A=GNAT, B=GNAT)
    for _ in "AB":
        battle.roll(Move(cells("B1")), *[MISS] * len(battle.preview("B1").free_attacks))
        battle.strike("a", HIT)
        battle.roll(EndTurn())
    return battle


@under_both
def test_several_fasten_on_with_no_check_and_are_carried_along(rules):
    battle = bitten(rules)
    assert battle.walk("C1 D1") == ""
    assert held(battle) == ["Aa", "Ba"] and battle["A"].at == battle["B"].at == battle["a"].at


@under_both
def test_the_victim_pulls_one_off(rules):
    battle = bitten(rules)
    wrestle(battle, "escape", "B", *wins(rules, escaping=True))
    assert held(battle) == ["Aa"]


def test_a_touch_for_no_damage_asks_for_no_second_roll():
    battle = fight("A a", rules="d20", A=beast((BEAK,), attach="yes"))
    battle.strike("a", 20)
    assert held(battle) == ["Aa"]
