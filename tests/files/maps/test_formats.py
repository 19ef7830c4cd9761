import json

import pytest

from game.files.errors import FileError
from game.files.opening import open_file
from tests.tiled_maps import plain

UVTT = {
    "resolution": {"map_size": {"x": 6, "y": 4}},
    "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 4}]],
}
MAPS = {
    "uvtt": json.dumps(UVTT).encode(),
    "uvtt in utf-16": json.dumps(UVTT).encode("utf-16"),
    "foundry": b'{"width": 600, "height": 400, "grid": 100, "walls": []}',
    "tmj": b'{"width": 6, "height": 4, "tilewidth": 8, "tileheight": 8, "layers": []}',
    "tmx": b'<?xml version="1.0"?><map width="6" height="4" tilewidth="8" tileheight="8"/>',
    "picture": plain((600, 400)),
}


@pytest.mark.parametrize("suffix", [".json", ".tmx", ".dd2vtt", ".png", ".txt", ""])
@pytest.mark.parametrize("kind", MAPS)
def test_a_map_opens_whatever_its_name_ends_in(tmp_path, kind, suffix):
    (path := tmp_path / f"yard 6x4{suffix}").write_bytes(MAPS[kind])
    terrain = open_file(path).terrain
    assert (terrain.grid.width, terrain.grid.height) == (6, 4)
    assert len(terrain.barriers) == kind.startswith("uvtt")


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.json", {"name": "Orc", "prototypeToken": {}, "img": ""}, "Foundry VTT actor.*Export"),
        ("a.json", {"id": "a", "title": "A", "packs": []}, "Foundry VTT module.*Export Data"),
        ("a.json", {"name": "Axe", "_stats": {}}, "Foundry VTT, but is not a scene"),
        ("a.db", b'{"walls": [], "grid": 1}\n{"walls": []}', "compendium.*Export Data"),
        ("a.json", {"tilewidth": 8, "tilecount": 4}, "Tiled tileset.*open a map"),
        ("a.tsx", b"<?xml version='1.0'?>\n<tileset/>", "Tiled tileset"),
        ("a.json", {"type": "world", "maps": []}, "Tiled world.*maps that it lists"),
        ("a.json", {"__header__": {}, "levels": []}, "LDtk.*Tiled files"),
        ("a.dungeondraft_map", {"header": {}, "world": {}}, "Dungeondraft's.*Universal VTT"),
        ("a.ds", b"PK\3\4", "Dungeon Scrawl's.*PNG"),
        ("a.json", {"schema_version": 1, "maps": []}, "Roll20"),
        ("a.png", b"%PDF-1.4", "a PDF.*PNG"),
        ("a.jpg", b"<!DOCTYPE html><html>", "a web page"),
        ("a.json", [1, 2], "not a map: open a Tiled map, a Universal VTT file, a Foundry"),
        ("a.txt", b"RIVER TROLL\nhp 30, AC 15", "not a scenario .* and it is not a map"),
    ],
)
def test_what_is_refused_is_named_with_what_to_open_instead(tmp_path, name, content, told):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FileError, match=told):
        open_file(tmp_path / name)
