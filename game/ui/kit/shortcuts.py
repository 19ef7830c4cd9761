"""Shortcuts as they are written: "Ctrl+Shift+Z", "Space", "?", "Ctrl++". Ctrl is Cmd on macOS."""

import sys
from functools import cache
from typing import NamedTuple

import pygame

_NAMED = {
    "Space": (pygame.K_SPACE,),
    "Enter": (pygame.K_RETURN, pygame.K_KP_ENTER),
    "Esc": (pygame.K_ESCAPE,),
    "Tab": (pygame.K_TAB,),
    "Backspace": (pygame.K_BACKSPACE,),
    "Delete": (pygame.K_DELETE,),
    "Left": (pygame.K_LEFT,),
    "Right": (pygame.K_RIGHT,),
    "Up": (pygame.K_UP,),
    "Down": (pygame.K_DOWN,),
    "Home": (pygame.K_HOME,),
    "End": (pygame.K_END,),
    "PageUp": (pygame.K_PAGEUP,),
    "PageDown": (pygame.K_PAGEDOWN,),
    "+": (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS),
    "-": (pygame.K_MINUS, pygame.K_KP_MINUS),
    **{f"F{number}": (pygame.K_F1 + number - 1,) for number in range(1, 13)},
}


class Shortcut(NamedTuple):
    name: str
    codes: tuple[int, ...]
    modifiers: frozenset[str]


def modifier_masks() -> dict[str, int]:
    command = pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL
    return {"Ctrl": command, "Shift": pygame.KMOD_SHIFT, "Alt": pygame.KMOD_ALT}


@cache
def parse(shortcut: str) -> Shortcut:
    *modifiers, name = shortcut[:-1].split("+")
    name += shortcut[-1]
    if not set(modifiers) <= set(modifier_masks()) or (len(name) > 1 and name not in _NAMED):
        raise ValueError(f"'{shortcut}' is not a shortcut")
    return Shortcut(name, _NAMED.get(name) or (ord(name.lower()),), frozenset(modifiers))


def matches(shortcut: str, event: pygame.Event) -> bool:
    """Whether the event is a press of this shortcut."""
    if event.type != pygame.KEYDOWN:
        return False
    name, codes, wanted = parse(shortcut)
    held = {modifier for modifier, mask in modifier_masks().items() if event.mod & mask}
    # A digit's own key types it with Shift on some keyboards, and Shift+1 is not 1.
    if name.isdigit() and event.key in codes:
        return held == wanted
    # Which signs and digits need Shift depends on the keyboard, so go by what was typed.
    if (event.unicode == name and not name.isalpha()) or (name == "+" and event.key in codes):
        return held - {"Shift"} == wanted
    return event.key in codes and held == wanted


def text_of(event: pygame.Event) -> str:
    """What a key press types, by the keyboard's own layout. Nothing, if it is a command."""
    is_command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT)
    return "" if is_command else str(event.unicode)


def shown(shortcut: str) -> str:
    """The shortcut as this computer's keyboard names it."""
    if sys.platform == "darwin":
        return shortcut.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+")
    return shortcut
