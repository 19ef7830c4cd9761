"""Choosing what is on a unit's token."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.draw.primitives import theme
from game.files.units.tokens import EMBLEMS
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.tokens import draw_emblems, picture_browser, take_picture
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_top, rows
from game.warbands.band import Unit

_ACROSS = 8


def draw_token_page(
    gui: Gui, rect: Rect, shop: BandContext, unit: Unit, change: Callable[[Unit], object]
) -> None:
    stats, down = shop.stats(unit), -(-len(EMBLEMS) // _ACROSS)
    gui.text(cut_top(rect, gui.px(22), gui.gap), "The emblem on its token", colour=theme.MUTED)
    height = min(gui.px(58) * down, rect.height - gui.row - gui.px(12))
    lines = rows(cut_top(rect, height, gui.px(12)), down, gui.px(6))
    places = (place for line in lines for place in columns(line, _ACROSS, gui.px(6)))
    worn = None if stats.picture else stats.emblem
    draw_emblems(gui, places, 34, worn, lambda name: change(replace(unit, emblem=name, picture="")))

    def take(path: Path) -> None:
        change(replace(unit, picture=take_picture(path, shop.pictures)))

    def browse() -> None:
        gui.app.push(picture_browser(take))

    place = cut_left(cut_top(rect, gui.row), gui.button_width("Own picture…", "picture"))
    gui.button(place, "Own picture…", browse, icon="picture", selected=bool(stats.picture))
