"""The tokens of a scene. In a zoom each is stretched until a chore has painted it afresh."""

from collections.abc import Collection

import pygame

from game.draw.chores import Chores, Work, unfinished
from game.draw.tokens import Token, picture_size, priming, token_picture

_Diameters = tuple[int, int]


class TokenShelf:
    def __init__(self) -> None:
        self._sharp: dict[Token, tuple[_Diameters, pygame.Surface]] = {}
        self._stretched: dict[Token, tuple[_Diameters, pygame.Surface]] = {}
        self._job: Work[None] | None = None

    def keep_only(self, tokens: Collection[Token]) -> None:
        if len(self._sharp) > 2 * len(tokens):
            self._sharp = {token: self._sharp[token] for token in tokens if token in self._sharp}

    def has_sharp(self, token: Token, size: _Diameters) -> bool:
        return token in self._sharp and self._sharp[token][0] == size

    def picture(self, token: Token, size: _Diameters, chores: Chores | None) -> pygame.Surface:
        had, picture = self._sharp.get(token, (None, None))
        if picture and had == size:
            return picture
        if picture is None or chores is None:
            return self._paint(token, size)
        if token not in self._stretched or self._stretched[token][0] != size:
            stretched = pygame.transform.scale(picture, picture_size(*size))
            self._stretched[token] = size, stretched
        self._job = unfinished(self._job) or self._sharpening()
        chores.add(self._job)
        return self._stretched[token][1]

    def _paint(self, token: Token, size: _Diameters) -> pygame.Surface:
        self._stretched.pop(token, None)
        self._sharp[token] = size, token_picture(token, *size)
        return self._sharp[token][1]

    def _sharpening(self) -> Work[None]:
        while self._stretched:
            token, (size, _) = next(iter(self._stretched.items()))
            yield from priming(token, *size)
            # A zoom may have gone on meanwhile.
            if token in self._stretched:
                self._paint(token, self._stretched[token][0])
