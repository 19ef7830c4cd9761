"""Choosing what is on a unit's token."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.draw import icons, theme
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.maps.game_map import picture_key
from game.files.scenarios.emblems import EMBLEMS
from game.files.scenarios.token_pictures import picture_fault
from game.ui.bands.workshop import Workshop
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_top, rows
from game.warbands.band import Unit

_ACROSS = 8
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def draw_token_page(
    gui: Gui, rect: Rect, shop: Workshop, unit: Unit, change: Callable[[Unit], object]
) -> None:
    stats, down = shop.stats(unit), -(-len(EMBLEMS) // _ACROSS)
    gui.text(cut_top(rect, gui.px(22), gui.gap), "The emblem on its token", colour=theme.MUTED)
    height = min(gui.px(58) * down, rect.height - gui.row - gui.px(12))
    lines = rows(cut_top(rect, height, gui.px(12)), down, gui.px(6))
    places = (place for line in lines for place in columns(line, _ACROSS, gui.px(6)))
    for place, name in zip(places, EMBLEMS, strict=False):
        chosen = name == stats.emblem and not stats.picture
        wear = partial(change, replace(unit, emblem=name, picture=""))
        hovered = gui.area(place, wear, label=name, tooltip=name.title())
        gui.box(place, theme.HOVER if hovered else theme.WELL, theme.ACCENT if chosen else None)
        picture = icons.emblem(name, gui.px(34), theme.ACCENT if chosen else theme.TEXT)
        gui.surface.blit(picture, picture.get_rect(center=place.center))

    def take(path: Path) -> None:
        if fault := picture_fault(content := read_bytes(path)):
            raise FileError(path, fault)
        shop.pictures[key := picture_key(content)] = content
        change(replace(unit, picture=key))

    def browse() -> None:
        title = "Choose a picture for the token"
        gui.app.push(FileBrowser(title, take, suffixes=_SUFFIXES, purpose="tokens"))

    place = cut_left(cut_top(rect, gui.row), gui.button_width("Own picture…", "picture"))
    gui.button(place, "Own picture…", browse, icon="picture", selected=bool(stats.picture))
