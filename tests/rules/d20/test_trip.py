import pytest
from msgspec.structs import replace

from game.battle.model.questions import Rolled
from game.battle.model.stats import CALLED_ATTACKS
from game.rules.d20.trip import Trip
from tests.battles import SWORD, reloaded
from tests.computer import computer_command
from tests.d20_battles import PRONE, fight, veteran

FLAIL = {"attacks": (replace(SWORD, name="flail"),)}
STRONG = {"abilities": {"str": 18}}
MISS = 1


def prone(battle):
    return [each for each in "Aa" if "prone" in battle[each].conditions]


def test_a_bare_hand_provokes_touches_and_then_must_win_the_contest(tmp_path):
    battle = fight("A a", A=STRONG | veteran(2), a={"ac": 20})
    battle.roll(Trip(battle["a"].id), MISS, 4, 12, 8)
    assert battle.log[-4:-2] == [
        "A tries to trip a: 4 +6 = 10 against touch AC 10, hit",
        "A pits its Strength to trip a, and succeeds (against 12): 12, needs 12",
    ]
    assert prone(battle) == ["a"]
    assert not battle.rules.attacks_left(battle.state)
    assert reloaded(battle, tmp_path).states == battle.states


def test_one_who_loses_may_be_tripped_in_return_unless_it_used_a_weapon():
    bare, armed = fight("A a"), fight("A a", A=FLAIL)
    bare.roll(Trip(bare["a"].id), MISS, 15, 10, 10, 5, 6)
    armed.roll(Trip(armed["a"].id), 15, 10, 10)
    assert (prone(bare), prone(armed)) == (["A"], [])
    assert armed.log[0].startswith("A tries to trip a with the flail: ")


def test_the_preview_gives_both_chances_and_the_free_attack():
    battle = fight("A a", A=veteran(0))
    trip = Trip(battle["a"].id)
    chances = [each.chance for each in battle.rules.consequences(battle.state, trip)]
    assert chances == pytest.approx([0.55 * 0.475, 0.55 * 0.525 * 0.475])
    assert len(battle.rules.plan_move(battle.state, trip).free_attacks) == 1


@pytest.mark.parametrize(
    ("picture", "changes", "why"),
    [
        ("A . a", {}, "out of reach"),
        ("A a", PRONE, "prone"),
        ("A a . .\n. . . .\n. . . .", {"size": "huge"}, "too big"),
    ],
)
def test_it_is_refused(picture, changes, why):
    battle = fight(picture, a=changes)
    assert battle.refusal(Trip(battle["a"].id)).name == why


def test_the_computer_trips_an_armoured_enemy_for_its_friends_but_not_a_soft_one():
    picture = ". B .\nA a C\n. D ."
    battle = fight(picture, A=FLAIL | STRONG, a={"ac": 22})
    assert computer_command(battle, "veteran") == Trip(battle["a"].id)
    battle = fight(picture, A=FLAIL | STRONG, a={"ac": 10, "hp": 3})
    assert not isinstance(computer_command(battle, "veteran"), Trip)


def test_a_player_who_keeps_the_sheet_calls_both_totals():
    battle = fight("A a", A={"attacks": CALLED_ATTACKS}, a={"attacks": ()})
    battle.start(Trip(battle["a"].id))
    for answer in (Rolled(25), Rolled(20, 20), Rolled(27)):
        battle.answer(answer)
    assert prone(battle) == ["a"]
