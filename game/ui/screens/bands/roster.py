"""The band's units, and their total against the budget."""

from fractions import Fraction
from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.ui.forms.bands.context import CHOSEN, BandContext
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.scroll import Scroll
from game.ui.presenters import units as words
from game.ui.screens.bands.draft import BandDraft
from game.util.words import counted


class Roster:
    def __init__(self, context: BandContext, draft: BandDraft) -> None:
        self._context, self._draft, self._scroll = context, draft, Scroll()
        self._listed = len(draft.band.units)

    @property
    def total(self) -> Fraction:
        return sum(map(self._context.value, self._draft.band.units), Fraction())

    def _select(self, index: int | None) -> None:
        self._draft.selected = index

    def draw(self, gui: Gui, rect: Rect) -> None:
        draft, units = self._draft, self._draft.band.units
        self._draw_budget(gui, cut_top(rect, gui.px(72), gui.px(10)))
        gui.button(
            cut_bottom(rect, gui.px(38), gui.gap), "Add units", partial(self._select, None),
            icon="plus", selected=draft.selected is None, key="Ctrl+F",
        )  # fmt: skip
        if not units:
            hint = "No one yet. Make a character, or hire from the bestiary."
            gui.paragraph(
                padded(rect, gui.px(16), gui.px(40)), hint, colour=theme.FAINT, align="centre"
            )
        if len(units) > self._listed:
            self._scroll.reveal(len(units) - 1 if draft.selected is None else draft.selected)
        self._listed = len(units)
        gui.scroll_list(rect, self._scroll, [gui.px(52)] * len(units), partial(self._row, gui))

    def _draw_budget(self, gui: Gui, rect: Rect) -> None:
        band, total, valuer = self._draft.band, self.total, self._context.valuer
        over = total - band.budget if band.budget else Fraction()
        colour = theme.BAD if over > 0 else theme.GOOD if total == band.budget else theme.ACCENT
        top = cut_top(rect, gui.px(32), gui.px(4))
        spent = gui.text(top, valuer.text(total), theme.TITLE, colour, bold=True)
        cut_left(top, spent.width + gui.px(6))
        gui.text(top, f"of {band.budget}" if band.budget else "in all", theme.LARGE, theme.MUTED)
        gui.text(top, valuer.title, theme.SMALL, theme.MUTED, align="right")
        bar = cut_top(rect, gui.px(10), gui.px(4))
        gui.box(bar, theme.WELL, theme.BORDER, radius=5)
        if total:
            share = min(Fraction(1), total / (band.budget or total))
            gui.box(cut_left(bar, max(bar.height, round(bar.width * share))), colour, radius=5)
        blocks = [stats for u in band.units for stats in [self._context.stats(u)] * u.count]
        about = f"{valuer.other.title} {valuer.other.total_text(*blocks)}"
        gui.text(rect, f"{counted(len(blocks), 'figure')} · {about}", theme.SMALL, theme.MUTED)
        if band.budget:
            rest = f"{valuer.text(abs(over))} {'over' if over > 0 else 'left'}"
            gui.text(rect, rest, theme.SMALL, colour, bold=True, align="right")

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        unit, rect = self._draft.band.units[index], padded(rect, 0, gui.px(1))
        stats, selected = self._context.stats(unit), index == self._draft.selected
        hovered = gui.area(rect, partial(self._select, index), label=f"Unit {index + 1}")
        if selected or hovered:
            gui.box(rect, CHOSEN if selected else theme.RAISED, theme.ACCENT if selected else None)
        inside = padded(rect, gui.px(6))
        self._context.draw_token(gui, inside, stats)
        fewer = partial(self._draft.set_count, index, unit.count - 1)
        label, icon = ("One fewer", "minus") if unit.count > 1 else ("Dismiss", "close")
        gui.button(cut_right(inside, gui.px(28)), label, fewer, icon=icon, style="quiet")
        self._context.draw_value(gui, inside, [unit])
        top, bottom = rows(inside, 2)
        gui.text(top, f"{unit.count} × " * (unit.count > 1) + stats.name, bold=True)
        for icon, holds in (("crown", unit.leader), ("flag", unit.commander)):
            if holds:
                gui.icon(icon, cut_left(bottom, gui.px(13), gui.px(4)).center, 13, theme.ACCENT)
        rank = words.rank_text(unit, stats, self._context.armoury)
        ink = theme.WARNING if stats.custom else theme.MUTED
        gui.text(bottom, "Custom · " * stats.custom + rank, theme.SMALL, ink)
