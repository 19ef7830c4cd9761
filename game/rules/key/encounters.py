"""With the computer as GM: when a fight begins, who is surprised, and whether it is still on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.view import knows_of
from game.battle.model.commands import Refusal
from game.battle.model.events import ComputerGmSet
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.grid.cells import Feet
from game.rules.combat.lingering import is_out_for_good
from game.rules.combat.sight import notices
from game.rules.commands import RollInitiative
from game.rules.rounds import groups
from game.rules.rounds.initiative import check_roll
from game.rules.spaces.registry import space_of
from game.rules.traits.defences.regeneration import will_rise

_QUIET_ROUNDS = 2
"""A fight is broken off after so many in which neither side has found the other."""


class Encounter(NamedTuple):
    start: RollInitiative
    surprised: tuple[str, ...]


def not_exploring(state: State) -> Refusal | None:
    if state.computer_gm is None:
        return Refusal("no dungeon", "The computer is not the GM of this game.")
    if state.outcome:
        return Refusal("over", "The battle is over.")
    return Refusal("fighting", "Not in the middle of a fight.") if state.round else None


def party_of(state: State) -> list[Figure]:
    """Those of it who stand."""
    return [figure for figure in state.standing() if figure.side == state.party]


def foes_of(state: State) -> list[Figure]:
    """All on this map who could yet fight the party."""
    others = (figure for figure in state.figures.values() if figure.side != state.party)
    return [f for f in others if will_rise(f) or (f.is_standing and not is_out_for_good(state, f))]


def foes_near(state: State, party: Sequence[Figure], feet: Feet) -> list[Figure]:
    """Through any wall."""
    apart = space_of(state).feet_between
    return [foe for foe in foes_of(state) if any(apart(foe, each) <= feet for each in party)]


def _sees_the_party(state: State, foe: Figure) -> bool:
    return any(notices(state, foe, each) for each in party_of(state) if not each.hidden)


def encounter(state: State) -> Encounter | None:
    """The fight that begins here, with each group that has noticed the party or been noticed.

    A side is surprised if it neither sees the other nor has had warning of it.
    """
    assert state.computer_gm
    foes, gm = [foe for foe in foes_of(state) if foe.is_standing], state.computer_gm
    seen = [foe for foe in foes if knows_of(state.party, foe)]
    seeing = [foe for foe in foes if _sees_the_party(state, foe)]
    names = {foe.group for foe in (*seen, *seeing, *(foe for foe in foes if foe.alert))}
    start = RollInitiative(tuple(name for name in groups.waiting(state) if name in names))
    if not names or check_roll(state, start):
        return None
    met = [foe for foe in foes if foe.group in names]
    ready = {foe.side for foe in met if foe in seeing or foe.alert or foe.id in gm.wary}
    if seen or any(foe.id in gm.expected for foe in met):
        ready.add(state.party or "")
    sides = {state.party, *(foe.side for foe in met)}
    return Encounter(start, tuple(s.name for s in state.sides if s.name in sides - ready))


def warning_of(state: State, foes: Iterable[Figure]) -> Iterator[ComputerGmSet]:
    """The party cannot be surprised by these."""
    if (gm := state.computer_gm) and (keys := {foe.id for foe in foes} - gm.expected):
        yield ComputerGmSet(replace(gm, expected=gm.expected | keys))


def alarming(state: State, foes: Iterable[Figure]) -> Iterator[ComputerGmSet]:
    """These cannot be surprised."""
    if (gm := state.computer_gm) and (keys := {foe.id for foe in foes} - gm.wary):
        yield ComputerGmSet(replace(gm, wary=gm.wary | keys))


def keeping_contact(before: State, state: State) -> Iterator[ComputerGmSet]:
    """After a command in a fight, notes a round in which either side finds the other."""
    gm = state.computer_gm
    if gm is None or not state.turn or (before.round and gm.contact == state.round):
        return
    foes = (foe for foe in foes_of(state) if not foe.is_waiting)
    if not before.round or any(knows_of(state.party, f) or _sees_the_party(state, f) for f in foes):
        yield ComputerGmSet(replace(gm, contact=state.round))


def has_petered_out(state: State) -> bool:
    return bool(state.computer_gm and state.round > state.computer_gm.contact + _QUIET_ROUNDS)


def parting(state: State) -> Iterator[ComputerGmSet]:
    """Sides that have fought do not surprise each other again."""
    foes = [foe for foe in foes_of(state) if not foe.is_waiting]
    yield from (warnings := list(warning_of(state, foes)))
    yield from alarming(reduce(apply, warnings, state), foes)
