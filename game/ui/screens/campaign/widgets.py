"""Words and small drawings that the campaign's screens share."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame import Rect

from game.battle.model.objectives import Measure
from game.board.rooms import room_at
from game.draw.primitives import shapes, theme
from game.draw.primitives.sprites import decoded_picture
from game.files.campaigns.adventures import OpenAdventure, Stage
from game.files.disk import read_bytes
from game.files.folders import name_among_maps
from game.rules.gm.between_fights import RESTS
from game.ui.forms.thumbnails import cropped, paint_thumbnail, preview_path
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.pages import draw_card
from game.ui.kit.scroll import BAR, Scroll
from game.warbands.campaigns.campaign import Adventure, Chapter, Rest, length_of
from game.warbands.measures import text_in

_MOST_SHOWN = 4
_LIKENESSES = {"dungeon": "dungeon", "cave": "cave", "wilds": "forest-road", "ruins": "ruins"}
"""The bundled map that is most like each kind of generated one."""


def change_text(change: Fraction, measure: Measure) -> str:
    """
    >>> [change_text(Fraction(halves, 2), "Unit Value") for halves in (5, -3, 0)]
    ['+2 1/2', '−1 1/2', '']
    """
    return f"{'+' if change > 0 else '−'}{text_in(measure, abs(change))}" if change else ""


def listing(names: Iterable[str]) -> str:
    """
    >>> listing(["club", "sling", "club"])
    'club ×2, sling'
    """
    return ", ".join(name + f" ×{n}" * (n > 1) for name, n in Counter(names).items())


def draw_meter(gui: Gui, rect: Rect, share: float, colour: theme.Colour) -> None:
    bar = centred(rect, rect.width, gui.px(6))
    gui.box(bar, theme.BORDER, radius=3)
    if share > 0:
        gui.box(cut_left(bar, max(bar.height, round(bar.width * min(1, share)))), colour, radius=3)


def draw_band_value(gui: Gui, rect: Rect, measure: Measure, now: Fraction, was: Fraction) -> None:
    change = change_text(now - was, measure), theme.trend(now - was)
    draw_statistic(gui, rect, "Band value", text_in(measure, now), theme.ACCENT, change)


def draw_statistic(
    gui: Gui,
    rect: Rect,
    label: str,
    number: str,
    colour: theme.Colour,
    change: tuple[str, theme.Colour] = ("", theme.MUTED),
) -> None:
    """A large number under its label, with how it has changed beside it."""
    gui.box(rect, theme.WELL, theme.BORDER)
    inside = padded(rect, gui.px(12), gui.px(6))
    gui.text(cut_top(inside, gui.px(16)), label, theme.SMALL, theme.MUTED)
    by, ink = change
    if by:
        place = cut_right(inside, gui.text_width(by, bold=True))
        gui.text(place, by, colour=ink, bold=True)
    gui.text(inside, number, theme.TITLE, colour, bold=True)


def draw_story(gui: Gui, rect: Rect, scroll: Scroll, story: str) -> None:
    width, parts = rect.width - gui.px(BAR), story.split("\n\n")
    heights = [gui.paragraph_height(part, width, theme.LARGE) + gui.px(10) for part in parts]

    def draw_part(index: int, row: Rect) -> None:
        gui.paragraph(Rect(row.topleft, (width, row.height)), parts[index], theme.LARGE)

    gui.scroll_list(rect, scroll, heights, draw_part)


def draw_note(gui: Gui, rect: Rect, icon: str, words: str, colour: theme.Colour) -> None:
    """Cuts what it needs from the top of the rect."""
    line = cut_top(rect, note_height(gui, rect.width, words))
    place = cut_left(line, gui.px(18), gui.px(10))
    gui.icon(icon, (place.centerx, place.top + gui.line_height() // 2), 16, colour)
    gui.paragraph(line, words, colour=theme.MUTED)


def note_height(gui: Gui, width: int, words: str) -> int:
    return gui.paragraph_height(words, width - gui.px(18) - gui.px(10)) + gui.px(5)


def thumbnails_of(opened: OpenAdventure) -> list[bytes]:
    return list(map(_thumbnail, opened.stages, opened.adventure.chapters))


def _thumbnail(stage: Stage, chapter: Chapter) -> bytes:
    """Of a user's dungeon, only the room that the band starts in."""
    ready_made, terrain = preview_path(stage.map_path), stage.saved.battle.state.terrain
    if name_among_maps(stage.map_path) and ready_made.is_file():
        return read_bytes(ready_made)
    file, known = io.BytesIO(), room_at(terrain, chapter.deploy[0]) if chapter.is_dungeon else ()
    pygame.image.save(paint_thumbnail(stage.saved.art, terrain.grid, known), file, "jpg")
    return file.getvalue()


@lru_cache(maxsize=32)
def _fitted(thumbnail: bytes, size: tuple[int, int], radius: int) -> pygame.Surface | None:
    picture = decoded_picture(thumbnail)
    return picture and cropped(picture, size, radius)


def draw_thumbnail(gui: Gui, rect: Rect, thumbnail: bytes) -> None:
    if picture := _fitted(thumbnail, rect.size, gui.px(6)):
        gui.surface.blit(picture, rect)
    else:
        gui.box(rect, theme.WELL)


@cache
def thumbnail_like(kind: str) -> bytes:
    return read_bytes(preview_path(Path(_LIKENESSES.get(kind, "ruins"))))


def draw_kinds_of_map(gui: Gui, rect: Rect) -> None:
    for kind, place in zip(_LIKENESSES, columns(rect, len(_LIKENESSES), gui.gap), strict=True):
        draw_thumbnail(gui, place, thumbnail_like(kind))


def draw_chapters(
    gui: Gui, rect: Rect, adventure: Adventure, thumbnails: Sequence[bytes], results: Sequence[bool]
) -> None:
    """A long adventure shows the few battles round the next one."""
    total, reached, gap = len(adventure.chapters), len(results), gui.px(22)
    first = max(0, min(reached - 2, total - _MOST_SHOWN))
    shown = range(first, min(total, first + _MOST_SHOWN))
    for index, card in zip(shown, columns(rect, max(3, len(shown)), gap), strict=False):
        is_next, is_ahead = index == reached, index > reached
        if index > first:
            ink = theme.FAINT if is_ahead else theme.ACCENT
            gui.icon("chevron-right", (card.left - gap // 2, card.centery), 16, ink)
        name = adventure.chapters[index].name
        picture, caption = draw_card(gui, card, name, chosen=is_next, dim=is_ahead)
        draw_thumbnail(gui, picture, thumbnails[index])
        if not is_next:
            gui.box(picture, theme.faded(theme.BACKDROP, 0.6 if is_ahead else 0.3))
        kind = "Dungeon" if adventure.chapters[index].is_dungeon else "Battle"
        note, ink = kind + f" {index + 1} of {total}" * (total > 1), theme.MUTED
        if index < reached:
            note, ink = ("Won", theme.GOOD) if results[index] else ("Lost", theme.BAD)
            shapes.disc(gui.surface, picture.center, gui.px(18), ink)
            gui.icon("check" if results[index] else "close", picture.center, 20, theme.INK)
        gui.text(caption, note, theme.SMALL, ink)


def rest_text(rest: Rest) -> str:
    return " ".join(RESTS[length_of(rest)]) + "."
