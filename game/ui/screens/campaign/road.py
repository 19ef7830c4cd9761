"""An adventure's battles as a row of small maps."""

import io
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect

from game.draw.primitives import shapes, theme
from game.draw.primitives.sprites import decoded_picture
from game.files.campaigns.adventures import OpenAdventure, Stage
from game.files.disk import read_bytes
from game.files.folders import bundled
from game.ui.forms.thumbnails import cropped, paint_thumbnail, preview_path
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns
from game.ui.kit.pages import draw_card
from game.warbands.campaigns.adventure import Adventure

_MOST_SHOWN = 4


def thumbnails_of(opened: OpenAdventure) -> list[bytes]:
    return [_thumbnail(stage) for stage in opened.stages]


def _thumbnail(stage: Stage) -> bytes:
    ready_made = preview_path(stage.map_path)
    if stage.map_path.parent == bundled("maps") and ready_made.is_file():
        return read_bytes(ready_made)
    file, grid = io.BytesIO(), stage.saved.battle.state.terrain.grid
    pygame.image.save(paint_thumbnail(stage.saved.art, grid), file, "jpg")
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
        note, ink = f"Battle {index + 1} of {total}", theme.MUTED
        if index < reached:
            note, ink = ("Won", theme.GOOD) if results[index] else ("Lost", theme.BAD)
            shapes.disc(gui.surface, picture.center, gui.px(18), ink)
            gui.icon("check" if results[index] else "close", picture.center, 20, theme.INK)
        gui.text(caption, note, theme.SMALL, ink)
