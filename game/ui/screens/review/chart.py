"""Each side's strength and the run of the dice, over the whole battle. It is also the scrubber."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour, faded
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_top, padded
from game.ui.screens.review.model import LISTED, ReviewModel
from game.ui.screens.review.wording import luck_colour, signed
from game.util.words import sentence

_LEGEND, _READING = 132, 52
_AXIS = 16
_LEAST_LUCK = 10
"""The luck chart spans at least so many hit points, so that a trifle looks like one."""
_RULE = theme.mix(theme.WELL, theme.BORDER, 0.5)


class Chart:
    def __init__(self, model: ReviewModel) -> None:
        self._model = model
        self._picture: tuple[object, pygame.Surface] | None = None

    def draw(self, gui: Gui, rect: Rect) -> None:
        model, rect = self._model, rect.copy()
        longest = max(gui.text_width(side, theme.SMALL) for side in model.timeline.sides)
        width = max(gui.px(_LEGEND), min(longest + gui.px(_READING), rect.width // 4))
        legend = cut_left(rect, width, gui.gap)
        key = rect.size, gui.scale, model.side
        if self._picture is None or self._picture[0] != key:
            self._picture = key, self._paint(gui, rect.size)
        gui.surface.blit(self._picture[1], rect)
        upper, lower, _ = _bands(gui, rect)
        gui.add(Hit(rect, "Chart", on_drag=partial(self._scrub, _plot(gui, upper))))
        self._draw_legend(gui, legend, upper, lower)
        self._draw_cursor(gui, upper, lower)
        self._draw_flags(gui, _plot(gui, upper))

    def _x(self, plot: Rect, step: int) -> float:
        return plot.left + plot.width * step / max(1, self._model.replay.last)

    def _scrub(self, plot: Rect, event: pygame.Event) -> None:
        replay = self._model.replay
        replay.go(round((event.pos[0] - plot.left) / max(1, plot.width) * replay.last))

    def _points(self, plot: Rect, values: Sequence[float], low: float, high: float) -> list[Pixel]:
        return [
            (self._x(plot, step), plot.bottom - plot.height * (value - low) / (high - low))
            for step, value in enumerate(values)
        ]

    def _strength(self, plot: Rect, side: str) -> list[Pixel]:
        strengths = self._model.timeline.strengths
        return self._points(plot, strengths[side], 0, max(1, *map(max, strengths.values())))

    def _luck(self, plot: Rect) -> tuple[list[Pixel], float]:
        """And the height of no luck at all."""
        running = self._model.luck.running(self._model.side)
        low, high = min(-_LEAST_LUCK / 2, *running), max(_LEAST_LUCK / 2, *running)
        return self._points(plot, running, low, high), self._points(plot, [0], low, high)[0][1]

    def _paint(self, gui: Gui, size: tuple[int, int]) -> pygame.Surface:
        surface = pygame.Surface(size, 0, 32)
        surface.fill(theme.PANEL)
        upper, lower, axis = _bands(gui, surface.get_rect())
        for band in (upper, lower):
            shapes.panel(surface, band, theme.WELL, gui.px(5))
        self._paint_rounds(gui, surface, (upper, lower), axis)
        plot, sides = _plot(gui, upper), self._model.timeline.sides
        for side in sides:
            wash = faded(self._model.colour(side), 0.13)
            _fill(surface, self._strength(plot, side), upper.bottom, wash)
        for side in reversed(sides):
            line = self._strength(plot, side)
            shapes.polyline(surface, line, self._model.colour(side), gui.px(2))
        line, level = self._luck(_plot(gui, lower))
        above = Rect(lower.left, lower.top, lower.width, round(level) - lower.top)
        below = Rect(above.bottomleft, (lower.width, lower.height - above.height))
        for half, colour in ((above, theme.GOOD), (below, theme.BAD)):
            surface.set_clip(half)
            _fill(surface, line, level, faded(colour, 0.3))
            shapes.polyline(surface, line, colour, gui.px(1.5))
        surface.set_clip(None)
        surface.fill(theme.BORDER, (lower.left, above.bottom, lower.width, 1))
        return surface

    def _paint_rounds(
        self, gui: Gui, surface: pygame.Surface, bands: Sequence[Rect], axis: Rect
    ) -> None:
        timeline, plot, clear = self._model.timeline, _plot(gui, bands[0]), 0
        for step in timeline.round_starts:
            x, label = round(self._x(plot, step)), str(timeline.steps[step].state.round)
            if x < clear:
                continue
            for band in bands:
                surface.fill(_RULE, (x, band.top, 1, band.height))
            label = label if clear else f"Round {label}"
            size = gui.px(theme.SMALL)
            x = min(x, axis.right - text.width(label, size))
            drawn = text.draw(
                surface, label, (x, axis.centery), size, theme.MUTED, anchor="midleft"
            )
            clear = drawn.right + gui.px(14)

    def _draw_legend(self, gui: Gui, legend: Rect, upper: Rect, lower: Rect) -> None:
        model, at = self._model, self._model.replay.at
        rest = Rect(legend.left, upper.top, legend.width, upper.height)
        sides = model.timeline.sides
        height = min(gui.px(19), rest.height // (len(sides) + (len(sides) < 5)))
        if len(sides) < 5:
            gui.text(cut_top(rest, height), "Hit points standing", theme.SMALL, theme.MUTED)
        for side in sides:
            row = cut_top(rest, height)
            dot = cut_left(row, gui.px(9), gui.px(6))
            shapes.disc(gui.surface, dot.center, gui.px(4.5), model.colour(side))
            _draw_reading(gui, row, side, str(model.timeline.strengths[side][at]), theme.TEXT)
        rest = Rect(legend.left, lower.centery - gui.px(18), legend.width, gui.px(36))
        gui.text(cut_top(rest, gui.px(18)), "Luck so far", theme.SMALL, theme.MUTED)
        luck = model.luck.running(model.side)[at]
        _draw_reading(gui, rest, model.side, signed(luck), luck_colour(luck))

    def _draw_cursor(self, gui: Gui, upper: Rect, lower: Rect) -> None:
        model, plot = self._model, _plot(gui, upper)
        at = model.replay.at
        x = round(self._x(plot, at))
        gui.surface.fill(theme.ACCENT, (x - 1, upper.top, gui.px(2), lower.bottom - upper.top))
        dots = [(self._strength(plot, s)[at], model.colour(s)) for s in model.timeline.sides]
        for point, colour in (*dots, (self._luck(_plot(gui, lower))[0][at], theme.TEXT)):
            shapes.disc(gui.surface, point, gui.px(5.5), theme.WELL)
            shapes.disc(gui.surface, point, gui.px(4), colour)

    def _draw_flags(self, gui: Gui, plot: Rect) -> None:
        """The costliest turns, numbered as in their list."""
        model = self._model
        placed: list[Rect] = []
        for rank, judgement in enumerate(model.side_summary().worst[:LISTED], 1):
            foot = self._x(plot, judgement.step), plot.bottom + gui.px(3)
            rect = Rect(0, 0, gui.px(17), gui.px(17)).move_to(midbottom=foot)
            while rect.collidelist(placed) >= 0:
                rect.top -= rect.height + 1
            placed.append(rect)
            tip = f"{judgement.ai_view.view.current()[0].name}: {signed(-judgement.loss)} hp"
            gui.area(rect, partial(model.compare, judgement), label=f"Flag {rank}", tooltip=tip)
            draw_rank(gui, rect, rank)


def draw_rank(gui: Gui, rect: Rect, rank: int) -> None:
    shapes.disc(gui.surface, rect.center, rect.width / 2 + 1, theme.WELL)
    shapes.disc(gui.surface, rect.center, rect.width / 2, theme.WARNING)
    size = gui.px(theme.SMALL - 1)
    text.draw(gui.surface, str(rank), rect.center, size, theme.INK, bold=True, anchor="center")


def _draw_reading(gui: Gui, row: Rect, side: str, value: str, colour: Colour) -> None:
    drawn = gui.text(row, value, theme.SMALL, colour, bold=True, align="right")
    row.width -= drawn.width + gui.px(4)
    gui.text(row, sentence(side), theme.SMALL)


def _bands(gui: Gui, rect: Rect) -> tuple[Rect, Rect, Rect]:
    """Strength, luck and the rounds' numbers."""
    rest = rect.copy()
    axis = cut_bottom(rest, gui.px(_AXIS), gui.px(2))
    return cut_top(rest, round(rest.height * 0.62), gui.px(4)), rest, axis


def _plot(gui: Gui, band: Rect) -> Rect:
    return padded(band, gui.px(10), gui.px(6))


def _fill(surface: pygame.Surface, line: Sequence[Pixel], level: float, colour: Colour) -> None:
    shapes.polygon(surface, [(line[0][0], level), *line, (line[-1][0], level)], colour)
