"""Stairs and other ways to another map."""

from typing import NamedTuple

import pygame

from game.draw.figures.key_marks import exit_radius
from game.draw.map.doors import SECRET
from game.draw.overlays.label_places import ABOVE
from game.draw.overlays.previews import Previews
from game.draw.primitives import icons, shapes, theme
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour
from game.grid.cells import Cell


class ExitMark(NamedTuple):
    """The laptop's. The table has only those in the players' view: see `exit_pictures`."""

    cell: Cell
    words: str = ""
    secret: bool = False

    def draw(self, previews: Previews) -> None:
        colour = theme.ACCENT if self.words else SECRET if self.secret else theme.WHITE
        previews.surface.blits(_placed(previews, self.cell, colour, self.secret), False)
        if self.words:
            at = previews.camera.to_screen(previews.grid.centre(self.cell))
            clearance = 1.5 * exit_radius(previews.camera, previews.unit)
            previews.caption(at, clearance, self.words, theme.TEXT, bearing=ABOVE)


def exit_pictures(previews: Previews) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """A picture for each way out that the state holds, and where it goes."""
    exits = previews.state.terrain.markers.exits
    return [each for way in exits for each in _placed(previews, way.cell, theme.WHITE)]


def _placed(
    previews: Previews, cell: Cell, colour: Colour, secret: bool = False
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """Nothing while someone stands there."""
    if any(figure.at == cell for figure in previews.state.standing()):
        return []
    picture = _picture(exit_radius(previews.camera, previews.unit), colour, secret)
    at = previews.camera.to_screen(previews.grid.centre(cell))
    return [(picture, picture.get_rect(center=at))]


@kept(megabytes=2)
def _picture(radius: int, colour: Colour, secret: bool) -> pygame.Surface:
    """Square, so as not to be taken for a pin or a token."""
    edge, picture = max(1, radius // 9), blank((2 * radius, 2 * radius))
    whole = picture.get_rect()
    shapes.panel(picture, whole, theme.INK, radius * 0.42)
    shapes.panel(
        picture, whole.inflate(-2 * edge, -2 * edge), theme.PANEL, radius * 0.34,
        border=colour, border_width=edge,
    )  # fmt: skip
    icons.draw_icon(picture, "stairs", whole.center, round(radius * 1.3), colour)
    if secret:
        shapes.badge(picture, (0.56 * radius,) * 2, 0.46 * radius, "eye-off", colour, edge)
    return picture
