"""The dialogs of the battle's menu: who plays each side, and the play that was abandoned."""

from functools import partial
from itertools import islice

from pygame import Rect

from game.battle.engine.history import Abandoned
from game.draw.primitives import theme
from game.files.autosaves.entries import stage_of
from game.rules.log.narration import narrate
from game.ui.battle.context import BattleContext
from game.ui.battle.match import Match
from game.ui.battle.undoing import return_to
from game.ui.forms.seats import draw_seats, seats_height
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll
from game.util.words import sentence

_ROW = 58
_MOST_ROWS = 6


def _heading(line: Abandoned) -> str:
    start, end = stage_of(line.states[line.fork]), stage_of(line.states[-1]).lower()
    return start if start.lower() == end else f"{start} to {end.replace('finished', 'the finish')}"


def _opening(match: Match, line: Abandoned) -> str:
    """Its first deeds that the window may show, without their sums."""
    commands = zip(line.states[line.fork :], line.records[line.fork :], strict=False)
    told = (each for state, record in commands for each in narrate(state, record.events))
    deeds = (each for each in told if each.tone != "heading" and match.may_show(each))
    return " · ".join(each.text.partition(": ")[0].rstrip(".") for each in islice(deeds, 5))


class AbandonedDialog(Dialog):
    def __init__(self, context: BattleContext) -> None:
        self._context, self._scroll = context, Scroll()
        self._lines, self._chosen = context.match.battle.abandoned(), 0

    def _choose(self, place: int) -> None:
        self._chosen = max(0, min(len(self._lines) - 1, place))
        self._scroll.reveal(self._chosen)

    def _go(self) -> None:
        self.close()
        return_to(self._context, self._lines[self._chosen])

    def draw(self, gui: Gui) -> None:
        heights = [gui.px(_ROW)] * len(self._lines)
        answers = [Answer("Cancel"), *[Answer("Return to it", self._go, "primary")] * bool(heights)]
        body = self.frame(
            gui, "Abandoned play", (gui.px(700), sum(heights[:_MOST_ROWS]) + gui.px(28)), answers
        )
        note = "You return to its end. The play that you leave is kept here in its turn."
        if not heights:
            note = "Everything that you undid has been played again in the same way."
        gui.text(cut_top(body, gui.px(20), gui.gap), note, colour=theme.MUTED)
        gui.scroll_list(body, self._scroll, heights, partial(self._draw_row, gui))
        for key, by in (("Up", -1), ("Down", 1)):
            gui.bind(key, partial(self._choose, self._chosen + by), repeat=True)

    def _draw_row(self, gui: Gui, place: int, row: Rect) -> None:
        line, chosen = self._lines[place], place == self._chosen
        row = Rect(row.topleft, (row.width, row.height - gui.px(6)))
        hovered = gui.area(row, partial(self._choose, place), on_double_click=self._go)
        fill = theme.RAISED if hovered or chosen else theme.WELL
        gui.box(row, fill, theme.ACCENT if chosen else None, radius=theme.RADIUS)
        inside, count = padded(row, gui.px(12), gui.px(6)), len(line.records) - line.fork
        top, length = cut_top(inside, gui.px(22)), f"{count} command{'s' * (count != 1)}"
        gui.text(cut_right(top, gui.px(120)), length, theme.SMALL, theme.MUTED, align="right")
        gui.text(top, _heading(line), bold=True)
        gui.text(inside, _opening(self._context.match, line), theme.SMALL, theme.MUTED)


class SeatsDialog(Dialog):
    def __init__(self, match: Match) -> None:
        self._match = match
        self._scroll = Scroll()

    def draw(self, gui: Gui) -> None:
        match, sides = self._match, [side.name for side in self._match.state.sides]
        done = Answer("Done", self.close, "primary")
        names = max(gui.text_width(sentence(side), bold=True) for side in sides)
        width = min(gui.px(760), max(gui.px(580), names + gui.px(440)))
        body = self.frame(gui, "Who plays", (width, seats_height(gui, len(sides))), [done])
        seats = {side: match.seat(side) for side in sides}
        draw_seats(gui, body, self._scroll, seats, match.set_seat)
