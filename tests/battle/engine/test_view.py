from msgspec import json
from msgspec.structs import replace

from game.battle.engine.view import view
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import UseDoor
from tests.battles import HIDDEN, fight, on_squares_and_hexes
from tests.boards import door_tile


def test_a_side_knows_its_own_hidden_figures_and_no_one_elses():
    battle = fight("AB..cd", B=HIDDEN, d=HIDDEN)
    for side, known in [("heroes", "ABc"), ("orcs", "Acd"), (None, "Ac")]:
        seen = view(battle.state, side)
        assert battle.spell(seen.figures) == known
        assert battle.spell(slot.figure for slot in seen.order) == known


def test_a_view_is_the_same_whether_or_not_a_hidden_figure_is_there():
    lurking, empty = fight("A..cd", d=HIDDEN).state, fight("A..c.").state
    assert json.encode(view(lurking, "heroes")) == json.encode(view(empty, "heroes"))


def test_a_hidden_figures_turn_is_no_ones_to_other_sides():
    state = fight("A..cd", turn="d", d=HIDDEN).state
    assert (view(state, "heroes").turn, view(state, "orcs").turn) == (None, state.turn)


def test_a_view_does_not_foretell_the_dice():
    state = fight("A.b").state
    assert view(replace(state, seed=99, rolls=4), "heroes") == view(state, "heroes")


def behind_secret_door(layout, **flags):
    door = door_tile(Grid(layout, 4, 1), Cell(1, 0), secret=True, **flags)
    return fight("A..b", layout, barriers=[door])


@on_squares_and_hexes
def test_a_closed_secret_door_is_a_wall_to_every_side(layout):
    battle = behind_secret_door(layout, locked=True)
    (wall,) = battle.known.terrain.barriers
    assert (wall.kind, wall.secret, wall.locked) == ("wall", False, False)
    assert battle.rules.safest_paths(battle.known) == {}
    assert battle.refusal(UseDoor(0)) == battle.refusal(UseDoor(5))


@on_squares_and_hexes
def test_a_secret_door_that_was_seen_open_is_still_known_once_closed(layout):
    battle = behind_secret_door(layout, open=True)
    battle.roll(UseDoor(0))
    assert list(battle.known.terrain.doors()) == [0]
    battle.roll(UseDoor(0))
    assert battle.state.open_doors == {0}
