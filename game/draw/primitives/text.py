"""Measuring and drawing text. Sizes are in pixels, and no character is ever markup."""

import math
import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from typing import Literal, TypeAlias

import pygame

from game.draw.primitives import theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.fonts import Face, face_of, font, is_bitmap
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour

Anchor: TypeAlias = Literal[
    "topleft", "midtop", "topright",
    "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
]  # fmt: skip

_LONGEST = 600
"""Characters in a line, beyond which nothing is drawn: surfaces have a greatest width."""
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
"""Control characters and lone surrogates."""
_BEFORE_A_FRACTION = re.compile(r"(?<=\d) (?=\d+/\d)")
"""With a plain space, 4 1/12 reads as 41/12."""


def _runs(line: str) -> list[tuple[Face, str]]:
    """Stretches that share a face, from left to right."""
    line = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", line[:_LONGEST]))
    line = _BEFORE_A_FRACTION.sub("\N{EN SPACE}", line)
    if set(map(face_of, set(line).difference(_JOINERS))) == {Face()}:
        return [(Face(), line)]
    faces = [Face() if character in _JOINERS else face_of(character) for character in line]
    for index in range(1, len(line)):
        is_between = line[index] == " " and faces[index - 1 : index] == faces[index + 1 : index + 2]
        if line[index] in _JOINERS or (is_between and not faces[index - 1].file):
            faces[index] = faces[index - 1]
    by_face = groupby(zip(faces, line, strict=True), key=lambda pair: pair[0])
    return [(face, "".join(character for _, character in run)) for face, run in by_face]


def line_height(size: int) -> int:
    return font(Face(), size, False).get_height()


def _scale(face: Face, size: int) -> float:
    return 1.15 * size / font(face, size, False).get_height() if is_bitmap(face) else 1


def _advance(face: Face, run: str, size: int, bold: bool) -> int:
    return math.ceil(font(face, size, bold).size(run)[0] * _scale(face, size))


@lru_cache(8192)
def width(line: str, size: int, bold: bool = False) -> int:
    return sum(_advance(face, run, size, bold) for face, run in _runs(line))


def measure(line: str, size: int, bold: bool = False) -> tuple[int, int]:
    return width(line, size, bold), line_height(size)


def _fitting(line: str, size: int, room: float, bold: bool, ending: str = "") -> int:
    """How many of the line's characters fit in the room, followed by the ending."""
    counts = range(1, min(len(line), _LONGEST) + 1)
    return bisect_right(counts, room, key=lambda count: width(line[:count] + ending, size, bold))


def ellipsize(line: str, size: int, room: float, bold: bool = False) -> str:
    """The line, cut short with an ellipsis if it is wider than the room."""
    if width(line, size, bold) <= room:
        return line
    return line[: _fitting(line, size, room, bold, "…")].rstrip() + "…"


@lru_cache(2048)
def wrap(text: str, size: int, room: float, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than the room, broken at newlines, at spaces, or else inside a word."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and width(rest, size, bold) > room:
            count = max(1, _fitting(rest, size, room, bold))
            space = rest.rfind(" ", 0, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


@kept(megabytes=32)
def render(line: str, size: int, colour: Colour = theme.TEXT, bold: bool = False) -> pygame.Surface:
    """One line on a clear ground, exactly as large as `measure` says."""
    picture = blank(measure(line, size, bold), colour)
    left, baseline = 0, font(Face(), size, False).get_ascent()
    for face, run in _runs(line):
        if advance := _advance(face, run, size, bold):
            letters, scale = (
                font(face, size, bold).render(run, True, colour[:3]),
                _scale(face, size),
            )
            if scale != 1:
                letters = pygame.transform.smoothscale_by(letters, scale)
            top = baseline - round(font(face, size, bold).get_ascent() * scale)
            picture.blit(letters, (left, top))
        left += advance
    picture.fill((255, 255, 255, theme.opacity(colour)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@kept(megabytes=16)
def _outlined(line: str, size: int, colour: Colour, bold: bool, outline: Colour) -> pygame.Surface:
    reach = max(1, round(size / 12))
    edge = render(line, size, outline[:3], bold)
    picture = blank((edge.width + 2 * reach, edge.height + 2 * reach), outline)
    for step in range(12):
        angle = step * math.tau / 12
        offset = round(reach * (1 + math.cos(angle))), round(reach * (1 + math.sin(angle)))
        picture.blit(edge, offset)
    picture.blit(render(line, size, colour[:3], bold), (reach, reach))
    picture.set_alpha(theme.opacity(colour))
    return picture


def draw(
    surface: pygame.Surface,
    line: str,
    at: Pixel,
    size: int,
    colour: Colour = theme.TEXT,
    *,
    bold: bool = False,
    anchor: Anchor = "topleft",
    outline: Colour | None = None,
) -> pygame.Rect:
    """Draw one line with its anchor at a pixel. An outline keeps it readable over map art."""
    if outline is None:
        picture = render(line, size, colour, bold)
    else:
        picture = _outlined(line, size, colour, bold, outline)
    rect = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(picture, rect)
    return rect
