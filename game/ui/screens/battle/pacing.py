"""Keeps a battle moving between a person's orders, at a pace that can be followed."""

from functools import partial
from typing import NamedTuple

from game.ai.computer_view import Advice, view_for
from game.ai.players import LEVELS, carried_on
from game.battle.model.state import State
from game.draw.figures.tokens import centre_of
from game.rules.commands import EndTurn
from game.ui.battle.context import BattleContext
from game.ui.presenters.stat_cards import turn_reminders
from game.ui.shell.background import LOOK_AGAIN_SECONDS, BackgroundTask, while_patient

_COMPUTER_PAUSE = 0.22
_RESULT_PAUSE = 0.9
_GRACE_SECONDS = 1.5
_MOST_SKIPPED_COMMANDS = 300
_FINISHING_SPEED = 6


class _Thinking(NamedTuple):
    """A computer player at work on one state."""

    state: State
    level: str
    task: BackgroundTask[Advice]


class Pacing:
    """Runs the playback, the computer's turns and the result screen, each when it is due."""

    def __init__(self, context: BattleContext) -> None:
        self._context, self._match, self._playback = context, context.match, context.playback
        self.only_skipped = False
        """The latest press changed whose turn it is, so must not act for the new figure too."""
        self.skipped_to_question = False
        """The latest press brought a question into view, so must not answer it too."""
        self.result_shown: State | None = None
        self._idle = 0.0
        self._grace = 0.0
        self._followed_plan: Advice | None = None
        self._followed: int | None = None
        self._side_shown: str | None = None
        self._thinking: _Thinking | None = None
        self._skipping = False
        self._judged: State | None = None

    @property
    def speed(self) -> float:
        chosen = self._context.app.settings.values.animation_speed
        return max(chosen, _FINISHING_SPEED) if self._match.handed_over else chosen

    @property
    def is_thinking_long(self) -> bool:
        return self._thinking is not None and self._thinking.task.is_long

    @property
    def _computer_is_due(self) -> bool:
        return self._match.awaits_computer and not self._match.paused

    @property
    def _result_is_due(self) -> bool:
        state = self._match.state
        return state.outcome is not None and state is not self.result_shown

    def wake_in(self) -> float | None:
        if self._playback.animating or self._result_is_due:
            return 0
        if self._computer_is_due:
            thinking = self._thinking is not None and not self._thinking.task.is_done
            return LOOK_AGAIN_SECONDS if thinking else 0
        return self._grace if self._grace > 0 else None

    def update(self, seconds: float) -> None:
        self._grace -= seconds
        if self._skipping:
            self._skip_on()
        self._playback.update(seconds * self.speed)
        self._idle = 0 if self._playback.busy else self._idle + seconds * self.speed
        if not self._playback.busy and not self._follow_up():
            if self._computer_is_due and self._idle >= _COMPUTER_PAUSE:
                self.play_computer()
            elif self._result_is_due and self._idle >= _RESULT_PAUSE:
                self._context.show_result()
        self._playback.update(0)
        # It thinks of its next move while its last is being shown.
        self._think()
        self._follow()

    def skip(self) -> None:
        """To the next decision. A GM skips only the animation, and so can step in."""
        before = self._context.shown.turn
        asked = None if self._playback.state else self._match.battle.question
        self._skip_on()
        # A skip that is still going on may end between the press and its release.
        self.skipped_to_question = self._skipping or self._match.battle.question is not asked
        after = self._context.shown.turn
        self.only_skipped = self._skipping or (before and before.figure) != (after and after.figure)
        if self.only_skipped:
            self._playback.clear()

    def _skip_on(self) -> None:
        """As far as one frame has time for. The next frames do the rest."""
        match, patient, resumed = self._match, while_patient(), self._skipping
        may_skip = bool(match.people()) and not (match.gm or match.handed_over)
        self._playback.skip()
        self._skipping = False
        for _ in range(_MOST_SKIPPED_COMMANDS):
            if self._computer_is_due and may_skip:
                if not (patient() and self.play_computer()):
                    self._skipping = True
                    break
            elif not self._follow_up():
                break
            self._playback.skip()
        if resumed:
            self._playback.clear()
            self._context.app.redraw()

    def too_soon_to_end_turn(self) -> bool:
        """After a turn passes by itself, a habitual End turn must not throw the next one away."""
        turn = self._match.state.turn
        if self._grace <= 0 or turn is None or not turn.is_fresh:
            return False
        self._grace = max(self._grace, _GRACE_SECONDS / 2)
        return True

    def _follow_up(self) -> bool:
        if went_on := self._context.orders.follow_up() or self._pass_idle_turn():
            self._grace = _GRACE_SECONDS
        return went_on

    def stay(self) -> None:
        """The turn that an undo has come back to is not to pass by itself."""
        self._judged = self._match.state

    def _pass_idle_turn(self) -> bool:
        """Ends a person's turn that begins with nothing to do."""
        match, app, state = self._match, self._context.app, self._match.state
        if state is self._judged or not match.awaits_person or match.battle.can_redo:
            return False
        self._judged, (figure, turn) = state, state.current()
        # If no one has done anything for a round, rounds would pass for ever.
        lately = match.battle.records[-len(state.order) :]
        is_stalled = len(lately) == len(state.order) and all(r.command == EndTurn() for r in lately)
        # A reminder is something that it can do, though the referee cannot.
        if not turn.is_fresh or is_stalled or turn_reminders(figure.stats):
            return False
        if not match.is_spent(state):
            return False
        match.give(EndTurn())
        if app.top is self._context:  # And not the table, which may not know of it.
            app.toast(f"{figure.name} can do nothing this turn")
        return True

    def _think(self) -> BackgroundTask[Advice] | None:
        """The task for things as they stand. One about anything else is discarded."""
        match, kept = self._match, self._thinking
        level = (
            match.player(match.state.current()[0].side).computer if self._computer_is_due else None
        )
        if level is None:
            self._thinking = None
        elif kept is None or kept.state is not match.state or kept.level != level:
            rest = self._followed_plan and carried_on(match.battle, self._followed_plan)
            seen = view_for(match.battle)
            task = BackgroundTask(lambda: rest or LEVELS[level](seen))
            self._thinking = _Thinking(match.state, level, task)
        return self._thinking.task if self._thinking else None

    def play_computer(self) -> bool:
        """Gives its next command. False if it is not to act, or has yet to make up its mind."""
        task = self._think()
        # After a fault it waits, so that another player can be chosen.
        advice = task.answer(partial(setattr, self._match, "paused", True)) if task else None
        if advice is not None:
            self._match.follow(advice)
            self._followed_plan = advice
            self._idle, self._grace = 0, _GRACE_SECONDS
            self._context.app.redraw()
        return advice is not None

    def _follow(self) -> None:
        """Keeps whoever is acting in view, and tells friends when to change over."""
        state, match = self._context.shown, self._match
        acting = state.acting
        if acting and (acting.id != self._followed or self._playback.state):
            self._context.map_view.reveal(centre_of(state, acting))
        self._followed = acting.id if acting else None
        if acting and acting.side != self._side_shown and match.is_person(acting):
            if len(match.people()) > 1 and not match.gm:
                self._context.app.toast(f"Over to {acting.side}")
            self._side_shown = acting.side
