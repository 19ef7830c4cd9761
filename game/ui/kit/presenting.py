"""Hands a window's picture, or only the parts that have changed, to the system."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect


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
