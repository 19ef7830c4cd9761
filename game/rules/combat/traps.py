"""Traps and other triggers: whom they catch, and springing them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from game.battle.model.events import TrapChanged
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.marker_lists import cells_under
from game.board.markers import Trap
from game.grid.cells import Cell
from game.rules.combat.befalling import afflict, change_the_ground
from game.rules.combat.interrupts import Interrupt, InterruptibleAction
from game.rules.combat.power_phrases import parse_harm
from game.rules.combat.powers import Improvise, PowerRules, plan_on, plan_power
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.util.words import definite


def trap_at(state: State, cell: Cell) -> Trap | None:
    traps = state.terrain.markers.traps
    over = (trap for trap in traps if cell in cells_under(trap))
    return min(over, key=lambda trap: trap.cell != cell, default=None)


@lru_cache(256)
def harm_of(trap: Trap) -> Power | None:
    """None for a plain trigger. Harm that cannot be read is left to the GM, who is shown it."""
    try:
        return replace(parse_harm(trap.harm), name=definite(trap.name))
    except ValueError:
        return None


def knows_the_traps(state: State, figure: Figure) -> bool:
    """The map's own creatures do. A rival band in a skirmish is as new to it as the party."""
    at_home = figure.group or (state.party and not state.objective)
    return figure.side != state.party and bool(at_home)


def is_on(state: State, figure: Figure, trap: Trap) -> bool:
    """With its feet. Where places are not cells, a trap fills its place."""
    space = space_of(state)
    if space.has_cells:
        is_over = not cells_under(trap).isdisjoint(space.cells(figure))
    else:
        places = space.overlapping(figure, cells_under(trap))
        is_over = place_name(state, figure.at) in {place_name(state, at) for at in places}
    return is_over and figure.is_living and not (figure.can_fly or space.is_aloft(figure))


def entered(state: State, was: Figure, now: Figure) -> list[Trap]:
    """The armed traps that a figure has come onto, whether or not it knows its way over them."""
    known = state.discoveries
    return [
        trap
        for trap in state.terrain.markers.traps
        if is_on(state, now, trap) and not is_on(state, was, trap)
        if known.is_armed(trap) and not known.of(trap.cell).waived
    ]


def stepped_on(state: State, was: Figure, now: Figure) -> list[Trap]:
    """Those that a step of its own would spring."""
    return [] if knows_the_traps(state, now) else entered(state, was, now)


def after_step(rules: PowerRules, state: State, was: Figure) -> InterruptibleAction:
    """A trap that the acting figure has stepped on ends its move."""
    if traps := stepped_on(state, was, state.figures[was.id]):
        foresee = partial(_foresee, rules, traps, was.id)
        state = yield Interrupt(foresee, partial(spring_all, rules, traps, was.id), stops=True)
    return state


def _foresee(
    rules: PowerRules, traps: list[Trap], key: FigureId, state: State
) -> Iterator[PowerPlan]:
    for trap in traps:
        if state.discoveries.of(trap.cell).found and (harm := harm_of(trap)):
            yield plan_on(rules, state, harm, None, [state.figures[key]])


def spring_all(
    rules: PowerRules, traps: Sequence[Trap], key: FigureId, state: State
) -> Resolving[State]:
    for trap in traps:
        state = yield TrapChanged(trap.cell, "spring" if trap.harm else "trigger", key)
        if harm := harm_of(trap):
            state = yield from _strike(rules, state, harm, state.figures[key])
    return state


def _strike(rules: PowerRules, state: State, harm: Power, victim: Figure) -> Resolving[State]:
    """A burst catches all who are in it, and any other harm only its victim."""
    has_area = harm.area or harm.leaves
    burst = space_of(state).burst(harm.size, victim.cell, (0, 0)) if has_area else None
    plan = plan_power(rules, state, Improvise(harm, burst, victim.id))
    if isinstance(plan, PowerPlan):
        state = yield from afflict(rules, state, plan)
        if burst:
            state = yield from change_the_ground(rules, state, plan, burst)
    return state


def shunned(state: State, mover: Figure) -> list[Trap]:
    """The traps that are found or sprung, and that it would rather go round."""
    if mover.can_fly:
        return []
    statuses = ((trap, state.discoveries.of(trap.cell)) for trap in state.terrain.markers.traps)
    return [trap for trap, status in statuses if status.found and not status.disarmed]


def trapped_places(state: State) -> list[Sequence[Position]]:
    """For each trap that the acting figure shuns, where. Every way leaves its own place."""
    if not state.discoveries.traps:
        return []
    (mover, _), space = state.current(), space_of(state)
    return [
        [at for at in space.overlapping(mover, cells_under(trap)) if at != mover.at]
        for trap in shunned(state, mover)
    ]
