"""The replay of a battle: a place in its timeline, and the buttons that move it."""

from collections import deque
from functools import partial

from pygame import Rect

from game.ai.review.timeline import Step, Timeline
from game.battle.model.state import State
from game.draw.primitives import theme
from game.ui.battle.match import Happening
from game.ui.battle.playback import Playback
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right
from game.ui.kit.menu_item import Action
from game.ui.screens.review.wording import when

SPEEDS = (1, 2, 4)
_BETWEEN_TURNS = 0.3


class Replay:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.at = timeline.round_starts[0] if timeline.round_starts else 0
        self.playing = False
        self.speed = SPEEDS[0]
        self._happenings: deque[Happening] = deque()
        self.playback = Playback(self._happenings, timeline.knows)
        self._rested = 0.0

    @property
    def step(self) -> Step:
        return self.timeline.steps[self.at]

    @property
    def last(self) -> int:
        return len(self.timeline.steps) - 1

    @property
    def state(self) -> State:
        """At rest, it is the state before the step."""
        if not self.playing:
            return self.step.state
        return self.timeline.shown(
            self.playback.state or self.timeline.battle.states[self.step.end]
        )

    def go(self, index: int) -> None:
        self.at, self.playing = max(0, min(self.last, index)), False
        self.playback.clear()

    def next_round(self) -> None:
        self.go(next((n for n in self.timeline.round_starts if n > self.at), self.last))

    def previous_round(self) -> None:
        self.go(max((n for n in self.timeline.round_starts if n < self.at), default=0))

    def toggle(self) -> None:
        """Plays or pauses. At the end, it plays from the start."""
        if self.playing:
            self.go(self.at)
        else:
            self._play(0 if self.at == self.last else self.at)

    def change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def update(self, seconds: float) -> None:
        if not self.playing:
            return
        self.playback.update(seconds * self.speed)
        self._rested = 0 if self.playback.busy else self._rested + seconds * self.speed
        if self._rested >= _BETWEEN_TURNS:
            self._play(self.at + 1)

    def _play(self, index: int) -> None:
        if index >= self.last:
            self.go(self.last)
            return
        self.at, self.playing, self._rested = index, True, 0
        self._happenings.extend(self.timeline.happenings(self.step))


def draw_replay_controls(gui: Gui, rect: Rect, replay: Replay) -> None:
    def button(label: str, icon: str, key: str, action: Action) -> None:
        place = cut_left(row, gui.px(38), gui.px(2))
        gui.button(place, label, action, icon=icon, key=key, style="quiet", repeat=True)

    row = centred(rect, gui.px(6 * 40 + 56), rect.height)
    button("To the start", "first", "Home", partial(replay.go, 0))
    button("A round back", "chevrons-left", "Up", replay.previous_round)
    button("A turn back", "chevron-left", "Left", lambda: replay.go(replay.at - 1))
    label, icon = ("Pause", "pause") if replay.playing else ("Play", "play")
    place = cut_left(row, gui.px(54), gui.px(2))
    gui.button(place, label, replay.toggle, icon=icon, key="Space")
    button("A turn on", "chevron-right", "Right", lambda: replay.go(replay.at + 1))
    button("A round on", "chevrons-right", "Down", replay.next_round)
    button("To the end", "last", "End", partial(replay.go, replay.last))

    rest = rect.copy()
    speed = cut_right(rest, gui.button_width("Speed 4×"))
    gui.button(speed, f"Speed {replay.speed}×", replay.change_speed, style="quiet", key="S")
    gui.bind("S", replay.change_speed, "Change the speed")
    cut_left(rest, gui.text(rest, when(replay.step.state), bold=True).width, gui.px(10))
    gui.text(rest, _place(replay), theme.SMALL, theme.MUTED)


def _place(replay: Replay) -> str:
    turns = [index for index, step in enumerate(replay.timeline.steps) if step.figure]
    return f"Turn {turns.index(replay.at) + 1} of {len(turns)}" if replay.step.figure else ""
