import json

import pytest

from game.files.errors import FileError
from game.files.settings import Settings, SettingsFile, TableSettings


def stored(user_folder, content):
    user_folder.mkdir()
    path = user_folder / "settings.json"
    path.write_bytes(content)
    return path


def test_a_first_launch_has_the_usual_settings_and_writes_nothing(user_folder):
    settings = SettingsFile()
    assert (settings.values, settings.problem, user_folder.exists()) == (Settings(), "", False)


def test_a_change_is_there_at_the_next_launch():
    SettingsFile().change(ui_scale=1.3, last_folders={"maps": "/karten/höhle"})
    assert SettingsFile().values == Settings(ui_scale=1.3, last_folders={"maps": "/karten/höhle"})


def test_keys_that_a_later_release_added_survive_a_change(user_folder):
    path = stored(user_folder, b'{"version": 1, "volume": 3}')
    SettingsFile().change(ui_scale=1.1)
    assert json.loads(path.read_bytes())["volume"] == 3


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b"{}", b'{"\xff": 1}', b'{"version": 1, "ui_scale": 0}']
)
def test_a_damaged_file_is_kept_aside_and_reported_once(user_folder, content):
    stored(user_folder, content)
    settings = SettingsFile()
    (copy,) = user_folder.glob("settings-damaged-*")
    assert (settings.values, copy.read_bytes()) == (Settings(), content)
    assert copy.name in settings.problem
    assert SettingsFile().problem == ""


def test_a_newer_file_is_never_written_over(user_folder):
    path = stored(user_folder, b'{"version": 2, "ui_scale": "big"}')
    settings = SettingsFile()
    settings.change(ui_scale=1.2)
    assert "newer release" in settings.problem
    assert settings.values.ui_scale == 1.2
    assert path.read_bytes() == b'{"version": 2, "ui_scale": "big"}'


def test_two_windows_each_change_only_what_they_changed():
    one, other = SettingsFile(), SettingsFile()
    for settings, name in ((one, "a"), (other, "b")):
        table = TableSettings(calibrations={name: (50, 50)}, flip_x=settings is one)
        settings.change(drills_passed=(name,), last_folders={name: "/"}, table=table)
    one.change(ui_scale=1.3)
    other.change(animation_speed=2)
    assert SettingsFile().values == Settings(
        ui_scale=1.3, animation_speed=2, drills_passed=("a", "b"),
        last_folders={"a": "/", "b": "/"},
        table=TableSettings(calibrations={"a": (50, 50), "b": (50, 50)}, flip_x=True),
    )  # fmt: skip


def test_a_change_that_could_not_be_written_goes_in_with_the_next(user_folder):
    settings = SettingsFile()
    user_folder.write_text("in the way")
    with pytest.raises(FileError):
        settings.change(ui_scale=1.3)
    user_folder.unlink()
    SettingsFile().change(campaign_level="regular")
    settings.change(animation_speed=2)
    assert SettingsFile().values == Settings(1.3, animation_speed=2, campaign_level="regular")


def test_a_file_that_is_spoilt_while_the_window_is_open_is_set_aside(user_folder):
    settings = SettingsFile()
    stored(user_folder, b"{oops")
    settings.change(ui_scale=1.3)
    assert [path.read_bytes() for path in user_folder.glob("settings-damaged-*")] == [b"{oops"]
    assert SettingsFile().values.ui_scale == 1.3
