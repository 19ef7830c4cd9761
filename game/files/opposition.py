"""A fight against a band that is made to order, with both sides deployed by the computer."""

from dataclasses import replace

from msgspec import structs

from game.battle.model.figure import Figure
from game.battle.model.objectives import MATCH_VALUE, Measure
from game.battle.model.state import State
from game.files.saves import Seat
from game.files.skirmish_plan import Entrant, Plan
from game.grid.footprints import Size, span
from game.rules.rounds.objectives import deployment_area
from game.rules.setup.deployment import deploy_the_rest, unplaced
from game.rules.setup.deployment_areas import NoRoom
from game.rules.spaces.registry import space_of
from game.warbands.opponents import Order, opposing_band

_SIZES: tuple[Size, ...] = ("gargantuan", "large", "medium")


def opposed(
    alone: Plan, order: Order, level: str, measure: Measure = MATCH_VALUE
) -> tuple[Plan, State | str]:
    """A plan of one band, with its enemy added, and their places or why they have none."""
    biggest, valuer = span(_SIZES[0]) + 1, alone.valuer._replace(measure=measure)
    for size in _SIZES:
        if span(size) >= biggest:
            continue
        band = opposing_band(alone.armoury, valuer, order._replace(largest=size))
        plan = replace(alone, entrants=(*alone.entrants, Entrant(band, None, Seat(level))))
        state = _deployed(plan)
        biggest = max((span(stats.size) for stats in plan.troops(plan.entrants[1])), default=1)
        if isinstance(state, State) and all(_gets_across(state, f) for f in state.standing()):
            break
    return plan, state


def _deployed(plan: Plan) -> State | str:
    for side, entrant in zip(plan.sides, plan.entrants, strict=True):
        if not entrant.band.units:
            return f"{side} has no figures."
    try:
        state = plan.before_deployment()
    except NoRoom as error:
        return str(error)
    for side in plan.sides:
        state = deploy_the_rest(state, side)
        if left := unplaced(state, side):
            return f"There is no room for {left[0].name} on this map."
    return state


def _gets_across(state: State, figure: Figure) -> bool:
    """A big enemy that no door lets through would sit the fight out."""
    players = state.sides[0].name
    if figure.side == players or span(figure.stats.size) == 1:
        return True
    alone = structs.replace(
        state, figures={figure.id: figure}, open_doors=frozenset(state.terrain.doors())
    )
    reached = space_of(alone).paths(figure, False, {}, limit=None)
    return not deployment_area(state, players).isdisjoint(reached)
