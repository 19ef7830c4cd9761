"""The turn order, by whichever kind of initiative the house rules choose."""

import statistics
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import groupby

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import InitiativeRolled, OrderSet, TieBroken
from game.battle.model.figure import Figure, FigureId
from game.battle.model.questions import Roll, Rolled
from game.battle.model.state import Slot, State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.commands import HoldFor, RollInitiative
from game.rules.rounds import groups
from game.rules.rounds.ending import sides_in_the_fight
from game.rules.rounds.leaders import general_of, leader_among, leader_of

DexModifier = Callable[[State, Figure], int]

_OWN_DIE = {"per-figure": 20, "d10-each-round": 10}
"""Under the other kinds, a side shares one d20."""


def initiative_modifier(state: State, figure: Figure, dex_modifier: DexModifier) -> int:
    own = figure.stats.initiative
    return dex_modifier(state, figure) if own is None else own


def check_roll(state: State, command: RollInitiative) -> Refusal | None:
    if state.round:
        return Refusal("rolled", "Initiative has been rolled already.")
    for name in command.groups or ():
        if refusal := groups.check_call(state, groups.CallGroup(name)):
            return refusal
    state = reduce(apply, groups.opening(state, command), state)
    if len(sides_in_the_fight(state)) > 1:
        return None
    if command.groups is not None and groups.waiting(state):
        reason = "No group could see the party. Right-click a figure to call its group."
        return Refusal("unnoticed", reason)
    return Refusal("one side", "A fight needs standing figures on two sides.")


def takes_part(state: State, figure: Figure) -> bool:
    """A foe that lies senseless has no count until it comes round or bleeds again."""
    is_in = figure.is_living and not figure.is_waiting
    return is_in and (figure.status != "unconscious" or state.is_tended(figure))


def roll_order(state: State, dex_modifier: DexModifier) -> Resolving[State]:
    figures = [figure for figure in state.figures.values() if takes_part(state, figure)]
    if state.house.initiative not in _OWN_DIE:
        for side in state.sides:
            if any(figure.side == side.name for figure in figures):
                state = yield from _roll_for(side.name)
    heads = {figure.id: _head(state, figure) for figure in figures}
    ranks = {}
    for figure in figures:
        state, count = yield from _count(state, figure, heads[figure.id], dex_modifier)
        ranks[figure.id] = count, dex_modifier(state, heads[figure.id])
    figures.sort(key=lambda figure: heads[figure.id].id)
    figures.sort(key=lambda figure: ranks[figure.id], reverse=True)
    order = []
    for (count, _), tied in groupby(figures, lambda figure: ranks[figure.id]):
        by_side: dict[str, list[Figure]] = {}
        for figure in tied:
            by_side.setdefault(figure.side, []).append(figure)
        ranked = yield from _break_tie(list(by_side.values()))
        order += [Slot(figure.id, count) for figure in ranked]
    # The dead keep their places, since effects may still be running on their clocks.
    for slot in state.order:
        if slot.figure not in ranks:
            order.insert(_after_its_ties(order, slot.count), slot)
    return (yield from happen(OrderSet(tuple(order))))


def _head(state: State, figure: Figure) -> Figure:
    """Whose modifier sets its count."""
    head = None
    if state.house.initiative == "field-marshals":
        living = (f for f in state.figures.values() if f.is_living and not f.is_waiting)
        head = leader_among(living, figure.side)
    elif state.house.initiative == "generals":
        head = general_of(state, figure)
    return head if head and head.is_living and not head.is_waiting else figure


def _roll_for(side: str) -> Resolving[State]:
    roll: Rolled = yield Roll("initiative", side, Dice((20,)), f"Initiative for {side}")
    return (yield from happen(InitiativeRolled(side, roll.total)))


def _count(
    state: State, figure: Figure, head: Figure, dex_modifier: DexModifier
) -> Resolving[tuple[State, int]]:
    mode = state.house.initiative
    modifier = 0 if mode == "d10-each-round" else initiative_modifier(state, head, dex_modifier)
    if mode in _OWN_DIE:
        dice, prompt = Dice((_OWN_DIE[mode],), modifier), f"Initiative for {figure.name}"
        roll: Rolled = yield Roll("initiative", figure.side, dice, prompt, figure.id)
        state = yield InitiativeRolled(figure.side, roll.total, figure.id)
        return state, roll.total
    while (shared := state.sides[state.side_index(figure.side)].initiative) is None:
        state = yield from _roll_for(figure.side)
    return state, shared + modifier


def order_the_round(state: State, dex_modifier: DexModifier) -> Resolving[State]:
    """As a round begins."""
    if state.house.initiative == "d10-each-round" and state.round > 1:
        return (yield from roll_order(state, dex_modifier))
    state = yield from seat_newcomers(state, dex_modifier, state.round)
    for slot in state.order:
        if slot.from_round == state.round:
            state = yield from _take_command(state, slot, dex_modifier)
    return state


def _take_command(state: State, slot: Slot, dex_modifier: DexModifier) -> Resolving[State]:
    """A marshal or general who has just arrived brings its troops to its own count."""
    chief = state.figures[slot.figure]
    if _chief(state, chief) != chief:
        return state
    troops = [s for s in state.order if _chief(state, state.figures[s.figure]) == chief]
    state, count = yield from _count(state, chief, chief, dex_modifier)
    # Anything else is a chief that was there already, whose turn the GM has put off.
    if len(troops) == 1 or [s for s in troops if s.count == count] != [slot]:
        return state
    order = [s for s in state.order if s not in troops]
    index = _after_its_ties(order, count)
    order[index:index] = [replace(s, count=count) for s in troops]
    return (yield from happen(OrderSet(tuple(order))))


def seat_newcomers(state: State, dex_modifier: DexModifier, from_round: int) -> Resolving[State]:
    """Each goes last in its chief's group, or else after those that it ties with."""
    order = list(state.order)
    listed = {slot.figure for slot in order}
    for figure in [
        f for f in state.figures.values() if takes_part(state, f) and f.id not in listed
    ]:
        chief = _chief(state, figure)
        joins = order if chief not in (None, figure) else ()
        if group := [s for s in joins if _chief(state, state.figures[s.figure]) == chief]:
            # The GM may have moved one or two of them.
            count = statistics.mode(slot.count for slot in group)
            index = 1 + max(order.index(slot) for slot in group if slot.count == count)
        else:
            count = 0  # A d10 is rolled with the rest, when its first round begins.
            if state.house.initiative != "d10-each-round":
                state, count = yield from _count(state, figure, _head(state, figure), dex_modifier)
            index = _after_its_ties(order, count)
        order.insert(index, Slot(figure.id, count, from_round))
    if len(order) > len(state.order):
        state = yield OrderSet(tuple(order))
    return state


def _chief(state: State, figure: Figure) -> Figure | None:
    """Whose group it acts with, even if that one has fallen. None if it acts alone."""
    if state.house.initiative == "field-marshals":
        return leader_of(state, figure.side)
    return general_of(state, figure) if state.house.initiative == "generals" else None


def _after_its_ties(order: Sequence[Slot], count: int) -> int:
    return next((index for index, slot in enumerate(order) if slot.count < count), len(order))


def _break_tie(ties: Sequence[list[Figure]]) -> Resolving[list[Figure]]:
    """Each tie is one side's figures, which stay in their owner's order."""
    if len(ties) == 1:
        return ties[0]
    by_roll: dict[int, list[list[Figure]]] = {}
    for group in ties:
        side = group[0].side
        roll = yield Roll("tie", side, Dice((6,)), f"Initiative tie for {side}", group[0].id)
        yield TieBroken(tuple(figure.id for figure in group), roll.total)
        by_roll.setdefault(roll.total, []).append(group)
    ranked: list[Figure] = []
    for total in sorted(by_roll, reverse=True):
        ranked += yield from _break_tie(by_roll[total])
    return ranked


def may_go_first(state: State) -> list[FigureId]:
    """The allies on the acting figure's count that it may hold for."""
    figure, turn = state.current()
    if not turn.is_fresh:
        return []
    here = slot_index(state, figure.id)
    allies = []
    for slot in state.order[here + 1 :]:
        other = state.figures[slot.figure]
        if slot.count != state.order[here].count:
            break
        if other.side == figure.side and other.can_act and slot.from_round <= state.round:
            allies.append(other.id)
        elif other.side != figure.side and other.is_standing and not other.hidden:
            break
    return allies


def check_hold(state: State, command: HoldFor) -> Refusal | None:
    figure, turn = state.current()
    if not turn.is_fresh:
        return Refusal("begun", f"{figure.name} has already begun its turn.")
    if command.ally not in may_go_first(state):
        return Refusal("not tied", "Only an ally on the same initiative count may go first.")
    return None


def order_holding_for(state: State, ally: FigureId) -> OrderSet:
    order = list(state.order)
    order.insert(slot_index(state, state.current()[0].id), order.pop(slot_index(state, ally)))
    return OrderSet(tuple(order))


def slot_index(state: State, figure: FigureId) -> int:
    return [slot.figure for slot in state.order].index(figure)
