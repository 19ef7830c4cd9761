from game.battle.engine.tally import Tally, tallies
from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.combat.powers import UsePower
from game.rules.commands import RollInitiative, Strike
from game.rules.gm.between_fights import StopFighting
from tests.battles import fight


def test_a_powers_damage_to_enemies_counts_but_not_to_friends():
    blast = Power("blast", area="burst", size=10, damage=parse_dice("3"))
    battle = fight("B A a b", A={"powers": (blast,)})
    battle.play(UsePower(0))
    assert battle["B"].hp < battle["B"].stats.hp
    assert tallies(battle)[battle["A"].id] == Tally(0, 0, 6)


def test_an_earlier_fight_counts_only_once_all_the_fighting_is_over():
    battle = fight("A a", a={"hp": 50})
    battle.roll(Strike(battle["a"].id), 20, 3)
    battle.play(StopFighting())
    assert tallies(battle)[battle["A"].id].hits == 1
    battle.play(RollInitiative())
    assert tallies(battle)[battle["A"].id] == Tally()
