"""The tokens of a scene. In a zoom each is stretched until a queued job has painted it afresh."""

from collections.abc import Collection
from dataclasses import dataclass

import pygame

from game.draw.figures.tokens import Token, picture_size, priming, token_picture
from game.draw.primitives.paint_queue import PaintJob, PaintQueue, unfinished

_Diameters = tuple[int, int]


@dataclass(slots=True)
class _Cached:
    size: _Diameters
    picture: pygame.Surface
    sharp: pygame.Surface
    """The latest that was painted, which `picture` is or is stretched from."""


class TokenCache:
    def __init__(self) -> None:
        self._cached: dict[Token, _Cached] = {}
        self._job: PaintJob[None] | None = None
        self._has_stretched = False

    def keep_only(self, tokens: Collection[Token]) -> None:
        if len(self._cached) > 2 * len(tokens):
            self._cached = {each: self._cached[each] for each in tokens if each in self._cached}

    def has_sharp(self, token: Token, size: _Diameters) -> bool:
        had = self._cached.get(token)
        return had is not None and had.size == size and had.picture is had.sharp

    def picture(
        self, token: Token, size: _Diameters, *, may_stretch: bool
    ) -> tuple[pygame.Surface, bool]:
        """With whether it is sharp."""
        had = self._cached.get(token)
        if had and had.size == size and had.picture is had.sharp:
            return had.picture, True
        if had is None or not may_stretch:
            return self._paint(token, size), True
        if had.size != size:
            had.size, had.picture = size, pygame.transform.scale(had.sharp, picture_size(*size))
        self._has_stretched = True
        return had.picture, False

    def sharpen(self, queue: PaintQueue) -> None:
        """Those that were stretched since this was last asked."""
        if self._has_stretched:
            self._has_stretched = False
            self._job = unfinished(self._job) or self._sharpening()
            queue.add(self._job)

    def _paint(self, token: Token, size: _Diameters) -> pygame.Surface:
        picture = token_picture(token, *size)
        self._cached[token] = _Cached(size, picture, picture)
        return picture

    def _sharpening(self) -> PaintJob[None]:
        for token, had in list(self._cached.items()):
            if had.picture is not had.sharp:
                yield from priming(token, *had.size)
                self._paint(token, had.size)
