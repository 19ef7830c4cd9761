"""The list of a battle's turns, from which any can be played again."""

import re
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from game.battle.model import events as ev
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.log.narration import Line, narrate
from game.ui.battle.context import BattleContext
from game.ui.battle.match import Match
from game.ui.battle.undoing import rewind
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll

_ROW, _HEADING = 38, 30
_ASIDES = re.compile(r" \(with .*|^-?\d+(, needs | against DC ).*")
"""What follows the result of an attack, and the sums of a check, whose result comes first."""


class PastTurn(NamedTuple):
    cursor: int
    state: State
    figure: Figure
    story: str


def turns_of(match: Match) -> list[PastTurn]:
    """Each that the window may show, with those that have been taken back and can be redone."""
    battle = match.battle
    starts = [
        index
        for index, state in enumerate(battle.states)
        if state.acting and (not index or _begins_a_turn(battle.records[index - 1].events))
    ]
    turns = []
    for start, end in pairwise([*starts, len(battle.records)]):
        state = battle.states[start]
        figure, records = state.current()[0], battle.records[start:end]
        if match.may_show(Line("", figure=figure)):
            told = (
                narrate(s, r.events) for s, r in zip(battle.states[start:], records, strict=False)
            )
            lines = [line for each in told for line in each if match.may_show(line)]
            story = _story(figure, lines) or "does nothing" * (end < len(battle.records))
            turns.append(PastTurn(start, state, figure, story))
    return turns


def _begins_a_turn(events: tuple[ev.Event, ...]) -> bool:
    return any(isinstance(event, ev.TurnBegan) for event in events)


def _story(figure: Figure, lines: list[Line]) -> str:
    """Its own deeds without their sums, and who fell."""
    parts = []
    for line in lines:
        own = line.figure is not None and line.figure.id == figure.id
        if own or line.tone == "grave":
            deed, _, working = line.text.removeprefix(f"{figure.name} ").partition(": ")
            result = _ASIDES.sub("", working).rpartition(", ")[2]
            parts.append(f"{deed}, {result}" if result else deed)
    return " · ".join(parts)


class RewindDialog(Dialog):
    def __init__(self, context: BattleContext) -> None:
        self._context, self._scroll = context, Scroll()
        self._turns = turns_of(context.match)
        cursor = context.match.battle.cursor
        self._now = max((t.cursor for t in self._turns if t.cursor <= cursor), default=cursor)
        own = [
            place
            for place, turn in enumerate(self._turns)
            if turn.cursor < cursor and turn.figure.side in context.match.people()
        ]
        self._chosen = own[-1] if own else 0
        self._scroll.reveal(min(self._chosen + 3, len(self._turns) - 1))

    def _choose(self, place: int) -> None:
        self._chosen = max(0, min(len(self._turns) - 1, place))
        self._scroll.reveal(self._chosen)

    def _go(self) -> None:
        self.close()
        rewind(self._context, self._turns[self._chosen].cursor)

    def _opens_a_round(self, place: int) -> bool:
        return not place or self._turns[place].state.round != self._turns[place - 1].state.round

    def draw(self, gui: Gui) -> None:
        places = range(len(self._turns))
        heights = [gui.px(_ROW + _HEADING * self._opens_a_round(place)) for place in places]
        answers = [
            Answer("Cancel"),
            *[Answer("Play from here", self._go, "primary")] * bool(places),
        ]
        size = gui.px(700), min(gui.px(440), sum(heights)) + gui.px(28)
        body = self.frame(gui, "Rewind to a turn", size, answers)
        note = "If you play on, the later turns are kept as abandoned play. The dice stay the same."
        gui.text(cut_top(body, gui.px(20), gui.gap), note, colour=theme.MUTED)
        gui.scroll_list(body, self._scroll, heights, partial(self._draw_row, gui))
        for key, by in (("Up", -1), ("Down", 1)):
            gui.bind(key, partial(self._choose, self._chosen + by), repeat=True)

    def _draw_row(self, gui: Gui, place: int, row: Rect) -> None:
        turn, row = self._turns[place], row.copy()
        if self._opens_a_round(place):
            heading = cut_top(row, gui.px(_HEADING))
            gui.text(heading, f"Round {turn.state.round}", colour=theme.ACCENT, bold=True)
        label, chosen = f"{turn.figure.name}, round {turn.state.round}", place == self._chosen
        choose = partial(self._choose, place)
        if gui.area(row, choose, label=label, on_double_click=self._go) or chosen:
            gui.box(row, theme.RAISED, theme.ACCENT if chosen else None)
        inside, later = padded(row, gui.gap, 0), turn.cursor > self._now
        token = self._context.scene.token_for(turn.state, turn.figure)
        draw_token(gui.surface, token, cut_left(inside, gui.px(30), gui.gap).center, gui.px(27))
        if turn.cursor == self._now and not self._context.match.state.outcome:
            now = cut_right(inside, gui.px(40))
            gui.text(now, "Now", theme.SMALL, theme.ACCENT, bold=True, align="right")
        own = turn.figure.side in self._context.match.people()
        ink = theme.FAINT if later else theme.TEXT if own else theme.MUTED
        gui.text(cut_left(inside, gui.px(150), gui.gap), turn.figure.name, colour=ink, bold=own)
        gui.text(inside, turn.story, theme.SMALL, theme.FAINT if later else theme.MUTED)
