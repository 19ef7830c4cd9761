"""The dialog for choosing the part of a picture that a token shows."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect, Vector2

from game.battle.model.stats import LEAST_CROP, Crop
from game.draw.figures.tokens import Token, crop_rect, draw_token, portrait
from game.draw.primitives import shapes, theme
from game.draw.primitives.sprites import blank
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_right, cut_top, padded

_HELP = "Drag the circle to move it. Drag its rim, or turn the wheel, to zoom."
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_RIM = 10


class CropDialog(Dialog):
    """Shows a token's whole picture, with a circle to drag over it."""

    def __init__(self, token: Token, on_done: Callable[[Crop], object]) -> None:
        self.crop = token.crop
        self._token, self._on_done = token, on_done
        self._picture = portrait(token.picture or b"") or blank((1, 1))
        self._place = Rect()
        self._grip: Vector2 | None = None
        """From the pointer to the circle's middle. None while the rim is held."""
        self._middle = Vector2()

    def draw(self, gui: Gui) -> None:
        done = self.closing(Answer("Done", lambda: self._on_done(self.crop), "primary"))
        size = gui.px(620), gui.px(420)
        body = self.frame(gui, "Crop the picture", size, [Answer("Cancel"), done])
        beside = cut_right(body, gui.px(170), gui.px(20))
        self._draw_picture(gui, body)
        preview = cut_top(beside, beside.width, gui.px(12))
        token = replace(self._token, crop=self.crop)
        draw_token(gui.surface, token, preview.center, preview.width - gui.px(16))
        gui.button(cut_bottom(beside, gui.row), "Reset", lambda: setattr(self, "crop", Crop()))
        gui.stepper(
            cut_top(beside, gui.row, gui.px(12)), self.crop.size, self._resize,
            low=LEAST_CROP, high=100, step=5, unit="%",
        )  # fmt: skip
        gui.paragraph(beside, _HELP, theme.SMALL, theme.MUTED)
        for key, way in _ARROWS.items():
            gui.bind(key, partial(self._nudge, Vector2(way)), repeat=True)

    def _draw_picture(self, gui: Gui, rect: Rect) -> None:
        gui.box(rect, theme.WELL)
        room = padded(rect, gui.px(_RIM))
        fitted = self._picture.get_rect().fit(room)
        self._place = place = centred(room, max(1, fitted.width), max(1, fitted.height))
        gui.surface.blit(pygame.transform.smoothscale(self._picture, place.size), place)
        middle, radius = Vector2(self._circle.center), self._circle.width / 2
        shade = blank(place.size)
        shade.fill(theme.faded(theme.BLACK, 0.6))
        pygame.draw.circle(shade, (0, 0, 0, 0), middle - place.topleft, radius)
        gui.surface.blit(shade, place)
        shapes.ring(gui.surface, (middle.x, middle.y), radius + 1, theme.ACCENT, gui.px(2.5))
        for angle in range(45, 360, 90):
            x, y = middle + Vector2(radius, 0).rotate(angle)
            shapes.disc(gui.surface, (x, y), gui.px(6), theme.INK)
            shapes.disc(gui.surface, (x, y), gui.px(4.5), theme.ACCENT)
        gui.add(Hit(rect, "The picture", on_drag=self._drag, on_wheel=self._zoom))

    @property
    def _circle(self) -> pygame.FRect:
        return crop_rect(self._place.size, self.crop).move(self._place.topleft)

    def _drag(self, event: pygame.Event) -> None:
        pointer = Vector2(event.pos)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._middle = Vector2(self._circle.center)
            beyond = pointer.distance_to(self._middle) - self._circle.width / 2
            # A press outside the circle brings it to the pointer.
            grip = self._middle - pointer if beyond < 0 else Vector2()
            self._grip = None if abs(beyond) <= _RIM * self.app.scale else grip
        if self._grip is None:
            self._resize(200 * pointer.distance_to(self._middle) / min(self._place.size))
        else:
            self._move(pointer + self._grip)

    def _nudge(self, way: Vector2) -> None:
        self._move(way.elementwise() * Vector2(self._place.size) / 100 + self._circle.center)

    def _zoom(self, notches: float) -> None:
        self._resize(self.crop.size - math.copysign(max(1, 5 * abs(notches)), notches))

    def _resize(self, size: float) -> None:
        middle = Vector2(self._circle.center)
        self.crop = Crop(size=round(min(100, max(LEAST_CROP, size))))
        self._move(middle)

    def _move(self, middle: Vector2) -> None:
        place = self._place
        x, y = self._circle.move_to(center=middle).clamp(place).center
        across, down = (x - place.left) / place.width, (y - place.top) / place.height
        self.crop = Crop(round(100 * across), round(100 * down), self.crop.size)
