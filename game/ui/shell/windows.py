"""The system's windows: opening the main one, its UI scale, and handing over a picture."""

import ctypes
import math
import os
import re
import sys
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect

from game.draw.figures.tokens import Token, token_picture

_DESIGNED_FOR = (1280, 720)
_LEAST_UNITS = (1100, 620)
_SMALLEST_WINDOW = (960, 540)


def open_main_window(size: tuple[int, int] | None) -> pygame.Window:
    pygame.display.init()
    size = size or _opening_size()
    window = pygame.Window("Battlemat", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = min(size[0], _SMALLEST_WINDOW[0]), min(size[1], _SMALLEST_WINDOW[1])
    give_icon(window)
    pygame.key.set_repeat(350, 35)
    return window


def give_icon(window: pygame.Window) -> None:
    window.set_icon(token_picture(Token(0, "sword"), 104, 104))


def _opening_size() -> tuple[int, int]:
    if forced := re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", os.getenv("BATTLEMAT_WINDOW", "")):
        return int(forced[1]), int(forced[2])
    width, height = pygame.display.get_desktop_sizes()[0]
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
    """The SDL that pygame has loaded, since `Window.flip` can only hand over everything."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.window.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        sdl.SDL_UpdateWindowSurfaceRects.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int
    except (OSError, AttributeError):
        return None
    return sdl


def present_parts(window: pygame.Window, parts: Sequence[Rect]) -> bool:
    """False if it could not, and the whole must be flipped."""
    if not (sdl := _sdl()) or not (handle := sdl.SDL_GetWindowFromID(window.id)):
        return False
    numbers = [n for part in map(window.get_surface().get_rect().clip, parts) if part for n in part]
    rects = (ctypes.c_int * len(numbers))(*numbers)
    return bool(sdl.SDL_UpdateWindowSurfaceRects(handle, rects, len(numbers) // 4) == 0)
