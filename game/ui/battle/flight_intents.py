"""The intents of a figure that takes off, or climbs or dives to strike."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from msgspec.structs import replace

from game.ai.flying import striking_heights
from game.battle.model.figure import Figure, Position
from game.grid.cells import CELL_FEET, Feet
from game.rules.commands import Fly, Strike
from game.ui.battle.intents import Intent, Options, promise_of, risks_in

_Ranked: TypeAlias = tuple[tuple[float, ...], Intent]
"""The least rank is the best. Its first part counts the risks."""


def taking_off(options: Options, at: Position) -> Intent:
    """A flight to where it cannot walk, for one that walks faster than it flies."""
    me = options.figure
    if me.flies or not me.can_fly or options.move_to(at).commands:
        return Intent()
    aloft = options.view.with_figures([replace(me, height=CELL_FEET)])
    path = options.rules.cheapest_path(aloft, (*options.via, at))
    return options.doing(Fly(path, CELL_FEET)) if path else Intent()


def swooping(options: Options, target: Figure, chosen: int | None, level: Intent) -> Intent | None:
    """A flight up or down to strike, unless it is riskier than `level`, which keeps its height."""
    me, arms = options.figure, options.figure.stats.attacks
    if not ((me.can_fly or me.height) and options.space.has_cells):
        return None
    left = options.rules.attacks_left(options.view)
    melee = [n for n in left if chosen in (None, n) and not arms[n].is_ranged]
    reach = max((me.stats.reach_of(arms[n]) for n in melee), default=0)
    tried: list[_Ranked] = []
    for height in striking_heights(options.space, me, target, reach) if melee else ():
        tried += _swoops_to(options, height, target, melee) if height != me.height else ()
        if any(not rank[0] for rank, _ in tried):
            break
    rank, swoop = min(tried, key=itemgetter(0), default=((0,), None))
    return None if level.commands and rank[0] else swoop


def _swoops_to(
    options: Options, height: Feet, target: Figure, attacks: Sequence[int]
) -> list[_Ranked]:
    found: list[_Ranked] = []
    for at, path in options.ways.items():
        if not (best := options.best_attack(at, target, attacks, height)):
            continue
        flight = options.doing(Fly(path or (at,), height))
        if flight.commands and flight.move and flight.move.may_attack:
            overhead = at in options.space.cells(target)
            walks = not options.rules.is_step(options.view, flight.commands[0])
            rank = risks_in(flight.move), walks, overhead, -promise_of(best[1]), flight.move.feet
            commands = *flight.commands, Strike(target.id, best[0])
            found.append((rank, Intent(commands, flight.move, best[1], target)))
    return found
