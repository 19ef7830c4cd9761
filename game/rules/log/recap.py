"""The story so far, made from a game's history."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.battle.engine.history import Battle
from game.battle.model.events import Awarded, FightStopped
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.rooms import note_at
from game.rules.log.gm import duration, winnings
from game.util.words import counted, sentence

_FIGHTS_TOLD = 3


class Recap(NamedTuple):
    place: str
    party: list[str]
    fights: list[str]
    """The last few, the latest first."""
    won: str


def recap(battle: Battle, title: str) -> Recap:
    """`title` is the game's, which stands for a map that has none."""
    state = battle.state
    party = [f for f in state.figures.values() if f.side == state.party and f.status != "removed"]
    note = note_at(state.terrain, party[0].cell) if party else None
    place = state.map.title or title
    # A room's name is the GM's, and may give something away.
    name = note and ("" if state.computer_gm else note.name)
    place += f", {name or f'room {note.number}'}" if note else ""
    place += f", after {duration(state.minutes)}" if state.minutes else ""
    place += f", in round {state.round} of a fight" if state.turn else ""
    fights = [each for each, _ in zip(_fights(battle), range(_FIGHTS_TOLD), strict=False)]
    return Recap(place, list(map(_health, party)), fights, winnings(state.experience, state.gold))


def _health(figure: Figure) -> str:
    if not figure.is_living:
        return f"{figure.name}: {figure.status}"
    parts = [f"{figure.hp} of {figure.most_hp} hp", *[figure.status] * (not figure.is_standing)]
    parts += sorted({*figure.conditions, *(effect.name for effect in figure.effects)})
    parts += [f"{counted(len(figure.used), 'power')} spent"] * bool(figure.used)
    return f"{figure.name}: {', '.join(parts)}"


def _fights(battle: Battle) -> Iterator[str]:
    for index in reversed(range(battle.cursor)):
        events = battle.records[index].events
        if any(isinstance(event, FightStopped) for event in events):
            won = next((event for event in events if isinstance(event, Awarded)), None)
            yield _fight(battle.states[index], won)


def _fight(state: State, won: Awarded | None) -> str:
    """Given its last state."""
    foes = [state.figures[slot.figure] for slot in state.order]
    foes = [figure for figure in foes if figure.side != state.party]
    foes = [figure for figure in foes if not (state.computer_gm and figure.is_unknown)]
    kinds = Counter(figure.stats.name for figure in foes)
    who = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in kinds.items())
    where = ", ".join(dict.fromkeys(figure.group for figure in foes if figure.group))
    where = "" if state.computer_gm else where
    winner = state.outcome and state.outcome.winner
    end = "broken off" if not winner else "won" if winner == state.party else f"won by {winner}"
    words = f"{sentence(where)} ({who})" if where else who or "A fight"
    prize = f", for {winnings(won.experience, won.gold)}" if won else ""
    return f"{words}: {end} in {counted(state.round, 'round')}{prize}"
