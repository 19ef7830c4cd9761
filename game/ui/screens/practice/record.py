"""The player's record: a panel with the rating, and the screen that lists every fight."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from pygame import Rect

from game.draw.primitives import shapes, theme
from game.files.record_file import Reading
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.pages import cut_bar, draw_back, draw_title, page_of
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters.record import RESULTS, how_it_counts, marks, run_text, signed
from game.ui.shell.app import AppScreen
from game.util.words import sentence
from game.warbands.difficulty import FIRST_RATING, LEVEL_RATINGS
from game.warbands.record import Rated

_CHARTED = 60
_LEAST_SPAN = 120
"""Of the chart, in points, so that a small change looks small."""
_COLUMNS = {
    "Date": 10, "Band": 17, "Against": 16, "Map": 15, "Rules": 6, "Level": 8, "Strength": 8,
    "Result": 9, "Rounds": 7, "Help": 9, "Rating": 10,
}  # fmt: skip
_INKS = {"won": theme.GOOD, "lost": theme.BAD, "abandoned": theme.BAD}
_STRENGTH_TIP = "The enemy's match value, as a share of yours"


def _tally(history: Sequence[Rated]) -> str:
    results = Counter(each.fight.result for each in history)
    parts = [f"{results['won']} won", f"{results['lost'] + results['abandoned']} lost"]
    return ", ".join(parts + [f"{results['drawn']} drawn"] * bool(results["drawn"]))


def _draw_rating(gui: Gui, rect: Rect, history: Sequence[Rated], size: int) -> None:
    gui.text(cut_top(rect, gui.px(16)), "Your rating", theme.SMALL, theme.MUTED)
    row, last = cut_top(rect, gui.px(size + 10)), history[-1] if history else None
    number = str(last.rating if last else FIRST_RATING)
    cut_left(row, gui.text(row, number, size, theme.ACCENT, bold=True).width, gui.gap)
    if last and last.change:
        gui.text(row, signed(last.change), colour=theme.trend(last.change), bold=True)
    words = _tally(history) if history else "No fights yet"
    gui.text(cut_top(rect, gui.px(18)), words, theme.SMALL, theme.MUTED)


def _draw_chart(gui: Gui, box: Rect, history: Sequence[Rated], *, labelled: bool) -> None:
    """The rating after each of the latest fights that counted, against the computer's levels."""
    gui.box(box, theme.WELL, theme.BORDER)
    ratings = [FIRST_RATING, *(each.rating for each in history if each.fight.weight)][-_CHARTED:]
    if len(ratings) < 2:
        inside, words = padded(box, gui.gap), "It moves with each fight against the computer."
        height = gui.paragraph_height(words, inside.width, theme.SMALL)
        place = centred(inside, inside.width, height)
        gui.paragraph(place, words, theme.SMALL, theme.FAINT, align="centre")
        return
    plot = padded(box, gui.px(12), gui.px(16 if labelled else 10))
    names = cut_right(plot, gui.px(92), gui.px(12)) if labelled else None
    middle, span = (max(ratings) + min(ratings)) / 2, max(_LEAST_SPAN, max(ratings) - min(ratings))

    def height_of(rating: int) -> float:
        return plot.centery - plot.height * (rating - middle) / span

    for level, rating in LEVEL_RATINGS.items():
        if abs(rating - middle) <= span / 2:
            y = height_of(rating)
            shapes.dashed_line(gui.surface, (plot.left, y), (plot.right, y), theme.BORDER, 1, 6)
            if names:
                place = Rect(names.left, y - gui.px(9), names.width, gui.px(18))
                gui.text(place, f"{LEVEL_NAMES[level]} {rating}", theme.SMALL, theme.FAINT)
    step = plot.width / max(len(ratings) - 1, 8)
    points = [(plot.left + step * n, height_of(rating)) for n, rating in enumerate(ratings)]
    shapes.polyline(gui.surface, points, theme.ACCENT, gui.px(2))
    for point in points if labelled else ():
        shapes.disc(gui.surface, point, gui.px(3), theme.ACCENT)
    shapes.disc(gui.surface, points[-1], gui.px(4), theme.TEXT)


def draw_rating_panel(gui: Gui, rect: Rect, reading: Reading) -> None:
    gui.panel(rect, shadow=0)
    inside, history = padded(rect, gui.px(14), gui.px(12)), reading.record.history
    button = cut_right(inside, gui.button_width("Record", "log"), gui.px(14))
    gui.button(
        centred(button, button.width, gui.px(44)), "Record",
        lambda: gui.app.push(RecordScreen(reading)), icon="log", key="R",
    )  # fmt: skip
    _draw_rating(gui, cut_left(inside, gui.px(150), gui.gap), history, theme.TITLE)
    _draw_chart(gui, inside, history, labelled=False)


class RecordScreen(AppScreen):
    def __init__(self, reading: Reading) -> None:
        self._reading, self._scroll = reading, Scroll()

    def draw(self, gui: Gui) -> None:
        page, history = page_of(gui), self._reading.record.history
        bar = cut_bar(gui, page)
        draw_back(gui, bar, self.close)
        note = "Your fights against the computer, wherever they began."
        draw_title(gui, bar, "Your record", note, self._reading.problem)
        top = cut_top(page, gui.px(190), gui.px(12))
        gui.panel(top, shadow=0)
        top = padded(top, gui.px(20), gui.px(16))
        _draw_rating(gui, cut_left(top, gui.px(190), gui.gap), history, theme.HUGE)
        self._draw_best_run(gui, cut_right(top, gui.px(210), gui.px(24)))
        _draw_chart(gui, top, history, labelled=True)
        gui.panel(page, shadow=0)
        table, heights = padded(page, gui.px(12)), [gui.px(32)] * len(history)
        heading = cut_top(table, gui.px(24), gui.px(4))
        heading.width -= gui.px(BAR) * (sum(heights) > table.height)
        for name, cell in _cells(gui, heading).items():
            gui.text(cell, name, theme.SMALL, theme.MUTED)
        gui.area(_cells(gui, heading)["Strength"], tooltip=_STRENGTH_TIP)
        if not history:
            words = "Each fight that you play against the computer is listed here."
            gui.text(table, words, colour=theme.MUTED, align="centre")
        gui.scroll_list(table, self._scroll, heights, partial(self._draw_fight, gui))

    def _draw_best_run(self, gui: Gui, rect: Rect) -> None:
        record = self._reading.record
        best = record.best_run
        gui.text(cut_top(rect, gui.px(16)), "Best endless campaign", theme.SMALL, theme.MUTED)
        score, ink = (f"{best.score:,}", theme.TEXT) if best else ("–", theme.FAINT)
        gui.text(cut_top(rect, gui.px(theme.HUGE + 10)), score, theme.HUGE, ink, bold=True)
        words = run_text(best, record.was_helped(best)) if best else "Begin one under Campaign."
        gui.paragraph(rect, words, theme.SMALL, theme.MUTED)

    def _draw_fight(self, gui: Gui, index: int, row: Rect) -> None:
        fight, change, rating = self._reading.record.history[-1 - index]
        gui.area(row, tooltip=how_it_counts(fight))
        if index % 2 == 0:
            gui.box(row, theme.mix(theme.PANEL, theme.RAISED, 0.6))
        cells = _cells(gui, row)
        plain = {
            "Date": f"{datetime.fromtimestamp(fight.at):%d %b %Y}",
            "Map": fight.map,
            "Rules": RULE_NAMES.get(fight.rules, fight.rules),
            "Level": LEVEL_NAMES.get(fight.level, fight.level),
            "Strength": f"{fight.odds:.0%}",
            "Rounds": str(fight.rounds),
        }
        for name, words in plain.items():
            gui.text(cells[name], words, colour=theme.MUTED)
        gui.text(cells["Band"], sentence(fight.band))
        gui.text(cells["Against"], sentence(fight.enemy))
        ink = _INKS.get(fight.result, theme.MUTED)
        gui.text(cells["Result"], RESULTS[fight.result], colour=ink, bold=fight.is_finished)
        for icon, words in marks(fight).items():
            place = cut_left(cells["Help"], gui.px(20), gui.px(2))
            gui.area(place, tooltip=sentence(words))
            gui.icon(icon, place.center, 16, theme.WARNING)
        if fight.weight:
            gui.text(cut_left(cells["Rating"], gui.px(46)), str(rating))
            gui.text(cells["Rating"], signed(change), colour=theme.trend(change))
        else:
            gui.text(cells["Rating"], "–", colour=theme.FAINT)


def _cells(gui: Gui, row: Rect) -> dict[str, Rect]:
    places = columns(padded(row, gui.gap, 0), list(_COLUMNS.values()), gui.gap)
    return dict(zip(_COLUMNS, places, strict=True))
