"""Faint tokens that show where figures would land."""

from typing import NamedTuple

from game.battle.model.figure import Figure
from game.draw.figures.tokens import Token, token_picture
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.grid.footprints import footprint


class Ghost(NamedTuple):
    figure: Figure
    token: Token
    allowed: bool = True

    def draw(self, previews: Previews) -> None:
        figure, colour = self.figure, theme.WHITE if self.allowed else theme.BAD
        cells = footprint(previews.grid, figure.cell, figure.stats.size)
        previews.region(cells, theme.faded(colour, 0.2), colour)
        across = max(1, round(2 * previews.radius(figure)))
        picture = token_picture(self.token, across, across).copy()
        picture.set_alpha(150 if self.allowed else 90)
        previews.surface.blit(picture, picture.get_rect(center=previews.pixel(figure)))


class Caption(NamedTuple):
    """A few words under a figure's place."""

    figure: Figure
    words: str
    colour: theme.Colour

    def draw(self, previews: Previews) -> None:
        x, y = previews.pixel(self.figure)
        at, size = (x, y + previews.radius(self.figure) * 1.3), previews.text_size
        shapes.pill(previews.surface, self.words, at, size, self.colour, anchor="midtop")
