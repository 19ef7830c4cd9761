"""Raising and deploying a practice fight's bands, while the window goes on working."""

from game.battle.model.state import State
from game.ui.forms.skirmish.plan import Plan
from game.ui.screens.practice.bout import Bout
from game.ui.shell.background import BackgroundTask


class Muster:
    """Set `bout` at any time. The rest catches up with it over the next updates."""

    def __init__(self, bout: Bout) -> None:
        self.bout = bout
        self._done: Bout | None = None
        self._work: tuple[Bout, BackgroundTask[tuple[Plan, State | str]]] | None = None
        self._take(bout.alone, None)

    def _take(self, plan: Plan, field: State | str | None) -> None:
        self.plan = plan
        self.field = field
        """Both sides deployed, or why they cannot be. None until there is an opposing band."""
        self.troops = [plan.troops(entrant) for entrant in plan.entrants]

    @property
    def is_ready(self) -> bool:
        return self._done is self.bout

    @property
    def is_slow(self) -> bool:
        return self._work is not None and self._work[1].is_long

    def update(self) -> bool:
        """Whether there is anything new to show."""
        if self.is_ready:
            return False
        # One at a time, so that a run of clicks costs two musters and not one each.
        bout, thought = self._work = self._work or (self.bout, BackgroundTask(self.bout.set_out))
        if answer := thought.answer(self._give_up):
            self._done, self._work = bout, None
            self._take(*answer)
        return answer is not None

    def _give_up(self) -> None:
        self._done, self._work = self.bout, None
        self._take(self.bout.alone, None)
