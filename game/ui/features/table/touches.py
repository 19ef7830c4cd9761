"""Tells a player's drag on the table from whatever else lies on a touch screen."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

from game.battle.model.figure import FigureId
from game.draw.primitives.camera import Pixel
from game.grid.cells import Point

Phase = Literal["down", "move", "up"]

_FINGERS: dict[int, Phase] = {
    pygame.FINGERDOWN: "down", pygame.FINGERMOTION: "move", pygame.FINGERUP: "up",
}  # fmt: skip
_MOUSE: dict[int, Phase] = {
    pygame.MOUSEBUTTONDOWN: "down", pygame.MOUSEMOTION: "move", pygame.MOUSEBUTTONUP: "up",
}  # fmt: skip
_SETS_OFF = 0.6
"""Cells that a contact must travel to be a drag. One that rests only trembles."""
_LONGEST_WAIT, _LONGEST_PAUSE = 2, 8
"""Seconds for which a finger may lie still, before a drag and during one."""
_TOGETHER_SECONDS, _HAND_INCHES = 0.3, 2.5
"""Contacts that land so close in time and place are a palm or a sleeve."""


class Touch(NamedTuple):
    phase: Phase
    finger: Hashable | None
    """None for the mouse."""
    share: Pixel
    """Of the window's width and height."""


def touch_of(event: pygame.Event, size: tuple[int, int]) -> Touch | None:
    """`size` is the window's, in the units of the event's `pos`.

    SDL reports the first finger down as a mouse too. That copy is dropped, and the fingers are
    read instead, since a miniature that was put down first would keep the mouse for good.
    """
    if event.type in _FINGERS:
        return Touch(_FINGERS[event.type], (event.touch_id, event.finger_id), (event.x, event.y))
    if event.type not in _MOUSE or event.dict.get("touch"):
        return None
    if event.type != pygame.MOUSEMOTION and event.button != pygame.BUTTON_LEFT:
        return None
    return Touch(_MOUSE[event.type], None, (event.pos[0] / size[0], event.pos[1] / size[1]))


@dataclass(eq=False)
class Contact:
    figure: FigureId | None
    """What it has hold of. With None it is ignored until it lifts."""
    point: Point
    rested_at: Point
    landed: float
    rested_since: float
    is_drag: bool = False


class Contacts:
    """All that is touching the table. One contact at a time is a drag."""

    def __init__(self) -> None:
        self._down: dict[Hashable | None, Contact] = {}
        self._now = 0.0

    @property
    def drag(self) -> Contact | None:
        return next((c for c in self._down.values() if c.is_drag and c.figure is not None), None)

    @property
    def wait(self) -> float | None:
        """Until a drag that has stalled is dropped."""
        drag = self.drag
        if drag is None or drag is self._down.get(None):
            return None
        return max(0, drag.rested_since + _LONGEST_PAUSE - self._now)

    def tick(self, seconds: float) -> None:
        self._now += seconds
        for finger, contact in self._down.items():
            longest = _LONGEST_PAUSE if contact.is_drag else _LONGEST_WAIT
            if finger is not None and self._now - contact.rested_since >= longest:
                contact.figure = None

    def take(
        self, touch: Touch, point: Point, inch: float, grip: Callable[[Point], FigureId | None]
    ) -> Contact | None:
        """Returns a drag that this ends. `inch` is in cells."""
        if touch.phase == "down":
            self._land(touch.finger, Contact(grip(point), point, point, self._now, self._now), inch)
        elif contact := self._down.get(touch.finger):
            contact.point = point
            if math.dist(point, contact.rested_at) >= _SETS_OFF:
                contact.rested_at, contact.rested_since = point, self._now
                contact.figure = contact.figure if self.drag in (None, contact) else None
                contact.is_drag = True
            if touch.phase == "up":
                was_drag = contact is self.drag
                del self._down[touch.finger]
                return contact if was_drag else None
        return None

    def _land(self, finger: Hashable | None, contact: Contact, inch: float) -> None:
        self._down.pop(finger, None)
        for other in self._down.values() if finger is not None else ():
            is_near = math.dist(other.point, contact.point) <= _HAND_INCHES * inch
            if is_near and self._now - other.landed <= _TOGETHER_SECONDS:
                other.figure = contact.figure = None
        self._down[finger] = contact
