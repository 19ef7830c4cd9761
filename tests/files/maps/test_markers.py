"""Lights, pins, traps and exits in maps and scenarios."""

import dataclasses
import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image

from game.battle.model.events import TerrainChanged
from game.board.marker_lists import holding, listed, moved, placed, spread
from game.board.markers import Exit, Light, Markers, Note, Trap
from game.board.terrain import Area, Ground
from game.files.errors import FileError
from game.files.folders import bundled
from game.files.maps.game_map import blank_map, picture_key
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_scenario, state_of
from game.files.save_checks import check_change
from game.grid.cells import Cell
from game.grid.grid import Grid

TILES = '<tileset firstgid="1" tilewidth="10" tileheight="10"><image source="a.png"/></tileset>'


def png() -> bytes:
    Image.new("RGB", (10, 10), "red").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def properties(**values: object) -> str:
    each = "".join(f'<property name="{name}">{value}</property>' for name, value in values.items())
    return f"<properties>{each}</properties>"


def tiled(folder, body: str):
    (folder / "a.png").write_bytes(png())
    head = '<map width="8" height="8" tilewidth="10" tileheight="10">'
    (path := folder / "map.tmx").write_text(f"{head}{TILES}{body}</map>", encoding="utf-8")
    return open_map(path)


def keyed(folder):
    note = properties(text="Two\nlines", read_aloud="Cold.", picture="a.png", gold=30, mine="x")
    return tiled(folder, f"""{properties(light="Dark")}<objectgroup name="Mine" offsetx="10">
        <object id="1" class="light" x="5" y="5">{properties(radius="15 ft", color="#ff102030")}
        </object><!-- kept -->
        <object id="2" class="note" name="Crypt" x="15" y="15">{note}</object>
        <object id="3" class="trap" name="Pit" x="20" y="40" width="20" height="10">
        {properties(harm="2d6", find_dc=15, repeats="true")}</object>
        <object id="4" class="exit" gid="1" x="50" y="70">{properties(to="cave", arrive="B2")}
        </object>
        <object id="5" class="note" x="55" y="5"/>
        <object id="6" class="dim" x="0" y="70" width="10" height="10"/>
        </objectgroup>""")  # fmt: skip


def saved(game_map, markers, path=None):
    terrain = replace(game_map.terrain, markers=markers)
    write_tiled(path := path or game_map.source, dataclasses.replace(game_map, terrain=terrain))
    again = open_map(path)
    assert (again.terrain, again.warnings) == (terrain, ())
    return again


def test_every_field_is_read_and_no_secret_is_in_the_art(tmp_path):
    game_map, key = keyed(tmp_path), picture_key(png())
    assert game_map.terrain.markers == Markers(
        "dark",
        (Light(Cell(1, 0), 15, "#102030"),),
        (Note(Cell(6, 0), "2"), Note(Cell(2, 1), "1", "Crypt", "Two\nlines", "Cold.", (), key, 30)),
        (Trap(Cell(3, 4), "Pit", (Cell(4, 4),), "2d6", 15, "", True),),
        (Exit(Cell(6, 6), "cave", arrive=Cell(1, 1)),),
    )
    assert game_map.terrain.areas == (Area("dim", "Mine", (Cell(1, 7),)),)
    assert (game_map.art.layers, game_map.art.pictures) == ((), {key: png()})


@pytest.mark.parametrize("name", ["Lights", "Notes", "Dark", "Traps", "Exits", "dim"])
def test_a_layers_name_gives_none_of_these_words(tmp_path, name):
    game_map = tiled(tmp_path, f"""<group name="Walls"><objectgroup name="{name}">
        <object gid="1" x="0" y="10"/><object class="zone" x="25" y="5"/>
        </objectgroup></group>""")  # fmt: skip
    terrain = game_map.terrain
    assert (terrain.markers, terrain.ground_at(Cell(0, 0))) == (Markers(), Ground.WALL)
    assert [area.name for area in terrain.areas] == [name]
    assert game_map.art.layers
    assert not game_map.warnings


def test_a_trap_tile_is_not_drawn(tmp_path):
    cells = ",".join("1" + "0" * 63)
    game_map = tiled(tmp_path, f'<layer class="trap"><data encoding="csv">{cells}</data></layer>')
    assert game_map.terrain.markers.traps == (Trap(Cell(0, 0)),)
    assert not game_map.art.sprites
    saved(game_map, Markers(traps=(Trap(Cell(0, 0), harm="1d6"),)))


def test_bad_values_are_named_and_ignored(tmp_path):
    game_map = tiled(tmp_path, f"""{properties(light="murky")}<objectgroup>
        <object class="light">{properties(radius=9999)}</object><object class="exit"/>
        <object class="note">{properties(picture="gone.png", cells="Z99")}</object>
        <object class="trap">{properties(harm="2d6 wibble wobble 3")}</object>
        </objectgroup>""")  # fmt: skip
    corner = Cell(0, 0)
    trap = Trap(corner, harm="2d6 wibble wobble 3")
    assert listed(game_map.terrain.markers) == [Light(corner), Note(corner, "1"), trap]
    for word in ("murky", "9999", "'to'", "gone.png", "Z99", "harm"):
        assert sum(word in warning for warning in game_map.warnings) == 1


def test_own_objects_are_edited_in_place(tmp_path):
    game_map = keyed(tmp_path)
    old, grid = game_map.terrain.markers, game_map.terrain.grid
    crypt = replace(old.notes[1], number="1a", name="Tomb <&>", text="", read_aloud='"A"\n\nB')
    wanted = [
        crypt, old.notes[0], moved(old.traps[0], grid, Cell(1, 2)),
        replace(old.exits[0], cell=Cell(7, 7), arrive=None),
    ]  # fmt: skip
    text = saved(game_map, holding(Markers("dim"), wanted)).source.read_text(encoding="utf-8")
    assert text.count("<object ") == 5
    assert all(kept in text for kept in ("<!-- kept -->", 'name="mine"', 'id="3"', 'id="4"'))
    assert "Battlemat" not in text


@pytest.mark.parametrize("layout", ["square", "flat-odd"])
def test_new_ones_are_saved_and_saved_again(tmp_path, layout):
    blank, key = blank_map(grid := Grid(layout, 8, 8)), picture_key(png())
    blank = dataclasses.replace(blank, art=replace(blank.art, pictures={key: png()}))
    block = [Cell(x, y) for x in (2, 3, 4) for y in (2, 3)]
    wanted = [
        *[Light(Cell(0, 0), 5, "#00ff00")] * 2, Exit(Cell(7, 7), "../é.toml", "ladder", None, True),
        spread(Note(Cell(0, 0), "7", picture=key, text="a\n\tb"), block),
        placed(Trap(Cell(0, 0), repeats=True), Cell(5, 5), [Cell(1, 6)]),
    ]  # fmt: skip
    first = saved(blank, holding(Markers("dark"), wanted), tmp_path / "new.tmx")
    assert first.art.pictures == {key: png()}
    shifted = [moved(each, grid, Cell(1, 1)) for each in wanted]
    second = saved(first, holding(Markers(), shifted))
    (tmp_path / "other").mkdir()
    saved(second, second.terrain.markers, tmp_path / "other" / "copy.tmx")


def test_bundled_fires_shed_light_and_can_be_put_out(tmp_path):
    for name in ("tavern", "inn", "cave", "forest-road", "dungeon"):
        terrain = (game_map := open_map(bundled("maps") / f"{name}.tmx")).terrain
        assert terrain.markers.lights
        assert all(terrain.ground_at(each.cell) != Ground.WALL for each in terrain.markers.lights)
    lights = listed(terrain.markers)
    kept = [replace(each, radius=40) for each in lights[::2]]
    again = saved(game_map, holding(Markers("dark"), kept), tmp_path / "dark.tmx")
    assert again.art.layers == game_map.art.layers


@pytest.mark.parametrize(
    ("ambient", "light"),
    [("ffffffff", "bright"), ("ff707080", "dim"), ("ff101018", "dark"), (None, "bright")],
)
def test_universal_vtt(tmp_path, ambient, light):
    lights = [{"position": {"x": x, "y": 3.5}, "range": 8, "color": "ffeccd8b"} for x in (3.2, 40)]
    export = {
        "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 8, "y": 8}},
        "lights": [*lights, {"range": "far"}],
        "environment": {"ambient_light": ambient},
    }
    (path := tmp_path / "a.dd2vtt").write_text(json.dumps(export), encoding="utf-8")
    game_map = open_map(path)
    assert game_map.terrain.markers == Markers(light, (Light(Cell(2, 2), 20, "#eccd8b"),))
    assert "1 of its lights cannot be read" in game_map.warnings
    saved(game_map, game_map.terrain.markers, tmp_path / "a.tmx")


def test_scenario_keys(tmp_path):
    figures = "".join(
        f'[[figure]]\nunit = "goblin"\nside = "foes"\nat = "{at}"\ngroup = "{group}"\n'
        for at, group in (("B2", "Ossuary"), ("C2", "ossuary"))
    )
    (path := tmp_path / "a.toml").write_text(f'map = "dungeon"\nlight = "dim"\n{figures}')
    state = open_scenario(path).scenario.setup
    assert state.terrain.markers.light == "dim"
    assert [figure.group for figure in state.figures.values()] == ["Ossuary"] * 2
    path.write_text(f'map = "dungeon"\nlight = "drak"\n{figures}')
    with pytest.raises(FileError, match="dark"):
        open_scenario(path)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([Trap(Cell(0, 0), cells=(Cell(9, 9),))], "off the map"),
        ([Light(Cell(0, 0), colour="red")], "colour"),
        ([Note(Cell(0, 0), "1", gold=-1)], "gold"),
        ([Note(Cell(0, 0), "1", text="x" * 20_001)], "20,000 characters"),
        ([Light(Cell(0, 0))] * 2001, "2,000 lights"),
    ],
)
def test_a_save_is_held_to_the_limits(bad, cause):
    state = state_of(blank_map(Grid("square", 4, 4)))
    with pytest.raises(ValueError, match=cause):
        check_change(state, TerrainChanged(markers=holding(Markers(), bad)))
