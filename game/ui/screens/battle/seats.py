"""Changing who plays each side during a battle."""

from pygame import Rect

from game.ui.battle.match import Match
from game.ui.forms.seats import SEAT_HEIGHT, draw_seat
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.scroll import Scroll
from game.util.words import sentence


class SeatsDialog(Dialog):
    def __init__(self, match: Match) -> None:
        self._match = match
        self._scroll = Scroll()

    def draw(self, gui: Gui) -> None:
        match, sides = self._match, [side.name for side in self._match.state.sides]
        heights = [gui.px(SEAT_HEIGHT)] * len(sides)
        done = Answer("Done", self.close, "primary")
        names = max(gui.text_width(sentence(side), bold=True) for side in sides)
        width = min(gui.px(760), max(gui.px(580), names + gui.px(440)))
        body = self.frame(gui, "Who plays", (width, sum(heights)), [done])

        def draw_row(index: int, row: Rect) -> None:
            side = sides[index]
            draw_seat(gui, row, index, side, match.seat(side), lambda s: match.set_seat(side, s))

        gui.scroll_list(body, self._scroll, heights, draw_row)
