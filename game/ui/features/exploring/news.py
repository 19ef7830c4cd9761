"""What the computer GM says aloud, since a lone player is watching the map and not the log."""

from collections.abc import Iterator
from typing import NamedTuple

from game.battle.engine.apply import apply
from game.battle.engine.resolution import Record
from game.battle.model import events as ev
from game.battle.model.state import State
from game.rules.key.computer_gm import Camp
from game.rules.key.marching import March
from game.rules.key.searching import Search
from game.rules.log.gm import winnings
from game.rules.log.narration import describe
from game.ui.kit.host import Tone
from game.ui.presenters.objectives import DUNGEON_WON


class News(NamedTuple):
    event: ev.Event
    """It is told once this has been shown."""
    words: str
    tone: Tone = "info"


def news_of(state: State, record: Record) -> list[News]:
    """Given the state before it."""
    news: list[News] = []
    for event in record.events:
        news += _told(state, record, event)
        state = apply(state, event)
    if isinstance(record.command, Search) and not news:
        nothing = "found" if record.command.sense == "search" else "heard"
        return [News(record.events[-1], f"Nothing is {nothing}.")]
    # Several may hear the same thing.
    return list({each.words.partition(" hears ")[2] or each.words: each for each in news}.values())


def _told(state: State, record: Record, event: ev.Event) -> Iterator[News]:
    is_exploring = isinstance(record.command, Search | March | Camp)
    match event:
        case ev.RoundBegan(round=1):
            caught = {side.name for side in state.sides if side.surprised}
            if state.party in caught:
                yield News(event, "The party is taken by surprise!", "warning")
            else:
                yield News(event, "You catch them by surprise!" if caught else "A fight!")
        case ev.FightStopped():
            won = next((each for each in record.events if isinstance(each, ev.Awarded)), None)
            how = "Victory" if state.outcome else "The enemy is out of sight, and the fight is over"
            yield News(
                event, f"{how}: {winnings(won.experience, won.gold)}." if won else f"{how}.", "good"
            )
        case ev.ComputerGmSet(gm=gm) if gm.won and state.computer_gm and not state.computer_gm.won:
            yield News(event, f"{DUNGEON_WON[gm.won]}!", "good")
        case ev.TrapChanged(change="spring" | "trigger" | "reveal" | "disarm") | ev.DoorFound():
            if (line := describe(state, event)) and not (
                line.figure and line.figure.side != state.party
            ):
                yield News(event, f"{line.text}.", "warning")
        case ev.Awarded() | ev.TraitUsed() if is_exploring and (line := describe(state, event)):
            if line.figure is None or line.figure.side == state.party:
                yield News(event, f"{line.text}.")
