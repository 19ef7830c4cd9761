"""Keeps a battle moving between a person's orders, at a pace that can be followed."""

from typing import TYPE_CHECKING

from game.battle.state import State
from game.draw.scene import centre_of

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_COMPUTER_PAUSE = 0.22
_RESULT_PAUSE = 0.9
_GRACE_SECONDS = 1.5
_MOST_SKIPPED_COMMANDS = 300


class Pacing:
    def __init__(self, screen: "BattleScreen") -> None:
        self._screen, self._match, self._playback = screen, screen.match, screen.playback
        self.speed = 1.0
        self.only_skipped = False
        """The latest press changed whose turn it is, so must not act for the new figure too."""
        self.skipped_to_question = False
        """The latest press brought a question into view, so must not answer it too."""
        self.result_shown: State | None = None
        self._idle = 0.0
        self._grace = 0.0
        self._followed: int | None = None
        self._side_shown: str | None = None

    @property
    def _computer_is_due(self) -> bool:
        return self._match.awaits_computer and not self._match.paused

    @property
    def _result_is_due(self) -> bool:
        state = self._match.state
        return state.outcome is not None and state is not self.result_shown

    def wake_in(self) -> float | None:
        if self._playback.animating or self._computer_is_due or self._result_is_due:
            return 0
        return self._grace if self._grace > 0 else None

    def update(self, seconds: float) -> None:
        self._grace -= seconds
        self._playback.update(seconds * self.speed)
        self._idle = 0 if self._playback.busy else self._idle + seconds * self.speed
        if not self._playback.busy and not self._follow_up():
            if self._computer_is_due and self._idle >= _COMPUTER_PAUSE:
                self._play_computer()
                self._idle = 0
            elif self._result_is_due and self._idle >= _RESULT_PAUSE:
                self._screen.show_result()
        self._playback.update(0)
        self._follow()

    def skip(self) -> None:
        """To the next decision. A GM skips only the animation, and so can step in."""
        before = self._screen.shown.turn
        asked = None if self._playback.state else self._match.battle.question
        self._playback.skip()
        for _ in range(_MOST_SKIPPED_COMMANDS):
            if self._computer_is_due and self._match.people() and not self._match.gm:
                self._play_computer()
            elif not self._follow_up():
                break
            self._playback.skip()
        self.skipped_to_question = self._match.battle.question is not asked
        after = self._screen.shown.turn
        self.only_skipped = (before and before.figure) != (after and after.figure)
        if self.only_skipped:
            self._playback.clear()

    def too_soon_to_end_turn(self) -> bool:
        """After a turn passes by itself, a habitual End turn must not throw the next one away."""
        turn = self._match.state.turn
        if self._grace <= 0 or turn is None or not turn.is_fresh:
            return False
        self._grace = max(self._grace, _GRACE_SECONDS / 2)
        return True

    def _follow_up(self) -> bool:
        if went_on := self._screen.orders.follow_up():
            self._grace = _GRACE_SECONDS
        return went_on

    def _play_computer(self) -> None:
        self._match.play_computer()
        self._grace = _GRACE_SECONDS

    def _follow(self) -> None:
        """Keeps whoever is acting in view, and tells friends when to change over."""
        state, match = self._screen.shown, self._match
        acting = state.acting
        if acting and (acting.id != self._followed or self._playback.state):
            self._screen.map_view.reveal(centre_of(state, acting))
        self._followed = acting.id if acting else None
        if acting and acting.side != self._side_shown and match.is_person(acting):
            if len(match.people()) > 1 and not match.gm:
                self._screen.app.toast(f"Over to {acting.side}")
            self._side_shown = acting.side
