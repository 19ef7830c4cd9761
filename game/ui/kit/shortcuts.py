"""Shortcuts as they are written: "Ctrl+Shift+Z", "Space", "?", "Ctrl++". Ctrl is Cmd on macOS."""

import sys
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase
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
}
"""There are no F-keys, which on a laptop set the brightness and the volume."""
_NAMES = {code: name for name, codes in _NAMED.items() for code in codes}
_ON_A_LAPTOP = {
    "Home": "Ctrl+Left", "End": "Ctrl+Right", "PageUp": "Ctrl+Up", "PageDown": "Ctrl+Down"
}  # fmt: skip
# A MacBook's delete key sends Backspace, and AZERTY has its minus on the 6.
_STAND_INS = _ON_A_LAPTOP | {"Delete": "Backspace", "Ctrl+-": "Ctrl+6"}
_US_KEYS = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: ".",
}  # fmt: skip
_NOT_LATIN = range(ord("\N{GREEK CAPITAL LETTER HETA}"), sys.maxunicode)
_SIGNS_FOR_LETTERS = {("q", ";"), ("q", "/"), ("w", "'")}
"""Greek and Hebrew have these signs where the US keyboard has those letters."""
_CTRL_OR_CMD = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Shortcut(NamedTuple):
    name: str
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
    return Shortcut(name, frozenset(modifiers))


def code_of(name: str) -> int:
    return _NAMED[name][0] if name in _NAMED else ord(name.lower())


def name_of(key: int) -> str:
    """Empty for a key that no shortcut can have."""
    return _NAMES.get(key) or (chr(key).upper() if key < 128 else "")


def latin_key(event: pygame.Event) -> int:
    """The key's code, going by the digit on it, or its Latin legend beside another alphabet's."""
    legend, name = _US_KEYS.get(event.dict.get("scancode", 0), ""), name_of(event.key)
    if legend.isdigit() and not name.isdigit():
        return ord(legend)
    is_foreign = event.key in _NOT_LATIN or (legend, name) in _SIGNS_FOR_LETTERS
    return ord(legend) if legend and is_foreign else int(event.key)


def _readings(press: pygame.Event) -> Iterator[Shortcut]:
    """The key with its modifiers, and then the sign or digit that they typed."""
    masks, name, typed = modifier_masks(), name_of(press.key), press.unicode
    if press.mod & _CTRL_OR_CMD & ~masks["Ctrl"]:
        return
    held = frozenset(modifier for modifier, mask in masks.items() if press.mod & mask)
    yield Shortcut(name, held)
    if len(typed) == 1 and "!" <= typed <= "~" and not typed.isalpha():
        # Option and AltGr type signs, and Windows may report AltGr as Ctrl and Alt.
        is_third_level = "Alt" in held and ord(typed) != press.key
        yield Shortcut(typed, frozenset() if is_third_level else held - {"Shift"})
    if name == "+":
        yield Shortcut(name, held - {"Shift"})


def matches(shortcut: str, event: pygame.Event) -> bool:
    """Whether the event is a press of this shortcut."""
    return event.type == pygame.KEYDOWN and parse(shortcut) in _readings(event)


def meanings(press: pygame.Event) -> list[Shortcut]:
    """Every shortcut that a press may stand for, the likeliest first."""
    own = list(_readings(press))
    return own + [parse(key) for key, stand_in in _STAND_INS.items() if parse(stand_in) in own]


def is_command(press: pygame.Event) -> bool:
    """Whether Ctrl or Cmd is held, other than as a part of AltGr."""
    return bool(press.mod & _CTRL_OR_CMD and not press.mod & pygame.KMOD_ALT)


def digit_of(press: pygame.Event) -> str:
    """The digit on a key that was pressed alone, though on AZERTY it then types a sign."""
    is_alone = not press.mod & (_CTRL_OR_CMD | pygame.KMOD_SHIFT | pygame.KMOD_ALT)
    return chr(press.key) if is_alone and pygame.K_0 <= press.key <= pygame.K_9 else ""


def shown(shortcut: str) -> str:
    """The shortcut as this computer's keyboard names it."""
    if sys.platform == "darwin":
        shortcut = _ON_A_LAPTOP.get(shortcut, shortcut)
        return shortcut.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+")
    return shortcut
