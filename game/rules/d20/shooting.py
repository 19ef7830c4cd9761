"""What counts against a shot: range, a melee, and figures in the way."""

from itertools import product

from game.battle.commands import Refusal
from game.battle.figure import Figure
from game.battle.plans import Modifier
from game.battle.state import State
from game.battle.stats import Attack
from game.board.board import board_for
from game.grid.cells import CELL_FEET
from game.grid.footprints import span
from game.rules.common.engagement import engaged_with
from game.rules.common.spaces import space_of
from game.rules.d20.lines import in_the_line

EACH_INCREMENT = -2
THROWN_INCREMENTS, SHOT_INCREMENTS = 5, 10
INTO_MELEE = -4
_WIDE = 2 * span("gargantuan")


def range_modifier(
    state: State, shooter: Figure, target: Figure, attack: Attack
) -> Modifier | Refusal:
    increment, feet = attack.range or CELL_FEET, space_of(state).feet_between(shooter, target)
    furthest = increment * (THROWN_INCREMENTS if attack.thrown else SHOT_INCREMENTS)
    if feet > furthest:
        reason = f"{target.name} is {feet} ft away, and the {attack.name} carries {furthest} ft."
        return Refusal("out of range", reason)
    return Modifier("range", EACH_INCREMENT * (max(0, feet - 1) // increment))


def melee_modifier(state: State, shooter: Figure, target: Figure) -> Modifier:
    """It is a melee whichever of the two can reach the other."""
    opponents = engaged_with(state, target) if target.is_standing else []
    if target.can_act and target.stats.reach:
        opponents += space_of(state).enemies_in_reach(target, target.stats.reach)
    in_melee = any(
        f.side == shooter.side and f.id != shooter.id and not f.hidden for f in opponents
    )
    return Modifier("shooting into melee", INTO_MELEE * in_melee)


def _roughly_between(state: State, a: Figure, b: Figure) -> list[Figure]:
    """A quick first sift of the standing figures, wide enough for any size."""
    (west, east), (north, south) = map(sorted, zip(a.cell, b.cell, strict=True))
    across, down = range(west - _WIDE, east + _WIDE + 1), range(north - _WIDE, south + _WIDE + 1)
    return [f for f in state.standing() if f.at[0] in across and f.at[1] in down]


def in_the_way(state: State, shooter: Figure, target: Figure) -> Figure | None:
    """Who gives cover, if no pair of the two figures' cells has a clear line."""
    space, board = space_of(state), board_for(state.terrain, state.open_doors)
    ends = shooter.id, target.id
    others = [
        f for f in _roughly_between(state, shooter, target) if not f.hidden and f.id not in ends
    ]
    held = {cell: figure for figure in others for cell in space.cells(figure)}
    screen = None
    for a, b in product(space.cells(shooter), space.cells(target)):
        if not board.cover(a, b):
            if (cell := in_the_line(board.grid, a, b, held)) is None:
                return None
            screen = held[cell]
    return screen
