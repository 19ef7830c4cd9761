import pytest
from msgspec.structs import replace

from game.battle.model.questions import Chosen
from game.grid.cells import parse_cell
from game.rules.commands import CoverArea, Move, RollInitiative, Walk
from tests.battles import BOW, HIDDEN, cells, fight, on_squares_and_hexes

SHOOT, HOLD = Chosen(0), Chosen(1)
DARTS = {"attacks": (replace(BOW, range=10),)}
ALONG = Walk(0, cells("B1 C1 D1 E1 F1"))


def ambush(layout="square", **changes):
    """z covers C1 to E1, which are 30 to 20 ft away."""
    battle = fight("A . . . . . . . z", layout, turn=None, z=DARTS | HIDDEN, **changes)
    battle.roll(CoverArea(parse_cell("D1"), figure=1))
    return battle


@on_squares_and_hexes
def test_a_long_shot_from_ambush_opens_the_battle(layout):
    battle = ambush(layout)
    battle.roll(ALONG, SHOOT, 17, 2, 15, 4)
    assert (str(battle["A"].at), battle["A"].hp, battle.acting) == ("C1", 18, "A")
    assert battle.log[:4] == [
        "z lies in wait, covering the ground at D1",
        "A walks to C1",
        "z comes out of hiding",
        "z pass-through shot on A: 17 +3 -6 long range = 14 against AC 14, hit for 2",
    ]
    assert battle.rules.allowance(battle.state).full == 30


def test_a_shot_held_to_the_end_starts_nothing():
    battle = ambush()
    battle.roll(ALONG, HOLD, HOLD, HOLD)
    assert (str(battle["A"].at), battle.state.round, battle["z"].hidden) == ("F1", 0, True)


def test_a_shot_that_leaves_one_side_standing_starts_nothing():
    battle = ambush(A={"hp": 1})
    battle.roll(ALONG, SHOOT, 20, 1)
    assert (battle["A"].status, battle.state.round) == ("unconscious", 0)


def test_the_shot_cannot_be_waived_once_it_is_taken():
    battle = ambush()
    battle.start(ALONG)
    battle.answer(SHOOT)
    assert not battle.question.waivable


def test_it_lasts_into_the_fight_until_the_shooters_turn():
    battle = ambush()
    battle.roll(RollInitiative(), 15, 4)
    battle.start(Move(cells("B1 C1")))
    assert battle.question.kind == "pass-through"
    assert battle.refusal(ALONG).name == "waiting"
    battle.undo()
    assert battle.refusal(ALONG).name == "rolled"


def test_undo_takes_back_the_walk_the_shot_and_the_initiative():
    battle = ambush()
    before = battle.state
    battle.roll(ALONG, SHOOT, 17, 2, 15, 4)
    battle.undo()
    assert battle.state == before


@pytest.mark.parametrize(
    ("picture", "why"),
    [("A # . z", "no footing"), ("A z . .", "enemy in the way"), ("A . B z", "occupied")],
)
def test_a_walk_keeps_to_open_ground(picture, why):
    assert fight(picture, turn=None).refusal(Walk(0, cells("B1 C1"))).name == why


def test_a_walk_stops_beside_a_hidden_enemy_and_finds_it():
    battle = fight("A . . z . .", turn=None, z=HIDDEN)
    battle.roll(ALONG)
    assert (str(battle["A"].at), battle["z"].hidden) == ("C1", False)
