from pathlib import PureWindowsPath

import pytest

from game.files.names import file_stem, file_title

AWKWARD = [
    "../../up", "/top", "C:\\top", "a:stream", "~", ".", "", "CON", "nul.txt", "Com1 ", "LPT²",
    "end. ", "a\0b\n", "\udc80", "🐉" * 100, "<b>Bob</b>", "龍" * 100,
]  # fmt: skip


@pytest.mark.parametrize("make", [file_stem, lambda name: file_title(name, "Battle")])
def test_any_name_makes_a_file_that_every_system_allows_in_the_folder_meant(tmp_path, make):
    for name in AWKWARD:
        path = tmp_path / f"{make(name)}-99.campaign"
        path.write_bytes(b"")
        on_windows = PureWindowsPath(f"{make(name)}.toml")
        assert (path.parent, len(on_windows.parts)) == (tmp_path, 1)
        assert path.name[0] not in ".~ " and not set(path.name) & set('<>:"|?*\n')
        assert on_windows.name.split(".")[0].strip().lower() not in ("con", "nul", "com1", "lpt²")
