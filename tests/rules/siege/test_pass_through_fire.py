import pytest
from msgspec.structs import replace

from game.battle.model.events import Attacked
from game.battle.model.questions import Chosen
from game.battle.model.state import Ruling
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.grid.cells import parse_cell
from game.rules.commands import CoverArea, EndTurn, HoldFor, Move, Strike
from game.rules.gm.overrides import Overrule, SetRuling
from game.rules.rounds.reordering import GiveTurn
from game.rules.siege.pass_through_fire import shootable
from tests.battles import ARCHER, BOW, HIDDEN, SWORD, cells, fight, on_squares_and_hexes

SHOOT, HOLD = Chosen(0), Chosen(1)
# The area round D2 takes in C2, D2 and E2 on every layout.
ROAD = """
. . . . . . . .
 A . . . . . . .
. . . . . . . .
 . . . . . . . .
. . . . . . . .
 . . . z . . . .
"""
THROUGH = Move(cells("B2 C2 D2 E2 F2"))


def cover(centre, attack=0, area=""):
    return CoverArea(parse_cell(centre), attack, cells(area))


def covered(picture=ROAD, layout="square", centre="D2", **changes):
    """z has covered the area, and it is A's turn."""
    battle = fight(picture, layout, turn="z", **{"z": ARCHER} | changes)
    battle.roll(cover(centre))
    battle.roll(EndTurn())
    return battle


@pytest.mark.parametrize(("layout", "size"), [("square", 9), ("pointy-odd", 7)])
def test_covering_a_cell_covers_those_round_it_too(layout, size):
    area = covered(layout=layout)["z"].watch.cells
    assert len(area) == size
    assert set(cells("C2 D2 E2")) <= area


def test_the_gm_may_mark_any_other_area():
    battle = fight(ROAD, turn="z", z=ARCHER)
    battle.roll(cover("F2", area="F2 H1"))
    battle.roll(EndTurn())
    assert [str(free.at) for free in battle.preview("B2 C2 D2 E2 F2").free_attacks] == ["F2"]


def test_covering_takes_all_the_movement_and_leaves_the_attacks():
    battle = fight(ROAD, turn="z", z=ARCHER)
    battle.roll(cover("D2"))
    assert battle.refusal("D5").name == "no movement"
    assert battle.refusal(cover("E2")).name == "moved already"
    assert battle.strike("A", 15, 3).damage == 3
    assert battle["z"].watch


def test_it_may_follow_an_attack_but_not_a_step():
    battle = fight(ROAD, turn="z", z=ARCHER)
    battle.walk("D5")
    assert battle.refusal(cover("D2")).name == "moved already"
    battle.undo()
    battle.strike("A", 1)
    battle.roll(cover("D2"))
    assert battle.log[-1] == "z covers the ground at D2"


@pytest.mark.parametrize(
    ("picture", "changes", "why"),
    [
        ("z . . . A", {}, "no attack"),
        ("z A . . .", {"z": ARCHER}, "engaged"),
        ("z # . . A", {"z": ARCHER}, "no shot"),
        ("z . A", {"z": ARCHER}, "off the map"),
        ("z . . . A", {"z": ARCHER, "house": {"pass_through_fire": False}}, "house rule"),
    ],
)
def test_what_keeps_a_figure_from_covering(picture, changes, why):
    assert fight(picture, turn="z", **changes).refusal(cover("D1")).name == why


@on_squares_and_hexes
def test_the_shot_comes_on_entering_and_the_mover_goes_on(layout):
    battle = covered(layout=layout)
    assert [str(free.at) for free in battle.preview("B2 C2 D2 E2 F2").free_attacks] == ["C2"]
    battle.roll(THROUGH, SHOOT, 11, 4)
    assert (battle["A"].hp, str(battle["A"].at), battle["z"].watch) == (16, "F2", None)
    assert battle.log[-3:] == [
        "A moves 10 ft to C2",
        "z pass-through shot on A: 11 +3 = 14 against AC 14, hit for 4",
        "A moves 15 ft to F2",
    ]


@on_squares_and_hexes
def test_each_step_into_or_within_the_area_offers_the_shot_again(layout):
    battle, offered = covered(layout=layout), []
    battle.start(THROUGH)
    while question := battle.question:
        assert (question.side, question.options) == ("orcs", ("shoot: 50% to hit", "hold the shot"))
        offered.append(str(battle["A"].at))
        battle.answer(HOLD)
    assert offered == ["C2", "D2", "E2"]
    assert battle["z"].watch


def test_one_who_is_dropped_lies_where_it_was_shot():
    battle = covered(A={"hp": 3})
    battle.roll(THROUGH, HOLD, SHOOT, 20, 3)
    assert (str(battle["A"].at), battle["A"].status) == ("D2", "unconscious")


def test_there_is_one_shot_a_round_and_a_held_one_serves_for_the_next_mover():
    picture = "A B . . . . . . z"
    battle = covered(picture, centre="E1")
    battle.roll(Move(cells("B1 C1 D1")), HOLD)
    battle.roll(EndTurn())
    assert battle.walk("C1 D1 E1") == "z"
    assert battle.walk("F1") == ""


def test_steps_that_the_shooter_cannot_see_offer_nothing():
    battle = covered("A . . . .\n. . # # #\n. . . . .\n. . . . z", centre="C2")
    assert [str(at) for at in shootable(battle.state, battle["z"])] == ["B3", "C3", "D3"]
    assert battle.walk("B1 C1 D1") == ""


@on_squares_and_hexes
def test_in_a_fight_it_reaches_medium_range_and_no_further(layout):
    darts = {"attacks": (replace(BOW, range=10),)}
    battle = covered("A . . . . . . . z", layout, z=darts, centre="D1")
    (shot,) = battle.preview("B1 C1 D1 E1").free_attacks
    assert (str(shot.at), shot.plan.feet, shot.plan.bonus) == ("E1", 20, 1)


@on_squares_and_hexes
def test_one_already_inside_must_leave_before_it_triggers(layout):
    battle = covered(". . A . . . . . z", layout, centre="C1")
    assert battle.walk("D1 E1") == ""
    assert battle.walk("D1") == "z"


def test_a_hidden_figure_inside_the_area_does_not_upset_a_third_sides_preview():
    battle = covered("A . . B . . . . z", centre="D1", B=HIDDEN | {"side": "wolves"})
    assert [str(free.at) for free in battle.preview("B1 C1").free_attacks] == ["C1"]


def test_allies_pass_freely():
    battle = covered("A . . . . y . . z", centre="D1")
    battle.roll(EndTurn())
    assert battle.walk("E1 D1") == ""


def test_it_ends_when_the_shooter_is_engaged_even_by_the_step_that_enters():
    battle = covered("A . . z .", centre="D1")
    assert battle.walk("B1 C1") == ""
    assert battle["z"].watch is None
    assert battle.log[-1] == "z is engaged, and no longer covers its ground"


@pytest.mark.parametrize("way", [EndTurn(), GiveTurn(1)])
def test_it_ends_with_the_shooters_next_turn(way):
    battle = covered()
    battle.roll(way)
    assert (battle.acting, battle["z"].watch) == ("z", None)


def test_it_ends_when_an_ally_lets_the_shooter_go_first():
    battle = covered("A . . . . y . . z", centre="C1")
    tied = tuple(replace(slot, count=5) for slot in battle.state.order)
    battle.states[-1] = replace(battle.state, order=tied)
    battle.roll(EndTurn())
    battle.roll(HoldFor(battle["z"].id))
    assert (battle.acting, battle["z"].watch) == ("z", None)


def test_it_ends_when_the_shooter_is_stunned():
    battle = covered()
    battle.roll(Overrule(replace(battle["z"], conditions=frozenset({"stunned"}))))
    assert battle["z"].watch is None


def test_the_gm_may_waive_it():
    battle = covered()
    battle.roll(SetRuling(Ruling(waived=frozenset({battle["z"].id}))))
    assert battle.dare(THROUGH) == ""


def test_a_hidden_shooter_is_in_no_preview_until_it_shoots():
    battle = covered(z=ARCHER | HIDDEN)
    assert battle.preview("B2 C2 D2").free_attacks == ()
    battle.roll(Move(cells("B2 C2")), HOLD)
    assert battle["z"].hidden
    battle.roll(Move(cells("D2")), SHOOT, 1)
    assert not battle["z"].hidden


def test_one_slain_by_a_stray_shot_takes_no_fly_by():
    battle = covered("A . . . . . . z\n. . . y . . . .", centre="D1", y={"hp": 1, "cr": "1"})
    events = battle.roll(Move(cells("B1 C1 D1")), SHOOT, 12, 3)
    assert [event.result for event in events if isinstance(event, Attacked)] == ["stray"]
    assert (battle["y"].status, str(battle["A"].at)) == ("dead", "D1")


def test_the_safest_path_goes_round_but_makes_no_detour_to_a_cell_inside():
    battle = covered("A . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . z . . .", centre="C1")
    paths = battle.rules.safest_paths(battle.known)
    assert battle.rules.plan_move(battle.known, Move(paths[parse_cell("E3")])).free_attacks == ()
    assert len(paths[parse_cell("C2")]) == 2


def test_the_shooter_attacks_as_usual_afterwards():
    battle = covered(z={"attacks": (BOW, SWORD)})
    battle.dare(THROUGH)
    battle.roll(EndTurn())
    assert battle.rules.check(battle.state, Strike(battle["A"].id)) is None


def test_a_held_shot_survives_a_save_and_is_undone_whole(tmp_path):
    battle = covered()
    before = battle.state
    battle.start(THROUGH)
    battle.answer(HOLD)
    write_save(tmp_path / "held.battle", SavedBattle("Held", battle, MapArt(), {}, {}))
    twin = read_save(tmp_path / "held.battle").battle
    assert (twin.state, twin.question) == (battle.state, battle.question)
    twin.answer(SHOOT)
    twin.answer(twin.question.showing(18))
    twin.answer(twin.question.showing(5))
    assert (twin.state.acting.hp, str(twin.state.acting.at)) == (15, "F2")
    for each in (battle, twin):
        each.undo()
        assert each.state == before
