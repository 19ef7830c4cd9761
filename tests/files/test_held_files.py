"""Files that another program has open, which on Windows keeps everyone else out."""

import errno
import io
import os
import stat
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.battle.engine.history import Battle
from game.files import disk
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.autosaves.store import all_autosaves
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import SavedBattle
from game.files.user_files import all_versions, delete_user_file, write_user_file
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from tests.scenarios import scenario_file


@contextmanager
def held(path):
    """Really so on Windows. Elsewhere, the calls that Windows would refuse are made to."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        yield
        _winapi.CloseHandle(handle)
        return

    def refusing(call):
        def attempt(*values, **keys):
            if path in (Path(each) for each in values if isinstance(each, str | Path)):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(*values, **keys)

        return attempt

    with pytest.MonkeyPatch.context() as patch:
        for module, name in ((io, "open"), (os, "replace"), (os, "unlink"), (os, "utime")):
            patch.setattr(module, name, refusing(getattr(module, name)))
        yield


@pytest.fixture
def hold(monkeypatch):
    """Holds a file for so many seconds, of a clock that moves only when Battlemat waits."""
    monkeypatch.setattr(disk, "_OPEN_FILES_ARE_LOCKED", True)

    def hold(path, seconds):
        def sleep(pause):
            nonlocal seconds
            if (seconds := seconds - pause) <= 0:
                holding.close()

        monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=sleep))
        holding.enter_context(held(path))

    with ExitStack() as holding:
        yield hold


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "saves" / "a.battle").parent.mkdir()
    path.write_bytes(b"old")
    return path


def test_a_file_that_is_held_briefly_is_read_replaced_and_deleted(path, hold):
    hold(path, 1.5)
    assert disk.read_bytes(path) == b"old"
    hold(path, 1.5)
    write_user_file(path, b"new")
    assert [version.content() for version in all_versions()] == [b"old"]
    hold(path, 1.5)
    disk.write_atomically(path, b"newer")
    assert path.read_bytes() == b"newer"
    hold(path, 1.5)
    disk.delete(path)
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize("mode", [stat.S_IREAD | stat.S_IWRITE, stat.S_IREAD])
def test_one_that_stays_held_is_left_as_it_was_and_the_cause_is_named(mode, path, hold):
    path.chmod(mode)
    hold(path, 60)
    for attempt in (
        lambda: write_user_file(path, b"new"),
        lambda: disk.write_atomically(path, b"new"),
        lambda: delete_user_file(path),
    ):
        with pytest.raises(FileError, match="another program has it open"):
            attempt()
    disk.time.sleep(60)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == {path: b"old"}


def test_an_autosave_that_is_held_briefly_misses_nothing_and_is_put_away(tmp_path, hold):
    setup, journal = open_file(scenario_file(tmp_path)), Journal("battle")
    battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
    saved = SavedBattle("Duel", battle, setup.art, {}, {})
    journal.note(battle_document(saved, None))
    battle.play(RollInitiative())
    hold(journal.autosave.path, 1.5)
    journal.note(battle_document(saved, None))
    journal.release()
    assert not journal.problem
    hold(journal.autosave.path, 1.5)
    journal.autosave.close("discarded")
    (closed,) = all_autosaves()
    assert (closed.fate, read_battle(closed.path).battle.state) == ("discarded", battle.state)
