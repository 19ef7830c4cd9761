"""What counts against a shot: range, a melee, and figures in the way."""

from itertools import product

from game.battle.commands import Refusal
from game.battle.figure import Figure
from game.battle.plans import Modifier
from game.battle.state import State
from game.battle.stats import Attack
from game.board.board import board_for
from game.grid.cells import CELL_FEET
from game.rules.common.engagement import engaged_with
from game.rules.common.spaces import space_of
from game.rules.d20.lines import in_the_line

EACH_INCREMENT = -2
THROWN_INCREMENTS, SHOT_INCREMENTS = 5, 10
INTO_MELEE = -4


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
    space = space_of(state)
    allies = (f for f in state.standing() if f.side == shooter.side and f.id != shooter.id)
    opponents = {figure.id for figure in engaged_with(state, target)}
    threatens = target.can_act and target.stats.reach > 0
    in_melee = target.is_standing and any(
        ally.id in opponents or (threatens and not ally.hidden and space.engages(target, ally))
        for ally in allies
    )
    return Modifier("shooting into melee", INTO_MELEE * in_melee)


def in_the_way(state: State, shooter: Figure, target: Figure) -> Figure | None:
    """Who gives cover, if no pair of the two figures' cells has a clear line."""
    space, board = space_of(state), board_for(state.terrain, state.open_doors)
    others = (f for f in state.standing() if not f.hidden and f.id not in (shooter.id, target.id))
    held = {cell: figure for figure in others for cell in space.cells(figure)}
    screen = None
    for a, b in product(space.cells(shooter), space.cells(target)):
        if not board.cover(a, b):
            if (cell := in_the_line(board.grid, a, b, held)) is None:
                return None
            screen = held[cell]
    return screen
