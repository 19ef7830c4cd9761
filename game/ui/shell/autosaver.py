"""A screen's journal, with a warning when it fails and another try every few seconds."""

import contextlib

from game.files.autosaves.journal import AutosaveDocument, Journal
from game.files.autosaves.store import Autosave, Fate, Kind
from game.files.errors import FileError
from game.ui.kit.screen import ScreenHost

RETRY_SECONDS = 3


class Autosaver:
    """A screen's autosave. `taken_up`, which the work came from, is offered until this is sound."""

    def __init__(self, app: ScreenHost, kind: Kind, taken_up: Autosave | None = None) -> None:
        self.journal: Journal | None = None
        self._app, self._kind, self._taken_up = app, kind, taken_up
        self._waited = 0.0
        self._warned = False

    @property
    def name(self) -> str:
        """Of its autosave, if it has one."""
        return self.journal.autosave.name if self.journal else ""

    @property
    def problem(self) -> str:
        return self.journal.problem if self.journal else ""

    def keep(self, work: AutosaveDocument, seconds: float = 0) -> None:
        """`seconds` have passed since the last call."""
        self.journal = self.journal or Journal(self._kind)
        self._waited = self._waited + seconds if self.problem else 0
        self.journal.note(work)
        if self._waited >= RETRY_SECONDS:
            self._waited = 0
            self.journal.retry()
        if self._taken_up and not self.problem:
            with contextlib.suppress(FileError):
                self._taken_up.close("spare")
            self._taken_up = None
        if self._warned != bool(self.problem):
            self._warned = not self._warned
            self._tell()

    def _tell(self) -> None:
        if self.problem:
            self._app.toast(f"The autosave cannot be written: {self.problem}.", "warning")
        else:
            self._app.toast("The autosave is working again, and has caught up.", "good")

    def close(self, *, keep: bool, fate: Fate = "discarded") -> None:
        """More work after this goes in a new journal."""
        if self.journal:
            self.journal.close(keep=keep, fate=fate)
        self.journal, self._warned = None, False
