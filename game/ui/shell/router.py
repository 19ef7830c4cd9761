"""Sends the main window's input to the widgets of the latest frame, or else to the screen."""

import math
from dataclasses import replace
from itertools import chain

import pygame

from game.draw.primitives.camera import Pixel
from game.ui.kit import shortcuts
from game.ui.kit.field import TextField
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.screen import Screen

_DOUBLE_CLICK_SECONDS = 0.4
_TOOLTIP_SECONDS = 0.4
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class Router:
    def __init__(self) -> None:
        self.pointer: Pixel | None = None
        self.pressed: Hit | None = None
        self._press_button = 0
        self._dragging: dict[int, Screen] = {}
        """Each button whose press went to a screen, and that screen."""
        self._held_keys: set[int] = set()
        self._key_was_a_command = False
        self._key_was_bound = False
        """Only then is its text kept from the screen: a press may not say what it will type."""
        self._clicked_field: TextField | None = None
        self._last_press: tuple[Pixel, int, Screen] | None = None
        self._clicks = 1
        self._since_press = math.inf
        self._rested_on: pygame.Rect | None = None
        self._tooltip_wait = math.inf

    def hot(self, frame: Frame) -> Hit | None:
        """The widget that the pointer is working."""
        if self._dragging:
            return None
        return self.pressed if self.pressed and self.pressed.on_drag else self._under(frame)

    def _under(self, frame: Frame) -> Hit | None:
        return next(iter(self._all_under(frame)), None)

    def _all_under(self, frame: Frame) -> list[Hit]:
        return [hit for hit in self._pointed_at(frame) if not hit.is_cut_text]

    def _pointed_at(self, frame: Frame) -> list[Hit]:
        at = self.pointer
        return [hit for hit in reversed(frame.hits) if at and hit.rect.collidepoint(at)]

    def tick(self, seconds: float) -> None:
        self._since_press += seconds
        self._tooltip_wait -= seconds

    def tooltip(self, frame: Frame) -> Hit | None:
        """The widget whose tooltip is due."""
        hit = self._with_cut_text(frame, self.hot(frame))
        rect = hit.rect if hit and hit.tooltip else None
        if rect != self._rested_on:
            self._rested_on, self._tooltip_wait = rect, _TOOLTIP_SECONDS if rect else math.inf
        return hit if self._tooltip_wait <= 0 else None

    def _with_cut_text(self, frame: Frame, hot: Hit | None) -> Hit | None:
        """A line that was cut short heads the tooltip of whatever it is written on."""
        top = None if self.pressed or self._dragging else next(iter(self._pointed_at(frame)), None)
        if not (top and top.is_cut_text) or (hot and top.tooltip in hot.tooltip):
            return hot
        return replace(hot, tooltip=f"{top.tooltip}\n{hot.tooltip}") if hot and hot.tooltip else top

    def wake_in(self) -> float | None:
        return self._tooltip_wait if 0 < self._tooltip_wait < math.inf else None

    def dispatch(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event, frame, screen)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                self._press(event, frame, screen)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                self._release(event, frame, screen)
            case pygame.MOUSEWHEEL:
                self._wheel(event, frame, screen)
            case pygame.KEYDOWN:
                self._key(event, frame, screen)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
                self._key_was_a_command = self._key_was_bound = False
                screen.handle(event)
            case pygame.TEXTINPUT:
                if not (screen.focus and screen.focus in frame.fields):
                    screen.take_text(event.text, was_shortcut=self._key_was_bound)
                # The letter that opened a form must not be typed into it.
                elif not self._key_was_a_command:
                    screen.focus.take(event)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                screen.handle(event)
            case pygame.WINDOWLEAVE:
                self.pointer = None
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()

    def _move(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        self.pointer = event.pos
        if self.pressed:
            if self.pressed.on_drag and self._press_button == pygame.BUTTON_LEFT:
                self.pressed.on_drag(event)
        elif not self.hot(frame):
            screen.handle(event)

    def _press(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        self.pointer = event.pos
        self._tooltip_wait = math.inf
        self._dragging.pop(event.button, None)
        event.clicks = self._count_clicks(event, frame, screen)
        # A field that was clicked into is left by clicking elsewhere. One that the screen
        # itself focused keeps the keys, so that the map can be moved meanwhile.
        if screen.focus is self._clicked_field and not screen.overlay:
            screen.focus = None
        focus, hit = screen.focus, self._under(frame)
        if hit is None or self._dragging:
            self._dragging[event.button] = screen
            screen.handle(event)
            return
        self.pressed, self._press_button = hit, event.button
        if hit.on_drag and event.button == pygame.BUTTON_LEFT:
            hit.on_drag(event)
            self._clicked_field = screen.focus if screen.focus is not focus else None

    def _count_clicks(self, event: pygame.Event, frame: Frame, screen: Screen) -> int:
        last, self._last_press = self._last_press, (event.pos, event.button, screen)
        quick, self._since_press = self._since_press < _DOUBLE_CLICK_SECONDS, 0
        same = last and last[1:] == (event.button, screen)
        again = last and same and quick and math.dist(last[0], event.pos) <= frame.px(5)
        self._clicks = self._clicks % 2 + 1 if again else 1
        return self._clicks

    def _release(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        self.pointer = event.pos
        if self._dragging.pop(event.button, None) is screen:
            screen.handle(event)
        if event.button != self._press_button:
            return
        pressed, self.pressed, hit = self.pressed, None, self._under(frame)
        if not (pressed and hit and hit.label == pressed.label):
            return
        if not pressed.rect.collidepoint(event.pos):
            return
        if event.button == pygame.BUTTON_LEFT:
            action = (hit.on_double_click if self._clicks == 2 else None) or hit.on_click
            if action:
                action()

    def _wheel(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        under = self._all_under(frame)
        if not under:
            event.pos = self.pointer or frame.rect.center
            screen.handle(event)
        elif scroll := next((hit.on_wheel for hit in under if hit.on_wheel), None):
            scroll(event.precise_y)

    def _key(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        event.repeat = event.key in self._held_keys
        self._held_keys.add(event.key)
        self._key_was_bound = False
        if not event.repeat:
            self._key_was_a_command = False
        if screen.focus and screen.focus in frame.fields and screen.focus.take(event):
            return
        if (text := shortcuts.text_of(event)) and screen.wants_text(text):
            return
        self._key_was_a_command = True
        latest = frame.bindings[::-1]
        pressed = (each for each in latest if shortcuts.matches(each.shortcut, event))
        # Where a digit needs Shift, it is still that digit unless Shift gives it another use.
        by_digit = (each for each in latest if text.isdigit() and each.shortcut == text)
        if not (binding := next(chain(pressed, by_digit), None)):
            screen.handle(event)
            return
        self._key_was_bound = True
        if binding.repeat or not event.repeat:
            binding.action()
