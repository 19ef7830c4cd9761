"""The GM overrules the referee. Being commands gives overrides undo, saving and the log."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.data import Data
from game.battle.model.figure import Figure, Position
from game.battle.model.numbering import needs_a_number, numbered
from game.battle.model.state import Ruling, Side, State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving, happen
from game.board.terrain import DoorId
from game.rules.combat.wounds import Wounds, become, find_room
from game.rules.rulebook import NO_FIGURE, Rule, no_such_side, rule
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name

_NO_CHANGE = Refusal("no change", "That changes nothing.")


class Overrule(Command):
    """Changes anything about a figure: its place, hit points, conditions, side or stat block."""

    figure: Figure


class OverruleGroup(Command):
    """Several figures become just as given in one stroke, so they may take each other's places."""

    figures: tuple[Figure, ...]
    way: tuple[Position, ...] = ()
    """The places that the first of them passes, and looks round from."""


class Newcomer(Data):
    stats: StatBlock
    at: Position
    hidden: bool = False
    miniature: bool = False
    hp: int | None = None
    seen_as: str = ""


class AddFigures(Command):
    side: str
    """A new name makes a new side."""
    newcomers: tuple[Newcomer, ...]
    instead: bool = False
    """They replace those who are on the side now."""


class SetRuling(Command):
    ruling: Ruling


class SetDoor(Command):
    """Works any door, from anywhere."""

    door: DoorId
    open: bool


class SetSurprise(Command):
    sides: tuple[str, ...]
    """Those taken by surprise in the fight to come."""


def check_overrule(state: State, command: Overrule) -> Refusal | None:
    figure = command.figure
    if figure.id not in state.figures:
        return NO_FIGURE
    if figure == state.figures[figure.id]:
        return _NO_CHANGE
    used = state.turn.attacks if state.turn and state.turn.figure == figure.id else ()
    if max(used, default=-1) >= len(figure.stats.attacks):
        return Refusal("attack used", f"{figure.name} has used that attack this turn.")
    old = state.figures[figure.id]
    returns = figure.is_living and not old.is_living
    moves = _footing(figure) != _footing(old)
    if returns and (refusal := space_of(state).room_for(figure, figure.at)):
        return refusal
    return no_such_side(state, figure.side) or (_no_room(state, figure) if moves else None)


def _footing(figure: Figure) -> tuple[object, ...]:
    """All that decides whether there is room for it."""
    stats = figure.stats
    return figure.at, figure.height, stats.size, stats.fly, stats.swim


def _no_room(state: State, figure: Figure) -> Refusal | None:
    space = space_of(state)
    if refusal := space.room_for(figure, figure.at):
        return refusal
    if figure.is_standing and (others := space.occupants(figure, figure.at)):
        return Refusal(
            "occupied", f"{others[0].name} is standing at {place_name(state, figure.at)}."
        )
    return None


def overrule(state: State, command: Overrule) -> Resolving[State]:
    figure, old = command.figure, state.figures[command.figure.id]
    figure = replace(figure, number=old.number, unseen=old.unseen)
    if figure.status != "removed":
        figure = replace(figure, arrives=None)
    if needs_a_number(old, figure):
        [figure] = numbered([figure], (f for f in state.figures.values() if f.id != figure.id))
    # Coming out of hiding is an event of its own, which keeps the numbers free of gaps.
    change = replace(figure, hidden=figure.hidden or old.hidden)
    if change != old:
        state = yield ev.Overruled(change)
    if old.hidden and not figure.hidden:
        state = yield ev.Revealed(figure.id)
    return state


def overrule_rule(wounds: Wounds) -> Rule:
    """New hit points bring the status that goes with them, unless the GM names one."""

    def as_wounded(state: State, figure: Figure) -> Figure:
        old = state.figures.get(figure.id)
        if not old or figure.hp == old.hp or figure.status != old.status or not old.is_on_mat:
            return figure
        return replace(figure, status=wounds.status(state.house, figure))

    def check(state: State, command: Overrule) -> Refusal | None:
        return check_overrule(state, Overrule(as_wounded(state, command.figure)))

    def resolve(state: State, command: Overrule) -> Resolving[State]:
        wanted, old = command.figure, state.figures[command.figure.id]
        status = as_wounded(state, wanted).status
        # A change of status is told to the players, but one who is put back must be numbered first.
        quietly = replace(wanted, status=status if old.status == "removed" else old.status)
        state = yield from overrule(state, Overrule(quietly))
        if status != wanted.status:
            state = yield from become(state, quietly, status)
        elif status != quietly.status:
            state = yield ev.StatusChanged(wanted.id, status)
        return (yield from find_room(state, state.figures[wanted.id]))

    return rule(Overrule, check, resolve, needs_turn=False)


def check_group(state: State, command: OverruleGroup) -> Refusal | None:
    changed = {figure.id: figure for figure in command.figures}
    if not changed.keys() <= state.figures.keys() or len(changed) < len(command.figures):
        return NO_FIGURE
    figures = [figure for figure in command.figures if figure != state.figures[figure.id]]
    for figure in figures:
        if refusal := check_overrule(_lifted(state, figures, but=figure), Overrule(figure)):
            return refusal
    for at in command.way if figures else ():
        if refusal := space_of(state).room_for(state.figures[command.figures[0].id], at):
            return refusal
    after = state.with_figures(figures)
    crowded = (_no_room(after, figure) for figure in figures if figure.is_standing)
    return next(filter(None, crowded), None) if figures else _NO_CHANGE


def _lifted(state: State, figures: Iterable[Figure], but: Figure | None = None) -> State:
    lifted = (state.figures[figure.id] for figure in figures if figure is not but)
    return state.with_figures(replace(figure, status="removed") for figure in lifted)


def overrule_group(state: State, command: OverruleGroup) -> Resolving[State]:
    for at in command.way:
        state = yield ev.Shifted(command.figures[0].id, at)
    for figure in command.figures:
        state = yield from overrule(state, Overrule(figure))
    return state


def _replaced(state: State, command: AddFigures) -> list[Figure]:
    side = (f for f in state.figures.values() if f.side == command.side and f.status != "removed")
    return list(side) if command.instead else []


def _arrivals(state: State, command: AddFigures) -> list[Figure]:
    unseen = state.fog.rules is not None and command.side != state.party
    figures = [
        Figure(
            key, new.stats, command.side, new.at, new.stats.hp if new.hp is None else new.hp,
            hidden=new.hidden, miniature=new.miniature, unseen=unseen, seen_as=new.seen_as,
        )
        for key, new in enumerate(command.newcomers, state.next_figure_id)
    ]  # fmt: skip
    return numbered(figures, state.figures.values())


def check_add(state: State, command: AddFigures) -> Refusal | None:
    if not command.newcomers or not command.side.strip():
        return Refusal("no one", "Choose a side, and someone to add to it.")
    state = _lifted(state, _replaced(state, command))
    for figure in _arrivals(state, command):
        if refusal := _no_room(state, figure):
            return refusal
        state = state.with_figures([figure])
    return None


def add_figures(state: State, command: AddFigures) -> Resolving[State]:
    """Where there is no party, characters who join a side with no one on it become the party."""
    is_manned = any(figure.side == command.side for figure in state.figures.values())
    are_monsters = any(new.stats.is_monster for new in command.newcomers)
    are_party = state.party is None and not (is_manned or are_monsters)
    if no_such_side(state, command.side):
        new = Side(command.side)
        # The first side has the players' colour.
        state = yield ev.SidesSet((new, *state.sides) if are_party else (*state.sides, new))
    if are_party:
        state = yield ev.PlayersSet(command.side)
    for figure in _replaced(state, command):
        state = yield ev.Overruled(replace(figure, status="removed"))
    return (yield from happen(ev.FiguresJoined(tuple(_arrivals(state, command)))))


def set_ruling(state: State, command: SetRuling) -> Resolving[State]:
    return (yield from happen(ev.RulingSet(command.ruling)))


def check_ruling(state: State, command: SetRuling) -> Refusal | None:
    return None if command.ruling.waived <= state.figures.keys() else NO_FIGURE


def check_door(state: State, command: SetDoor) -> Refusal | None:
    if command.door not in state.terrain.doors():
        return Refusal("no door", "There is no door there.")
    if command.open == (command.door in state.open_doors):
        return Refusal("no change", f"The door is {'open' if command.open else 'closed'} already.")
    if not command.open and (blocker := space_of(state).in_doorway(command.door)):
        return Refusal("doorway", f"{blocker.name} is in the doorway.")
    return None


def set_door(state: State, command: SetDoor) -> Resolving[State]:
    return (yield from happen(ev.DoorMoved(command.door, command.open)))


def check_surprise(state: State, command: SetSurprise) -> Refusal | None:
    if state.round:
        return Refusal("rolled", "Surprise is settled before initiative.")
    return next(filter(None, (no_such_side(state, side) for side in command.sides)), None)


def set_surprise(state: State, command: SetSurprise) -> Resolving[State]:
    sides = (replace(side, surprised=side.name in command.sides) for side in state.sides)
    return (yield from happen(ev.SidesSet(tuple(sides))))
