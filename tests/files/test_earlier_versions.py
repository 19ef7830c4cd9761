"""What a write replaces or a button deletes is kept, within bounds, and can be put back."""

import os
import random
import time

import pytest

from game.ai.players import play_out
from game.battle.engine.history import Battle
from game.files import user_files
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.restoring import restoration
from game.files.saves import SavedBattle, write_save
from game.files.user_files import (
    DAYS_KEPT,
    all_versions,
    delete_user_file,
    fingerprint,
    has_changed,
    versions_folder,
    write_user_file,
)
from game.rules.commands import CallOff, RollInitiative
from tests.scenarios import CELLAR, DUEL, scenario_file

NO_WALL = CELLAR.replace('type="wall"', 'type="deploy" name="9"')


def contents():
    return [version.content() for version in all_versions()]


def age(days):
    for note in versions_folder().glob("*/.version.json"):
        os.utime(note, (0, time.time() - days * 86400))


def test_what_is_replaced_or_deleted_is_kept_with_its_origin(tmp_path):
    path = tmp_path / "höhle.toml"
    for content in (b"one", b"one", b"two"):
        write_user_file(path, content)
    delete_user_file(path)
    assert contents() == [b"two", b"one"] and not path.exists()
    assert restoration(all_versions()[1]).put_back().read_bytes() == path.read_bytes() == b"one"


def test_only_other_content_is_a_change(tmp_path):
    (path := tmp_path / "a.toml").write_bytes(b"one")
    as_read = fingerprint(path)
    os.utime(path, (0, 0))
    assert not has_changed(path, as_read) and has_changed(path, None)
    path.write_bytes(b"two")
    assert has_changed(path, as_read)
    path.unlink()
    assert not has_changed(path, as_read)


def test_a_file_is_not_replaced_if_no_copy_can_be_kept(tmp_path, user_folder):
    (path := tmp_path / "a.toml").write_bytes(b"one")
    user_folder.write_text("in the way")
    with pytest.raises(FileError, match="in keeping a copy"):
        write_user_file(path, b"two")
    assert path.read_bytes() == b"one"


def test_a_damaged_version_is_refused_and_replaces_nothing(tmp_path):
    for content in (b"one", b"two"):
        write_user_file(path := tmp_path / "a.toml", content)
    (all_versions()[0].folder / "a.toml").write_bytes(b"rot")
    with pytest.raises(FileError, match="damaged"):
        restoration(all_versions()[0]).put_back()
    assert path.read_bytes() == b"two"


def test_only_old_surplus_drafts_and_old_deleted_files_are_cleared_out(tmp_path, monkeypatch):
    monkeypatch.setattr(user_files, "VERSIONS_KEPT", 2)
    for number in range(4):
        write_user_file(tmp_path / "a.toml", b"draft %d" % number)
        write_user_file(tmp_path / "a.battle", b"play %d" % number)
    write_user_file(tmp_path / "b.battle", b"deleted")
    delete_user_file(tmp_path / "b.battle")
    age(DAYS_KEPT - 1)
    write_user_file(tmp_path / "a.toml", b"draft 4")
    assert len(contents()) == 8
    age(DAYS_KEPT + 1)
    write_user_file(tmp_path / "a.toml", b"draft 5")
    assert contents() == [b"draft 4", b"draft 3", b"play 2", b"play 1", b"play 0"]


@pytest.fixture
def saved(tmp_path):
    setup = open_file(scenario_file(tmp_path))
    played = play_out(setup.scenario, seed=3)
    pictures = {str(n): random.Random(n).randbytes(200_000) for n in range(2)}
    return SavedBattle("Duel", played, setup.art, pictures, {})


def test_a_battle_that_was_only_played_on_or_undone_keeps_no_version(tmp_path, saved):
    played, path = saved.battle, tmp_path / "a.battle"
    saved.battle = battle = Battle(played.rules, played.states[0])
    battle.start(RollInitiative())
    while battle.pending:
        battle.answer()
        write_save(path, saved)
    battle.play(played.records[1].command)
    write_save(path, saved)
    battle.undo()
    battle.play(CallOff())
    write_save(path, saved)
    assert all_versions() == []


def test_versions_of_a_save_share_its_pictures_and_come_back_byte_for_byte(tmp_path, saved):
    played, path, written = saved.battle, tmp_path / "a.battle", []
    for count in range(6, 0, -1):
        saved.battle = Battle(played.rules, played.states[0], played.records[:count])
        write_save(path, saved)
        written.append(path.read_bytes())
    assert contents() == written[-2::-1]
    files = [each.stat() for each in versions_folder().glob("*/*")]
    assert sum({file.st_ino: file.st_size for file in files}.values()) < 1.1 * len(written[0])


@pytest.fixture
def edited(tmp_path):
    """A scenario that has lost its wall and been renamed, in one save."""
    path = scenario_file(tmp_path / "source")
    os.utime(path, (0, time.time() - 60))
    before = open_file(path).scenario
    write_user_file(path.with_name("cellar.tmx"), NO_WALL.encode())
    write_user_file(path, DUEL.replace("Cellar door", "Ruin").encode())
    return path, before, open_file(path).scenario


def test_a_scenario_is_put_back_with_the_map_that_it_had(edited):
    path, before, _ = edited
    plan = restoration(all_versions()[0])
    assert [each.name for each in plan.replaced] == ["duel.toml", "cellar.tmx"]
    assert open_file(plan.put_back()).scenario == open_file(path).scenario == before


def test_a_scenario_is_put_beside_the_later_one_with_a_map_of_its_own(edited):
    path, before, after = edited
    copy = restoration(all_versions()[0]).put_beside()
    assert (open_file(copy).scenario, open_file(path).scenario) == (before, after)
    assert before.setup.terrain != after.setup.terrain


def test_a_map_that_was_replaced_before_the_scenario_was_saved_is_not_put_back(edited):
    path, _, after = edited
    write_user_file(path, DUEL.encode())
    plan = restoration(all_versions()[0])
    assert plan.map is None and open_file(plan.put_back()).scenario == after
