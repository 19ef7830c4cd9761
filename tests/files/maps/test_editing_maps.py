"""Saving over a Tiled map changes only what was edited."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from msgspec import structs

from game.board.terrain import Barrier, Ground
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import bundled_maps
from game.grid.cells import Cell
from game.ui.editor.model.draft import Draft
from game.ui.editor.model.lining import Lining
from game.ui.editor.model.regridding import regridded
from tests.tiled_maps import OWN_MAP, own_map, picture_corners

SPELLINGS = {
    "plain": str.encode,
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Latin-1": lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "with no ids": lambda text: re.sub(r' id="\d"', "", text).encode(),
    "one line": lambda text: re.sub(r">\s+<", "><", text).replace('"', "'").encode(),
}


def with_wall(game_map, y):
    wall = Barrier("wall", ((0, y), (400, y)))
    terrain = game_map.terrain
    return replace(game_map, terrain=structs.replace(terrain, barriers=(*terrain.barriers, wall)))


def saved(path, game_map):
    write_tiled(path, game_map)
    again = open_map(path)
    assert (again.terrain, again.warnings) == (game_map.terrain, ())
    return again


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_map_is_the_same_bytes_but_for_a_new_wall(tmp_path, spelling):
    path = own_map(tmp_path)
    path.write_bytes(before := SPELLINGS[spelling](OWN_MAP))
    saved(path, opened := open_map(path))
    assert path.read_bytes() == before
    saved(path, with_wall(opened, 300))
    encoding = "utf-16" if spelling == "UTF-16" else "latin-1"
    old, new = (
        re.sub(r"next\w+id=.\d+.", "", c.decode(encoding)) for c in (before, path.read_bytes())
    )
    assert re.sub(r"(?s)\r?\n <group [^>]*Battlemat.*</group>", "", new) == old
    assert new.count("\n") == new.count("\r") or "\r" not in old


@pytest.mark.parametrize("source", bundled_maps()[:2], ids=lambda path: path.stem)
def test_a_copy_of_a_bundled_map_is_saved_again_unchanged(tmp_path, source):
    copy = saved(path := tmp_path / "a.tmx", with_wall(open_map(source), 300))
    before = path.read_bytes()
    write_tiled(path, copy)
    assert path.read_bytes() == before


def test_a_second_wall_leaves_the_first_as_it_was(tmp_path):
    path = own_map(tmp_path)
    first = saved(path, with_wall(open_map(path), 300))
    before = path.read_text("utf-8").splitlines()
    saved(path, with_wall(first, 500))
    after = path.read_text("utf-8").splitlines()
    assert [line[:4] for line in before if line not in after] == ["<map"]


def test_what_was_added_to_our_group_in_tiled_is_kept(tmp_path):
    path = own_map(tmp_path)
    saved(path, with_wall(open_map(path), 300))
    note = '<object id="40" name="Ambush here" x="5" y="5"/>'
    text = re.sub(r'(<object id="4")', rf'{note}\1 name="Rotten"', path.read_text("utf-8"))
    path.write_text(text.replace("</group>", '<objectgroup id="41" name="Mine"/></group>'), "utf-8")
    opened = open_map(path)
    saved(path, replace(opened, terrain=opened.terrain.with_ground({Cell(5, 5): Ground.WALL})))
    named = {(n.get("id"), n.get("name")) for n in ElementTree.parse(path).iter()}
    assert named >= {("40", "Ambush here"), ("4", "Rotten"), ("41", "Mine")}


@pytest.mark.parametrize(
    "change",
    [
        lambda lining: lining.shifted(1, 0),
        lambda lining: lining.shifted(-40.25, 17.5),
        lambda lining: lining.scaled(1.004, 1.004),
        lambda lining: lining.filled(16),
        lambda lining: lining.filled(7, 9),
        lambda lining: replace(lining, layout="flat-odd"),
    ],
    ids=["nudge", "shift", "stretch", "halve", "oblong", "hexes"],
)
def test_a_new_grid_keeps_everything_in_the_map_where_it_is_on_the_picture(tmp_path, change):
    def contents():
        root = ElementTree.parse(path).getroot()
        kept = ("id", "name", "value", "visible", "target", "source", "mood", "type")
        return {(*map(node.get, kept), (node.text or "").strip()) for node in root.iter()}

    def note_on_the_picture():
        root, art = ElementTree.parse(path).getroot(), open_map(path).art
        layer, (left, top, right, bottom) = root.find("objectgroup[@id='2']"), picture_corners(art)
        x, y, width = (float(layer[0].get(name)) for name in ("x", "y", "width"))
        x, y = x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
        (x, y), (end, _) = art.to_point((x, y)), art.to_point((x + width, y))
        return (x - left) / (right - left), (y - top) / (bottom - top), (end - x) / (right - left)

    path = own_map(tmp_path)
    draft, before, place = Draft.of(open_map(path)), contents(), note_on_the_picture()
    for _ in range(2):
        lining = change(Lining.of(draft.art, draft.grid.layout))
        art = structs.replace(draft.art, scale=lining.scale, origin=lining.origin)
        draft = regridded(draft, lining.grid, art)
        again = saved(path, GameMap("", draft.terrain, draft.art, source=path))
        assert picture_corners(again.art) == pytest.approx(picture_corners(art), abs=1e-4)
        assert contents() >= before
        assert note_on_the_picture() == pytest.approx(place, abs=1e-4)
    assert "<!-- Drawn in May -->" in path.read_text("utf-8")
    assert {each.name for each in tmp_path.iterdir()} <= {"own-map.tmx", "own-map.png", "home"}
