import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.events import Attacked
from game.rules.commands import Charge, EndTurn, HoldFor
from game.rules.siege.rushing import SetRush
from tests.battles import ARCHER, HIDDEN, PIKE, SWORD, cells, fight, on_squares_and_hexes


def lane(between, layout="square", **changes):
    return fight(f"A {between} z", layout, **changes)


def charge(battle):
    return Charge(battle["z"].id)


def plan(battle):
    return battle.rules.plan_charge(view(battle.state, "heroes"), battle["z"].id, 0)


@on_squares_and_hexes
@pytest.mark.parametrize(("gap", "allowed"), [(0, 0), (5, 0), (6, 1), (12, 1), (13, 0)])
def test_the_run_is_one_to_two_times_the_speed(layout, gap, allowed):
    battle = lane(". " * gap, layout)
    if allowed:
        assert plan(battle)[0].feet == 5 * gap
    else:
        assert battle.refusal(charge(battle)).name == "wrong distance"


@on_squares_and_hexes
def test_it_does_two_more_damage_and_costs_four_ac_until_the_next_turn(layout):
    battle = lane(". " * 6, layout)
    battle.roll(charge(battle), 11, 5)
    assert (str(battle["A"].at), battle["z"].hp) == ("G1", 13)
    assert battle.log[0] == "A charges, at -4 AC until its next turn"
    assert battle.log[-1] == "A sword on z: 11 +3 = 14 against AC 14, hit for 7 (with +2 charge)"
    battle.roll(EndTurn())
    assert battle.aim("A").ac == 10
    battle.roll(EndTurn())
    assert battle.aim("A", by="z").ac == 14


def test_it_is_the_whole_turn_and_one_blow_however_many_attacks_the_charger_has():
    battle = lane(". " * 6, A={"attacks": (replace(SWORD, count=2),)})
    battle.roll(charge(battle), 1)
    assert battle.rules.attacks_left(battle.state) == []
    assert battle.rules.allowance(battle.state).full == 0


def test_rough_ground_uses_up_the_run_but_does_not_lengthen_it():
    short, long = lane("~ ~ ~"), lane("~ " * 7)
    assert short.refusal(charge(short)).reason.endswith("30 to 60 ft, and this would be 15 ft.")
    assert long.refusal(charge(long)).reason.endswith("would be 70 ft.")
    assert plan(lane("~ " * 6))[0].feet == 60


def test_a_rushing_charger_who_falls_on_the_last_cell_strikes_no_blow():
    battle = lane(". . . . . ~")
    battle.roll(SetRush(True))
    assert plan(battle)[0].save.needs == 18
    battle.roll(charge(battle), 2)
    assert (battle["A"].conditions, battle["z"].hp) == ({"prone"}, 20)


@pytest.mark.parametrize("block", ["#", "_", "+", "y"])
def test_the_way_must_be_clear(block):
    battle = lane(f". . {block} . . .")
    assert battle.refusal(charge(battle)).name == "no run"


def test_it_does_not_bend_round_a_wall():
    battle = fight("A . . # . . . . z\n. . . # . . . . .\n. . . . . . . . .")
    assert battle.refusal(charge(battle)).name == "no run"


def test_diagonals_count_five_and_ten():
    rows = ["A . . . . ."] + [". " * 6] * 4 + [". . . . . z"]
    run, _ = plan(fight("\n".join(rows)))
    assert (run.path, run.feet) == (cells("B2 C3 D4 E5"), 30)


def test_a_pike_stops_the_run_at_its_reach():
    assert plan(lane(". " * 7, A={"attacks": (PIKE,)}))[0].feet == 30


def test_fly_bys_on_the_way_meet_the_lowered_ac_and_can_stop_it():
    battle = fight("A . . . . . . z\n_ _ _ y _ _ _ _", A={"hp": 4})
    (fly_by,) = plan(battle)[0].free_attacks
    assert fly_by.plan.ac == 10
    events = battle.roll(charge(battle), 7, 4)
    assert [event.plan for event in events if isinstance(event, Attacked)] == [fly_by.plan]
    assert battle["z"].hp == 20


def test_a_hidden_charger_is_seen_as_it_sets_off():
    battle = lane(". " * 7, A=HIDDEN | {"attacks": (PIKE,)})
    battle.roll(charge(battle), 1)
    assert battle.log[0] == "A comes out of hiding"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"A": ARCHER}, "no attack"),
        ({"A": {"conditions": frozenset({"prone"})}}, "prone"),
        ({"house": {"charge": False}}, "house rule"),
    ],
)
def test_who_cannot_charge(changes, why):
    battle = lane(". " * 7, **changes)
    assert battle.refusal(charge(battle)).name == why


def test_it_cannot_follow_a_step():
    battle = lane(". " * 8)
    battle.walk("B1")
    assert battle.refusal(charge(battle)).name == "moved already"


def test_the_penalty_ends_with_a_turn_that_an_ally_hands_over():
    battle = fight("A B . . . . . . z", turn="B")
    battle.roll(charge(battle), 1)
    tied = tuple(replace(slot, count=5) for slot in battle.state.order)
    battle.states[-1] = replace(battle.state, order=tied)
    for command in (EndTurn(), EndTurn(), HoldFor(battle["B"].id)):
        battle.roll(command)
    assert (battle.acting, battle["B"].effects) == ("B", ())


def test_one_who_strikes_at_the_charger_on_the_way_is_not_previewed_as_ganging_up():
    wolf = {"side": "wolves", "attacks": (PIKE,), "last_target": 2}
    battle = fight("A . . . . . . z\n. . . . . . b .", b=wolf)
    run, blow = plan(battle)
    events = battle.roll(charge(battle), 1, 1)
    made = [event.plan for event in events if isinstance(event, Attacked)]
    assert made == [run.free_attacks[0].plan, blow]
    assert blow.bonus == SWORD.bonus
