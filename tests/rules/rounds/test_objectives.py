import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.model.objectives import Objective
from game.battle.model.scenario import Scenario
from game.battle.model.state import Outcome
from game.board.terrain import Area
from game.rules.commands import EndTurn
from game.rules.gm.between_fights import StopFighting
from game.rules.rounds.objectives import ground_to_hold
from tests.battles import HIDDEN, Fight, cells, fight

WOLF = {"side": "wolves"}
HILL = Area("objective", "Hill", cells("C1 D1 E1"))
HOMES = Area("deploy", "1", cells("A1 B1")), Area("deploy", "2", cells("F1 G1"))


def match(picture, objective, areas=(HILL, *HOMES), turn="A", **changes):
    plain = fight(picture, turn=None, **changes)
    terrain = replace(plain.state.terrain, areas=areas)
    return Fight(replace(plain.state, terrain=terrain, objective=objective), plain.letters, turn)


def played_out(battle):
    """No one does anything."""
    while not battle.state.outcome:
        battle.roll(EndTurn())
    return battle.state.outcome, battle.state.round


def scores(battle):
    return [side.score for side in battle.state.sides]


def test_the_ground_is_scored_as_each_round_ends_and_won_at_half_the_rounds():
    battle = match("..A...b", Objective("hold-ground", 5))
    battle.roll(EndTurn())
    assert scores(battle) == [0, 0]
    battle.roll(EndTurn())
    assert scores(battle) == [1, 0]
    assert played_out(battle) == (Outcome("heroes", "ground held"), 3)
    assert battle.log[-2:] == [
        "The ground is held by heroes: 3 points",
        "Victory for heroes: the ground is held",
    ]


@pytest.mark.parametrize(
    ("champion", "score"), [("3/2", [1, 0]), ("1", [0, 0]), ("2/3", [0, 1])]
)  # fmt: skip
def test_the_greater_unit_value_holds_contested_ground(champion, score):
    half = {"value": "1/2"}
    battle = match("..Abc..", Objective("hold-ground", 1), A={"value": champion}, b=half, c=half)
    played_out(battle)
    assert scores(battle) == score


@pytest.mark.parametrize("how", [HIDDEN, {"status": "unconscious"}])
def test_the_hidden_and_the_fallen_hold_nothing(how):
    battle = match("A.B...c", Objective("hold-ground", 2), B=how)
    played_out(battle)
    assert scores(battle) == [0, 0]


def test_at_the_limit_points_count_before_value():
    battle = match("..A...b", Objective("hold-ground", 2, needs=9), b={"value": "7"})
    assert played_out(battle) == (Outcome("heroes", "points"), 2)


def test_a_map_with_no_objective_is_fought_over_its_middle():
    terrain = fight("A......\n" + ".......\n" * 3 + "......b").state.terrain
    assert set(ground_to_hold(terrain, None).cells) == set(cells("C2 D2 E2 C3 D3 E3 C4 D4 E4"))


@pytest.mark.parametrize(("value", "winner"), [("5/2", "orcs"), ("2", None), ("3/2", "heroes")])
def test_the_last_bands_standing_are_scored_by_surviving_value(value, winner):
    battle = match(
        "ABC...d", Objective("last-band-standing", 3),
        C={"value": "9", "status": "dead"}, d={"value": value},
    )  # fmt: skip
    assert played_out(battle) == (Outcome(winner, "value"), 3)


def test_slaying_the_leader_wins_at_once_and_slaying_another_does_not():
    frail = {"hp": 1}
    battle = match("bAc.d..", Objective("slay-the-leader", 9), b=frail, c=frail | {"leader": True})
    battle.strike("b", 20, 8)
    assert battle.state.outcome is None
    battle.undo()
    battle.strike("c", 20, 8)
    assert battle.state.outcome == Outcome("heroes", "leader slain")


def test_among_three_sides_the_leaderless_flee_and_the_rest_fight_on():
    battle = match("Ab.c..w", Objective("slay-the-leader", 9), b={"hp": 1}, w=WOLF)
    battle.strike("b", 20, 8)
    assert (battle["c"].status, battle.state.outcome) == ("fled", None)


def test_where_one_leader_is_hunted_the_other_may_fall_and_the_hunted_wins_by_lasting():
    battle = match("Ab.c...", Objective("slay-the-leader", 2, side="heroes"), b={"hp": 1})
    battle.strike("b", 20, 8)
    assert played_out(battle) == (Outcome("heroes", "survived"), 2)


def test_half_a_side_in_the_enemys_area_as_a_round_ends_has_broken_through():
    battle = match("..dCBA.", Objective("break-through", 2))
    assert played_out(battle) == (Outcome("heroes", "points"), 2)
    battle = match("d..C.BA", Objective("break-through", 2, side="heroes"))
    assert played_out(battle) == (Outcome("heroes", "broke through"), 1)


def test_among_three_sides_only_the_furthest_area_counts():
    areas = (*HOMES, Area("deploy", "3", cells("C1")))
    near = match("w.A..b.", Objective("break-through", 1, side="heroes"), areas, w=WOLF)
    far = match("w.b..A.", Objective("break-through", 1, side="heroes"), areas, w=WOLF)
    assert [played_out(each)[0].how for each in (near, far)] == ["line held", "broke through"]


def test_the_defenders_win_if_too_few_reach_the_named_area():
    objective = Objective("break-through", 3, needs=2, side="heroes", area="hill")
    assert played_out(match("B.A...c", objective)) == (Outcome("orcs", "line held"), 3)


def test_one_figure_standing_at_the_limit_has_survived():
    battle = match("A..bcde", Objective("survive", 4, side="heroes"))
    assert played_out(battle) == (Outcome("heroes", "survived"), 4)


@pytest.mark.parametrize(
    ("changes", "outcome"),
    [
        ({}, Outcome("heroes", "survived")),
        ({"B": {"status": "fled"}}, Outcome("orcs", "overrun")),
        ({"B": {"fly": 60, "height": 20}}, Outcome("orcs", "overrun")),
        ({"A": {"fly": 60, "height": 20, "value": "1"}}, Outcome("heroes", "survived")),
    ],
)
def test_a_side_may_have_to_keep_a_share_of_its_value_on_the_ground(changes, outcome):
    figures = {"A": {"value": "1"}, "B": {}} | changes
    figures["B"] |= {"value": "4"}
    battle = match("AB....c", Objective("survive", 2, side="heroes", must_keep=25), **figures)
    assert played_out(battle) == (outcome, 2)


@pytest.mark.parametrize(("height", "points"), [(0, 1), (10, 0)])
def test_a_flyer_holds_no_ground_and_breaks_no_line_from_the_air(height, points):
    flyer = {"fly": 60, "height": height}
    played_out(battle := match("..A...b", Objective("hold-ground", 1), A=flyer))
    assert scores(battle) == [points, 0]
    battle = match("b.....A", Objective("break-through", 1, side="heroes"), A=flyer)
    assert played_out(battle)[0].how == ("broke through" if points else "line held")


def test_an_objective_that_has_been_decided_does_not_outlast_its_fight():
    battle = match("..A...b", Objective("hold-ground", 1))
    played_out(battle)
    battle.roll(StopFighting())
    assert (battle.state.objective, scores(battle)) == (None, [0, 0])


def test_a_simulation_is_scored_by_its_objective():
    setup = match("..A.#.b", Objective("hold-ground", 4), turn=None, A={"speed": 0}).state
    state = play_out(Scenario("Walled off", setup), seed=1).state
    assert (state.outcome, state.round) == (Outcome("heroes", "ground held"), 2)
