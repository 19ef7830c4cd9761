"""Lights, pins, traps, stairs and groups."""

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.board.marker_lists import holding
from game.board.markers import Exit, Light, Markers, Note, Trap
from game.board.terrain import Terrain
from game.files.folders import bundled, user_folder
from game.files.linked_maps import exit_name, linked, saved_at
from game.files.maps.game_map import blank_map
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_scenario, state_of
from game.files.saves import SavedBattle
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.rule_sets import rules_of
from game.ui.screens.editor.map_editor import TerrainEditor
from game.ui.screens.editor.model.draft import Draft
from game.ui.screens.editor.model.map_changes import regridded


def groups(window):
    return [figure.group for figure in window.context.state.figures.values()]


def test_a_keyed_map_is_saved_and_reopens_the_same(window, picture):
    window.blank().key("L")
    window.click("Dark")
    window.stroke("B2", "C2")
    window.click("Paint areas")
    window.stroke("H1", "I2")
    window.key("P")
    window.tap("E5")
    window.type("Crypt")
    window.key("Tab")
    window.enter("Cold.")
    window.type("Still.")
    window.key("Ctrl+Enter")
    window.click("Add a picture…")
    window.enter(str(picture))
    window.click("Trap")
    window.stroke("A7", "B7")
    window.key("Tab")
    window.enter("2d6 wibble wobble 3")
    assert window.app.top.error.startswith("Harm: ")
    window.key("Ctrl+A")
    window.enter("2d6")
    window.click("Stairs")
    window.tap("J8")
    window.click("A scenario or map in a file…")
    window.enter(str(picture))
    window.key("Ctrl+S")
    window.enter(str(picture.with_name("level")))

    again = open_scenario(picture.with_name("level.toml"))
    (key,) = again.art.pictures
    assert again.scenario.setup.terrain == window.terrain
    assert [(area.kind, len(area.cells)) for area in window.terrain.areas] == [("dark", 4)]
    assert window.terrain.markers == Markers(
        "dark",
        (Light(Cell(2, 1)),),
        (Note(Cell(4, 4), "1", "Crypt", read_aloud="Cold.\nStill.", picture=key),),
        (Trap(Cell(0, 6), cells=(Cell(1, 6),), harm="2d6"),),
        (Exit(Cell(9, 7), "crypt.png"),),
    )
    window.key("V")
    window.stroke("B7", "C6")
    assert window.terrain.markers.traps[0].cell == Cell(1, 5)
    window.key("E")
    window.tap("E5")
    assert not window.terrain.markers.notes
    window.key("Ctrl+Z")
    window.key("Ctrl+Z")
    assert again.scenario.setup.terrain == window.terrain


def test_monsters_are_grouped_by_room(window):
    window.blank().key("R")
    window.stroke((0, 0), (5, 4))
    window.stroke((5, 0), (10, 4))
    window.place("goblin", "A1", "B2", "G2", "E7")
    assert groups(window) == ["Room C2", "Room C2", "Room H2", ""]
    window.key("P")
    window.tap("D3")
    window.enter("Den")
    window.key("V")
    window.stroke("B2", "H3")
    assert groups(window) == ["Den", "Room H2", "Room H2", ""]
    window.click("Room H2")
    window.click("Rename…")
    window.key("Ctrl+A")
    window.enter("Patrol")
    window.stroke("H3", "B2")
    window.key("Ctrl+S")
    window.enter("lair")
    saved = open_scenario(user_folder() / "scenarios" / "lair.toml").scenario.setup
    assert [figure.group for figure in saved.figures.values()] == ["Den", "Patrol", "Patrol", ""]


def test_a_scenarios_own_light_is_edited_there_and_not_in_its_map(window, tmp_path):
    write_tiled(tmp_path / "yard.tmx", blank_map(Grid("square", 10, 8)))
    (path := tmp_path / "night.toml").write_text('map = "yard"\nlight = "dark" # late\n')
    window.open(open_scenario(path)).key("L")
    window.click("Dim")
    window.key("Ctrl+S")
    assert 'map = "yard"\nlight = "dim" # late\n' in path.read_text()
    window.tap("H8")
    window.key("Ctrl+S")
    markers = open_map(tmp_path / "yard.tmx").terrain.markers
    assert (markers.light, len(markers.lights)) == ("bright", 1)


def test_in_a_battle_the_change_carries_the_markers(window, picture):
    mat, changes = blank_map(Grid("square", 10, 8)), []
    state = state_of(mat)
    saved = SavedBattle("", Battle(rules_of(state), state), mat.art, {}, {})
    window.app.push(TerrainEditor(window.app, saved, changes.append, lambda _: None))
    window.send()
    window.key("P")
    window.tap("B2")
    window.key("Enter")
    window.click("Add a picture…")
    window.enter(str(picture))
    window.click("Apply")
    (note,) = apply(state, *changes).terrain.markers.notes
    assert saved.art.pictures[note.picture] == picture.read_bytes()


def test_stairs_still_lead_to_their_maps_from_another_folder(tmp_path):
    for name in ("below.toml", "cave.toml"):
        (tmp_path / name).touch()
    picked = (exit_name(bundled("maps") / name, None) for name in ("cave.tmx", "river-ford.toml"))
    markers = Markers(exits=tuple(Exit(Cell(0, 0), to) for to in ("below", "unmade", *picked)))

    def names(path):
        return [each.to for each in saved_at(markers, [tmp_path / "top.toml"], path).exits]

    assert names(tmp_path / "top.tmx") == ["below", "unmade", "cave.tmx", "river-ford"]
    assert names(tmp_path / "copy" / "top.tmx") == ["../below.toml", "unmade", "cave", "river-ford"]


def test_markers_keep_their_places_on_a_new_grid():
    draft, grid = Draft.of(blank_map(Grid("square", 4, 4))), Grid("square", 8, 8)
    trap = Trap(Cell(1, 1), cells=(Cell(2, 1),))
    markers = holding(Markers("dim"), [trap, Light(Cell(3, 3))])
    draft = draft.with_terrain(replace(draft.terrain, markers=markers))
    finer = replace(draft.art, scale=(32, 32))
    # As a file is read under the new grid: the point has moved, and the cells that it lists not.
    read = Markers(traps=(replace(trap, cell=Cell(3, 3)),))
    own = {draft.grid: draft.terrain, grid: replace(Terrain.open_floor(grid), markers=read)}
    new = regridded(draft, grid, finer, lambda each, _: own[each])
    light, (trap,) = new.terrain.markers.light, new.terrain.markers.traps
    assert (light, new.terrain.markers.lights) == ("dim", (Light(Cell(7, 7)),))
    assert {trap.cell, *trap.cells} == {Cell(x, y) for x in range(2, 6) for y in (2, 3)}


def test_an_alarm_and_a_torch_are_saved_and_the_alarm_follows_its_groups_name(window):
    window.blank().key("R")
    window.stroke((0, 0), (5, 4))
    window.place("goblin", "B2")
    window.key("P")
    window.click("Trap")
    window.tap("H7")
    window.click("No one")
    window.click("Room C2")
    window.key("Ctrl+Enter")
    window.key("V")
    window.tap("B2", button=3)
    window.click("Carries a torch")
    window.click("Room C2")
    window.click("Rename…")
    window.key("Ctrl+A")
    window.enter("Watch")
    window.key("Ctrl+S")
    window.enter("lair")
    saved = open_scenario(user_folder() / "scenarios" / "lair.toml").scenario.setup
    assert [trap.calls for trap in saved.terrain.markers.traps] == ["Watch"]
    assert [figure.flame.kind for figure in saved.figures.values()] == ["torch"]


def test_a_pins_paragraphs_are_not_lost_to_one_key(window):
    window.blank().key("P")
    window.tap("E5")
    window.key("Tab")
    window.type("Cold.")
    window.key("Esc")
    window.key("Esc")
    window.key("Ctrl+Enter")
    window.click("Edit…")
    window.key("Esc")
    window.click("Edit…")
    window.key("Tab")
    window.type("Warm.")
    window.key("Esc")
    window.click("Discard")
    assert [note.read_aloud for note in window.terrain.markers.notes] == ["Cold."]
    assert window.shows("On this map") and not window.app.top.overlay


def test_stairs_to_a_picture_lead_to_what_is_later_made_of_it(window, picture):
    def lower_level():
        [stairs] = linked(
            open_scenario(user_folder() / "scenarios/hall.toml")
        ).terrain.markers.exits
        return stairs.to

    window.blank().key("P")
    window.click("Stairs")
    window.tap("J8")
    window.click("A scenario or map in a file…")
    window.enter(str(picture))
    window.key("Ctrl+S")
    window.enter("hall")
    assert lower_level().endswith("crypt.png")
    window.open(open_map(picture)).click("The grid fits")
    window.key("R")
    window.stroke((1, 1), (3, 3))
    window.key("Ctrl+S")
    window.enter("cellar")
    assert lower_level() == "cellar.toml"


def test_a_groups_name_keeps_off_a_pin(window):
    def pin():
        return [window.app.surface.get_at((x + n, y)) for n in range(-3, 4)]

    window.open(blank_map(Grid("square", 30, 24))).key("R")
    window.stroke((0, 0), (5, 4))
    window.key("P")
    window.tap("C2")
    window.enter("Den")
    window.key("M")
    x, y = map(round, window.at("C2"))
    alone = pin()
    window.place("goblin", "C3")
    window.key("Esc")
    assert groups(window) == ["Den"] and pin() == alone
