"""One side of a skirmish: its band, its worth and its player."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pygame import Rect

from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import theme
from game.ui.forms.seats import SEAT_HEIGHT, draw_seat
from game.ui.forms.skirmish.plan import Entrant, Plan
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.menu_item import Action
from game.warbands.unit_value import band_value, unit_value, value_text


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
        row = cut_bottom(inside, gui.px(36), gui.px(4))
        draw_seat(
            gui, top, self.number, side, entrant.seat,
            lambda seat: self.on_change(replace(entrant, seat=seat)),
        )  # fmt: skip
        for label, icon, action in (
            (f"Take {side} out", "close", self.remove),
            (f"Edit {side}", "edit", self.edit),
        ):
            if action:
                place = cut_right(row, gui.px(38), gui.px(6))
                gui.button(place, label, action, icon=icon)
        if self.pick:
            place = cut_right(row, gui.button_width("Change band"), gui.px(10))
            gui.button(place, "Change band", self.pick)
        self._draw_value(gui, row)
        troop_list = TroopList(self.plan, self.number, self.troops)
        if inside.height < gui.px(64):
            troop_list.draw_tokens(gui, row)
        else:
            troop_list.draw(gui, inside)
            gui.text(
                row, f"{len(self.troops)} figure{'s' * (len(self.troops) != 1)}", colour=theme.MUTED
            )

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


class TroopList(NamedTuple):
    """A side's figures, with those that are alike counted together."""

    plan: Plan
    number: int
    troops: list[StatBlock]

    @property
    def _runs(self) -> list[tuple[StatBlock, int]]:
        return [(stats, len(list(run))) for stats, run in groupby(self.troops)]

    def draw_tokens(self, gui: Gui, rect: Rect) -> None:
        """All that there is room for with four sides."""
        runs = self._runs
        step = min(gui.px(32), (rect.width - gui.px(32)) // max(1, len(runs) - 1))
        for stats, count in runs:
            self._draw_unit(gui, cut_left(rect, step), stats, count)

    def draw(self, gui: Gui, rect: Rect) -> None:
        runs, lines = self._runs, rows(rect, max(1, rect.height // gui.px(34)))
        places = [place for line in lines for place in columns(line, 3, gui.gap)]
        if len(runs) > len(places):
            runs, more = runs[: len(places) - 1], runs[len(places) - 1 :]
            gui.text(places[-1], f"and {sum(n for _, n in more)} more", colour=theme.MUTED)
        for place, (stats, count) in zip(places, runs, strict=False):
            self._draw_unit(gui, place, stats, count)
            cut_left(place, gui.px(36))
            gui.text(
                place, _named(stats, count), colour=theme.WARNING if stats.custom else theme.TEXT
            )

    def _draw_unit(self, gui: Gui, place: Rect, stats: StatBlock, count: int) -> None:
        picture = self.plan.pictures.get(stats.picture)
        token = Token(self.number, stats.emblem or stats.name, picture=picture)
        worth = value_text(unit_value(self.plan.house, stats))
        tip = f"{_named(stats, count)}\nValue {worth} · {stats.hp} hp · AC {stats.ac}"
        gui.area(place.copy(), tooltip=tip + "\nCustom" * stats.custom)
        draw_token(gui.surface, token, (place.left + gui.px(14), place.centery), gui.px(28))


def _named(stats: StatBlock, count: int) -> str:
    return f"{count} × " * (count > 1) + stats.name


def _flag(gui: Gui, rect: Rect, words: str, colour: theme.Colour, tip: str) -> None:
    place = cut_right(rect, gui.text_width(words, theme.SMALL, bold=True) + gui.px(16), gui.gap)
    gui.box(padded(place, 0, gui.px(6)), colour)
    gui.area(place, tooltip=tip)
    gui.text(place, words, theme.SMALL, theme.INK, bold=True, align="centre")
