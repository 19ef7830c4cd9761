"""Field Marshals, Generals, a d20 each and a d10 each round, and those who arrive under them."""

import pytest

from game.battle.engine.view import view
from game.rules.commands import Concede, EndTurn, HoldFor
from game.rules.rounds.arrivals import CallIn
from game.rules.rounds.initiative import may_go_first
from game.rules.rounds.reordering import MoveInOrder
from tests.battles import fight
from tests.rules.rounds.test_initiative import dex, rolled, turns

MARSHALS, GENERALS = {"initiative": "field-marshals"}, {"initiative": "generals"}
EACH, D10 = {"initiative": "per-figure"}, {"initiative": "d10-each-round"}


def later(arrives, **more):
    return {"status": "removed", "arrives": arrives, **more}


def counts(battle):
    return " ".join(f"{battle.letters[slot.figure]}{slot.count}" for slot in battle.state.order)


def test_under_field_marshals_a_side_acts_on_its_leaders_count():
    battle = rolled(
        "ABC.de", 10, 11, house=MARSHALS,
        A={"initiative": -4}, B={"initiative": 3, "leader": True}, e={"initiative": 9},
    )  # fmt: skip
    assert counts(battle) == "A13 B13 C13 d11 e11"


def test_with_no_leader_named_the_first_of_the_side_leads():
    battle = rolled("AB.c", 10, 11, house=MARSHALS, A={"initiative": 2}, B={"initiative": -5})
    assert counts(battle) == "A12 B12 c11"


def test_tied_sides_go_by_their_leaders_dexterity_and_never_interleave():
    battle = rolled(
        "AB.cd", 10, 10, house=MARSHALS, B=dex(18), c=dex(14, initiative=0), d=dex(3)
    )  # fmt: skip
    assert turns(battle, 4) == "cdAB"


def test_figures_on_one_count_act_in_any_order_their_player_likes():
    battle = rolled("ABC.d", 15, 1, house=MARSHALS, C={"initiative": -5})
    assert battle.spell(may_go_first(battle.state)) == "BC"
    battle.roll(HoldFor(battle["C"].id))
    assert turns(battle, 4) == "CABd"


def test_under_generals_troops_take_their_commanders_count_and_the_rest_their_own():
    battle = rolled(
        "ABCDE.f", 10, 11, house=GENERALS,
        A={"initiative": -1, "commander": 0}, B={"initiative": 4, "commander": 1},
        C={"initiative": 8, "commander": 0}, D={"commander": 1}, E={"initiative": 2},
    )  # fmt: skip
    assert counts(battle) == "B14 D14 E12 f11 A9 C9"


@pytest.mark.parametrize("house", [MARSHALS, GENERALS])
def test_a_count_outlives_its_leader_and_newcomers_join_it(house):
    battle = rolled(
        "dAB.C", 10, 16, house=house,
        A={"initiative": 5, "commander": 0, "hp": 1}, B={"commander": 0}, C=later(2, commander=0),
    )  # fmt: skip
    battle.strike("A", 20, 8)
    assert turns(battle, 5) == "dBdBC"
    assert counts(battle) == "d16 A15 B15 C15"


def test_per_figure_each_rolls_a_d20_once_and_adds_its_modifier():
    battle = rolled("AB.c", 5, 17, 9, house=EACH, A={"initiative": 6})
    assert counts(battle) == "B17 A11 c9"
    assert turns(battle, 6) == "BAcBAc"


def test_a_die_for_each_figure_takes_one_line_a_side_and_one_for_the_ties():
    battle = rolled("ABC.de", 3, 7, 9, 7, 1, 2, 5, house=D10, C={"hidden": True})
    assert battle.log == [
        "Initiative for C: 9",
        "Initiative for heroes: B (7), A (3)",
        "Initiative for orcs: d (7), e (1)",
        "Tie-breaks on a d6: heroes 2, orcs 5",
        "Round 1",
    ]


def test_a_d10_is_rolled_again_each_round_with_dexterity_only_breaking_ties():
    battle = rolled("A.b", 7, 3, house=D10, b=dex(18))
    assert counts(battle) == "A7 b3"
    battle.roll(EndTurn())
    battle.start(EndTurn())
    assert str(battle.question.dice) == "1d10"
    battle.undo()
    battle.roll(EndTurn(), 4, 4)
    assert (counts(battle), battle.acting, battle.state.round) == ("b4 A4", "b", 2)


@pytest.mark.parametrize(
    ("house", "first", "second", "order"),
    [
        ({}, (10, 5), (), "A10 c8 b5"),
        (MARSHALS, (10, 5), (), "A10 b5 c5"),
        (GENERALS, (10, 5), (), "A10 c8 b5"),
        (EACH, (10, 5), (9,), "c12 A10 b5"),
        (D10, (10, 5), (1, 3, 2), "b3 c2 A1"),
    ],
)
def test_an_arrival_takes_its_place_by_the_kind_in_use(house, first, second, order):
    battle = rolled("A.b.c", *first, house=house, c=later(2, initiative=3))
    battle.roll(EndTurn())
    assert not battle["c"].is_on_mat
    battle.roll(EndTurn(), *second)
    assert counts(battle) == order
    assert battle.acting == order[0]
    assert "c arrives at E1" in battle.log


def test_an_arrival_whose_place_is_taken_stands_beside_it():
    battle = rolled("A...b\n....c", 10, 5, c=later(2))
    battle.walk("B2")
    battle.roll(EndTurn())
    battle.walk("E2")
    battle.roll(EndTurn())
    assert (str(battle["b"].at), str(battle["c"].at)) == ("E2", "E1")


def test_those_who_wait_for_the_gms_word_come_between_rounds():
    battle = rolled("A.b.c", 10, 5, c=later("called"))
    assert turns(battle, 4) == "AbAb"
    battle.roll(CallIn((2,)))
    assert turns(battle, 5) == "AbAbc"
    assert battle.refusal(CallIn((2,))).reason == "No such figures are waiting to arrive."


def test_in_free_mode_they_come_at_once():
    battle = fight("A.b.c", turn=None, c=later("called"))
    battle.roll(CallIn((2,)))
    assert battle["c"].is_standing


def test_a_side_with_arrivals_due_is_not_beaten_unless_it_concedes():
    battle = rolled("Ab..c", 10, 5, b={"hp": 1}, c=later(3))
    battle.strike("b", 20, 8)
    assert battle.state.outcome is None
    assert turns(battle, 4) == "AAAc"
    battle.cursor = 2
    battle.roll(Concede("orcs"))
    assert battle.state.outcome.winner == "heroes"


def test_those_who_may_never_be_called_do_not_keep_a_side_in_the_fight():
    battle = rolled("Ab..c", 10, 5, b={"hp": 1}, c=later("called"))
    battle.strike("b", 20, 8)
    assert battle.state.outcome.winner == "heroes"


@pytest.mark.parametrize("side", ["heroes", "orcs", None])
def test_no_view_betrays_an_arrival(side):
    with_one, without = rolled("A.b.c", 10, 5, c=later(2)), rolled("A.b..", 10, 5)
    assert view(with_one.state, side) == view(without.state, side)
    assert with_one.log == without.log


def test_under_generals_the_leader_commands_those_with_no_other_commander():
    battle = rolled(
        "ABCD.efg", 10, 11, house=GENERALS,
        A={"initiative": 8, "leader": True}, C={"initiative": -2, "commander": 2},
        D=later(2, initiative=-5), e={"initiative": 5, "commander": 4}, f={"commander": 4},
    )  # fmt: skip
    assert counts(battle) == "A18 B18 e16 f16 g11 C8"
    turns(battle, 6)
    assert counts(battle) == "A18 B18 D18 e16 f16 g11 C8"


@pytest.mark.parametrize("house", [MARSHALS, GENERALS])
def test_a_leader_who_arrives_late_sets_the_count_from_the_round_that_it_joins(house):
    battle = rolled(
        "AB.cd", 5, 11, house=house, A={"initiative": -2}, B={"initiative": 8, "leader": True},
        c={"initiative": -3}, d=later(2, initiative=5, leader=True),
    )  # fmt: skip
    assert counts(battle) == "A13 B13 c8"
    assert turns(battle, 7) == "ABcdcAB"
    assert counts(battle) == "d16 c16 A13 B13"


def test_a_marshal_whom_the_gm_moves_in_the_order_takes_no_one_along():
    battle = rolled("AB.c", 15, 5, house=MARSHALS)
    turns(battle, 1)
    battle.roll(MoveInOrder(battle["A"].id, None))
    moved = counts(battle)
    turns(battle, 4)
    assert (battle.state.round, counts(battle)) == (2, moved)
