"""What shows that a figure is in the air: a shadow apart from it, wings, and its height in feet.

The wings and the height lie outside its base, so that a real miniature does not hide them.
"""

from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.sprites import blank, from_svg, kept, svg_colour
from game.grid.cells import Feet
from game.rules.spaces.registry import space_of

_SKY = (186, 228, 255)
_REACH = 100
"""Of the shadow and the wings, round a base of radius 50."""
_HIGHEST_SHADOW: Feet = 40
_WING = (
    "M40 -24Q62 -46 88 -44Q86 -32 76 -26Q80 -25 83 -26Q79 -13 68 -10"
    "Q71 -8 75 -8Q69 4 58 4Q56 12 44 14Z"
)
_FEATHERS = "M76 -26Q64 -21 52 -20M68 -10Q60 -7 52 -8M58 4Q54 4 50 2"
_LEAST_LETTERS = 10


class Airborne(NamedTuple):
    feet: Feet
    """Above the floor."""
    clearance: Feet
    """Above the ground beneath it."""
    winged: bool


def may_be_aloft(figure: Figure) -> bool:
    return bool(figure.height or figure.stats.fly)


def airborne_of(state: State, figure: Figure) -> Airborne | None:
    if not (may_be_aloft(figure) and (space := space_of(state)).is_aloft(figure)):
        return None
    feet, ground = space.elevation(figure), space.elevation(replace(figure, height=0))
    return Airborne(feet, feet - ground, figure.can_fly)


def wing_span(base: pygame.Rect) -> pygame.Rect:
    return base.scale_by(1.76, 0.6).move_to(midtop=base.midtop)


def tag_for(
    airborne: Airborne, camera: Camera, at: Pixel, diameter: int, is_miniature: bool
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """The picture of its height and where that goes, unless it is level with the floor."""
    if not airborne.feet:
        return []
    tag = tag_picture(airborne.feet, round(camera.scale))
    # A miniature's base fills its whole space, whatever the width of its ring.
    base = max(diameter, camera.scale_y) if is_miniature else diameter * 0.9
    return [(tag, tag.get_rect(center=(at[0], at[1] + round(base / 2 + tag.height * 0.32))))]


@kept(megabytes=16)
def under_picture(airborne: Airborne, diameter: int) -> pygame.Surface:
    """To be centred on the token, beneath it. The higher it is, the further off is its shadow."""
    part = min(airborne.clearance, _HIGHEST_SHADOW) / _HIGHEST_SHADOW
    x, y, radius = 22 + 20 * part, 24 + 18 * part, 44 - 8 * part
    body = "".join(
        f'<circle cx="{x}" cy="{y}" r="{radius + spread}" fill-opacity="0.085"/>'
        for spread in range(-8, 8, 2)
    )
    wing = f'<path d="{_WING}" fill="#fbfdff"/><path d="{_FEATHERS}" fill="none" stroke-width="2"/>'
    for side in (1, -1) if airborne.winged else ():
        body += (
            f'<g transform="scale({side} 1)" stroke="{svg_colour(theme.INK)}" stroke-width="3"'
            f' stroke-linejoin="round" stroke-linecap="round">{wing}</g>'
        )
    view = -_REACH, -_REACH, 2 * _REACH, 2 * _REACH
    return from_svg(body, view, max(2, 2 * round(diameter * _REACH / 100)))


@kept(megabytes=4)
def tag_picture(feet: Feet, cell: int) -> pygame.Surface:
    """`cell` is in pixels."""
    size = max(_LEAST_LETTERS, round(cell * 0.19))
    # Any wider than its cell, and it would run into its neighbour's.
    words = f"{feet} ft" if text.width(f"{feet} ft", size, True) + size <= cell else str(feet)
    width, height = shapes.pill_size(words, size)
    picture = blank((width + size, height + size))
    middle = picture.get_rect().center
    shapes.pill(picture, words, middle, size, theme.INK, _SKY, border=theme.INK)
    return picture
