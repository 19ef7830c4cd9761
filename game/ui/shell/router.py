"""Sends the main window's input to the widgets of the latest frame, or else to the screen."""

import math
from dataclasses import replace
from unicodedata import normalize

import pygame

from game.draw.primitives.camera import Pixel
from game.ui.kit import shortcuts
from game.ui.kit.field import TextField
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.screen import Screen
from game.ui.shell.windows import drop_composition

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
        self._key_down: pygame.Event | None = None
        """The latest press, to which the next text belongs."""
        self._is_editing = False
        """The last key typed or erased, so Backspace is a correction, and not Delete."""
        self._composing: TextField | None = None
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
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event.key = shortcuts.latin_key(event)
        if event.type == pygame.MOUSEBUTTONDOWN or self._composing is not _field(frame, screen):
            self._keep_composition()
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event, frame, screen)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                self._press(event, frame, screen)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                self._release(event, frame, screen)
            # pygame drops a touchpad's fractions of a notch, so only the whole ones add up.
            case pygame.MOUSEWHEEL if event.y:
                self._wheel(event, frame, screen)
            case pygame.KEYDOWN:
                self._key(event, frame, screen)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
                self._key_was_a_command = self._key_was_bound = False
                self._key_down = None
                screen.handle(event)
            case pygame.TEXTINPUT:
                self._text(event, frame, screen)
            case pygame.TEXTEDITING:
                self._compose(event, frame, screen)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                screen.handle(event)
            case pygame.WINDOWLEAVE:
                self.pointer = None
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()
                self._key_down = None

    def _move(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        self.pointer, self._is_editing = event.pos, False
        if self.pressed:
            if self.pressed.on_drag and self._press_button == pygame.BUTTON_LEFT:
                self.pressed.on_drag(event)
        elif not self.hot(frame):
            screen.handle(event)

    def _press(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        self.pointer, self._is_editing = event.pos, False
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
            scroll(event.y)

    def _key(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        event.repeat = event.key in self._held_keys
        self._held_keys.add(event.key)
        self._key_was_bound, self._key_down = False, event
        if not event.repeat:
            self._key_was_a_command = False
        # macOS also reports the keys that work an input method.
        if self._composing and self._composing.composition:
            return
        is_backspace = event.key == pygame.K_BACKSPACE
        was_editing, self._is_editing = self._is_editing and is_backspace, is_backspace
        if (field := _field(frame, screen)) and field.take(event):
            return
        text = shortcuts.digit_of(event) or event.unicode
        if text and not shortcuts.is_command(event) and screen.wants_text(text):
            return
        self._key_was_a_command = True
        bound = {shortcuts.parse(each.shortcut): each for each in frame.bindings}
        if was_editing:
            bound.pop(shortcuts.parse("Delete"), None)
        binding = next((bound[each] for each in shortcuts.meanings(event) if each in bound), None)
        self._is_editing = was_editing or bool(binding and "Backspace" in binding.shortcut)
        if not binding:
            screen.handle(event)
            return
        self._key_was_bound = True
        if binding.repeat or not event.repeat:
            binding.action()

    def _text(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        field = _field(frame, screen)
        # The key that ends a composition has no say in its text.
        press = None if field and field.composition else self._key_down
        # X11 types the letter of a shortcut, unless it is a Latin one.
        if press and shortcuts.is_command(press):
            return
        digit = shortcuts.digit_of(press) if press else ""
        if field is None:
            self._is_editing = not self._key_was_bound or (digit or event.text).isdigit()
            screen.take_text(digit or event.text, was_shortcut=self._key_was_bound)
        # The letter that opened a form must not be typed into it.
        elif not self._key_was_a_command:
            if digit and field.wants_digit(event.text):
                event.text = digit
            field.take(event)

    def _compose(self, event: pygame.Event, frame: Frame, screen: Screen) -> None:
        if (field := _field(frame, screen)) and not self._key_was_a_command:
            self._composing, self._key_down = field, None
            field.take(event)
        elif event.text:
            drop_composition()
            if not field:
                screen.take_text(normalize("NFKC", event.text), was_shortcut=self._key_was_bound)

    def _keep_composition(self) -> None:
        """As it stands, since its field is being left."""
        field, self._composing = self._composing, None
        if field and field.composition:
            field.take(pygame.Event(pygame.TEXTINPUT, text=field.composition))
            drop_composition()


def _field(frame: Frame, screen: Screen) -> TextField | None:
    """The one that has the keys."""
    return screen.focus if screen.focus in frame.fields else None
