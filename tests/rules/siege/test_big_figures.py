import pytest

from game.board.terrain import Cover
from game.rules.commands import Flee
from tests.battles import ARCHER, LARGE, fight, on_every_layout, on_squares_and_hexes

FIELD = """
B.........
...A......
..........
..........
..........
..........
.........z
"""


@on_every_layout
@pytest.mark.parametrize(
    ("size", "squares", "hexes"), [("large", 4, 3), ("huge", 9, 7), ("gargantuan", 16, 12)]
)
def test_no_one_stops_on_any_cell_of_a_big_figure(layout, size, squares, hexes):
    battle = fight(FIELD, layout, turn="B", A={"size": size}, B={"speed": 200})
    free = battle.rules.safest_paths(battle.state)
    assert 70 - 2 - len(free) == (squares if layout == "square" else hexes)


@on_squares_and_hexes
def test_distance_is_between_the_nearest_cells(layout):
    battle = fight("A...b.\n......", layout, A=ARCHER | LARGE, b=LARGE)
    assert battle.aim("b").feet == 15


@on_squares_and_hexes
def test_it_fights_and_is_fought_from_any_of_its_cells(layout):
    battle = fight("A.b.\n....\nc..d", layout, A=LARGE)
    assert battle.engaged_with("A") == "bc"
    assert [battle.engaged_with(who) for who in "bcd"] == ["A", "A", ""]


@on_squares_and_hexes
def test_sight_and_cover_take_the_cells_best_for_the_attacker(layout):
    picture = "A..##..b.\n.........\n........."
    assert fight(picture, layout, A=ARCHER).aim("b").name == "no sight"
    assert fight(picture, layout, A=ARCHER | LARGE, b=LARGE).aim("b").cover == Cover.NONE


@on_squares_and_hexes
def test_a_step_pays_for_the_worst_ground_it_enters_and_not_for_what_it_is_on(layout):
    battle = fight("A.~....b\n........", layout, A=LARGE)
    assert [battle.preview(path).feet for path in ("B1", "B1 C1")] == [10, 15]


@on_squares_and_hexes
def test_it_cannot_squeeze_through_a_gap_or_overhang_the_edge(layout):
    battle = fight("A......b\n..###...", layout, A=LARGE)
    assert all(at.x < 2 and at.y == 0 for at in battle.rules.safest_paths(battle.state))
    assert battle.refusal("A2").name == "too big"


@on_squares_and_hexes
def test_an_enemy_under_any_of_its_cells_bars_the_way_and_an_ally_bars_stopping(layout):
    assert fight("A.b.\n....", layout, A=LARGE).refusal("B1").name == "enemy in the way"
    assert fight("A.B..c\n......", layout, A=LARGE).refusal("B1").name == "occupied"


@on_squares_and_hexes
def test_it_provokes_with_any_of_its_cells_but_only_once(layout):
    assert fight("A.......\n........\n...b....", layout, A=LARGE).walk("B1 C1 D1 E1 F1") == "b"


@on_squares_and_hexes
def test_it_flees_when_any_cell_is_at_the_edge(layout):
    battle = fight("b...\n..A.\n....\n....", layout, A=LARGE)
    battle.dare(Flee())
    assert battle["A"].status == "fled"
