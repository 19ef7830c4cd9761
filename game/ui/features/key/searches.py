"""Calling for a search, and the card that tells the GM what it would find."""

from functools import partial
from typing import NamedTuple

from game.battle.engine.apply import apply
from game.battle.engine.resolution import Record
from game.battle.model.discoveries import Sense
from game.battle.model.events import Searched
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.key.searching import EARSHOT, SEARCH_FEET, Search, Secret, TellHeard, secrets_near
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.features.key.card import Block, Card, Entry, Words
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence


def search_item(context: BattleContext, figure: Figure) -> MenuItem:
    match = context.match
    state, give = match.state, partial(overrule, context) if match.gm else context.give
    side = tuple(f.id for f in state.standing() if f.side == figure.side and f.can_act)

    def item(label: str, who: tuple[int, ...], sense: Sense) -> MenuItem:
        return MenuItem(label, partial(give, Search(who, sense, match.gm)))

    others = [item("Listen", (figure.id,), "listen")]
    if len(side) > 1 and (match.gm or not state.turn):
        others += [item("All search", side, "search"), item("All listen", side, "listen")]
    search = partial(give, Search((figure.id,), by_gm=match.gm))
    return MenuItem("Search for traps and doors", search, "search", shortcuts=others)


class Finding(NamedTuple):
    secret: Secret
    finder: str
    """Empty if everyone missed it."""


class SearchResult(NamedTuple):
    cursor: int
    """Of the history, just after the search."""
    record: Record
    sense: Sense
    rolls: str
    findings: list[Finding]


def result_of(state: State, record: Record, cursor: int) -> SearchResult:
    """Given the state before the search."""
    assert isinstance(record.command, Search)
    rolls, findings = [], dict[object, Finding]()
    for event in record.events:
        if isinstance(event, Searched):
            figure = state.figures[event.figure]
            rolls.append(f"{figure.name} {event.total}")
            for place, secret in enumerate(secrets_near(state, figure, event.sense)):
                finding = Finding(secret, figure.name * (place in event.found))
                if not findings.setdefault(secret.subject, finding).finder:
                    findings[secret.subject] = finding
        state = apply(state, event)
    found_first = sorted(findings.values(), key=lambda each: not each.finder)
    return SearchResult(cursor, record, record.command.sense, ", ".join(rolls), found_first)


def search_card(context: BattleContext, result: SearchResult) -> Card:
    battle, listens = context.match.battle, result.sense == "listen"
    since = [record.command for record in battle.records[result.cursor : battle.cursor]]
    blocks: list[Block] = [Words("", result.rolls)]
    for secret, finder in result.findings:
        name, reveal = sentence(secret.name), secret.reveal
        if reveal in since or battle.rules.check(battle.state, reveal):
            blocks.append(Entry(name, "The players know"))
            continue
        label = "Tell" if isinstance(reveal, TellHeard) else "Reveal"
        button = MenuItem(label, partial(overrule, context, reveal), checked=bool(finder))
        how = f"{finder} would {'hear' if listens else 'find'} it" if finder else "Missed"
        colour = theme.GOOD if finder else theme.MUTED
        blocks.append(Entry(name, f"{how}\nDC {secret.dc}, at {secret.cell}", colour, button))
    if not result.findings:
        what = f"hear within {EARSHOT}" if listens else f"find within {SEARCH_FEET}"
        blocks.append(Words("For you alone", f"There is nothing to {what} ft."))
    return Card("Listening" if listens else "The search", blocks)
