"""The lists of powers: to use one, and to give a stat block some."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.model.powers import Power
from game.draw.figures.motion import power_colour
from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.toml.values import folded
from game.files.units.powers import MOST_POWERS, load_powers
from game.files.units.written_powers import forget_power, written_powers
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.paged_form import cut_icon_button
from game.ui.kit.screen import Screen, ScreenHost
from game.ui.kit.scroll import Scroll
from game.ui.kit.search_list import Chooser, SearchList
from game.ui.presenters.powers import outcome_text, power_text, reach_text, supply_text
from game.ui.presenters.sheet import Sheet
from game.util.words import counted, sentence

_ROW_HEIGHT = 50
_WIDTH = 680
_ROWS_SHOWN = 8


class Offer(NamedTuple):
    power: Power
    uses: str
    choose: Action
    key: str | None = None
    disabled: str | None = None
    reach: str = ""


def _tip(power: Power, sheet: Sheet) -> str:
    """With all that it does, which a row may have no room for."""
    return f"{power.description} {sentence(outcome_text(power, sheet))}.".strip()


def draw_power(
    gui: Gui,
    rect: Rect,
    sheet: Sheet,
    power: Power,
    aside: str = "",
    usable: bool = True,
    reach: str = "",
) -> None:
    """Its name and reach, over what it does."""
    ink, quiet = (theme.TEXT, theme.MUTED) if usable else (theme.FAINT, theme.FAINT)
    icon = "heart" if power.healing else "target" if power.is_harmful else "shield"
    icon = "line" if power.area == "wall" else power.area or icon
    colour = power_colour(power) if usable else ink
    gui.icon(icon, cut_left(rect, gui.px(24), gui.px(10)).center, 22, colour)
    title = cut_top(rect, gui.px(21))
    place = cut_right(title, gui.text_width(aside, theme.SMALL), gui.gap)
    gui.text(place, aside, theme.SMALL, theme.ACCENT if usable else ink)
    cut_left(title, gui.text(title, sentence(power.name), colour=ink, bold=True).width + gui.gap)
    gui.text(title, reach or reach_text(power), theme.SMALL, quiet)
    gui.text(rect, sentence(outcome_text(power, sheet)), theme.SMALL, quiet)


class PowerList(Screen):
    """The acting figure's powers, above their button."""

    overlay = True

    def __init__(self, sheet: Sheet, offers: Sequence[Offer], above: Rect) -> None:
        self._sheet, self._offers, self._above = sheet, offers, above
        self._scroll = Scroll()

    def draw(self, gui: Gui) -> None:
        heights, pad = [gui.px(_ROW_HEIGHT)] * len(self._offers), gui.px(5)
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
        tip, label = offer.disabled or _tip(offer.power, self._sheet), sentence(offer.power.name)
        if gui.area(rect, partial(self._choose, offer), label=label, tooltip=tip):
            gui.box(rect, theme.RAISED if offer.disabled else theme.HOVER)
        inside = padded(rect, gui.px(10), gui.px(6))
        cap = cut_right(inside, gui.key_cap_width("Shift+9"), gui.px(12))
        if offer.key:
            gui.key_cap(cap, offer.key)
        draw_power(
            gui, inside, self._sheet, offer.power, offer.uses, not offer.disabled, offer.reach
        )

    def _choose(self, offer: Offer) -> None:
        if not offer.disabled:
            self.close()
        offer.choose()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()


def _on_offer(app: ScreenHost) -> tuple[dict[str, Power], set[str]]:
    """Every power by its folded name, and which of them were written in the window."""
    known = load_powers()
    try:
        written = {key: power for key, power in written_powers().items() if key not in known}
    except FileError as error:
        app.toast(f"The powers that you wrote are left out: {error}", "warning")
        written = {}
    return {**written, **known}, set(written)


def _searchable(powers: Iterable[Power], sheet: Sheet) -> SearchList[Power]:
    def words(power: Power) -> tuple[str, str]:
        return power.name, f"{power_text(power, sheet)} {power.kind or ''}"

    return SearchList(list(powers), words, "Search by name, or by what it does")


def power_chooser(
    app: ScreenHost, sheet: Sheet, on_pick: Callable[[Power], object]
) -> Chooser[Power]:
    """The dialog that picks a power to start a new one from."""
    offered = _searchable(_on_offer(app)[0].values(), sheet)

    def draw(gui: Gui, rect: Rect, power: Power) -> None:
        draw_power(gui, rect, sheet, power, supply_text(power))

    return Chooser("Start from", offered, _ROW_HEIGHT, draw, on_pick)


class PowerPicker(Dialog):
    """The dialog that gives and takes away powers. Those that it has come first."""

    def __init__(
        self,
        app: ScreenHost,
        powers: Sequence[Power],
        on_done: Callable[[tuple[Power, ...]], object],
        sheet: Sheet,
    ) -> None:
        self._chosen = {folded(power.name): power for power in powers}
        offered, self._written = _on_offer(app)
        rest = (power for key, power in offered.items() if key not in self._chosen)
        self._offered = _searchable((*powers, *rest), sheet)
        self._on_done, self._sheet, self.focus = on_done, sheet, self._offered.field

    def draw(self, gui: Gui) -> None:
        done = Answer("Done", lambda: self._on_done(tuple(self._chosen.values())), "primary")
        size = gui.px(760), gui.px(_ROW_HEIGHT * (_ROWS_SHOWN + 1.5))
        body = self.frame(gui, "Powers", size, [Answer("Cancel"), self.closing(done)])
        self._offered.draw(gui, body, _ROW_HEIGHT, lambda power, _, at: self._row(gui, power, at))

    def _row(self, gui: Gui, offered: Power, rect: Rect) -> None:
        key = folded(offered.name)
        power, has = self._chosen.get(key, offered), key in self._chosen
        toggle, label = partial(self._toggle, key, power), sentence(power.name)
        if gui.area(rect, toggle, label=label, tooltip=_tip(power, self._sheet)):
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.gap, gui.px(6))
        gui.checkbox(cut_left(inside, gui.px(30)), "", has, lambda _: toggle())
        uses = centred(cut_right(inside, gui.px(132), gui.gap), gui.px(132), gui.row)
        if has:
            self._draw_uses(gui, uses, key, power)
        elif key in self._written:
            forget = partial(self._forget, offered)
            cut_icon_button(gui, uses, f"Stop offering {power.name}", "trash", forget)
        draw_power(gui, inside, self._sheet, power, "Yours" * (key in self._written))

    def _forget(self, power: Power) -> None:
        forget_power(power.name)
        self._offered.items.remove(power)

    def _draw_uses(self, gui: Gui, rect: Rect, key: str, power: Power) -> None:
        counts = sorted({*range(1, 10), power.uses or 1})
        options: dict[int | None, str] = {n: counted(n, "use") for n in counts}

        def allow(uses: int | None) -> None:
            self._chosen[key] = replace(power, uses=uses)

        gui.dropdown(rect, options | {None: "At will"}, power.uses, allow, tooltip="In one fight")

    def _toggle(self, key: str, power: Power) -> None:
        if self._chosen.pop(key, None) is None and len(self._chosen) < MOST_POWERS:
            self._chosen[key] = power
