"""The GM says which side the players are on, and what they call everyone else."""

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.rulebook import no_such_side

_NO_CHANGE = Refusal("no change", "That changes nothing.")


class SetPlayers(Command):
    side: str
    """Empty for no side at all."""


class NameFigure(Command):
    """Sets what the players call a figure."""

    figure: FigureId
    seen_as: str | None
    """None reveals its true name. Empty leaves it a nameless creature."""
    alone: bool = False
    """Otherwise the same goes for all that are `alike`."""


class NameOnSight(Command):
    """Whether the players know the name of whatever has no `seen_as`."""

    on: bool


def check_players(state: State, command: SetPlayers) -> Refusal | None:
    if command.side == (state.party or ""):
        return _NO_CHANGE
    return no_such_side(state, command.side) if command.side else None


def set_players(state: State, command: SetPlayers) -> Resolving[State]:
    return (yield from happen(ev.PlayersSet(command.side)))


def is_identified(state: State, figure: Figure) -> bool:
    """Whether the players know its true name."""
    if figure.side == state.party:
        return True
    return not figure.seen_as and (state.names_on_sight or figure.stats.name in state.identified)


def public_name(state: State, figure: Figure) -> str:
    """What the players call it, without its number."""
    if is_identified(state, figure):
        return figure.stats.name
    size = figure.stats.size
    return figure.seen_as or ("Creature" if size == "medium" else f"{size.title()} creature")


def alike(state: State, figure: Figure) -> list[Figure]:
    """Its namesakes outside the party that look the same, itself among them."""
    others = (f for f in state.figures.values() if f.side != state.party)
    same = (f for f in others if (f.stats.name, f.seen_as) == (figure.stats.name, figure.seen_as))
    return sorted(same, key=lambda each: each.number or 1)


def check_name(state: State, command: NameFigure) -> Refusal | None:
    figure = state.figures.get(command.figure)
    if figure is None:
        return Refusal("no figure", "There is no such figure.")
    if figure.side == state.party:
        return Refusal("party", f"{figure.name} is one of the party.")
    return None


def name_figure(state: State, command: NameFigure) -> Resolving[State]:
    figure, seen_as = state.figures[command.figure], command.seen_as
    name, identified = figure.true_name or figure.stats.name, state.identified
    if not seen_as:
        identified = identified | {name} if seen_as is None else identified - {name}
        state = yield ev.NamesSet(identified, state.names_on_sight)
    for each in [figure] if command.alone else alike(state, figure):
        if each.seen_as != (seen_as or ""):
            state = yield ev.Overruled(replace(each, seen_as=seen_as or ""))
    return state


def check_on_sight(state: State, command: NameOnSight) -> Refusal | None:
    return _NO_CHANGE if command.on == state.names_on_sight else None


def name_on_sight(state: State, command: NameOnSight) -> Resolving[State]:
    return (yield from happen(ev.NamesSet(state.identified, command.on)))
