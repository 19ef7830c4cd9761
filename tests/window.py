"""Drives the window as a user does, through pygame events.

with Window(StartScreen()) as window:
    window.click("Open")
    assert window.shows("Choose a file")
"""

import pygame

from game.ui.kit import shortcuts
from game.ui.routes.routes import AppRoutes
from game.ui.shell.app import App
from game.ui.shell.background import BackgroundTask

# A frame waits for whatever is being thought about, so that no test depends on timing.
BackgroundTask.patience = None

FULL_SIZE = 1280, 720
HALF_SIZE = 640, 360
"""The same layout at half the scale, with a quarter of the pixels to paint."""


def wheel_events(movements, pointer):
    """What pygame delivers for each movement of a wheel or a touchpad, in notches.

    SDL adds them up into whole notches. pygame drops a movement that completes none, and puts
    a click of button 4 or 5 before each notch.
    """
    left = 0.0
    for movement in movements:
        left = movement + (left if left * movement > 0 else 0)
        whole = int(left)
        left -= whole
        button = pygame.BUTTON_WHEELUP if whole > 0 else pygame.BUTTON_WHEELDOWN
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * abs(whole)
        clicks = [pygame.Event(kind, pos=pointer, button=button) for kind in kinds]
        turn = pygame.Event(pygame.MOUSEWHEEL, x=0, y=whole, precise_x=0.0, precise_y=movement)
        yield [*clicks, turn] if whole else []


class Window:
    """A target is a widget's label, some drawn text, or a pixel of the surface."""

    def __init__(self, screen, size=FULL_SIZE, *, strict=True):
        self.app = App(screen, AppRoutes, size=size, strict=strict)
        self._pointer = (0, 0)
        self.send()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.app.destroy()
        pygame.event.clear()

    def event(self, kind, **details):
        return pygame.Event(kind, {"window": self.app.window, **details})

    def send(self, *events, seconds=0.0):
        self.app.step(events, seconds)

    def wait(self, seconds, frames=1):
        for _ in range(frames):
            self.send(seconds=seconds / frames)

    def texts(self):
        """Every line drawn through the Gui in the last frame."""
        return self.app.texts

    def shows(self, words):
        """Whether the words are in the last frame, even if wrapped over lines."""
        return words in " ".join(self.texts())

    def find(self, target):
        if not isinstance(target, str):
            return target
        frame = self.app.frame
        named = [*frame.texts, *((hit.label, hit.rect) for hit in frame.hits if hit.rect)]
        for label, rect in reversed(named):
            if label == target:
                return rect.center
        raise AssertionError(f"no '{target}' among {sorted({label for label, _ in named})}")

    def _in_points(self, target):
        return tuple(round(each / self.app.density) for each in self.find(target))

    def hover(self, target, *, held=None):
        (x, y), (old_x, old_y) = self._in_points(target), self._pointer
        self._pointer = x, y
        buttons = tuple(int(held == button) for button in (1, 2, 3))
        moved = {"pos": (x, y), "rel": (x - old_x, y - old_y), "buttons": buttons}
        self.send(self.event(pygame.MOUSEMOTION, **moved))

    def _button(self, kind, button):
        return self.event(kind, pos=self._pointer, button=button)

    def click(self, target, button=pygame.BUTTON_LEFT, *, times=1):
        """Two clicks at one place make a double click, unless `wait` comes between them."""
        self.hover(target)
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * times
        self.send(*(self._button(kind, button) for kind in kinds))

    def drag(self, start, *through, button=pygame.BUTTON_LEFT):
        self.hover(start)
        self.send(self._button(pygame.MOUSEBUTTONDOWN, button))
        for target in through:
            self.hover(target, held=button)
        self.send(self._button(pygame.MOUSEBUTTONUP, button))

    def wheel(self, target, notches, parts=1):
        """In `parts` equal movements, as a touchpad gives it."""
        self.hover(target)
        events = wheel_events([notches / parts] * parts, self._pointer)
        self.send(*(self.event(each.type, **each.dict) for step in events for each in step))

    def key(self, shortcut):
        name, modifiers = shortcuts.parse(shortcut)
        mod = sum(shortcuts.modifier_masks()[modifier] for modifier in modifiers)
        typed = " " if name == "Space" else name if len(name) == 1 else ""
        typed = typed if "Shift" in modifiers else typed.lower()
        code = shortcuts.code_of(name)
        self.send(*self._stroke(code, mod, "" if modifiers - {"Shift"} else typed))

    def type(self, text):
        self.send(
            *(event for each in text for event in self._stroke(ord(each.lower()[0]), 0, each))
        )

    def type_on_azerty(self, keys):
        """Without Shift, so that the digits' keys type their signs."""
        typed = keys.translate(str.maketrans("1234567890", "&é\"'(-è_çà"))
        pairs = zip(keys, typed, strict=True)
        self.send(*(event for key, text in pairs for event in self._stroke(ord(key), 0, text)))

    def _stroke(self, key, mod, typed, scancode=0):
        details = {"key": key, "mod": mod, "unicode": typed, "scancode": scancode}
        yield self.event(pygame.KEYDOWN, **details)
        if typed:
            yield self.event(pygame.TEXTINPUT, text=typed)
        yield self.event(pygame.KEYUP, **details)

    def drop(self, path):
        self.send(self.event(pygame.DROPFILE, file=str(path)))

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)
