import pytest

from game.battle.model.events import TerrainChanged
from game.battle.model.questions import Verdict
from game.board.terrain import Ground
from game.grid.cells import parse_cell
from game.rules.commands import EndTurn, GetUp, Move
from game.rules.gm.changes import ChangeTerrain
from game.rules.siege.rushing import SetRush
from tests.battles import ARCHER, cells, fight, on_squares_and_hexes

BOG = "A . ~ ~ ~ ~ . . z"
ACROSS = "B1 C1 D1 E1 F1 G1"
PRONE = {"conditions": frozenset({"prone"})}


def rushing(picture=BOG, layout="square", **changes):
    battle = fight(picture, layout, **changes)
    battle.roll(SetRush(True))
    return battle


@on_squares_and_hexes
def test_a_save_on_the_first_rough_cell_buys_full_speed_for_the_turn(layout):
    assert fight(BOG, layout).preview(ACROSS).feet == 50
    battle = rushing(layout=layout)
    assert (battle.preview(ACROSS).feet, battle.preview("B1").save) == (30, None)
    battle.roll(Move(cells("B1 C1")), 18)
    assert battle.preview("D1 E1 F1 G1").save is None
    battle.roll(Move(cells("D1 E1 F1 G1")))
    assert battle.state.turn.feet == 30
    assert battle.refusal(SetRush(False)).name == "no change"


@on_squares_and_hexes
def test_a_failure_ends_the_move_there_prone(layout):
    battle = rushing(layout=layout, A=ARCHER)
    battle.roll(Move(cells(ACROSS)), 17)
    assert (str(battle["A"].at), battle["A"].conditions) == ("C1", {"prone"})
    assert battle.log[-1] == "A falls prone"
    assert battle.refusal("D1").name == battle.refusal(SetRush(True)).name == "prone"
    assert battle.refusal(GetUp()).name == "moved already"
    assert battle.rules.attacks_left(battle.state) == [0]


@pytest.mark.parametrize(
    ("ground", "needs"),
    [(Ground.DIFFICULT_EASY, 6), (Ground.DIFFICULT, 9), (Ground.DIFFICULT_HARD, 12)],
)
def test_the_save_is_on_dexterity_and_as_hard_as_the_ground_is_rugged(ground, needs):
    """Level 4 with Dex 14 as a Prime: 12 - 2 - 1."""
    battle = rushing(A={"level": 4, "abilities": {"dex": 14}, "primes": ("dex",)})
    battle.roll(ChangeTerrain(TerrainChanged(((parse_cell("C1"), ground),))))
    save = battle.preview(ACROSS).save
    assert (save.needs, save.chance) == (needs, (21 - needs) / 20)


def test_the_player_may_just_say_that_it_failed_and_undo_stands_the_figure_up():
    battle = rushing()
    before = battle.state
    battle.roll(Move(cells(ACROSS)), Verdict(False))
    assert "prone" in battle["A"].conditions
    battle.undo()
    assert battle.state == before


def test_a_window_is_not_rushed():
    plan = rushing("A = . z").preview("B1")
    assert (plan.feet, plan.save) == (10, None)


def test_one_who_falls_under_an_ally_lands_clear():
    battle = rushing("A B . . z")
    battle.roll(ChangeTerrain(TerrainChanged(((parse_cell("B1"), Ground.DIFFICULT),))))
    battle.roll(Move(cells("B1 C1")), 1)
    assert str(battle["A"].at) in ("A1", "C1")


def test_a_path_just_as_short_that_needs_no_save_is_preferred():
    for picture, clear in (("A ~ . z\n. . . .", "B2"), ("A . . z\n. ~ . .", "B1")):
        battle = rushing(picture, z=ARCHER)
        assert battle.rules.safest_paths(battle.known)[parse_cell("C2")] == cells(f"{clear} C2")


def test_it_can_be_called_off_and_lasts_one_turn():
    battle = rushing()
    battle.roll(SetRush(False))
    assert battle.preview(ACROSS).feet == 50
    for command in (SetRush(True), EndTurn(), EndTurn()):
        battle.roll(command)
    assert battle.preview(ACROSS).feet == 50


def test_the_gm_may_forbid_it():
    assert fight(BOG, house={"rushing": False}).refusal(SetRush(True)).name == "house rule"


@on_squares_and_hexes
def test_getting_up_takes_the_movement_and_leaves_the_action(layout):
    battle = fight(". A z", layout, A=PRONE)
    assert battle.aim("A", by="z").bonus == 8
    battle.roll(GetUp())
    assert (battle["A"].conditions, battle.log) == (frozenset(), ["A gets up"])
    assert battle.refusal("A1").name == "no movement"
    assert battle.refusal(GetUp()).name == "not prone"
    assert battle.strike("z", 11, 2).damage == 2
