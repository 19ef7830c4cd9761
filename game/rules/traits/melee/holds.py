"""Who holds whom. A hold is an effect on the holder, and a belly one on its victim."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.effects import Effect
from game.battle.model.events import EffectEnded, EffectSet, Event, Shifted
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET
from game.rules.spaces.registry import space_of

GRAPPLING, ATTACHED = _HOLDS = "grappling", "attached"
GRAPPLED, PINNED, SWALLOWED, ENGULFED = _HELD = "grappled", "pinned", "swallowed", "engulfed"
"""Saves store effects by these names. The `source` of each is the other figure."""
IN_A_HOLD = -4


def _source(figure: Figure, *names: str) -> FigureId | None:
    return next((effect.source for effect in figure.effects if effect.name in names), None)


def prey_of(figure: Figure) -> FigureId | None:
    return _source(figure, *_HOLDS)


def swallower_of(figure: Figure) -> FigureId | None:
    return _source(figure, SWALLOWED, ENGULFED)


def has_hold_of(holder: Figure, figure: Figure) -> bool:
    return prey_of(holder) == figure.id or swallower_of(figure) == holder.id


def are_locked(a: Figure, b: Figure) -> bool:
    return has_hold_of(a, b) or has_hold_of(b, a)


def holds_in(state: State) -> list[tuple[Figure, Figure]]:
    """Each holder with its victim."""
    figures = state.figures
    pairs = (
        pair
        for figure in figures.values()
        if figure.effects
        for pair in ((figure.id, prey_of(figure)), (swallower_of(figure), figure.id))
    )
    return [(figures[a], figures[b]) for a, b in pairs if a in figures and b in figures]


def is_in_a_hold(state: State, figure: Figure) -> bool:
    return any(figure.id in (holder.id, victim.id) for holder, victim in holds_in(state))


def hindrance(attacker: Figure, target: Figure, attack: Attack) -> Refusal | None:
    """Why a hold keeps the one from attacking the other, if it does."""
    if swallower_of(target) is not None:
        return Refusal("swallowed", f"{target.name} is inside another creature.")
    if attacker.effect(ATTACHED) and not attack.damage.highest:
        return Refusal("attached", f"{attacker.name} has fastened on already.")
    if _source(attacker, *_HOLDS, *_HELD) is None or are_locked(attacker, target):
        return None
    return Refusal("in a hold", f"{attacker.name} can attack only whoever it is in a hold with.")


def grappled_by(holder: Figure) -> Effect:
    return Effect(GRAPPLED, "grappled", attack=IN_A_HOLD, source=holder.id)


def grappling(victim: Figure) -> Effect:
    return Effect(GRAPPLING, "grappled", attack=IN_A_HOLD, source=victim.id)


def _beside(state: State, figure: Figure, other: Figure) -> Position | None:
    """The nearest place for it that touches the other."""
    space, there = space_of(state), replace(figure, at=other.at)
    if figure.stats.shares_cells:
        return other.at
    if not space.has_cells:
        return space.room_near(there)
    around = space.within_reach_of(other, figure, CELL_FEET)
    free = (at for at in around if not (space.room_for(figure, at) or space.occupants(figure, at)))
    return min(
        free, key=lambda at: space.feet_between(figure, replace(figure, at=at)), default=None
    )


def _touch(state: State, a: Figure, b: Figure, reach: int = CELL_FEET) -> bool:
    space = space_of(state)
    return space.reaches(a, b, reach) or space.reaches(b, a, reach)


def drawing_in(state: State, holder: Figure, victim: Figure) -> Iterator[Shifted]:
    """A victim that is caught at arm's length."""
    if not _touch(state, holder, victim) and (at := _beside(state, victim, holder)):
        yield Shifted(victim.id, at)


def take_hold(state: State, holder: Figure, victim: Figure) -> Resolving[State]:
    yield from drawing_in(state, holder, victim)
    if _source(victim, GRAPPLED) is None:
        yield EffectSet(victim.id, grappled_by(holder))
    return (yield from happen(EffectSet(holder.id, grappling(victim))))


def release(state: State, holder: Figure, victim: Figure) -> Resolving[State]:
    """`settle` then frees the victim, unless another holds it too."""
    bearer, other = (holder, victim) if prey_of(holder) == victim.id else (victim, holder)
    for effect in bearer.effects:
        if effect.source == other.id and effect.name in (*_HOLDS, SWALLOWED, ENGULFED):
            state = yield EffectEnded(bearer.id, effect.name)
    return state


def settle(before: State, state: State) -> Resolving[State]:
    """After any command: who is carried along, and which holds have ended."""
    if state.figures is before.figures and not (state.turn and state.turn.is_fresh):
        return state
    if not (affected := [figure.id for figure in state.figures.values() if figure.effects]):
        return state
    for key in affected:
        if shift := _carrying(before, state, state.figures[key]):
            state = yield shift
        state = yield from _as_the_gm_says(before, state, state.figures[key])
    # A victim's state follows from its holders', so those come first.
    for names in (_HOLDS, _HELD):
        for figure in [figure for figure in state.figures.values() if figure.effects]:
            for effect in figure.effects:
                if effect.name in names and effect.source is not None:
                    for event in _mending(state, figure, effect):
                        state = yield event
    return state


def _as_the_gm_says(before: State, state: State, victim: Figure) -> Resolving[State]:
    """A condition such as "grappled by Orc 2" becomes that figure's hold, if it can have one.

    If it cannot at once, it waits for the start of a turn, so that no move ends in a hold that its
    preview did not show.
    """
    then = before.figures.get(victim.id)
    waiting = then.effects if then and state.turn and not state.turn.is_fresh else ()
    for effect in (effect for effect in victim.effects if effect not in waiting):
        is_typed = effect.condition == "grappled" and effect.name not in (*_HOLDS, *_HELD)
        holder = (
            state.figures[effect.source] if is_typed and effect.source in state.figures else None
        )
        is_free = holder and prey_of(holder) is None and not are_locked(holder, victim)
        if holder and is_free and _lasts(state, holder, victim, GRAPPLING):
            state = yield from take_hold(state, holder, victim)
            state = yield EffectEnded(victim.id, effect.name)
    return state


def _carrying(before: State, state: State, figure: Figure) -> Shifted | None:
    key = _source(figure, ATTACHED, SWALLOWED, ENGULFED)
    if key in before.figures and figure.id in before.figures:
        then, carrier = before.figures[key], state.figures[key]
        has_moved = (carrier.at, carrier.height) != (then.at, then.height)
        if has_moved and carrier.is_standing and figure.at == before.figures[figure.id].at:
            at = _beside(state, replace(figure, height=carrier.height), carrier)
            return Shifted(figure.id, at, carrier.height) if at else None
    return None


def _mending(state: State, figure: Figure, effect: Effect) -> Iterator[Event]:
    other = state.figures.get(-1 if effect.source is None else effect.source)
    if effect.name == GRAPPLED:
        holders = [f for f in state.figures.values() if _source(f, GRAPPLING) == figure.id]
        if not holders:
            yield EffectEnded(figure.id, effect.name)
        elif other not in holders:
            yield EffectSet(figure.id, grappled_by(holders[0]))
    elif other is None or not _lasts(state, figure, other, effect.name):
        yield EffectEnded(figure.id, effect.name)


def _lasts(state: State, figure: Figure, other: Figure, name: str) -> bool:
    if name == PINNED:
        return prey_of(other) == figure.id
    holder, victim = (figure, other) if name in _HOLDS else (other, figure)
    if not state.round or holder.hidden or victim.hidden or holder.side == victim.side:
        return False
    if name in _HOLDS:
        # The GM may have lifted the victim's condition.
        is_caught = name == ATTACHED or "grappled" in victim.conditions
        apart = swallower_of(victim) != swallower_of(holder)
        lasts = holder.can_act and victim.is_standing and is_caught and not apart
    else:
        lasts = holder.is_standing and victim.is_living
    return lasts and _touch(state, holder, victim, max(CELL_FEET, holder.stats.reach))
