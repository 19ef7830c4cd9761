"""A list of powers that says what each one does."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.battle.model.powers import Power
from game.draw.figures.motion import power_colour
from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.screen import Screen
from game.ui.kit.scroll import Scroll
from game.ui.presenters.powers import outcome_text, reach_text
from game.ui.presenters.sheet import Sheet
from game.util.words import sentence

ROW_HEIGHT = 50
_WIDTH = 540


class Offer(NamedTuple):
    power: Power
    uses: str
    choose: Action
    key: str | None = None
    disabled: str | None = None
    in_feet: bool = True


def draw_power(
    gui: Gui,
    rect: Rect,
    sheet: Sheet,
    power: Power,
    aside: str = "",
    usable: bool = True,
    in_feet: bool = True,
) -> None:
    """Its name and reach, over what it does."""
    ink, quiet = (theme.TEXT, theme.MUTED) if usable else (theme.FAINT, theme.FAINT)
    icon = power.area or ("heart" if power.healing else "target" if power.is_harmful else "shield")
    colour = power_colour(power) if usable else ink
    gui.icon(icon, cut_left(rect, gui.px(24), gui.px(10)).center, 22, colour)
    title = cut_top(rect, gui.px(21))
    place = cut_right(title, gui.text_width(aside, theme.SMALL), gui.gap)
    gui.text(place, aside, theme.SMALL, theme.ACCENT if usable else ink)
    cut_left(title, gui.text(title, sentence(power.name), colour=ink, bold=True).width + gui.gap)
    gui.text(title, reach_text(power, in_feet), theme.SMALL, quiet)
    gui.text(rect, sentence(outcome_text(power, sheet)), theme.SMALL, quiet)


class PowerList(Screen):
    """Opens above a button."""

    overlay = True

    def __init__(self, sheet: Sheet, offers: Sequence[Offer], above: Rect) -> None:
        self._sheet, self._offers, self._above = sheet, offers, above
        self._scroll = Scroll()

    def draw(self, gui: Gui) -> None:
        heights, pad = [gui.px(ROW_HEIGHT)] * len(self._offers), gui.px(5)
        rect = Rect(0, 0, gui.px(_WIDTH), min(sum(heights) + 2 * pad, self._above.top - gui.px(80)))
        rect.midbottom = self._above.centerx, self._above.top - gui.px(16)
        rect = rect.clamp(padded(gui.rect, gui.gap))
        gui.panel(rect, radius=theme.RADIUS)
        gui.scroll_list(padded(rect, pad), self._scroll, heights, partial(self._row, gui))
        gui.bind("Esc", self.close)
        for offer in self._offers:
            if offer.key:
                for key in (offer.key, offer.key[-1]):
                    gui.bind(key, partial(self._choose, offer))

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        offer = self._offers[index]
        tip, label = offer.disabled or offer.power.description, sentence(offer.power.name)
        if gui.area(rect, partial(self._choose, offer), label=label, tooltip=tip):
            gui.box(rect, theme.RAISED if offer.disabled else theme.HOVER)
        inside = padded(rect, gui.px(10), gui.px(6))
        cap = cut_right(inside, gui.key_cap_width("Shift+9"), gui.px(12))
        if offer.key:
            gui.key_cap(cap, offer.key)
        draw_power(
            gui, inside, self._sheet, offer.power, offer.uses, not offer.disabled, offer.in_feet
        )

    def _choose(self, offer: Offer) -> None:
        if not offer.disabled:
            self.close()
        offer.choose()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()
