import errno
import os
import shutil
import threading
import time

import pytest

from game.battle.engine.history import Battle
from game.files.autosaves import entries, store
from game.files.autosaves import journal as journal_module
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.autosaves.store import Autosave, all_autosaves, autosaves_folder, interrupted
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import SavedBattle
from game.files.user_files import DAYS_KEPT
from game.rules.commands import EndTurn, RollInitiative
from game.rules.rule_sets import RULE_SETS
from tests.scenarios import png, scenario_file
from tests.soak.twins import everything


class Table:
    """A battle and its journal."""

    def __init__(self, setup):
        self.battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
        self.saved = SavedBattle("Duel", self.battle, setup.art, {}, {})
        self.journal = Journal("battle")
        self.path = self.journal.autosave.path
        self.note()

    def note(self):
        self.journal.note(battle_document(self.saved, None))

    def play(self, commands=1):
        for _ in range(commands):
            self.battle.play(EndTurn() if self.battle.cursor else RollInitiative())
            self.note()
        return self

    @property
    def is_kept(self):
        return everything(read_battle(self.path)) == everything(self.saved)


@pytest.fixture
def setup(tmp_path):
    return open_file(scenario_file(tmp_path / "source"))


@pytest.fixture
def table(setup):
    return Table(setup).play(5)


def pictures():
    return [*(autosaves_folder() / "pictures").iterdir()]


def test_a_command_only_appends_and_no_more_late_in_a_battle_than_early(table):
    def appended():
        before = table.path.read_bytes()
        after = table.play(3).path.read_bytes()
        assert after.startswith(before)
        return len(after) - len(before)

    early = appended()
    table.play(90)
    assert appended() < early + 20  # for longer numbers
    assert table.is_kept


def test_nothing_is_written_when_nothing_has_changed(table):
    before = table.path.read_bytes()
    table.note()
    assert table.path.read_bytes() == before


def test_a_new_command_after_an_undo_sets_aside_what_was_undone(table):
    table.battle.cursor = 2
    table.note()
    assert len(read_battle(table.path).battle.records) == 5
    assert len(read_battle(table.play().path).battle.records) == 3
    assert table.is_kept and len(table.battle.branches) == 1


def test_abandoned_play_is_written_once_however_much_more_is_abandoned(table):
    def appended():
        before = table.path.stat().st_size
        table.battle.undo()
        return table.play().path.stat().st_size - before

    early = appended()
    assert max(appended() for _ in range(30)) == early
    assert table.is_kept


def test_what_was_discarded_goes_in_time_and_what_was_kept_never_does(setup, table):
    table.journal.close(keep=True, fate="kept")
    for commands, days in ((1, DAYS_KEPT + 1), (2, DAYS_KEPT - 1)):
        Table(setup).play(commands).journal.close(keep=True)
        os.utime(all_autosaves()[0].path, (0, time.time() - days * 86400))
        os.utime(next(each for each in all_autosaves() if each.fate == "kept").path, (0, 1))
    Table(setup).journal.close(keep=False)
    assert [read_battle(each.path).battle.cursor for each in all_autosaves()] == [2, 5]


def test_a_journal_that_has_outgrown_its_contents_is_written_afresh(setup, monkeypatch):
    monkeypatch.setattr(journal_module, "SLACK", 0)
    table = Table(setup).play(2)
    for _ in range(100):
        table.battle.undo()
        table.play()
    assert table.path.read_bytes().count(b"\n") < 50 and table.is_kept


def test_every_entry_is_flushed_to_the_disk_but_not_by_the_window_s_thread(setup, monkeypatch):
    table, flushes = Table(setup), []
    monkeypatch.setattr(
        os, "fsync", lambda file: flushes.append((threading.get_ident(), os.fstat(file).st_size))
    )
    table.play(9).journal.release()
    assert flushes[-1][1] == table.path.stat().st_size
    assert threading.get_ident() not in dict(flushes)


def test_a_journal_cut_anywhere_gives_its_whole_lines_and_says_so(table):
    whole = table.path.read_bytes()
    opening = len(b"".join(whole.splitlines(keepends=True)[:2]))
    for size in range(opening, len(whole), 41):
        table.path.write_bytes(whole[:size])
        saved = read_battle(table.path)
        assert saved.battle.records == table.battle.records[: whole[:size].count(b"\n") - 2]
        assert bool(saved.warnings) == (whole[size - 1 : size] != b"\n")


@pytest.mark.parametrize("damage", [lambda line: line.replace(b"3", b"4"), lambda _: b""])
def test_a_changed_or_missing_line_ends_the_battle_just_before_it(table, damage):
    lines = table.path.read_bytes().splitlines(keepends=True)
    lines[4] = lines[4][:9] * bool(damage(lines[4])) + damage(lines[4][9:])
    table.path.write_bytes(b"".join(lines))
    saved = read_battle(table.path)
    assert saved.battle.records == table.battle.records[:2]
    assert "what came before the damage" in saved.warnings[0]


@pytest.mark.parametrize("content", [b"", b"\0" * 99 + b"\n", b"PK\n\n"])
def test_a_journal_with_no_sound_start_is_refused(table, content):
    table.path.write_bytes(content)
    with pytest.raises(FileError, match="damaged from its start"):
        read_battle(table.path)


def test_a_newer_journal_is_refused(table):
    table.path.write_bytes(entries.line(b"Battlemat journal 3", 0)[0] + b"who knows")
    with pytest.raises(FileError, match=r"format 3.*update Battlemat"):
        read_battle(table.path)


def test_a_damaged_picture_costs_only_the_picture_until_its_map_is_played_again(setup, table):
    pictures()[0].write_bytes(b"rot")
    saved = read_battle(table.path)
    assert (saved.battle.records, saved.art.pictures) == (table.battle.records, {})
    assert "picture is missing" in saved.warnings[0]
    Table(setup)
    assert table.is_kept


def test_a_picture_is_stored_once_and_cleared_with_the_last_journal_that_needs_it(setup, table):
    other = Table(setup)
    other.saved.pictures["face"] = png("red")
    other.note()
    assert len(pictures()) == 2 and other.is_kept
    other.journal.close(keep=False)
    assert len(pictures()) == 1 and table.is_kept
    table.journal.close(keep=False)
    assert pictures() == all_autosaves() == []


def test_the_latest_spare_autosaves_are_kept_and_so_is_every_interrupted_one(
    setup, table, monkeypatch
):
    monkeypatch.setattr(store, "KEPT", 2)
    table.journal.release()
    for commands in (1, 2, 3):
        Table(setup).play(commands).journal.close(keep=True, fate="spare")
    assert [read_battle(each.path).battle.cursor for each in all_autosaves()] == [3, 2, 5]


def test_two_at_once_keep_apart_and_neither_is_offered_while_it_is_played(setup, table):
    other = Table(setup).play(2)
    assert table.play().is_kept and other.is_kept
    assert interrupted() == []
    table.journal.release()
    assert interrupted() == [table.journal.autosave]


def test_a_journal_from_elsewhere_and_its_folder_are_left_alone(table, tmp_path):
    (tmp_path / "pictures").mkdir()
    (holiday := tmp_path / "pictures" / "holiday.png").touch()
    copy = Autosave(shutil.copy(table.path, tmp_path / "sent.journal"))
    copy.close()
    assert copy.path.exists() and holiday.exists()


def test_a_failed_flush_is_a_problem_that_a_retry_mends(table, monkeypatch):
    def failing(_):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        table.play()
        table.journal._flusher.submit(int).result()
        table.play()
    assert table.journal.problem == "input/output error"
    table.journal.retry()
    assert not table.journal.problem and table.is_kept


def test_a_folder_that_is_deleted_in_mid_battle_comes_back_whole_and_locked(table):
    table.journal._flusher.submit(int).result()
    # Windows deletes all but the lock file, which is held.
    shutil.rmtree(autosaves_folder(), ignore_errors=os.name == "nt")
    assert not table.path.exists()
    assert table.play().journal.problem
    table.journal.retry()
    assert table.is_kept and table.journal.autosave.is_in_use()
