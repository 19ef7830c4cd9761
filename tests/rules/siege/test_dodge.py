from msgspec.structs import replace

from game.battle.model.effects import Effect
from game.rules.combat.effects import LayEffect
from game.rules.commands import EndTurn, HoldFor, Strike
from game.rules.siege.dodge import Dodge
from tests.battles import ARCHER, SWORD, fight, on_squares_and_hexes

# All four are beside A on squares and on hexes.
RING = """
. b c . .
 d A e . .
. . . . .
"""


@on_squares_and_hexes
def test_it_gives_two_ac_against_the_first_three_melee_attackers_until_the_next_turn(layout):
    battle, met = fight(RING, layout, b={"attacks": (replace(SWORD, count=2),)}), []
    battle.roll(Dodge())
    for swings in (2, 1, 1, 1):
        battle.roll(EndTurn())
        met += [battle.strike("A", 1).plan.ac for _ in range(swings)]
    assert met == [16, 16, 16, 16, 14]
    assert battle.aim("A", by="b").ac == 16
    battle.roll(EndTurn())
    assert battle.aim("A", by="b").ac == 14


@on_squares_and_hexes
def test_fly_bys_use_it_up_just_as_previewed(layout):
    battle = fight(RING, layout, house={"fighting_withdrawal": False})
    battle.roll(Dodge())
    assert [free.plan.ac for free in battle.preview("B3").free_attacks] == [16, 16, 16, 14]
    assert battle.walk("B3") == "bcde"


def test_it_is_no_help_against_a_shot():
    battle = fight("A . . z", z=ARCHER)
    battle.roll(Dodge())
    assert battle.log == ["A dodges until its next turn"]
    assert battle.aim("A", by="z").ac == 14


def test_it_is_the_action_and_goes_with_half_a_move():
    battle = fight("A . . . . . z")
    battle.walk("B1 C1 D1 E1")
    assert battle.refusal(Dodge()).name == "moved too far"
    battle = fight("A z")
    battle.roll(Dodge())
    assert battle.refusal(Dodge()).name == battle.refusal(Strike(1)).name == "acted"
    assert battle.rules.allowance(battle.state).full == 15


def test_it_can_be_switched_off():
    assert fight("A z", house={"dodge": False}).refusal(Dodge()).name == "house rule"


def test_letting_an_ally_go_first_does_not_count_a_second_round_off_an_effect():
    battle = fight("A B . z")
    battle.states[0] = replace(
        battle.state, order=tuple(replace(slot, count=5) for slot in battle.state.order)
    )
    battle.roll(LayEffect(0, Effect("blessed", rounds=3)))
    for command in (EndTurn(), EndTurn(), EndTurn(), HoldFor(1), EndTurn()):
        battle.roll(command)
    assert (battle.acting, battle["A"].effect("blessed").rounds) == ("A", 2)
