"""The turn's actions, movement, and attacks of opportunity."""

import pytest
from msgspec.structs import replace

from game.ai.rookie import rookie
from game.battle.model import events as ev
from game.battle.model.questions import Chosen, Waived
from game.battle.model.state import Ruling
from game.grid.grid import Grid
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, EndTurn, Flee, GetUp, Move, RollInitiative, Strike, UseDoor
from game.rules.d20.actions import DropProne, TotalDefence
from game.rules.d20.movement import SetGait
from game.rules.d20.turn import left
from game.rules.gm.overrides import SetRuling
from game.rules.siege.dodge import Dodge
from game.rules.siege.rushing import SetRush
from tests.battles import ARCHER, HIDDEN, PIKE, cells, on_squares_and_hexes
from tests.boards import line
from tests.d20_battles import FIRE, NIMBLE, PRONE, fight, modifiers, pass_to, veteran

ROAD = "A" + "." * 26 + "b"


def east(first, last):
    return " ".join(f"{chr(letter)}1" for letter in range(ord(first), ord(last) + 1))


def actions(battle):
    return " ".join(name for name, has in left(battle.state)._asdict().items() if has)


def allowance(battle):
    found = battle.rules.allowance(battle.state)
    return found.full, found.with_attack


@on_squares_and_hexes
def test_a_turn_is_a_move_and_a_standard_action_which_may_be_a_second_move(layout):
    battle = fight(ROAD, layout)
    assert (actions(battle), allowance(battle)) == (
        "move standard full_round free non_action",
        (60, 30),
    )
    battle.walk(east("B", "E"))
    battle.walk(east("F", "G"))
    assert (actions(battle), allowance(battle)) == ("move standard free", (30, 0))
    battle.walk("H1")
    assert (actions(battle), allowance(battle)) == ("free", (25, None))
    assert battle.refusal(east("I", "N")).reason == "That takes 30 ft, and A has 25 ft left."


@on_squares_and_hexes
def test_the_move_comes_before_or_after_the_attack_but_not_both(layout):
    battle = fight(ROAD, layout, A=ARCHER)
    battle.strike("b", 1)
    assert (actions(battle), allowance(battle)) == ("move free non_action", (30, None))
    battle = fight(ROAD, layout, A=ARCHER)
    battle.walk("B1 C1")
    battle.strike("b", 1)
    assert battle.refusal("D1").reason == "A has no move action left this turn."


def test_a_free_action_and_a_step_go_with_a_full_round_action():
    battle = fight(". A b", A=veteran(6))
    battle.strike("b", 1)
    assert actions(battle) == "move full_round free non_action"
    battle.strike("b", 1)
    assert actions(battle) == "free non_action"
    battle.walk("A1")
    battle.roll(DropProne())
    assert (actions(battle), battle["A"].conditions) == ("", {"prone"})


def test_a_door_is_a_move_action_that_provokes_no_one():
    battle = fight("# # #\nb A +\n# # #")
    assert battle.dare(UseDoor(0)) == ""
    assert (battle.state.open_doors, allowance(battle)) == ({0}, (30, 5))
    battle.strike("b", 1)
    assert battle.refusal(UseDoor(0)).name == "acted"


@on_squares_and_hexes
def test_leaving_a_threatened_cell_provokes_and_entering_one_does_not(layout):
    assert fight("A . . b", layout).walk("B1 C1") == ""
    battle = fight(". . A b", layout)
    battle.roll(Move(cells("B1 A1")), 15, 4)
    assert battle.log == [
        "b attack of opportunity on A: 15 +3 = 18 against AC 14, hit for 4",
        "A moves 10 ft to A1",
    ]
    assert fight("A . . b", layout, b={"attacks": (PIKE,)}).walk("B1 C1") == "b"
    assert fight("A b", layout).dare(Flee()) == "b"


@on_squares_and_hexes
def test_an_enemy_has_one_attack_of_opportunity_between_its_turns(layout):
    battle = fight(". . A c B . .", layout)
    assert battle.walk("B1 A1") == "c"
    battle.roll(EndTurn())
    assert battle.walk("F1 G1") == ""
    pass_to(battle, "A")
    battle.walk("B1 C1")
    assert battle.walk("B1") == "c"


@pytest.mark.parametrize("answers", [[Chosen(1)], [Waived()]])
def test_a_waived_attack_of_opportunity_is_kept_for_someone_else(answers):
    battle = fight(". . A c B . .")
    battle.roll(Move(cells("B1 A1")), *answers)
    battle.roll(EndTurn())
    assert battle.walk("F1 G1") == "c"


def test_the_gm_may_waive_one():
    battle = fight(". . A b")
    battle.roll(SetRuling(Ruling(waived=frozenset({1}))))
    assert battle.walk("B1 A1") == ""


@on_squares_and_hexes
def test_shooting_casting_and_standing_up_provoke_and_a_melee_attack_does_not(layout):
    for command, changes, dice in [
        (Strike(1), ARCHER, [1]),
        (UsePower(0, 1), {"powers": (FIRE,)}, [20, 2]),
        (GetUp(), PRONE, []),
    ]:
        battle = fight("A b", layout, A=changes)
        [foreseen] = battle.rules.plan_move(battle.known, command).free_attacks
        events = battle.roll(command, 1, *dice)
        assert next(e.plan for e in events if isinstance(e, ev.Attacked)) == foreseen.plan
        assert (foreseen.plan.attacker, foreseen.plan.free) == (1, "attack of opportunity")
    assert modifiers(foreseen.plan) == {"target prone": -4}
    assert not battle["A"].conditions
    assert not battle.rules.plan_move(battle.known, Strike(1)).free_attacks


def test_one_who_is_felled_by_an_attack_of_opportunity_gets_no_further():
    shooter = fight("B A c", A=ARCHER | {"hp": 2})
    shooter.roll(Strike(2), 15, 4)
    assert (shooter["A"].status, shooter["c"].hp, shooter.acting) == ("dying", 20, "B")
    mover = fight(". . A c B", A={"hp": 2})
    mover.roll(Move(cells("B1 A1")), 15, 4)
    assert str(mover["A"].at) == "C1"


@on_squares_and_hexes
def test_there_is_no_attack_of_opportunity_on_a_target_with_cover(layout):
    battle = fight(". . A . b", layout, b={"attacks": (PIKE,)})
    assert battle.preview("B1 A1").free_attacks
    battle = fight("A . 2 . b", layout, b={"attacks": (PIKE,)})
    assert battle.walk("B1 C1 B1") == ""


def test_the_safest_path_goes_round_a_threatened_cell():
    battle = fight(". . . . .\n. . . . .\nA . b . .")
    path = battle.rules.safest_paths(battle.known)[cells("E3")[0]]
    assert not battle.rules.plan_move(battle.known, Move(path)).free_attacks
    cheapest = battle.rules.cheapest_path(battle.known, cells("E3"))
    assert battle.rules.plan_move(battle.known, Move(cheapest)).free_attacks


@on_squares_and_hexes
def test_moving_a_single_cell_counts_as_the_5_ft_step(layout):
    battle = fight(". . A b", layout)
    assert battle.walk("B1") == ""
    assert actions(battle) == "move standard full_round free"
    assert battle.log == ["A takes a 5-ft step to B1"]
    assert battle.refusal("A1").name == "stepped"


@on_squares_and_hexes
def test_there_is_no_5_ft_step_into_difficult_terrain_or_after_moving(layout):
    battle = fight(". ~ A b", layout)
    assert battle.walk("B1") == "b"
    assert allowance(battle) == (50, 20)
    battle = fight("A . . b", layout)
    battle.walk("B1 C1")
    assert battle.walk("B1") == "b"


def test_a_move_cut_short_by_a_hidden_enemy_is_not_a_5_ft_step():
    battle = fight("A . b . c", b=HIDDEN)
    battle.roll(Move(cells("B1 C1 D1")))
    assert (str(battle["A"].at), battle["b"].hidden, allowance(battle)) == ("B1", False, (55, 25))


@on_squares_and_hexes
def test_a_withdrawal_takes_the_round_goes_twice_the_speed_and_is_safe_from_the_first_cell(layout):
    battle = fight("b A" + "." * 13, layout)
    battle.roll(SetGait("withdraw"))
    assert battle.refusal(east("C", "O")).name == "too far"
    assert battle.walk(east("C", "N")) == ""
    assert (actions(battle), battle.log) == ("free", ["A withdraws", "A moves 60 ft to N1"])
    battle = fight("b A . . .", layout, b={"attacks": (PIKE,)})
    battle.roll(SetGait("withdraw"))
    assert battle.walk("C1 D1") == "b"


def test_a_withdrawal_can_be_thought_better_of_until_the_figure_moves():
    battle = fight("b A . .")
    battle.roll(SetGait("withdraw"))
    assert battle.refusal(Strike(1)).reason == "A is withdrawing, which takes the round."
    battle.roll(SetGait(None))
    battle.strike("b", 1)
    assert battle.refusal(SetGait("withdraw")).name == "acted"


@on_squares_and_hexes
def test_a_run_is_four_times_the_speed_and_loses_dex_to_ac_until_the_next_turn(layout):
    battle = fight(ROAD, layout, A=NIMBLE, b=ARCHER)
    battle.roll(SetGait("run"))
    assert battle.refusal(east("B", "Z")).name == "too far"
    battle.walk(east("B", "Y"))
    assert modifiers(battle.aim("A", by="b")) == {"target running": -3}
    pass_to(battle, "A")
    assert modifiers(battle.aim("A", by="b")) == {}


@pytest.mark.parametrize("kind", ["window", "cover"])
def test_a_window_or_a_fence_between_cells_allows_no_5_ft_step_run_or_charge(kind):
    across = [line(Grid("square", 5, 1), kind, (2, 0), (2, 1))]
    assert fight("b A . . .", barriers=across).walk("C1") == "b"
    battle = fight(". A . . b", barriers=across)
    assert battle.rules.check(battle.state, Charge(battle["b"].id, 0))
    battle.roll(SetGait("run"))
    assert battle.refusal("C1 D1").name == "difficult"


@on_squares_and_hexes
def test_a_run_is_one_straight_line_and_not_over_difficult_terrain(layout):
    battle = fight("A . . ~ . .\n. . . . . .\n. . . . . b", layout)
    battle.roll(SetGait("run"))
    assert battle.refusal(east("B", "E")).name == "difficult"
    assert battle.refusal("A2 B2 C1").name == "not straight"
    offered = battle.rules.safest_paths(battle.known)
    assert [str(at) for at in sorted(offered) if at.y == 0] == ["B1", "C1"]
    battle.walk("B1")
    assert battle.refusal("C1").reason == "A has made its run."


@on_squares_and_hexes
def test_a_charge_takes_the_round_for_plus_two_to_hit_and_minus_two_ac(layout):
    battle = fight("A . . b", layout, A=veteran(6))
    battle.roll(Charge(1), 9, 4)
    assert (battle["b"].hp, str(battle["A"].at), actions(battle)) == (16, "C1", "free")
    assert battle.aim("A", by="b").ac == 12
    pass_to(battle, "A")
    assert battle.aim("A", by="b").ac == 14


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("picture", "refusal"),
    [
        ("A.b", "wrong distance"),
        ("A" + "." * 12 + "b", None),
        ("A" + "." * 13 + "b", "wrong distance"),
        ("A.~.b", "no run"),
        ("A.C.b", "no run"),
    ],
)
def test_a_charge_is_10_ft_to_twice_the_speed_over_clear_ground(layout, picture, refusal):
    battle = fight(picture, layout)
    found = battle.rules.check(battle.state, Charge(battle["b"].id))
    assert (found and found.name) == refusal


def test_no_charge_follows_a_step():
    battle = fight("A . . . . b")
    battle.walk("B1")
    assert battle.refusal(Charge(1)).name == "stepped"


@on_squares_and_hexes
def test_total_defence_is_a_standard_action_for_four_ac_and_no_attacks(layout):
    battle = fight("A b . .", layout)
    battle.roll(TotalDefence())
    assert (actions(battle), battle.aim("A", by="b").ac) == ("move free non_action", 18)
    battle.roll(EndTurn())
    assert battle.walk("C1 D1") == ""
    battle.roll(EndTurn())
    assert not battle["A"].effects


def test_standing_up_is_a_move_action_and_the_prone_cannot_walk():
    battle = fight(ROAD, A=PRONE)
    assert battle.refusal("B1 C1").name == "prone"
    battle.roll(GetUp())
    assert allowance(battle) == (30, 5)


@pytest.mark.parametrize("command", [Dodge(), SetRush(True)])
def test_siege_tactics_are_refused(command):
    assert (
        fight("A b").refusal(command).reason == f"The d20 rules have no {type(command).__name__}."
    )


def test_a_battle_by_zones_is_refused():
    battle = fight("A b", turn=None)
    refusal = battle.rules.check(replace(battle.state, space="zones"), RollInitiative())
    assert refusal.reason == "The d20 rules are played on squares or hexes, not by zones."


def rookies_turn(battle):
    deeds = []
    while not isinstance(command := rookie(battle.rules, battle.known), EndTurn):
        battle.roll(command, *[1] * isinstance(command, Strike))
        deeds.append(len(command.path) if isinstance(command, Move) else type(command).__name__)
    return deeds


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("gap", "deeds"),
    [(0, ["Strike"] * 2), (1, [1, "Strike", "Strike"]), (6, [6, "Strike"]), (7, [7]), (20, [12])],
)
def test_the_rookie_makes_a_full_attack_when_it_need_not_move(layout, gap, deeds):
    assert rookies_turn(fight("A" + "." * gap + "b", layout, A=veteran(6))) == deeds


def test_the_rookie_stands_up_and_moves_on():
    assert rookies_turn(fight(ROAD, A=PRONE)) == ["GetUp", 6]


def test_total_defence_is_one_line_of_the_log_a_round():
    battle = fight("A . . b")
    for command in [TotalDefence(), EndTurn(), EndTurn()] * 2:
        battle.roll(command)
    told = [line for line in battle.log if not line.startswith("Round")]
    assert told == ["A takes total defence, at +4 AC until its next turn"] * 2
