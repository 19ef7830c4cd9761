from pathlib import PureWindowsPath

import pytest

from game.files.errors import FileError
from game.files.maps.open_map import open_map
from game.files.names import file_stem, file_title, leaves_for_the_network
from game.files.opening import open_scenario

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


@pytest.mark.parametrize(
    ("folder", "reference", "leaves"),
    [
        (r"C:\Maps", r"\\host\art\a.png", True),
        (r"C:\Maps", "//host/art/a.png", True),
        (r"C:\Maps", r"/\host@SSL\art\a.png", True),
        (r"C:\Maps", r"\\?\UNC\host\art\a.png", True),
        (r"C:\Maps", r"\??\UNC\host\art\a.png", True),
        (r"\\.\UNC\host\art", r"\\.\UNC\other\art\a.png", True),
        (r"\\host\art\maps", r"\\host\artful\a.png", True),
        (r"\\host\art\maps", r"\\other\art\a.png", True),
        (r"\\host\art\maps", "//HOST/Art/tiles/a.png", False),
        (r"\\host\art", r"\\host\art\a.png", False),
        (r"C:\Maps", r"D:\Art\a.png", False),
        (r"C:\Maps", r"..\Art\a.png", False),
        ("/home/maps", "/home/art/a.png", False),
    ],
)
def test_a_network_path_is_followed_only_within_the_files_own_share(folder, reference, leaves):
    assert leaves_for_the_network(folder, reference) == leaves


def test_files_say_why_a_network_path_is_not_followed(tmp_path, monkeypatch):
    looked_for = []
    monkeypatch.setattr("game.files.names._in_any_spelling", lambda p: looked_for.append(p) or p)
    monkeypatch.setattr("game.files.names.Path.is_file", lambda p: bool(looked_for.append(p)))
    (tmp_path / "far.toml").write_text(r"map = '\\host\art\far.tmx'")
    (tmp_path / "far.tmx").write_text(
        r"""<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="\\host\art\a.tsx"/>
        <imagelayer><image source="//host/art/a.png"/></imagelayer>
        <objectgroup><object template="\\host\art\a.tx"/></objectgroup></map>"""
    )
    warnings = open_map(tmp_path / "far.tmx").warnings
    assert sum("is on a network path" in warning for warning in warnings) == 3
    with pytest.raises(FileError, match="is on a network path"):
        open_scenario(tmp_path / "far.toml")
    assert {path.parent for path in looked_for if "a." in path.name} == {tmp_path}
