"""Choosing who plays each side, before a battle or during one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import Rect

from game.battle.levels import DEFAULT_LEVEL
from game.draw import shapes, theme
from game.files.saves import Seat
from game.ui.battle.words import sentence
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top
from game.ui.kit.scroll import Scroll

if TYPE_CHECKING:
    from game.ui.battle.match import Match

SEAT_HEIGHT = 44
LEVEL_NAMES = {"rookie": "Rookie", "regular": "Regular", "veteran": "Veteran"}
LEVEL_WAYS = {
    "rookie": "Goes straight for the nearest enemy.",
    "regular": "Knows the tactics, but does not always find the best of them.",
    "veteran": "Gangs up, takes cover and plays for the objective.",
}
_PLAYERS: dict[str | None, str] = dict([(None, "Person"), *LEVEL_NAMES.items()])
_IN_FULL = {key: f"Computer: {name}" if key else name for key, name in _PLAYERS.items()}
_ROOM_FOR_BUTTONS = 470


def usual_seat(index: int) -> Seat:
    """A person for the players' side, and the computer for the rest."""
    return Seat(DEFAULT_LEVEL if index else None)


def draw_seat(
    gui: Gui, row: Rect, index: int, side: str, seat: Seat, on_change: Callable[[Seat], object]
) -> None:
    row = cut_top(row.copy(), gui.px(SEAT_HEIGHT - 6))
    dot = cut_left(row, gui.px(12), gui.gap)
    shapes.disc(gui.surface, dot.center, gui.px(6), theme.side_colour(index))
    gui.button(
        cut_right(row, row.height, gui.px(6)), f"Real dice for {side}",
        lambda: on_change(replace(seat, real_dice=not seat.real_dice)), icon="dice",
        selected=seat.real_dice, tooltip="Roll this side's dice on the table, and type them in.",
    )  # fmt: skip

    def choose(level: str | None) -> None:
        on_change(replace(seat, computer=level))

    if row.width >= gui.px(_ROOM_FOR_BUTTONS):
        icons: dict[str | None, str] = {None: "person"}
        place = cut_right(row, gui.px(350), gui.gap)
        gui.segmented(place, _PLAYERS, seat.computer, choose, icons=icons)
    else:
        place, tip = cut_right(row, gui.px(186), gui.gap), LEVEL_WAYS.get(seat.computer or "", "")
        gui.dropdown(place, _IN_FULL, seat.computer, choose, tooltip=tip)
    gui.text(row, sentence(side), bold=True)


class SeatsDialog(Dialog):
    def __init__(self, match: "Match") -> None:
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
