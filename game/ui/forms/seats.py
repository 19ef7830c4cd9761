"""The controls and the dialog that choose who plays each side."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.levels import DEFAULT_LEVEL
from game.draw.primitives import shapes, theme
from game.files.saves import Seat
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.scroll import Scroll
from game.util.words import sentence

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
_CAPTION = 22


def usual_seat(index: int, *, gm: bool = False) -> Seat:
    """A person for the players' side, and for the rest the GM, or else the computer."""
    return Seat(DEFAULT_LEVEL if index and not gm else None)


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


def seats_height(gui: Gui, count: int) -> int:
    return gui.px(_CAPTION) + count * gui.px(SEAT_HEIGHT)


def draw_seats(
    gui: Gui,
    rect: Rect,
    scroll: Scroll,
    seats: Mapping[str, Seat],
    on_change: Callable[[str, Seat], object],
) -> None:
    """A row for each side, under a caption that says what the dice are for."""
    rect, sides = rect.copy(), list(seats)
    gui.text(cut_top(rect, gui.px(_CAPTION)), "Real dice", theme.SMALL, theme.MUTED, align="right")

    def draw_row(index: int, row: Rect) -> None:
        side = sides[index]
        draw_seat(gui, row, index, side, seats[side], partial(on_change, side))

    gui.scroll_list(rect, scroll, [gui.px(SEAT_HEIGHT)] * len(sides), draw_row)


def draw_gm_box(
    gui: Gui, row: Rect, is_gm: bool, on_change: Callable[[bool], object] | None = None
) -> None:
    """The choice is remembered, to preset the box."""

    def change(gm: bool) -> None:
        gui.app.change_settings(role="gm" if gm else "player")
        if on_change:
            on_change(gm)

    tip = "See hidden figures, and overrule anything."
    gui.checkbox(row, "I am the GM", is_gm, change, tooltip=tip)


class SeatsDialog(Dialog):
    def __init__(
        self,
        sides: Sequence[str],
        on_fight: Callable[[Mapping[str, Seat], bool], object],
        others: Sequence[Answer] = (),
    ) -> None:
        """`others` are more buttons, each of which closes the dialog and runs its action."""
        self._others = [*map(self.closing, others)]
        self._seats = dict.fromkeys(sides, Seat())
        self._on_fight = on_fight
        self._scroll = Scroll()

    def opened(self) -> None:
        self._switch(self.app.settings.values.role != "player")

    def _switch(self, gm: bool) -> None:
        self._gm = gm
        for index, (side, seat) in enumerate(self._seats.items()):
            self._seats[side] = replace(seat, computer=usual_seat(index, gm=gm).computer)

    def _fight(self) -> None:
        self.close()
        self._on_fight(self._seats, self._gm)

    def draw(self, gui: Gui) -> None:
        height = seats_height(gui, len(self._seats)) + gui.row
        answers = [*self._others, Answer("Cancel"), Answer("Begin", self._fight, "primary")]
        body = self.frame(gui, "Who plays", (gui.px(580), height), answers)
        draw_gm_box(gui, cut_bottom(body, gui.row), self._gm, self._switch)
        draw_seats(gui, body, self._scroll, self._seats, self._seats.__setitem__)
