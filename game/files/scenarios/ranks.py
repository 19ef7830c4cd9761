"""A figure's `leader`, `commander` and `arrives` keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.battle.model.figure import Arrival, Figure
from game.battle.model.objectives import MOST_ROUNDS
from game.battle.model.state import State
from game.files.errors import did_you_mean
from game.files.toml import values
from game.files.toml.tables import Table
from game.rules.rounds.leaders import leader_of

RANK_KEYS = ("leader", "commander", "arrives")


class Rank(NamedTuple):
    """A table's rank. If it has several figures, it is the first that leads or commands."""

    leader: bool
    commander: bool | str
    """Whether it is one, or the name of the one that it is under."""
    arrives: Arrival | None


def read_rank(table: Table) -> Rank:
    if "arrives" in table and "covers" in table:
        raise table.error("one who 'arrives' later cannot lie in ambush, so leave out 'covers'")
    return Rank(
        table.get("leader", values.yes_or_no, False),
        table.get("commander", _commander, None) or False,
        table.get("arrives", _arrival, None),
    )


def _commander(value: object) -> bool | str:
    try:
        return values.yes_or_no(value)
    except ValueError:
        return values.name(value)


def _arrival(value: object) -> Arrival:
    if values.folded(str(value)) == "called":
        return "called"
    try:
        return values.whole_number(value, 2, MOST_ROUNDS)
    except ValueError:
        raise ValueError(f'write a round from 2 to {MOST_ROUNDS}, or "called"') from None


def ranked(state: State, rank: Rank, members: Sequence[Figure]) -> State:
    """Raises ValueError if the side has a leader already, or no such commander."""
    first = members[0]
    if rank.leader and (other := next((f for f in _side(state, first) if f.leader), None)):
        raise ValueError(f"{other.name} is the leader of {first.side} already")
    chief = first if rank.commander is True else None
    if isinstance(rank.commander, str):
        chief = _named(_side(state, first), rank.commander, first)
        if chief is None:
            mend = did_you_mean(rank.commander, {f.stats.name for f in _side(state, first)})
            raise ValueError(f"{first.side} has no '{rank.commander}' to be a commander{mend}")
    state = state.with_figures(
        replace(state.figures[f.id], leader=rank.leader and f is first, arrives=rank.arrives)
        for f in members
    )
    if chief is None:
        return state
    return state.with_figures(
        replace(state.figures[f.id], commander=chief.id) for f in (chief, *members)
    )


def _side(state: State, figure: Figure) -> list[Figure]:
    return [other for other in state.figures.values() if other.side == figure.side]


def _named(figures: Sequence[Figure], name: str, troop: Figure) -> Figure | None:
    """Of several with the name, the last commander before the troop, or else the first.

    A name with a number, such as "Orc 3", is that one alone.
    """
    wanted = values.folded(name)
    found = [f for f in figures if values.folded(f.stats.name) == wanted]
    found = found or [f for f in figures if values.folded(f.name) == wanted]
    earlier = [f for f in found if f.commander == f.id and f.id < troop.id]
    return earlier[-1] if earlier else next(iter(found), None)


def _title(state: State, chief: Figure, troop: Figure) -> str:
    """With its number only where the bare name would be taken for a namesake's."""
    is_clear = _named(_side(state, troop), chief.stats.name, troop) == chief
    return chief.stats.name if is_clear else chief.name


def rank_keys(state: State, figure: Figure) -> dict[str, Any]:
    chief = None if figure.commander is None else state.figures.get(figure.commander)
    serves = (
        chief
        and chief.side == figure.side
        and (chief.id == figure.id or _title(state, chief, figure))
    )
    leads = figure.leader and leader_of(state, figure.side) == figure
    keys = {"leader": leads, "commander": serves, "arrives": figure.arrives}
    return {key: value for key, value in keys.items() if value}
