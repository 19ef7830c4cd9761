"""What a side may know. A view is itself a state, so previews and computer players run on it."""

from functools import lru_cache

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId
from game.battle.model.hazards import Hazard
from game.battle.model.sketch import public
from game.battle.model.state import State
from game.board.markers import Trap
from game.board.terrain import Barrier, DoorId, Terrain
from game.util.caching import remembers_last


def knows_of(side: str | None, figure: Figure) -> bool:
    if figure.lost_to and (side is None or side in figure.lost_to):
        return False
    return (not figure.hidden or figure.side == side) and not figure.is_due


@remembers_last
def view(state: State, side: str | None, /) -> State:
    """The state without others' hidden figures, arrivals, closed secret doors or dice to come.

    It has no other maps, pins or unfound traps. With no side, it is what everyone knows.
    """
    terrain = state.terrain
    if _has_secrets(terrain):
        terrain = _without_secrets(terrain, state.open_doors)
    if terrain.markers.notes or terrain.markers.traps:
        traps, discoveries = state.discoveries.as_players_know(terrain.markers.traps)
        terrain, state = without_key(terrain, traps), replace(state, discoveries=discoveries)
    if state.sketch or state.secret_throws:
        state = replace(state, sketch=public(state.sketch), secret_throws=0)
    state = replace(state, terrain=terrain, seed=0, rolls=0, elsewhere=())
    doubtful = [f for f in state.figures.values() if f.hidden or f.lost_to or f.arrives is not None]
    if not doubtful or all(knows_of(side, figure) for figure in doubtful):
        return state
    known = {key: figure for key, figure in state.figures.items() if knows_of(side, figure)}
    return replace(
        state,
        figures=known,
        engagements=frozenset(pair for pair in state.engagements if known.keys() >= set(pair)),
        order=tuple(slot for slot in state.order if slot.figure in known),
        turn=state.turn if state.turn and state.turn.figure in known else None,
        hazards=state.hazards and _by_the_known(state.hazards, frozenset(known)),
        delayed=tuple(each for each in state.delayed if each.figure in known),
    )


def _by_the_known(hazards: tuple[Hazard, ...], known: frozenset[FigureId]) -> tuple[Hazard, ...]:
    return tuple(each if each.user in known else replace(each, user=None) for each in hazards)


@lru_cache(maxsize=8)
def without_key(terrain: Terrain, found: tuple[Trap, ...]) -> Terrain:
    """With no pins, and only these traps."""
    markers = replace(terrain.markers, notes=(), traps=found)
    return terrain if markers == terrain.markers else replace(terrain, markers=markers)


@remembers_last
def _has_secrets(terrain: Terrain, /) -> bool:
    return any(barrier.secret for barrier in terrain.barriers)


@lru_cache(maxsize=32)
def _without_secrets(terrain: Terrain, open_doors: frozenset[DoorId]) -> Terrain:
    barriers = tuple(
        Barrier("wall", barrier.points, barrier.solid, sketched=barrier.sketched)
        if barrier.secret and index not in open_doors
        else barrier
        for index, barrier in enumerate(terrain.barriers)
    )
    return terrain if barriers == terrain.barriers else replace(terrain, barriers=barriers)
