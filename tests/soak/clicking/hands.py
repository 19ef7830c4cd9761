"""Random input, most of it aimed at something that will answer."""

from collections import Counter
from random import Random
from typing import Any

import pygame

from game.draw.figures.tokens import centre_of
from game.ui.kit.frame import Hit
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editor.map_editor import MapEditor
from game.ui.shell.app import App

_NUMBERS = ("1", "2", "3", "5", "7", "12", "20")
_WORDS = (
    *_NUMBERS, "0", "-3", "+4", "999", "9" * 20, "1d6", "2d6+3", "0d0", "100d100", "3 4", "orc",
    " ", "é²龍", "1.5", "1/2", "nan", "inf", "B2", "-", "<b>x", "x" * 25, "..", "con", '"',
)  # fmt: skip
_STRAY_KEYS = ("Esc", "Enter", "Delete", "Tab", "Backspace", "Left", "Down", "Space", "Ctrl+Z")
_SIZES = ((1280, 720), (1280, 720), (960, 540), (1100, 900))


class Tally:
    def __init__(self) -> None:
        self.inputs: Counter[str] = Counter()
        self.screens: Counter[str] = Counter()
        """The inputs that each screen was on top for."""


class Hands:
    """Works a `tests.window.Window`. The less a control has been used, the likelier it is."""

    def __init__(self, window: Any, rng: Random, tally: Tally) -> None:
        self._window, self._rng, self._tally = window, rng, tally
        self.app: App = window.app
        self._used: Counter[tuple[type, str]] = Counter()
        self.done: list[str] = []

    def act(self) -> None:
        rng, top = self._rng, self.app.top
        on_a_map = hasattr(top, "map_view") or isinstance(top, MapEditor)
        if top.focus and rng.random() < 0.25:
            self._fill_in()
        elif isinstance(top, BattleScreen) and top.match.battle.question and rng.random() < 0.4:
            self._do("type", rng.choice(_NUMBERS))
            self._do("key", rng.choice(["Enter", "Enter", "Space"]))
        elif rng.random() < (0.5 if on_a_map else 0.12) or not self._use_a_control():
            self._fidget()
        if rng.random() < (0.15 if self.app.running and top.wake_in() is not None else 0.02):
            self._do("wait", rng.choice([0.1, 0.5, 3, 10]))

    def _do(self, deed: str, *details: object, **more: object) -> None:
        if self.app.running:
            self.done.append(f"{type(self.app.top).__name__}: {deed} {details} {more or ''}")
            if deed not in ("wait", "linger", "resize"):
                self._tally.inputs[deed] += 1
                self._tally.screens[type(self.app.top).__name__] += 1
            getattr(self._window, deed)(*details, **more)

    def _fill_in(self) -> None:
        if self._rng.random() < 0.5:
            self._do("key", "Ctrl+A")
        self._do("type", self._rng.choice(self._rng.choice([_NUMBERS, _WORDS])))
        if self._rng.random() < 0.4:
            self._do("key", "Enter")

    def _use_a_control(self) -> bool:
        rng, frame, screen = self._rng, self.app.frame, type(self.app.top)
        controls: dict[str, list[Hit | str]] = {}
        for hit in filter(_answers, frame.hits):
            controls.setdefault(hit.key or hit.label, []).append(hit)
        for binding in frame.bindings:
            controls.setdefault(binding.shortcut, []).append(binding.shortcut)
        if not controls:
            return False
        weights = [self._appeal(name) for name in controls]
        [name] = rng.choices(list(controls), weights)
        self._used[screen, name] += 1
        if isinstance(control := rng.choice(controls[name]), str):
            self._do("key", control)
        else:
            self.done.append(f"({control.label})")
            self._press(control)
        return True

    def _appeal(self, name: str) -> float:
        top = self.app.top
        if name in ("Ctrl++", "Ctrl+-", "Ctrl+0", "Ctrl+Q", "?"):
            return 0.05
        if name in ("Esc", "Enter") and top.overlay:
            return 2 if name == "Enter" else 0.7
        if name == "Space":
            return 2
        return (0.3 if name == "Esc" else 1) / (1 + self._used[type(top), name])

    def _press(self, hit: Hit) -> None:
        rng, at = self._rng, hit.rect.center
        if hit.on_drag and rng.random() < 0.3:
            self._do("drag", at, self._spot())
        else:
            self._do(
                "click", at, times=2 if rng.random() < (0.3 if hit.on_double_click else 0.03) else 1
            )

    def _fidget(self) -> None:
        rng, roll = self._rng, self._rng.random()
        if roll < 0.08:
            self._do("linger", self._spot())
        elif roll < 0.47:
            self._do("click", self._spot())
        elif roll < 0.65:
            self._do("click", self._spot(), pygame.BUTTON_RIGHT)
        elif roll < 0.77:
            self._do("drag", self._spot(), self._spot(), button=rng.choice([1, 1, 1, 1, 2, 3]))
        elif roll < 0.81:
            self._do("shift_click", self._spot())
        elif roll < 0.85:
            self._do("wheel", self._spot(), rng.choice([-3, -1, 1, 3]))
        elif roll < 0.88:
            self._do("type", rng.choice(_NUMBERS))
        elif roll < 0.91:
            self._do("key_in_mid_drag", self._spot(), self._any_key(), self._spot())
        elif roll < 0.94:
            self._do("keys_at_once", [self._any_key() for _ in range(3)])
        elif roll < 0.943:
            self._do("resize", rng.choice(_SIZES))
        elif roll < 0.948:
            self._do("ask_to_close")
        else:
            self._do("key", rng.choice(_STRAY_KEYS))

    def _any_key(self) -> str:
        return self._rng.choice([*(each.shortcut for each in self.app.frame.bindings), "Esc"])

    def _spot(self) -> tuple[int, int]:
        """In a battle, usually on a figure or near one."""
        rng, top, whole = self._rng, self.app.top, self.app.frame.rect
        if isinstance(top, BattleScreen) and top.match.state.figures and rng.random() < 0.85:
            state = top.match.state
            anyone = rng.choice(list(state.figures.values()))
            x, y = centre_of(state, rng.choice([anyone, anyone, state.acting or anyone]))
            if rng.random() < 0.45:
                x, y = x + rng.randint(-3, 3), y + rng.randint(-3, 3)
            x, y = top.map_view.camera.to_screen((x, y))
            if whole.collidepoint(x, y):
                return int(x), int(y)
        return rng.randrange(whole.width), rng.randrange(whole.height)


def _answers(hit: Hit) -> bool:
    return bool(hit.rect and (hit.on_click or hit.on_drag))
