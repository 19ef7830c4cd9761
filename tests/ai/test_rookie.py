import pytest
from msgspec.structs import replace

from game.battle.model.events import Attacked
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import EndTurn, Move, Strike
from game.rules.d20.movement import SetGait
from tests.battles import (
    ARCHER,
    BOW,
    HIDDEN,
    LARGE,
    PIKE,
    SWORD,
    fight,
    on_every_layout,
    on_squares_and_hexes,
)
from tests.boards import door_tile, line
from tests.computer import computer_command

BOTH = {"attacks": (BOW, SWORD)}


def turn(battle):
    """What the rookie does with a turn in which every attack misses."""
    deeds = []
    while (command := computer_command(battle, "rookie")) != EndTurn():
        battle.start(command)
        while question := battle.question:
            battle.answer(question.showing(1) if question.kind == "attack" else None)
        if isinstance(command, Strike):
            (plan,) = (e.plan for e in battle.records[-1].events if isinstance(e, Attacked))
            deeds.append(f"{plan.attack.name} {battle.spell([plan.target])}")
        else:
            deeds.append(f"to {battle['A'].at}" if isinstance(command, Move) else "door")
    return ", ".join(deeds)


def plays(picture, layout="square", **changes):
    return turn(fight(picture, layout, **changes))


@on_every_layout
def test_it_attacks_the_nearest_enemy_from_where_it_stands(layout):
    assert plays("b...A..c", layout, A=ARCHER, b={"hp": 1}) == "bow c"


@on_squares_and_hexes
def test_it_passes_over_a_nearer_enemy_that_it_cannot_attack(layout):
    assert plays("b#A....c", layout, A=ARCHER) == "bow c"


@on_every_layout
def test_ties_go_to_fewest_hit_points_and_then_to_file_order(layout):
    assert plays("bAc", layout, c={"hp": 19}) == "sword c"
    assert plays("cAb", layout) == "sword b"


@on_every_layout
def test_it_fights_in_melee_if_engaged(layout):
    assert plays("bAc", layout, A=BOTH) == "sword b"
    assert plays("A.b", layout, A=BOTH) == "bow b"


def test_engaged_it_passes_over_a_weaker_enemy_that_it_could_only_shoot():
    picture, arms = "A..b\n....\n..c.", {"attacks": (BOW, PIKE)}
    assert plays(picture, A=arms, b={"hp": 1}) == "bow b"
    assert plays(picture, A=arms, b={"hp": 1}, c={"attacks": (PIKE,)}) == "pike c"


def test_engaged_it_shoots_only_if_no_melee_attack_reaches():
    assert plays("Ab", A=ARCHER) == "bow b"
    assert plays("A.b", A=BOTH, b={"attacks": (PIKE,)}) == "bow b"


def test_it_uses_its_first_attack_of_the_right_kind_however_poor():
    twig, sling = replace(SWORD, name="twig", bonus=-5), replace(BOW, name="sling", range=10)
    attacks = {"attacks": (sling, twig, BOW, SWORD)}
    assert plays("Ab", A=attacks) == "twig b"
    assert plays("A....b", A=attacks) == "sling b"
    assert plays("A......b", A=attacks) == "bow b"


@on_squares_and_hexes
def test_it_shoots_at_long_range_and_into_melees(layout):
    assert plays("A" + "." * 35 + "bB", layout, A=ARCHER) == "bow b"


def test_it_makes_every_attack_of_its_routine():
    claw = replace(SWORD, name="claw", count=2, routine="beast")
    bite = replace(SWORD, name="bite", routine="beast")
    assert plays("Ab", A={"attacks": (claw, bite, SWORD)}) == "claw b, claw b, bite b"


@on_every_layout
def test_it_walks_up_and_attacks_if_it_still_may(layout):
    assert plays("A...b", layout) == "to D1, sword b"
    assert plays("A....b", layout) == "to E1"
    assert plays("A.........b", layout) == "to G1"


@on_every_layout
def test_it_stops_as_soon_as_it_could_attack(layout):
    assert plays("A...b", layout, A={"attacks": (PIKE,)}) == "to C1, pike b"
    assert plays("A" + "." * 37 + "b", layout, A=ARCHER) == "to C1, bow b"


@on_squares_and_hexes
def test_an_archer_stops_where_it_first_sees_the_enemy(layout):
    assert plays("A#######\n.......b", layout, A=ARCHER) == "to A2, bow b"


@on_every_layout
def test_the_enemy_it_makes_for_is_the_nearest_by_path(layout):
    assert plays("b~~~A....c", layout) == "to I1"


def test_it_takes_the_cheapest_path_and_not_the_straightest():
    battle = fight("A~~~~b\n......")
    assert (turn(battle), battle.state.turn.feet) == ("to E2", 20)


@on_every_layout
def test_it_opens_doors_on_its_way(layout):
    assert plays("#####\nA+.b.\n#####", layout) == "door, to C2, sword b"
    assert plays("#########\nA.+.+...b\n#########", layout) == "to B2, door, to D2, door, to E2"


@on_squares_and_hexes
def test_with_no_movement_left_for_the_door_it_waits_beside_it(layout):
    assert plays("A......+.b", layout) == "to G1"


@on_squares_and_hexes
def test_a_door_counts_5_ft_towards_who_is_nearest(layout):
    assert plays("b..+A...c", layout, A={"speed": 5}) == "to F1"


def test_it_opens_a_thin_door_on_an_enemy_right_behind_it():
    door = line(Grid("square", 3, 1), "door", (2, -1), (2, 2))
    assert plays("A.b", barriers=[door]) == "to B1, door, sword b"


@on_squares_and_hexes
@pytest.mark.parametrize("flag", ["locked", "secret"])
def test_locked_and_secret_doors_are_walls_to_it(layout, flag):
    door = door_tile(Grid(layout, 6, 1), Cell(3, 0), **{flag: True})
    assert plays("A....b", layout, barriers=[door]) == "to C1"


@on_every_layout
def test_with_no_path_it_gets_as_close_as_it_can_and_stays_there(layout):
    assert plays("A..._.b", layout) == "to D1"
    assert plays("...A_.b", layout) == ""


@on_every_layout
def test_in_a_corridor_it_queues_behind_an_ally_or_passes_it_if_there_is_room(layout):
    assert plays("A..Bc", layout) == "to C1"
    assert plays("..ABc", layout) == ""
    assert plays("AB.c", layout) == "to C1, sword c"
    assert plays("A.....B...c", layout) == "to F1"


def test_it_goes_round_an_ally_to_a_free_place_beside_the_enemy():
    assert plays("ABc\n...") == "to B2, sword c"


@on_squares_and_hexes
def test_a_big_rookie_stops_when_any_of_its_cells_reaches(layout):
    assert plays("A...b\n.....", layout, A=LARGE) == "to C1, sword b"


def test_a_big_rookie_passes_by_a_gap_too_narrow_for_it():
    battle = fight("A.#..\n....b\n..#..\n.....\n.....", A=LARGE | {"speed": 60})
    assert turn(battle) == "to D3"


@on_every_layout
def test_it_knows_of_enemies_behind_walls_but_not_of_hidden_ones(layout):
    assert plays("b.A...#c", layout, b=HIDDEN) == "to F1"
    assert plays("A..b", layout, A=ARCHER, b=HIDDEN) == ""


@on_every_layout
def test_it_fights_a_hidden_enemy_that_it_walks_into(layout):
    assert plays("A..b....c", layout, b=HIDDEN) == "to C1, sword b"


@on_every_layout
def test_it_ignores_the_fallen(layout):
    assert plays("bA..c", layout, b={"status": "unconscious", "hp": 0}) == "to D1, sword c"


@on_every_layout
def test_it_never_moves_after_attacking_even_with_its_enemy_down(layout):
    battle = fight("Ab..c", layout, b={"hp": 1})
    battle.strike("b", 15, 1)
    assert turn(battle) == ""


def test_with_no_attack_at_all_it_walks_up_and_waits():
    assert plays("A..b", A={"attacks": ()}) == "to C1"


def test_handed_a_figure_that_was_about_to_run_it_walks_instead():
    battle = fight("A......z", rules="d20")
    battle.roll(SetGait("run"))
    assert computer_command(battle, "rookie") == SetGait(None)
