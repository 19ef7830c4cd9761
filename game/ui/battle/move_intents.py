"""What a click on the ground would do: a walk, a take-off or a jump."""

from functools import partial

from msgspec.structs import replace

from game.battle.model.figure import Position
from game.grid.cells import Cell
from game.rules.combat.height import FEET_A_DIE, drop_to
from game.rules.commands import Jump
from game.ui.battle.flight_intents import taking_off
from game.ui.battle.intents import Intent, Options, risks_in


def going_to(options: Options, at: Position) -> Intent:
    """The least bothersome of a plain move, a take-off and a jump."""

    def best() -> Intent:
        walk, others = options.move_to(at), [taking_off(options, at), *_jumps_to(options, at)]
        return min([walk, *(i for i in others if i.commands)], key=partial(_bother, options))

    return options.remembered(("going", at), best)


def _bother(options: Options, intent: Intent) -> tuple[bool, bool, int, int]:
    """A fall that hurts is a last resort."""
    if not (intent.commands and intent.move):
        return True, True, 0, 0
    command, hurts = intent.commands[0], False
    if isinstance(command, Jump):
        edge = replace(options.figure, at=(options.figure.at, *command.path)[-2])
        hurts = drop_to(options.view, edge, command.path[-1]) >= FEET_A_DIE
    return False, hurts, risks_in(intent.move), intent.move.feet


def _jumps_to(options: Options, at: Position) -> list[Intent]:
    me, terrain = options.figure, options.view.terrain
    if not (terrain.heights and isinstance(at, Cell)):
        return []
    edges = (edge for edge in terrain.grid.neighbours(at) if edge in options.ways)
    high = [edge for edge in edges if drop_to(options.view, replace(me, at=edge), at)]
    return [options.doing(Jump((*options.ways[edge], at))) for edge in high]
