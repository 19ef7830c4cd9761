"""One side of a skirmish: its band, its worth and its player."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pygame import Rect

from game.battle.stats import StatBlock
from game.draw import theme
from game.draw.tokens import Token, draw_token
from game.ui.battle.seats import SEAT_HEIGHT, draw_seat
from game.ui.kit.frame import Action
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.skirmish.plan import Entrant, Plan
from game.warbands.unit_value import band_value, unit_value, value_text

CARD_HEIGHT = 92


class SideCard(NamedTuple):
    plan: Plan
    number: int
    troops: list[StatBlock]
    total: int
    on_change: Callable[[Entrant], object]
    pick: Action | None
    edit: Action | None
    remove: Action | None

    def draw(self, gui: Gui, rect: Rect) -> None:
        entrant, side = self.plan.entrants[self.number], self.plan.sides[self.number]
        gui.panel(rect, shadow=0)
        inside = padded(rect, gui.px(12), gui.px(7))
        top = cut_top(inside, gui.px(SEAT_HEIGHT - 6), gui.px(4))
        draw_seat(
            gui, top, self.number, side, entrant.seat,
            lambda seat: self.on_change(replace(entrant, seat=seat)),
        )  # fmt: skip
        for label, icon, action in (
            (f"Take {side} out", "close", self.remove),
            (f"Edit {side}", "edit", self.edit),
        ):
            if action:
                place = cut_right(inside, gui.px(38), gui.px(6))
                gui.button(place, label, action, icon=icon)
        if self.pick:
            place = cut_right(inside, gui.button_width("Change band"), gui.px(10))
            gui.button(place, "Change band", self.pick)
        self._draw_value(gui, inside)
        self._draw_troops(gui, inside)

    def _draw_value(self, gui: Gui, rect: Rect) -> None:
        value = band_value(self.plan.house, self.troops)
        custom = [stats.name for stats in self.troops if stats.custom]
        over = value > self.total
        if over:
            _flag(
                gui,
                rect,
                f"{value_text(value - self.total)} over",
                theme.BAD,
                "It is worth more than the agreed total.",
            )
        if custom:
            tip = f"Numbers were typed in for {', '.join(dict.fromkeys(custom))}."
            _flag(gui, rect, f"{len(custom)} custom", theme.WARNING, tip)
        words = f"{value_text(value)} of {self.total}"
        place = cut_right(rect, gui.text_width(words, bold=True), gui.px(10))
        gui.area(place, tooltip="The band's Unit Value, and the agreed total.")
        gui.text(place, words, colour=theme.BAD if over else theme.TEXT, bold=True)

    def _draw_troops(self, gui: Gui, rect: Rect) -> None:
        pictures = self.plan.pictures
        runs = [(stats, len(list(run))) for stats, run in groupby(self.troops)]
        step = min(gui.px(32), (rect.width - gui.px(32)) // max(1, len(self.troops) - 1))
        for stats, count in runs:
            token = Token(
                self.number, stats.emblem or stats.name, picture=pictures.get(stats.picture)
            )
            worth = value_text(unit_value(self.plan.house, stats))
            tip = f"{stats.name}\nValue {worth} · {stats.hp} hp · AC {stats.ac}"
            for _ in range(count):
                place = cut_left(rect, step)
                gui.area(place, tooltip=tip + "\nCustom" * stats.custom)
                draw_token(gui.surface, token, (place.left + gui.px(14), place.centery), gui.px(28))


def _flag(gui: Gui, rect: Rect, words: str, colour: theme.Colour, tip: str) -> None:
    place = cut_right(rect, gui.text_width(words, theme.SMALL, bold=True) + gui.px(16), gui.gap)
    gui.box(padded(place, 0, gui.px(6)), colour)
    gui.area(place, tooltip=tip)
    gui.text(place, words, theme.SMALL, theme.INK, bold=True, align="centre")
