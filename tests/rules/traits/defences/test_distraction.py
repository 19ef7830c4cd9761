from game.rules.commands import EndTurn, Move
from tests.battles import cells, fight
from tests.defended import having, under_each

BEES = having(swarm="fine", distraction="DC 12") | {"attacks": (), "size": "large"}


@under_each
def test_one_under_it_saves_or_is_nauseated_for_that_turn(rules):
    battle = fight("a . A B .\n. . . . .", rules=rules, turn="a", a=BEES, A={"attacks": ()})
    battle.roll(Move(cells("B1")))
    battle.roll(EndTurn(), 1)
    assert "nauseated" in battle["A"].conditions
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    battle.roll(EndTurn(), 20)
    assert (battle.acting, battle["A"].conditions) == ("A", frozenset())


@under_each
def test_the_dead_are_not_sickened(rules):
    skeleton = {"attacks": (), "type": "undead"}
    battle = fight("a . A\n. . .", rules=rules, turn="a", a=BEES, A=skeleton)
    battle.roll(Move(cells("B1")))
    battle.roll(EndTurn())
    assert not battle["A"].conditions
