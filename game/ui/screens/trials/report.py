"""The report of a test, with its charts: the verdict, wins, rounds and each figure's risk."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from pygame import Rect

from game.ai.players import LEVELS
from game.ai.trials.tally import Rate, Tally
from game.ai.trials.verdict import (
    Kind,
    on_left_out,
    on_moving_first,
    on_places,
    place_name,
    verdict,
)
from game.battle.model.figure import Figure
from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import shapes, theme
from game.draw.primitives.theme import Colour
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.ui.screens.trials.fall_map import FallMap
from game.util.words import sentence

Row: TypeAlias = tuple[int, Callable[[Rect], object]]
"""A height in pixels, and what draws it."""

_LOOKS: dict[Kind, tuple[str, Colour]] = {
    "unknown": ("hourglass", theme.MUTED),
    "stalemate": ("pause", theme.WARNING),
    "fair": ("scales", theme.GOOD),
    "edge": ("scales", theme.WARNING),
    "unfair": ("warning", theme.BAD),
    "one-sided": ("skull", theme.BAD),
}
_MARGIN = 14
_KEY = "A whisker shows where the true chance lies, with 95% confidence. More battles shorten it."
_MOST_BARS = 25


class Report(NamedTuple):
    gui: Gui
    tally: Tally
    falls: FallMap
    set_level: Callable[[str, str], object]

    def draw_odds(self, rect: Rect, scroll: Scroll) -> None:
        gui = self.gui
        width = rect.width - gui.px(2 * _MARGIN + BAR)
        rows = list(self._odds_rows(width))
        key = gui.paragraph_height(_KEY, width, theme.SMALL) + gui.gap
        spare = rect.height - gui.px(2 * _MARGIN) - sum(height for height, _ in rows)
        chart = min(gui.px(150), max(gui.px(56), spare - key))
        rows.append((chart, lambda row: histogram(gui, row, self.tally.lengths)))
        if spare - chart >= key:
            draw = partial(gui.paragraph, words=_KEY, size=theme.SMALL, colour=theme.MUTED)
            rows.append((spare - chart, lambda row: draw(cut_bottom(row, key - gui.gap))))
        self._list(rect, scroll, rows)

    def draw_figures(self, rect: Rect, scroll: Scroll) -> None:
        self._list(rect, scroll, self._figure_rows())

    def _list(self, rect: Rect, scroll: Scroll, rows: Iterable[Row]) -> None:
        gui, (heights, draws) = self.gui, zip(*rows, strict=True)
        gui.panel(rect, shadow=0)
        inside = padded(rect, gui.px(_MARGIN), gui.px(12))
        gui.scroll_list(inside, scroll, heights, lambda index, row: draws[index](row))

    def _colour(self, side: str) -> Colour:
        return theme.side_colour(self.tally.series.setup.side_index(side))

    def _heading(self, title: str, note: str = "", above: int = 12) -> Row:
        gui = self.gui

        def draw(row: Rect) -> None:
            cut_top(row, gui.px(above))
            cut_left(row, gui.text(row, title, bold=True).width, gui.gap)
            gui.text(row, note, theme.SMALL, theme.MUTED, align="right")

        return gui.px(24 + above), draw

    def _remark(self, words: str | None, width: int) -> Row:
        gui = self.gui
        height = gui.paragraph_height(words, width, theme.SMALL) if words else 0
        return height, lambda row: gui.paragraph(row, words or "", theme.SMALL, theme.ACCENT)

    def _odds_rows(self, width: int) -> Iterator[Row]:
        gui, tally = self.gui, self.tally
        yield self._verdict(width)
        if left_out := on_left_out(tally):
            yield self._heading("Abilities left out", above=8)
            yield self._remark(left_out, width)
        draws = tally.wins(None)
        yield self._heading("Wins", f"{draws.percent} drawn" if draws.times else "")
        for side in tally.sides:
            yield gui.px(52), partial(self._draw_wins, side)
        yield self._heading("Wins by who moved first", above=8)
        for first in tally.sides:
            yield gui.px(24), partial(self._draw_split, f"{sentence(first)} first", first, None)
        yield self._remark(on_moving_first(tally), width)
        if (layouts := len(tally.series.layouts)) > 1:
            yield self._heading(f"By where {tally.sides[0]} started")
            for nth in range(layouts):
                yield gui.px(24), partial(self._draw_split, sentence(place_name(nth)), None, nth)
            yield self._remark(on_places(tally), width)
        note = ""
        if tally.battles:
            rounds = tally.rounds
            low, high = rounds.usual
            note = f"{rounds.mean:.1f} on average, " + (
                f"mostly {low}" if low == high else f"mostly {low} to {high}"
            )
        yield self._heading("Rounds", note)

    def _verdict(self, width: int) -> Row:
        gui, judged = self.gui, verdict(self.tally)
        icon, colour = _LOOKS[judged.kind]
        headline, words = judged.headline, judged.reason
        pad, lead = gui.px(10), gui.px(32)
        tall = gui.paragraph_height(headline, width - 2 * pad - lead, theme.LARGE, bold=True)
        # Room for two lines at least, so that less moves as the words change.
        below = max(gui.paragraph_height(words, width - 2 * pad), 2 * gui.line_height())

        def draw(row: Rect) -> None:
            gui.box(row, *(theme.mix(theme.PANEL, colour, share) for share in (0.12, 0.4)))
            inside = padded(row, pad)
            top = cut_top(inside, tall, gui.px(4))
            at = cut_left(top, lead).left + gui.px(12), top.top + gui.line_height(theme.LARGE) / 2
            gui.icon(icon, at, 22, colour)
            gui.paragraph(top, headline, theme.LARGE, bold=True)
            gui.paragraph(inside, words, colour=theme.mix(theme.MUTED, theme.TEXT, 0.5))

        return tall + below + 2 * pad + gui.px(4), draw

    def _draw_wins(self, side: str, row: Rect) -> None:
        gui, wins = self.gui, self.tally.wins(side)
        cut_bottom(row, gui.px(4))
        top = cut_top(row, gui.px(28))
        gui.dropdown(
            cut_right(top, gui.px(100), gui.gap), {level: sentence(level) for level in LEVELS},
            self.tally.series.levels[side], partial(self.set_level, side),
            tooltip=f"How well the computer plays {side}.",
        )  # fmt: skip
        dot = cut_left(top, gui.px(10), gui.gap)
        shapes.disc(gui.surface, dot.center, gui.px(5), self._colour(side))
        if wins.out_of:
            gui.area(row.copy(), tooltip=_explained(f"{sentence(side)} won", wins))
            share = cut_right(top, gui.text_width("100%", theme.LARGE, bold=True), gui.px(4))
            gui.text(share, wins.percent, theme.LARGE, bold=True, align="right")
        gui.text(top, sentence(side))
        doubt = cut_right(row, gui.px(56), gui.gap)
        gui.text(
            doubt, wins.interval_text * bool(wins.out_of), theme.SMALL, theme.MUTED, align="right"
        )
        rate_bar(gui, row, wins, self._colour(side), 12)

    def _draw_split(self, label: str, first: str | None, layout: int | None, row: Rect) -> None:
        gui, sides = self.gui, self.tally.sides
        wins = {side: self.tally.wins(side, first=first, layout=layout) for side in (*sides, None)}
        if battles := wins[None].out_of:
            lines = (
                f"{sentence(s)} won {wins[s].percent} ({wins[s].interval_text})" for s in sides
            )
            heading = f"{label}: {battles:,} of the battles"
            gui.area(row.copy(), tooltip="\n".join([heading, *lines]))
        widest = max(gui.text_width(f"{sentence(side)} first") for side in sides)
        room = min(max(widest, row.width * 2 // 5), row.width * 3 // 5)
        gui.text(cut_left(row, room, gui.gap), label, colour=theme.MUTED)
        split_bar(gui, row, [(r, self._colour(s) if s else theme.HOVER) for s, r in wins.items()])

    def _figure_rows(self) -> Iterator[Row]:
        gui, tally = self.gui, self.tally
        rates, figures = tally.fall_rates(), tally.series.setup.figures.values()
        yield self._heading("Chance of falling", above=0)
        for side in tally.sides:
            members = [figure for figure in figures if figure.side == side]
            mean = sum(rates[figure.id].share for figure in members)
            note = f"{mean:.1f} of {len(members)}" * bool(tally.battles)
            yield gui.px(30), partial(self._draw_side, side, note)
            for figure in members:
                yield gui.px(32), partial(self._draw_figure, figure, rates[figure.id])

    def _draw_side(self, side: str, note: str, row: Rect) -> None:
        gui = self.gui
        cut_top(row, gui.px(6))
        if note:
            gui.area(row.copy(), tooltip=f"{sentence(side)}: {note} fall in an average battle.")
        at = cut_right(row, gui.text_width(note, theme.SMALL), gui.gap)
        gui.text(at, note, theme.SMALL, theme.MUTED)
        gui.text(row, sentence(side), theme.SMALL, theme.MUTED, bold=True)

    def _draw_figure(self, figure: Figure, falls: Rate, row: Rect) -> None:
        gui, chosen = self.gui, self.falls.whose == figure.id
        tip = "Click to see where it falls."
        if falls.out_of:
            dies = f"It died in {self.tally.death_rate(figure.id).percent}."
            tip = f"{_explained(f'{figure.name} fell in', falls)}\n{dies} {tip}"
        choose = partial(self.falls.show, None if chosen else figure.id)
        if gui.area(row.copy(), choose, label=figure.name, tooltip=tip) or chosen:
            gui.box(row, theme.RAISED, theme.ACCENT if chosen else None)
        row = padded(row, gui.px(4), gui.px(2))
        whole = self.falls.scene.token_for(self.tally.series.setup, figure)
        token = Token(whole.side, whole.emblem, picture=whole.picture, crop=whole.crop)
        draw_token(gui.surface, token, cut_left(row, gui.px(26), gui.gap).center, gui.px(24))
        top = cut_top(row, gui.px(19))
        share = cut_right(top, gui.text_width("100%", bold=True), gui.px(4))
        gui.text(share, falls.percent * bool(falls.out_of), bold=True, align="right")
        gui.text(top, figure.name)
        rate_bar(gui, row, falls, self._colour(figure.side), 6)


def _explained(what: str, rate: Rate) -> str:
    count = f"{what} {rate.times:,} of {rate.out_of:,}."
    return f"{count}\nThe true chance is {rate.interval_text}, with 95% confidence."


def rate_bar(gui: Gui, rect: Rect, rate: Rate, colour: Colour, height: int = 10) -> None:
    """With a whisker for the interval."""
    track = centred(rect, rect.width, gui.px(height))
    gui.box(track, theme.WELL, radius=3)
    if not rate.out_of:
        return
    if filled := round(track.width * rate.share):
        gui.box(Rect(track.topleft, (filled, track.height)), colour, radius=3)
    line = max(1, gui.px(1.4))
    low, high = (track.left + round((track.width - line) * end) for end in rate.interval)
    whisker = centred(Rect(low, track.top, high - low, track.height), high - low, line)
    for part in (
        whisker,
        *(Rect(x, track.top + line, line, track.height - 2 * line) for x in (low, high)),
    ):
        gui.box(part, theme.TEXT, radius=0)


def split_bar(gui: Gui, rect: Rect, parts: Sequence[tuple[Rate, Colour]]) -> None:
    """Shares of one whole, each labelled if there is room."""
    track = centred(rect, rect.width, gui.px(18))
    gui.box(track, theme.WELL, radius=3)
    shown = [(rate, colour) for rate, colour in parts if rate.times]
    if not shown:
        return
    places = columns(track, [rate.share for rate, _ in shown], gui.px(2))
    for place, (rate, colour) in zip(places, shown, strict=True):
        gui.box(place, colour, radius=3)
        if gui.text_width(rate.percent, theme.SMALL, bold=True) + gui.px(4) <= place.width:
            ink = theme.INK if sum(colour[:3]) > 450 else theme.WHITE
            gui.text(place, rate.percent, theme.SMALL, ink, bold=True, align="centre")


def histogram(gui: Gui, rect: Rect, lengths: Counter[int]) -> None:
    """Of battles by their rounds."""
    cut_top(rect, gui.px(6))
    axis = cut_bottom(rect, gui.px(16), gui.px(2))
    gui.box(Rect(rect.bottomleft, (rect.width, 1)), theme.BORDER, radius=0)
    if not lengths:
        return
    last = max(10, *lengths)
    step = -(-last // _MOST_BARS)
    spans = [range(first, first + step) for first in range(1, last + 1, step)]
    counts = [sum(lengths[rounds] for rounds in span) for span in spans]
    every = 1 if len(spans) <= 12 else 5 if step == 1 else 4
    places = columns(rect, len(spans), gui.px(2))
    for nth, (place, span, count) in enumerate(zip(places, spans, counts, strict=True), 1):
        name = f"Round {span[0]}" if step == 1 else f"Rounds {span[0]} to {span[-1]}"
        hovered = gui.area(place.copy(), tooltip=f"{name}: {count:,} ended")
        if nth % every == 0:
            label = Rect(place.left, axis.top, place.width, axis.height).inflate(gui.px(24), 0)
            gui.text(label, str(span[-1]), theme.SMALL, theme.FAINT, align="centre")
        if count:
            bar = cut_bottom(place, max(gui.px(2), place.height * count // max(counts)))
            gui.box(bar, theme.TEXT if hovered else theme.MUTED, radius=2)
