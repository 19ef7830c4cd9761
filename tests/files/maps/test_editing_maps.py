"""Saving over a Tiled map changes only what was edited."""

import re
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest
from msgspec import structs

from game.board.terrain import Barrier, Ground
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import own_terrain, write_tiled
from game.files.opening import bundled_maps
from game.grid.cells import Cell
from game.ui.screens.editor.model.barriers import in_form
from game.ui.screens.editor.model.draft import Draft
from game.ui.screens.editor.model.grid_alignment import GridAlignment
from game.ui.screens.editor.model.map_changes import regridded
from tests.tiled_maps import (
    OWN_MAP,
    layer,
    objects,
    own_map,
    picture_corners,
    properties,
    thing,
    tmx,
)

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


every_change = pytest.mark.parametrize(
    "change",
    [
        lambda alignment: alignment.shifted(1, 0),
        lambda alignment: alignment.shifted(-40.25, 17.5),
        lambda alignment: alignment.scaled(1.004, 1.004),
        lambda alignment: alignment.filled(16),
        lambda alignment: alignment.filled(7, 9),
        lambda alignment: replace(alignment, layout="flat-odd"),
    ],
    ids=["nudge", "shift", "stretch", "halve", "oblong", "hexes"],
)


def with_new_grid(draft, change, path):
    alignment = change(GridAlignment.of(draft.art, draft.grid.layout))
    art = structs.replace(draft.art, scale=alignment.scale, origin=alignment.origin)
    return regridded(draft, alignment.grid, art, partial(own_terrain, path, path.read_bytes()))


def furnished_map(folder):
    more = """<object id="5" name="bookcase" type="door" x="256" y="64">
     <polyline points="0,0 0,64"/></object>
    <object id="6" type="wall" x="259.3" y="130.1"><polyline points="0,0 71.7,99.2"/></object>
    <object id="7" name="pillar" type="wall" x="384" y="64" width="64" height="64"/>
    <object id="8" name="mud" type="difficult" x="70" y="200" width="150" height="100"/>
    <object id="9" name="porch" type="deploy" x="300" y="250" width="170" height="100"/>"""
    text = OWN_MAP.replace('<object id="2"', f'{more}<object id="2"')
    (path := own_map(folder)).write_text(text, "utf-8")
    return path


@every_change
def test_after_a_new_grid_the_users_own_objects_are_still_the_terrain(tmp_path, change):
    path = furnished_map(tmp_path)
    draft = Draft.of(open_map(path))
    for _ in range(2):
        draft = with_new_grid(draft, lambda alignment: alignment.shifted(0.7, 0.3), path)
        draft = with_new_grid(draft, change, path)
        saved(path, GameMap("", draft.terrain, draft.art, source=path))
        assert "Battlemat" not in path.read_text("utf-8")
    secret = '<properties><property name="secret" value="true"/></properties>'
    path.write_text(re.sub('("bookcase"[^>]*>)', rf"\1{secret}", path.read_text("utf-8")), "utf-8")
    assert [b.secret for b in open_map(path).terrain.barriers if b.kind == "door"] == [True]


@every_change
def test_a_new_grid_keeps_what_the_editor_has_erased_drawn_and_painted(tmp_path, change):
    path = furnished_map(tmp_path)
    opened = with_wall(open_map(path), 300)
    terrain = opened.terrain.with_ground({Cell(0, 5): Ground.IMPASSABLE})
    terrain = structs.replace(terrain, barriers=terrain.barriers[1:])
    draft = with_new_grid(Draft.of(replace(opened, terrain=terrain)), change, path)
    again = saved(path, GameMap("", draft.terrain, draft.art, source=path)).terrain
    assert all(each.kind == "wall" for each in again.barriers) and Ground.IMPASSABLE in again.ground
    marks = ElementTree.parse(path).findall(".//objectgroup[@name='Walls and doors']/object")
    assert [node.get("type") for node in marks] == ["erase", "wall"]


@every_change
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
        draft = with_new_grid(draft, change, path)
        again = saved(path, GameMap("", draft.terrain, draft.art, source=path))
        assert picture_corners(again.art) == pytest.approx(picture_corners(draft.art), abs=1e-4)
        assert contents() >= before
        assert note_on_the_picture() == pytest.approx(place, abs=1e-4)
    assert "<!-- Drawn in May -->" in path.read_text("utf-8")
    assert {each.name for each in tmp_path.iterdir()} <= {"own-map.tmx", "own-map.png", "home"}


SECRET = '<properties><property name="secret" value="true"/></properties>'
LINE = '<polyline points="0,0 0,64"/>'
DOORS = {
    "a line": f'<object name="mine" type="door" x="320" y="64">{LINE}</object>',
    "a thin box": '<object name="mine" class="Door" x="316" y="64" width="8" height="64"/>',
    "a turned box": (
        '<object name="mine" type="door" x="384" y="64" width="64" height="64" rotation="90"/>'
    ),
    "by a property": (
        '<object name="mine" type="Oak" x="320" y="64"><properties><property name="Terrain" '
        f'value="door"/><property name="Locked" type="int" value="0"/></properties>{LINE}</object>'
    ),
    "by its layer": f'<object name="mine" type="Oak" x="320" y="64">{LINE}</object>',
    "from a template": '<object name="mine" template="door.tx" x="320" y="64"/>',
}


def map_with_door(folder, door):
    """The door is the first barrier, on a shifted layer whose doors are open."""
    (folder / "door.tx").write_text(f'<template><object type="door">{LINE}</object></template>')
    doors = objects(properties(open="true"), door, name="Doors", offsetx=64)
    text = OWN_MAP.replace("<!-- Drawn in May -->", doors)
    (path := own_map(folder)).write_text(text, "utf-8")
    return path


def with_barriers(game_map, *barriers):
    return replace(game_map, terrain=structs.replace(game_map.terrain, barriers=barriers))


def in_tiled(path, **wanted):
    """Gives the user's object these properties, and returns the barriers that the map then has."""
    tree = ElementTree.parse(path)
    mine = tree.find("objectgroup/object[@name='mine']")
    for holder in mine.findall("properties"):
        holder[:] = [each for each in holder if each.get("name").lower() not in wanted]
    if mine.find("properties") is None:
        mine.append(ElementTree.Element("properties"))
    mine.find("properties").extend(ElementTree.fromstring(properties(**wanted)))
    tree.write(path)
    return open_map(path).terrain.barriers


def dragged(door):
    moved = (x + 40 * ((x, y) == door.points[0]) for x, y in door.points)
    return structs.replace(door, points=tuple(zip(moved, (y for _, y in door.points), strict=True)))


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize(
    "edit",
    [partial(structs.replace, open=False, locked=True), dragged, partial(in_form, form="wall")],
    ids=["locked", "dragged", "walled up"],
)
def test_a_change_to_the_users_door_is_made_in_their_own_object(tmp_path, door, edit):
    opened = open_map(path := map_with_door(tmp_path, DOORS[door]))
    door, wall = opened.terrain.barriers
    saved(path, with_barriers(opened, edit(door), wall))
    assert "Battlemat" not in path.read_text("utf-8")
    now, _ = in_tiled(path, terrain="door", secret="true")
    assert now.secret and now.points == edit(door).points


def test_a_door_that_is_drawn_again_where_it_was_is_still_the_users(tmp_path):
    opened = open_map(path := map_with_door(tmp_path, DOORS["a line"]))
    door, wall = opened.terrain.barriers
    saved(path, with_barriers(opened, wall, door))
    assert in_tiled(path, secret="true") == (wall, structs.replace(door, secret=True))


def test_a_door_drawn_elsewhere_does_not_take_over_the_object_of_one_that_was_deleted(tmp_path):
    opened = open_map(path := map_with_door(tmp_path, DOORS["a line"]))
    saved(
        path, with_barriers(opened, opened.terrain.barriers[1], Barrier("door", ((0, 9), (9, 9))))
    )
    assert DOORS["a line"] in path.read_text("utf-8")


def test_a_door_tile_that_was_locked_in_the_editor_can_be_made_secret_in_tiled(tmp_path):
    opened = open_map(path := tmx(tmp_path, layer("1", name="Doors")))
    locked = structs.replace(opened.terrain.barriers[0], locked=True)
    saved(path, with_barriers(opened, locked))
    path.write_text(path.read_text("utf-8").replace("<data", f"{SECRET}<data"), "utf-8")
    assert open_map(path).terrain.barriers == (structs.replace(locked, secret=True),)
    saved(path, with_barriers(opened, locked))


def test_a_copy_that_stands_in_for_a_secret_door_is_reported_and_merged_at_a_save(tmp_path):
    path = map_with_door(tmp_path, DOORS["a line"].replace(LINE, SECRET + LINE))
    place = {"x": 384, "y": 64}
    erase = thing(LINE, type="erase", **place)
    copy = thing(properties(locked="true", position=0) + LINE, type="door", **place)
    marks = properties(**{"battlemat marks": 1}) + objects(erase, copy, name="Walls and doors")
    text = path.read_text("utf-8").replace("</map>", f"<group>{marks}</group></map>")
    path.write_text(text, "utf-8")
    door, wall = (opened := open_map(path)).terrain.barriers
    assert door.locked and not door.secret and "is not secret" in opened.warnings[0]
    saved(path, with_barriers(opened, structs.replace(door, secret=True), wall))
    assert ElementTree.parse(path).findall("group//object") == []
