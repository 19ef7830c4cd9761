"""What counts against a shot: range, a melee, and figures in the way."""

from itertools import product

from game.battle.commands import Refusal
from game.battle.figure import Figure, FigureId
from game.battle.memory import remembers_equal
from game.battle.plans import Modifier
from game.battle.state import State
from game.battle.stats import Attack
from game.board.board import board_for
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.grid import LatticePoint
from game.rules.common.engagement import engaged_with
from game.rules.common.spaces import space_of
from game.rules.d20.lines import in_the_line

EACH_INCREMENT = -2
THROWN_INCREMENTS, SHOT_INCREMENTS = 5, 10
INTO_MELEE = -4


def _increment(attack: Attack) -> Feet:
    return attack.range or CELL_FEET


def furthest(attack: Attack) -> Feet:
    return _increment(attack) * (THROWN_INCREMENTS if attack.thrown else SHOT_INCREMENTS)


def range_modifier(
    state: State, shooter: Figure, target: Figure, attack: Attack
) -> Modifier | Refusal:
    feet, most = space_of(state).feet_between(shooter, target), furthest(attack)
    if feet > most:
        reason = f"{target.name} is {feet} ft away, and the {attack.name} carries {most} ft."
        return Refusal("out of range", reason)
    return Modifier("range", EACH_INCREMENT * (max(0, feet - 1) // _increment(attack)))


def melee_modifier(state: State, shooter: Figure, target: Figure) -> Modifier:
    """It is a melee whichever of the two can reach the other."""
    opponents = engaged_with(state, target) if target.is_standing else []
    if target.can_act and target.stats.reach:
        opponents += space_of(state).enemies_in_reach(target, target.stats.reach)
    in_melee = any(
        f.side == shooter.side and f.id != shooter.id and not f.hidden for f in opponents
    )
    return Modifier("shooting into melee", INTO_MELEE * in_melee)


@remembers_equal
def _held(state: State, *but: FigureId) -> tuple[dict[Cell, Figure], dict[Cell, LatticePoint]]:
    """Who is on each cell, and its centre. A preview asks for a shot from every place in reach."""
    others = (f for f in state.standing() if not f.hidden and f.id not in but)
    held = {cell: figure for figure in others for cell in space_of(state).cells(figure)}
    return held, {cell: state.terrain.grid.lattice_centre(cell) for cell in held}


def in_the_way(state: State, shooter: Figure, target: Figure) -> Figure | None:
    """Who gives cover, if no pair of the two figures' cells has a clear line."""
    space, board = space_of(state), board_for(state.terrain, state.open_doors)
    held, centres = _held(state, shooter.id, target.id)
    screen = None
    for a, b in product(space.cells(shooter), space.cells(target)):
        if not board.cover(a, b):
            if (cell := in_the_line(board.grid, a, b, centres)) is None:
                return None
            screen = held[cell]
    return screen
