"""The page about the dice: a verdict, the sums behind it, and the moments that mattered."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from pygame import Rect

from game.ai.review.throws import Kind, Throw
from game.battle.model.events import Attacked, Checked
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.kit.layout import columns, cut_left
from game.ui.screens.review.blocks import Page
from game.ui.screens.review.model import ReviewModel
from game.ui.screens.review.words import luck_colour, signed, throw_text, verdict, when
from game.util.words import counted, sentence

_MOMENTS = 3
_SIDES_ABREAST = 3


def luck_page(page: Page, model: ReviewModel) -> None:
    luck = model.luck
    headline, detail = verdict(luck, model.end)
    page.words(headline, theme.LARGE, bold=True, after=2)
    page.words(detail, colour=theme.MUTED, after=10)
    sides = model.timeline.sides if luck.throws else []
    for first in range(0, len(sides), _SIDES_ABREAST):
        _table(page, model, sides[first : first + _SIDES_ABREAST])
    best, worst = luck.moments(model.side, _MOMENTS)
    for title, throws in (("Luckiest", best), ("Unluckiest", worst)):
        if throws:
            page.heading(f"{title} for {model.side}")
        for throw in throws:
            _moment(page, model, throw)
    if luck.called:
        left_out = counted(luck.called, "attack")
        page.words(f"Left out: {left_out} that a player called.", theme.SMALL, theme.MUTED)


def _table(page: Page, model: ReviewModel, sides: Sequence[str]) -> None:
    luck, gui = model.luck, page.gui

    def row(label: str, cells: Sequence[tuple[str, Colour]], *, bold: bool = False) -> None:
        def draw(rect: Rect) -> None:
            if bold:
                gui.box(Rect(rect.topleft, (rect.width, 1)), theme.BORDER, radius=0)
            ink = theme.TEXT if bold else theme.MUTED
            gui.text(cut_left(rect, gui.px(112)), label, theme.SMALL, ink, bold=bold)
            for cell, (words, colour) in zip(columns(rect, len(cells)), cells, strict=True):
                gui.text(cell, words, theme.SMALL, colour, bold=bold, align="right")

        page.add(gui.px(24 if bold else 20), draw)

    def hp(value: float | None) -> tuple[str, Colour]:
        return ("–", theme.FAINT) if value is None else (signed(value), luck_colour(value))

    names = ("You" if side == model.own_side else sentence(side) for side in sides)
    row("Own dice", [(name, theme.TEXT) for name in names], bold=True)
    for label, event in (("Hits", Attacked), ("Saves made", Checked)):
        counts = [luck.count(side, event) for side in sides]
        if any(count.tries for count in counts):
            row(label, [(f"{each.successes} of {each.tries}", theme.TEXT) for each in counts])
            row("   expected", [(f"{each.expected:.1f}", theme.MUTED) for each in counts])
    row("Luck in hit points", [hp(luck.own(side)) for side in sides], bold=True)
    for kind in get_args(Kind):
        values = [luck.own(side, kind) for side in sides]
        if any(value is not None for value in values):
            row(f"   {kind}", [hp(value) for value in values])


def _moment(page: Page, model: ReviewModel, throw: Throw) -> None:
    step, luck = model.timeline.step_of(throw.record), throw.luck_for(model.side)
    page.entry(
        when(throw.state),
        throw_text(throw),
        (f"{signed(luck)} hp", luck_colour(luck)),
        lambda rect: page.gui.icon("dice", rect.center, 20, model.colour(throw.side)),
        partial(model.replay.go, step),
        selected=step == model.replay.at,
    )
