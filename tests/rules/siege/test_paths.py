from game.rules.commands import Move
from tests.battles import cells, fight, on_every_layout, on_squares_and_hexes


def cheapest(battle, stops):
    return cost(battle, battle.rules.cheapest_path(battle.state, cells(stops)))


def safest(battle, goal, via=""):
    return cost(battle, battle.rules.safest_paths(battle.state, cells(via))[cells(goal)[0]])


def cost(battle, path):
    plan = battle.rules.plan_move(battle.state, Move(path))
    return plan.feet, battle.spell(free.plan.attacker for free in plan.free_attacks)


@on_squares_and_hexes
def test_of_equally_cheap_paths_the_one_with_fewest_free_attacks_is_taken(layout):
    rows = [".b...", ".....", "A#...", ".....", "....."]
    for picture in (rows, rows[::-1]):
        battle = fight("\n".join(picture), layout)
        assert cheapest(battle, "C3") == (20 if layout == "square" else 15, "")


ROAD = """
. . b . .
 A . . . .
. . . . .
"""


@on_squares_and_hexes
def test_the_cheapest_path_takes_a_fly_by_that_the_safest_goes_round(layout):
    battle = fight(ROAD, layout)
    assert cheapest(battle, "E2") == (20, "b")
    assert safest(battle, "E2") == (25, "")


@on_squares_and_hexes
def test_the_safest_path_stays_within_the_move(layout):
    assert safest(fight(ROAD, layout, A={"speed": 20}), "E2") == (20, "b")


def test_a_detour_is_no_safer_if_it_spoils_a_fighting_withdrawal():
    battle = fight("b..d.\n.A...\nc....\n.....")
    assert cost(battle, cells("C3 D2")) == (15, "bc")
    assert safest(battle, "D2") == (10, "d")


@on_squares_and_hexes
def test_waypoints_are_passed_in_order(layout):
    battle = fight("A......b", layout)
    assert cheapest(battle, "D1 B1 C1") == (30, "")
    assert safest(battle, "B1", via="D1") == (25, "")


def test_the_diagonal_count_runs_across_waypoints():
    assert cheapest(fight("A....b\n......\n......"), "B2 C3") == (15, "")


@on_every_layout
def test_the_cheapest_path_is_found_however_far_and_is_none_with_no_way(layout):
    battle = fight("A.........#.b", layout)
    assert cheapest(battle, "J1") == (45, "")
    for stops in ("L1", "K1", "Z9", "L1 B1"):
        assert battle.rules.cheapest_path(battle.state, cells(stops)) is None


@on_every_layout
def test_the_places_offered_are_past_allies_but_not_on_them_or_past_enemies(layout):
    battle = fight("AB.c.", layout)
    assert battle.rules.safest_paths(battle.state) == {cells("C1")[0]: cells("B1 C1")}
