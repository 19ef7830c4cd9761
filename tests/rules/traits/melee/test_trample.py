from game.rules.combat.overrunning import Overrun
from tests.battles import cells, fight, on_squares_and_hexes
from tests.brawls import beast, under_both
from tests.computer import computer_command

OX = beast(trample="2d6+4, DC 15")
SMALL = {"size": "small"}


@under_both
@on_squares_and_hexes
def test_it_runs_over_all_in_line_and_they_save_for_half(rules, layout):
    battle = fight("A a b . .", layout, rules=rules, A=OX, a=SMALL, b=SMALL)
    battle.roll(Overrun(battle["a"].id), 1, 20, 6)
    assert (battle["a"].hp, battle["b"].hp, battle["A"].at) == (10, 15, cells("D1")[0])


@under_both
def test_a_foe_of_its_own_size_bars_the_way(rules):
    battle = fight("A a b . .", rules=rules, A=OX, a=SMALL)
    battle.roll(Overrun(battle["a"].id), 1, 6)
    assert (battle["b"].hp, battle["A"].at) == (20, cells("A1")[0])
    assert battle.refusal(Overrun(battle["b"].id)).name == "too big"


@under_both
def test_the_veteran_walks_up_and_tramples(rules):
    battle = fight("A . a b . .", rules=rules, A=OX, a=SMALL, b=SMALL)
    battle.play(computer_command(battle, "veteran"))
    assert computer_command(battle, "veteran") == Overrun(battle["a"].id)
