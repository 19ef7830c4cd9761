"""The system's windows: opening the main one, its UI scale, and handing over a picture."""

import ctypes
import math
import os
import re
import sys
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.figures.tokens import Token, token_picture
from game.files.settings import TableSettings, WindowPlace

_DESIGNED_FOR = (1280, 720)
_LEAST_UNITS = (1100, 620)
_SMALLEST_WINDOW = (960, 540)
_SMALLEST_PLACE = 100
_MOST_DISPLAYS = 32
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


class Display(NamedTuple):
    place: int
    """From 0."""
    size: tuple[int, int]
    """In window points, each of which is several pixels on a high-density display."""

    @property
    def key(self) -> str:
        return f"{self.place + 1}:{self.size[0]}x{self.size[1]}"

    @property
    def middle(self) -> tuple[int, int]:
        """The position at which SDL centres a window on it."""
        return pygame.WINDOWPOS_CENTERED | self.place, pygame.WINDOWPOS_CENTERED | self.place

    @property
    def bounds(self) -> Rect | None:
        """Where it lies among the others, if SDL can say."""
        sdl, found = _sdl(), (ctypes.c_int * 4)()
        return Rect(*found) if sdl and sdl.SDL_GetDisplayBounds(self.place, found) == 0 else None

    def per_inch(self, diagonal: float) -> tuple[float, float]:
        return math.hypot(*self.size) / diagonal, math.hypot(*self.size) / diagonal

    def diagonal(self, per_inch: tuple[float, float]) -> float:
        return math.hypot(self.size[0] / per_inch[0], self.size[1] / per_inch[1])


def displays() -> list[Display]:
    return [Display(*each) for each in enumerate(pygame.display.get_desktop_sizes())]


def attached_displays() -> list[tuple[int, ...]]:
    """What macOS says of each display, since there SDL lists them only as it starts.

    It is empty on other systems, where SDL keeps up by itself.
    """
    if not (graphics := _core_graphics()):
        return []
    found, count = (ctypes.c_uint32 * _MOST_DISPLAYS)(), ctypes.c_uint32()
    graphics.CGGetOnlineDisplayList(_MOST_DISPLAYS, found, ctypes.pointer(count))
    facts = (
        graphics.CGDisplayIsMain, graphics.CGDisplayMirrorsDisplay,
        graphics.CGDisplayPixelsWide, graphics.CGDisplayPixelsHigh,
    )  # fmt: skip
    return sorted((each, *(fact(each) for fact in facts)) for each in found[: count.value])


@cache
def _core_graphics() -> ctypes.CDLL | None:
    is_cocoa = pygame.display.get_driver() == "cocoa"
    return ctypes.CDLL(_CORE_GRAPHICS) if is_cocoa else None


def find_display(key: str) -> Display | None:
    return next((display for display in displays() if display.key == key), None)


def place_of(window: pygame.Window) -> WindowPlace | None:
    """On the display that its middle is on. None if that is on none, as when it is minimised."""
    rect = Rect(window.position, window.size)
    for display in displays():
        if (bounds := display.bounds) and bounds.collidepoint(rect.center):
            return WindowPlace(display.key, *rect.move(-bounds.left, -bounds.top))
    return None


def rect_at(place: WindowPlace) -> Rect | None:
    """Wholly on its display, wherever that lies today. None if the display has gone."""
    display = find_display(place.display)
    if not (bounds := display and display.bounds):
        return None
    size = max(place.width, _SMALLEST_PLACE), max(place.height, _SMALLEST_PLACE)
    rect = Rect((place.left, place.top), size).move(bounds.topleft)
    return rect.clamp(bounds).clip(bounds)


def main_display(table: TableSettings) -> Display:
    """The first, unless that is the table's, where the players would see the GM's window."""
    taken = table.display if table.mode == "full-screen" else ""
    return min(displays(), key=lambda display: display.key == taken)


def open_main_window(size: tuple[int, int] | None, table: TableSettings) -> pygame.Window:
    pygame.display.init()
    display = main_display(table)
    size = size or _opening_size(display)
    position = display.middle if display.place else pygame.WINDOWPOS_UNDEFINED
    window = pygame.Window("Battlemat", size, position, resizable=True, allow_high_dpi=True)
    window.minimum_size = min(size[0], _SMALLEST_WINDOW[0]), min(size[1], _SMALLEST_WINDOW[1])
    give_icon(window)
    pygame.key.set_repeat(350, 35)
    pygame.display.set_allow_screensaver(True)
    return window


def restart_video(main: pygame.Window, table: TableSettings) -> pygame.Window:
    """Has SDL list the displays afresh, which no window survives. Returns the new main window."""
    size, place, may_sleep = main.size, place_of(main), pygame.display.get_allow_screensaver()
    main.destroy()
    pygame.display.quit()
    pygame.display.init()
    room = main_display(table).size
    window = open_main_window((min(size[0], room[0]), min(size[1], room[1])), table)
    pygame.display.set_allow_screensaver(may_sleep)
    if rect := place and rect_at(place):
        window.size, window.position = rect.size, rect.topleft
    return window


def give_icon(window: pygame.Window) -> None:
    window.set_icon(token_picture(Token(0, "sword"), 104, 104))


def _opening_size(display: Display) -> tuple[int, int]:
    if forced := re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", os.getenv("BATTLEMAT_WINDOW", "")):
        return int(forced[1]), int(forced[2])
    width, height = display.size
    return round(min(width * 0.9, height * 1.6)), round(height * 0.85)


def ui_scale(size: tuple[int, int], density: float, preference: float) -> float:
    """Pixels a unit, on a surface of this size with `density` pixels to a window point.

    >>> [ui_scale(size, 1, 1) for size in [(1280, 720), (1920, 1080), (3840, 2160)]]
    [1.0, 1.25, 2.5]
    """
    fit = min(size[0] / _DESIGNED_FOR[0], size[1] / _DESIGNED_FOR[1])
    # A larger window first gains a fifth more room, and only then larger widgets.
    automatic = max(min(fit, density), fit / 1.2)
    largest = min(size[0] / _LEAST_UNITS[0], size[1] / _LEAST_UNITS[1])
    return max(0.5, math.floor(min(automatic * preference, largest) * 20 + 1e-6) / 20)


@cache
def _sdl() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded, which can hand over part of a picture, and place displays."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.window.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        sdl.SDL_UpdateWindowSurfaceRects.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int
    except (OSError, AttributeError):
        return None
    return sdl


def drop_composition() -> None:
    """Has the input method forget its unfinished text."""
    pygame.key.stop_text_input()
    pygame.key.start_text_input()


def use_input_method(is_wanted: bool) -> None:
    """On Windows it swallows every letter, so it is set aside while letters are shortcuts."""
    if pygame.display.get_driver() != "windows" or not (sdl := _sdl()):
        return
    if is_wanted:
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()
        # That stops plain text too, which the dice box needs.
        sdl.SDL_EventState(pygame.TEXTINPUT, 1)


def present_parts(window: pygame.Window, parts: Sequence[Rect]) -> bool:
    """False if it could not, and the whole must be flipped."""
    if not (sdl := _sdl()) or not (handle := sdl.SDL_GetWindowFromID(window.id)):
        return False
    numbers = [n for part in map(window.get_surface().get_rect().clip, parts) if part for n in part]
    rects = (ctypes.c_int * len(numbers))(*numbers)
    return bool(sdl.SDL_UpdateWindowSurfaceRects(handle, rects, len(numbers) // 4) == 0)
