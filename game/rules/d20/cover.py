"""Cover: from the terrain, or from a figure in the line of a shot or of a reach attack."""

from itertools import product

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import Size
from game.grid.grid import LatticePoint
from game.rules.d20.lines import in_the_line
from game.rules.spaces.grid_geometry import board_of
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.entries import SIZES
from game.util.caching import remembers_equal

COVER_AC, COVER_REFLEX = 4, 2


def cover_against(
    state: State, attacker: Figure, target: Figure, attack: Attack
) -> tuple[Cover, Figure | None]:
    """With the figure that gives it, if the terrain does not."""
    space = space_of(state)
    reach = None if attack.is_ranged else attacker.stats.reach_of(attack)
    if (cover := space.cover(attacker, target, reach)) or (
        space.feet_between(attacker, target) <= CELL_FEET
    ):
        return cover, None
    screen = _in_the_way(state, attacker, target)
    return Cover.HALF if screen else Cover.NONE, screen


@remembers_equal
def _held(
    state: State, side: str, level: Feet, size: Size, *but: FigureId
) -> tuple[dict[Cell, Figure], dict[Cell, LatticePoint]]:
    """Who is on each cell, and its centre. A preview asks for a shot from every place in reach."""
    known = (f for f in state.standing() if not f.hidden and side not in f.lost_to)
    least = SIZES.index(size) - 1  # Anyone smaller hides nothing.
    big_enough = (f for f in known if SIZES.index(f.stats.size) >= least)
    others = (f for f in big_enough if f.id not in but)
    space = space_of(state)
    held = {cell: f for f in others if space.elevation(f) == level for cell in space.cells(f)}
    return held, {cell: state.terrain.grid.lattice_centre(cell) for cell in held}


def _in_the_way(state: State, attacker: Figure, target: Figure) -> Figure | None:
    """Who gives cover, if no pair of the two figures' cells has a clear line."""
    space, board = space_of(state), board_of(state)
    level = space.elevation(attacker)
    if level != space.elevation(target):
        return None  # The line passes over everyone.
    held, centres = _held(state, attacker.side, level, target.stats.size, attacker.id, target.id)
    if not held:
        return None
    screen = None
    for a, b in product(space.cells(attacker), space.cells(target)):
        if not board.cover(a, b):
            if (cell := in_the_line(board.grid, a, b, centres)) is None:
                return None
            screen = held[cell]
    return screen
