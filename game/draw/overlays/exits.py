"""Stairs and other ways to another map, as the laptop shows them."""

from typing import NamedTuple

from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.grid.cells import Cell


class ExitMark(NamedTuple):
    """It is kept off the table, since the way may be a secret."""

    cell: Cell
    words: str = ""

    def draw(self, previews: Previews) -> None:
        x, y = previews.camera.to_screen(previews.grid.centre(self.cell))
        radius = max(7 * previews.unit, 0.32 * previews.camera.scale)
        if all(figure.at != self.cell for figure in previews.state.standing()):
            colour = theme.ACCENT if self.words else theme.WHITE
            shapes.badge(previews.surface, (x, y), radius, "stairs", colour, previews.unit)
        if self.words:
            at = x, y - 1.7 * radius
            shapes.pill(previews.surface, self.words, at, previews.text_size, anchor="midbottom")
