from game.rules.commands import Charge
from tests.battles import fight
from tests.brawls import MISS, beast, under_both
from tests.computer import computer_command


@under_both
def test_a_charge_ends_in_every_attack_and_the_rakes_as_previewed(rules):
    battle = fight("A . . . . . . a", rules=rules, A=beast(pounce="yes", rake="1d4"))
    charge = Charge(battle["a"].id)
    assert len(battle.rules.consequences(battle.state, charge)) == 4
    battle.roll(charge, *[MISS] * 5)
    assert [line.split()[1] for line in battle.log[-5:]] == ["bite", "claw", "claw", "rake", "rake"]


def test_the_veteran_pounces_where_it_could_have_walked():
    battle = fight("A . . . a", rules="d20", A=beast(pounce="yes"))
    assert isinstance(computer_command(battle, "veteran"), Charge)
