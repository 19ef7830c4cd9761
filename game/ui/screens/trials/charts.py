"""The small charts of a test's report."""

from collections import Counter
from collections.abc import Sequence

from pygame import Rect

from game.ai.trials.rates import Rate
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_top

_MOST_BARS = 25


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
