"""A place in a battle's timeline, and playing on from it like a film."""

from collections import deque

from game.ai.review.timeline import Step, Timeline
from game.battle.model.state import State
from game.ui.battle.match import Happening
from game.ui.battle.playback import Playback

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
