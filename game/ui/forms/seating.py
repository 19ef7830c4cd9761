"""Who plays a fight that has just been prepared, asked before the computer can spring it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.files.saves import Seat
from game.ui.forms.seats import SEAT_HEIGHT, draw_seat, usual_seat
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom
from game.ui.kit.scroll import Scroll


class SeatsDialog(Dialog):
    def __init__(
        self, sides: Sequence[str], on_fight: Callable[[Mapping[str, Seat], bool], object]
    ) -> None:
        self._seats = dict.fromkeys(sides, Seat())
        self._gm, self._on_fight = True, on_fight
        self._scroll = Scroll()

    def _switch(self, gm: bool) -> None:
        """A GM usually plays the monsters, and anyone else usually wants an opponent."""
        self._gm = gm
        for index, (side, seat) in enumerate(self._seats.items()):
            self._seats[side] = replace(seat, computer=None if gm else usual_seat(index).computer)

    def _fight(self) -> None:
        self.close()
        self._on_fight(self._seats, self._gm)

    def draw(self, gui: Gui) -> None:
        sides = list(self._seats)
        heights = [gui.px(SEAT_HEIGHT)] * len(sides)
        answers = [Answer("Cancel"), Answer("Begin", self._fight, "primary")]
        body = self.frame(gui, "Who plays", (gui.px(580), sum(heights) + gui.row), answers)
        gui.checkbox(
            cut_bottom(body, gui.row), "I am the GM", self._gm, self._switch,
            tooltip="See hidden figures, and overrule anything.",
        )  # fmt: skip

        def draw_row(index: int, row: Rect) -> None:
            side = sides[index]
            seat = partial(self._seats.__setitem__, side)
            draw_seat(gui, row, index, side, self._seats[side], seat)

        gui.scroll_list(body, self._scroll, heights, draw_row)
