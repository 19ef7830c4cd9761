"""What a battle brought the band, and what it cost."""

from fractions import Fraction

from pygame import Rect

from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.ui.forms.bands.context import BandContext
from game.ui.forms.item_list import heading
from game.ui.kit.gui import Gui
from game.ui.kit.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    padded,
    rows,
)
from game.ui.kit.pages import draw_go
from game.ui.kit.scroll import Scroll
from game.ui.screens.campaign.roster import draw_health, fate_token
from game.ui.screens.campaign.widgets import (
    draw_band_value,
    draw_note,
    draw_statistic,
    draw_story,
    listing,
    note_height,
    rest_text,
)
from game.ui.shell.app import AppScreen
from game.util.words import counted, sentence
from game.warbands.campaigns.campaign import Fate, Report


class Debrief(AppScreen):
    overlay = True

    def __init__(self, report: Report, context: BandContext) -> None:
        self._report, self._context = report, context
        self._fates = sorted(
            report.fates, key=lambda f: (f.level == f.stats.level, f.hp is not None)
        )
        self._story, self._scroll = Scroll(), Scroll()

    def draw(self, gui: Gui) -> None:
        report = self._report
        gui.box(gui.rect, theme.faded(theme.BLACK, 0.6), radius=0)
        gui.area(gui.rect)
        panel = centred(gui.rect, gui.px(1000), gui.px(560)).clip(padded(gui.rect, gui.px(16)))
        gui.panel(panel, shadow=24)
        inside = padded(panel, gui.px(28), gui.px(24))
        right = cut_right(inside, gui.px(420), gui.px(28))
        draw_go(gui, cut_bottom(right, gui.px(44), gui.px(12)), "Make camp", "home", self.close)
        self._draw_fates(gui, right)
        headline, ink = ("Victory", theme.ACCENT) if report.won else ("Defeat", theme.BAD)
        gui.text(cut_top(inside, gui.px(50)), headline, theme.HUGE, ink, bold=True)
        after = report.battle + f", after {counted(report.rounds, 'round')}" * bool(report.rounds)
        gui.text(cut_top(inside, gui.px(22), gui.px(16)), after, colour=theme.MUTED)
        gui.bind("Esc", self.close)
        self._draw_gains(gui, inside)
        draw_story(gui, inside, self._story, report.story)

    def _draw_gains(self, gui: Gui, rect: Rect) -> None:
        report = self._report
        notes = [("sparkle", f"Into the baggage: {listing(report.items)}.", theme.GOOD)]
        notes = [*notes * bool(report.items), ("sleep", rest_text(report.rest), theme.MUTED)]
        height = sum(note_height(gui, rect.width, words) for _, words, _ in notes)
        place = cut_bottom(rect, min(height, rect.height // 2), gui.px(14))
        with gui.clipped(place.copy()):
            for note in notes:
                draw_note(gui, place, *note)
        gold, experience, worth = columns(cut_bottom(rect, gui.px(58), gui.gap), (3, 3, 4), gui.gap)
        label = "Gold won" if report.won else "Gold lost"
        draw_statistic(gui, gold, label, f"{abs(report.gold):,} gp", theme.trend(report.gold))
        draw_statistic(gui, experience, "Experience each", f"{report.experience:,}", theme.TEXT)
        before, after = Fraction(report.value_before), Fraction(report.value_after)
        draw_band_value(gui, worth, self._context.measure, after, before)

    def _draw_fates(self, gui: Gui, rect: Rect) -> None:
        fates = self._fates
        living = sum(fate.hp is not None for fate in fates)
        heading(gui, rect, "The band", f"{living} of {len(fates)} came back")
        heights = [gui.px(42)] * len(fates)
        gui.scroll_list(rect, self._scroll, heights, lambda i, r: self._draw_fate(gui, r, fates[i]))

    def _draw_fate(self, gui: Gui, rect: Rect, fate: Fate) -> None:
        rect = padded(rect, gui.px(2), gui.px(4))
        place = cut_left(rect, rect.height, gui.px(10))
        draw_token(gui.surface, fate_token(self._context, fate), place.center, gui.px(30))
        health = cut_right(rect, gui.px(78), gui.gap)
        if fate.hp is None:
            gui.text(health, "Dead", colour=theme.BAD, bold=True)
        else:
            draw_health(gui, health, fate.hp, fate.most_hp)
        if fate.level == fate.stats.level:
            gui.text(rect, fate.name, colour=theme.TEXT if fate.hp else theme.MUTED, bold=True)
            return
        top, bottom = rows(rect, 2)
        valuer = self._context.valuer
        was, now = valuer.total_text(fate.stats), valuer.text(Fraction(fate.value))
        gains = [f"level {fate.level}", f"{fate.most_hp - fate.stats.hp:+d} hp", *fate.learnt]
        gains += [f"value {was} to {now}"] * (was != now)
        gui.text(top, fate.name, bold=True)
        gui.icon("chevron-up", cut_left(bottom, gui.px(12), gui.px(4)).center, 13, theme.GOOD)
        gui.text(bottom, sentence(", ".join(gains)), theme.SMALL, theme.GOOD)
