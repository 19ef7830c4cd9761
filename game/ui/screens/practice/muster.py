"""Raising and deploying a practice fight's bands, while the window goes on working."""

from game.battle.model.state import State
from game.ui.forms.skirmish.plan import Plan
from game.ui.screens.practice.bout import PracticeSetup
from game.ui.shell.background import BackgroundTask


class SetupTask:
    """Set `setup` at any time. The rest catches up with it over the next updates."""

    def __init__(self, setup: PracticeSetup) -> None:
        self.setup = setup
        self._done: PracticeSetup | None = None
        self._work: tuple[PracticeSetup, BackgroundTask[tuple[Plan, State | str]]] | None = None
        self._take(setup.alone, None)

    def _take(self, plan: Plan, field: State | str | None) -> None:
        self.plan = plan
        self.field = field
        """Both sides deployed, or why they cannot be. None until there is an opposing band."""
        self.troops = [plan.troops(entrant) for entrant in plan.entrants]

    @property
    def is_ready(self) -> bool:
        return self._done is self.setup

    @property
    def is_slow(self) -> bool:
        return self._work is not None and self._work[1].is_long

    def update(self) -> bool:
        """Whether there is anything new to show."""
        if self.is_ready:
            return False
        # One at a time, so that a run of clicks costs two musters and not one each.
        setup, task = self._work = self._work or (self.setup, BackgroundTask(self.setup.set_out))
        if answer := task.answer(self._give_up):
            self._done, self._work = setup, None
            self._take(*answer)
        return answer is not None

    def _give_up(self) -> None:
        self._done, self._work = self.setup, None
        self._take(self.setup.alone, None)
