from game.rules.combat.overrunning import Overrun
from tests.battles import fight
from tests.brawls import beast, held, turn_of, under_both, wins, wrestle


@under_both
def test_one_who_fails_the_save_is_inside_until_it_escapes(rules):
    battle = fight("A a", rules=rules, A=beast(engulf="1d6 acid, DC 13"))
    battle.roll(Overrun(battle["a"].id), 20)
    assert not held(battle)
    battle.undo()
    battle.roll(Overrun(battle["a"].id), 1)
    turn_of(battle, "A", 4)
    assert held(battle) == ["Aa"] and battle["a"].hp == 16
    turn_of(battle, "a")
    wrestle(battle, "escape", "A", *wins(rules, escaping=True))
    assert not battle["a"].conditions
