"""Standard initiative: one d20 a side, plus each figure's own modifier."""

from collections.abc import Callable, Sequence
from itertools import groupby

from game.battle.commands import Refusal
from game.battle.dice import Dice
from game.battle.events import InitiativeRolled, OrderSet, TieBroken
from game.battle.figure import Figure, FigureId
from game.battle.questions import Roll, Rolled
from game.battle.rule_set import Resolving, happen
from game.battle.state import Slot, State
from game.rules.common.commands import HoldFor, RollInitiative
from game.rules.common.ending import sides_standing

DexModifier = Callable[[State, Figure], int]


def initiative_modifier(state: State, figure: Figure, dex_modifier: DexModifier) -> int:
    own = figure.stats.initiative
    return dex_modifier(state, figure) if own is None else own


def check_roll(state: State, command: RollInitiative) -> Refusal | None:
    if state.round:
        return Refusal("rolled", "Initiative has been rolled already.")
    if len(sides_standing(state)) < 2:
        return Refusal("one side", "A fight needs standing figures on two sides.")
    return None


def roll_order(state: State, dex_modifier: DexModifier) -> Resolving[State]:
    figures = [figure for figure in state.figures.values() if figure.is_living]
    rolls = {}
    for side in state.sides:
        if any(figure.side == side.name for figure in figures):
            rolls[side.name] = yield from _roll_for(side.name)

    def rank(figure: Figure) -> tuple[int, int]:
        return rolls[figure.side] + initiative_modifier(state, figure, dex_modifier), dex_modifier(
            state, figure
        )

    order = []
    for (count, _), tied in groupby(sorted(figures, key=rank, reverse=True), rank):
        by_side: dict[str, list[Figure]] = {}
        for figure in tied:
            by_side.setdefault(figure.side, []).append(figure)
        ranked = yield from _break_tie(list(by_side.values()))
        order += [Slot(figure.id, count) for figure in ranked]
    return (yield from happen(OrderSet(tuple(order))))


def _roll_for(side: str) -> Resolving[int]:
    roll: Rolled = yield Roll("initiative", side, Dice((20,)), f"Initiative for {side}")
    yield InitiativeRolled(side, roll.total)
    return roll.total


def seat_newcomers(state: State, dex_modifier: DexModifier) -> Resolving[State]:
    """Gives each a place by its side's d20, after those it ties with, from the next round on."""
    order = list(state.order)
    listed = {slot.figure for slot in order}
    rolls = {side.name: side.initiative for side in state.sides}
    for figure in state.figures.values():
        if figure.is_living and figure.id not in listed:
            roll = rolls[figure.side] = rolls[figure.side] or (yield from _roll_for(figure.side))
            count = roll + initiative_modifier(state, figure, dex_modifier)
            index = next((i for i, slot in enumerate(order) if slot.count < count), len(order))
            order.insert(index, Slot(figure.id, count, state.round + 1))
    if len(order) > len(state.order):
        state = yield OrderSet(tuple(order))
    return state


def _break_tie(groups: Sequence[list[Figure]]) -> Resolving[list[Figure]]:
    """Each group is one side's figures, which stay in their owner's order."""
    if len(groups) == 1:
        return groups[0]
    by_roll: dict[int, list[list[Figure]]] = {}
    for group in groups:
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
