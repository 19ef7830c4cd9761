"""Which font draws a character: one that comes with the game, or failing that the system's."""

import os
import sys
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pygame

# Noto Sans and its fallbacks, in the order that they are tried, with their files' suffixes.
_BUNDLED = {
    "": "ttf", "Arabic": "ttf", "Hebrew": "ttf", "Georgian": "ttf",
    "JP": "otf", "SC": "otf", "KR": "ttf",
}  # fmt: skip
# The scripts whose letters join or change places, which a font does only if it is told the script.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo",
    "DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr",
    "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym",
    "SINHALA": "Sinh", "THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr",
    "KHMER": "Khmr",
}  # fmt: skip
_RIGHT_TO_LEFT = ("Arab", "Hebr", "Syrc", "Thaa", "Nkoo")
_PLAIN_LOOKING = ("emoji", "segoeui", "segui", "nirmala", "leelaw", "notosans", "unicode", "sans")
_PROBE = 500
_MOST_VAIN_SEARCHES = 20
"""Each opens every font on the machine."""


class Face(NamedTuple):
    family: str = ""
    file: str = ""
    """Empty for a bundled family."""
    script: str = ""


@cache
def _font_folder() -> Path:
    spec = find_spec("pygame_gui")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("pygame_gui, which holds the fonts, is not installed")
    return Path(spec.origin).parent / "data"


@lru_cache(64)
def font(face: Face, size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    weight = "Bold" if bold else "Regular"
    file = face.file or _font_folder() / f"NotoSans{face.family}-{weight}.{_BUNDLED[face.family]}"
    made = pygame.Font(file, max(1, size))
    if face.script:
        made.set_script(face.script)
    if face.script in _RIGHT_TO_LEFT:
        made.set_direction(pygame.DIRECTION_RTL)
    return made


@cache
def is_bitmap(face: Face) -> bool:
    """Fonts of coloured emoji come in a few fixed sizes, whatever size is asked for."""
    return bool(face.file) and font(face, _PROBE, False).get_height() < _PROBE * 0.7


def _has(probe: pygame.Font, character: str) -> bool:
    # A font gives a character that it lacks the metrics of its box, as it does U+FFFF.
    own, box = probe.metrics(character + "\uffff")
    return own is not None and own != box


def _system_folders() -> list[Path]:
    """pygame's own list comes from a program that it gives up on after a second."""
    if sys.platform == "win32":
        own = platformdirs.user_data_path() / "Microsoft/Windows/Fonts"
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return [Path(top, "Library/Fonts").expanduser() for top in ("/System", "/", "~")]
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    tops = (*shared, platformdirs.user_data_dir())
    return [*(Path(top, "fonts") for top in tops), Path.home() / ".fonts"]


@cache
def system_files() -> list[str]:
    """Those most like the game's own first. macOS has one that draws everything as a box."""

    def rank(name: str) -> tuple[list[bool], bool, int, str]:
        return [part not in name for part in _PLAIN_LOOKING], "regular" not in name, len(name), name

    files = {
        name.lower(): str(Path(folder, name))
        for top in _system_folders()
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc")) and "resort" not in name.lower()
    }
    return [files[name] for name in sorted(files, key=rank)]


class SystemFonts:
    def __init__(self) -> None:
        self._useful: list[str] = []
        self._vain_searches = 0

    def file_with(self, character: str) -> str | None:
        """A word's letters come from one font, since those that have served are asked first."""
        if found := self._first(self._useful, character):
            return found
        if self._vain_searches < _MOST_VAIN_SEARCHES:
            if found := self._first(system_files(), character):
                self._useful.append(found)
            self._vain_searches += not found
        return found

    @staticmethod
    def _first(files: list[str], character: str) -> str | None:
        for file in files:
            try:
                if _has(probe := pygame.Font(file, _PROBE), character):
                    probe.render(character, True, "white")  # Some kinds open but cannot be drawn.
                    return file
            except (OSError, ValueError, pygame.error):
                continue
        return None


_system = SystemFonts()


@lru_cache(8192)
def face_of(character: str) -> Face:
    if character.isascii():
        return Face()
    script = _SHAPED.get(unicodedata.name(character, "").partition(" ")[0], "")
    for family in _BUNDLED:
        if _has(font(Face(family), _PROBE, False), character):
            return Face(family, "", script)
    file = None if unicodedata.category(character) == "Co" else _system.file_with(character)
    return Face("", file, script) if file else Face()
