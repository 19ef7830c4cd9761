"""Traps on the floor, and the key's numbered pins. Each is drawn only if the state holds it."""

import math
from typing import NamedTuple

import pygame

from game.battle.model.state import State
from game.board.marker_lists import cells_under
from game.board.markers import Trap
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.sprites import blank, from_svg, kept, svg_colour
from game.draw.primitives.theme import Colour


class TrapLook(NamedTuple):
    colour: Colour
    icon: str
    floor: Colour
    is_dashed: bool = False


_HIDDEN = TrapLook((196, 150, 255), "warning", (196, 150, 255, 46), is_dashed=True)
_ARMED = TrapLook(theme.BAD, "warning", (200, 40, 30, 84))
_SPRUNG = TrapLook(theme.BAD, "burst", (8, 6, 6, 150))
_DISARMED = TrapLook(theme.MUTED, "check", (8, 6, 6, 50))


def trap_look(state: State, trap: Trap) -> TrapLook:
    status, is_armed = state.discoveries.of(trap.cell), state.discoveries.is_armed(trap)
    if is_armed:
        return _ARMED if status.found else _HIDDEN
    return (_DISARMED if status.disarmed else _SPRUNG)._replace(is_dashed=not status.found)


def trap_pictures(
    state: State, camera: Camera, area: pygame.Rect
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """A picture for each trapped cell in the area, and where it goes."""
    grid, pictures = state.terrain.grid, []
    near = area.inflate(2 * camera.scale, 2 * camera.scale)
    for trap in state.terrain.markers.traps:
        for cell in sorted(cells_under(trap)):
            x, y = camera.to_screen(grid.centre(cell))
            if near.collidepoint(x, y):
                corners = map(camera.to_screen, grid.outline(cell))
                shape = tuple((round((cx - x) * 0.9), round((cy - y) * 0.9)) for cx, cy in corners)
                picture = _trap_cell(shape, trap_look(state, trap), cell == trap.cell)
                pictures.append((picture, picture.get_rect(center=(round(x), round(y)))))
    return pictures


@kept(megabytes=8)
def _trap_cell(shape: tuple[Pixel, ...], look: TrapLook, has_badge: bool) -> pygame.Surface:
    reach = max(abs(each) for corner in shape for each in corner)
    line = max(1.5, reach / 13)
    half, points = math.ceil(reach + 2 * line), " ".join(f"{x},{y}" for x, y in shape)
    outline = f'<polygon points="{points}" stroke-linejoin="round"'
    dashes = f'stroke-dasharray="{3 * line} {2 * line}"' * look.is_dashed
    floor, edge = svg_colour(look.floor), svg_colour(look.colour)
    picture = from_svg(
        f'{outline} fill="{floor}" fill-opacity="{theme.opacity(look.floor) / 255}"'
        f' stroke="{svg_colour(theme.INK)}" stroke-opacity="0.6" stroke-width="{2 * line}"/>'
        f'{outline} fill="none" stroke="{edge}" stroke-width="{line}" {dashes}/>',
        (-half, -half, 2 * half, 2 * half), 2 * half,
    )  # fmt: skip
    if has_badge:
        shapes.badge(picture, (half, half), max(4, reach * 0.52), look.icon, look.colour, line / 2)
    return picture


def exit_radius(camera: Camera, unit: float) -> int:
    return round(max(7 * unit, 0.32 * camera.scale))


def pin_height(camera: Camera, unit: float) -> int:
    return round(min(26 * unit, max(18 * unit, camera.scale * 0.6)))


@kept(megabytes=2)
def pin_picture(number: str, height: int, visited: bool, chosen: bool = False) -> pygame.Surface:
    """Bright until its room is visited, and then hollow."""
    size = round(height * 0.58)
    width = max(height, text.width(number, size, True) + height // 2)
    colour = theme.ACCENT if chosen else theme.MUTED if visited else theme.WHITE
    edge = max(1, height // 14)
    picture = blank((width + 2 * edge, height + 2 * edge))
    whole = picture.get_rect()
    shapes.panel(picture, whole, theme.INK, whole.height / 2)
    inner, fill = whole.inflate(-2 * edge, -2 * edge), theme.PANEL if visited else colour
    shapes.panel(picture, inner, fill, height / 2, border=colour, border_width=edge)
    ink = colour if visited else theme.INK
    text.draw(picture, number, whole.center, size, ink, bold=True, anchor="center")
    return picture
