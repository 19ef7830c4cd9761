"""The marks of a real miniature's conditions, which lie on the ground round its base."""

import math

import pygame
from pygame import Rect, Vector2

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.airborne import airborne_of, tag_for
from game.draw.figures.badges import MOONLIGHT, NIGHT, badges_of, colour_of, paint_badge
from game.draw.overlays.previews import Previews
from game.draw.primitives import icons, shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import blank, from_svg, kept, svg_colour
from game.util.caching import remembers_equal

_RADIUS = 0.2
"""In cells. It just fits the corner between four bases."""
_MOST = 4
_BEARINGS = (225, 315, 135, 45, 270, 180, 0, 90, 240, 300, 210, 330, 150, 30, 120, 60)
"""In degrees clockwise from the right. The corners of its cell are best."""
_HALO = 0.28
"""In cells beyond a sleeper's base."""

_Blit = tuple[pygame.Surface, Rect]
_Circle = tuple[Vector2, float]


def _base_of(previews: Previews, figure: Figure) -> float:
    """Its radius. A miniature's base fills its whole space, whatever the width of its ring."""
    return previews.radius(figure) + 0.05 * previews.camera.scale * figure.miniature


@remembers_equal
def miniature_badges(
    state: State, camera: Camera, moving: frozenset[FigureId]
) -> tuple[list[_Blit], list[_Blit]]:
    """What goes under the figures, and what over them. Each badge points at its owner."""
    previews = Previews(blank((0, 0)), camera, state, 1)
    figures = [figure for figure in state.figures.values() if figure.is_on_mat]
    marked = [(f, badges) for f in figures if f.miniature and (badges := badges_of(f))]
    under, over, radius = list[_Blit](), list[_Blit](), round(_RADIUS * camera.scale)
    taken = [each for figure in figures for each in _covered_by(previews, figure)] if marked else []
    for figure, badges in marked:
        if figure.id in moving:
            continue
        at, base = Vector2(previews.pixel(figure)), _base_of(previews, figure)
        if "sleep" in badges:
            halo = _sleepers_halo(round(base), round(_HALO * camera.scale))
            under.append((halo, halo.get_rect(center=at)))
        near = [each for each in taken if at.distance_to(each[0]) < base + each[1] + 4 * radius]
        for name in badges if len(badges) <= _MOST else (*badges[: _MOST - 1], "plus"):
            # A sleeper's is the largest, where there is room.
            sizes = (round(1.7 * radius), radius) if name == "sleep" else (radius,)
            tries = [((at + Vector2(base + size, 0).rotate(way), size), way)
                     for size in sizes for way in _BEARINGS]  # fmt: skip
            (spot, size), way = min(tries, key=lambda each: _overlap(each[0], near))
            near.append((spot, size))
            taken.append((spot, size))
            picture = _pointing_badge(name, size, way)
            over.append((picture, picture.get_rect(center=spot)))
    return under, over


def _covered_by(previews: Previews, figure: Figure) -> list[_Circle]:
    at, radius = previews.pixel(figure), previews.radius(figure)
    circles = [(Vector2(at), _base_of(previews, figure))]
    if figure.number is not None:
        circles.append((Vector2(at) + Vector2(0.65 * radius), 0.36 * radius))
    if airborne := airborne_of(previews.state, figure):
        tags = tag_for(airborne, previews.camera, at, round(2 * radius), figure.miniature)
        circles += [(Vector2(place.center), 0.36 * place.width) for _, place in tags]
    return circles


def _overlap(circle: _Circle, others: list[_Circle]) -> int:
    """In whole pixels, so that a graze counts for nothing."""
    return sum(max(0, int(circle[1] + size - circle[0].distance_to(at))) for at, size in others)


@kept(megabytes=4)
def _pointing_badge(name: str, radius: int, bearing: int) -> pygame.Surface:
    """In the middle of a clear surface, with a point towards the base that it stands off from."""
    reach = math.ceil(1.6 * radius)
    picture = from_svg(
        f'<path d="M-6 -7L-14.5 0L-6 7Z" transform="rotate({bearing})" stroke-width="1"'
        f' fill="{svg_colour(colour_of(name))}" stroke="{svg_colour(theme.INK)}"/>',
        (-16, -16, 32, 32), 2 * reach,
    )  # fmt: skip
    paint_badge(picture, name, (reach, reach), radius)
    return picture


@kept(megabytes=4)
def _sleepers_halo(base: int, width: int) -> pygame.Surface:
    """A patch of night, ringed with Zs."""
    reach = base + width
    picture = blank((2 * reach + 2, 2 * reach + 2), NIGHT)
    centre = picture.get_rect().center
    shapes.disc(picture, centre, reach, theme.faded(NIGHT, 0.88))
    shapes.ring(picture, centre, reach, MOONLIGHT, max(1, width / 6))
    for way in range(0, 360, 45):
        at = Vector2(base + 0.42 * width, 0).rotate(way) + centre
        icons.draw_icon(picture, "sleep", (at.x, at.y), round(0.7 * width), theme.WHITE)
    return picture
