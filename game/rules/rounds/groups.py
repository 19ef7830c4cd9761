"""Which groups are in a fight. One joins when it sees the party, is attacked, or is called."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat import sight
from game.rules.commands import RollInitiative
from game.rules.rulebook import after_each_event


class CallGroup(Command):
    """A call for a group to join the fight that is going on, and act from the next round."""

    group: str


def has_groups(state: State) -> bool:
    """On any of the game's maps."""
    return any(f.group for each in (state, *state.elsewhere) for f in each.figures.values())


def waiting(state: State) -> dict[str, list[Figure]]:
    """The waiting groups by name, with those of each who stand or are yet to arrive."""
    found: dict[str, list[Figure]] = {}
    for figure in state.figures.values():
        if (
            figure.is_waiting
            and figure.side != state.party
            and (figure.is_standing or figure.is_due)
        ):
            found.setdefault(figure.group, []).append(figure)
    return found


def against_one(state: State, group: str) -> State:
    """Without the other groups, for a test of that fight alone."""
    kept = {
        k: f for k, f in state.figures.items() if f.group in ("", group) or f.side == state.party
    }
    return replace(state, figures=kept)


def watching(state: State) -> list[str]:
    """The waiting groups that could see the party, or with no party, any enemy in the fight."""
    if not (groups := waiting(state)):
        return []
    party = [f for f in state.standing() if f.side == state.party]
    quarry = [each for each in (party if state.party else state.fighting()) if not each.hidden]
    return [
        name
        for name, members in groups.items()
        if any(sight.notices(state, member, other) for member in members for other in quarry)
    ]


def _members(state: State, group: str) -> tuple[FigureId, ...]:
    """Those who wait, without the fallen of earlier fights."""
    figures = (f for f in state.figures.values() if f.group == group and f.is_waiting)
    return tuple(f.id for f in figures if f.is_living or f.is_due)


def check_call(state: State, command: CallGroup) -> Refusal | None:
    if command.group in waiting(state):
        return None
    return Refusal("no group", f"No group called {command.group} is waiting.")


def call(state: State, command: CallGroup) -> Resolving[State]:
    return (yield from happen(ev.GroupJoined(_members(state, command.group), "call")))


def opening(state: State, command: RollInitiative) -> Iterator[ev.Event]:
    """Who is in a fight from its start. The party's own figures never wait."""
    own = tuple(f.id for f in state.figures.values() if f.is_waiting and f.side == state.party)
    if own:
        yield ev.GroupSet(own, "", False)
    groups, seeing, called = waiting(state), watching(state), command.groups
    if called is None:
        # No one would ever meet these: they are all still to arrive, or no one is looking.
        is_deserted = not (own or state.fighting())
        called = tuple(
            n for n, each in groups.items() if is_deserted or all(f.is_due for f in each)
        )
    for name in groups:
        if name in seeing or name in called:
            members = tuple(key for key in _members(state, name) if key not in own)
            yield ev.GroupJoined(members, "sight" if name in seeing else "call")
    if command.groups is None and groups.keys() - {*seeing, *called}:
        yield ev.GroupsAwaited()


def noticing(rule: Resolving[State], before: State) -> Resolving[State]:
    """Passes a command's events and questions through, and then has groups join.

    They join only once it is over, so that a move meets no free attack that its preview lacked.
    """
    attacked, seeing, alarms = list[FigureId](), list[str](), set[str]()

    def note(event: ev.Event, state: State) -> Resolving[State]:
        attacked.extend(_victims(event))
        seeing.extend(watching(state) if state.turn and type(event) is ev.Stepped else ())
        alarms.update(_called_by(event, state))
        yield from ()
        return state

    state = yield from after_each_event(rule, before, note)
    if state.outcome:
        return state
    struck = [state.figures[key] for key in dict.fromkeys(attacked)]
    for name in dict.fromkeys(figure.group for figure in struck if figure.is_waiting):
        slain = (f.id for f in struck if f.group == name and f.is_waiting and not f.is_living)
        state = yield ev.GroupJoined((*_members(state, name), *slain), "attack")
    for name in waiting(state) if alarms else ():
        if name.casefold() in alarms:
            state = yield from call(state, CallGroup(name))
    for name in dict.fromkeys([*seeing, *watching(state)] if state.turn else ()):
        if members := _members(state, name):
            state = yield ev.GroupJoined(members, "sight")
    return state


def _called_by(event: object, state: State) -> list[str]:
    if not (isinstance(event, ev.TrapChanged) and event.change in ("spring", "trigger")):
        return []
    traps = state.terrain.markers.traps
    return [trap.calls.casefold() for trap in traps if trap.cell == event.cell and trap.calls]


def _victims(event: object) -> Iterable[FigureId]:
    match event:
        case ev.Attacked(plan=plan):
            return (plan.target,) if event.struck is None else (plan.target, event.struck)
        case ev.PowerUsed() if event.power.is_harmful:
            return event.targets
    return ()
