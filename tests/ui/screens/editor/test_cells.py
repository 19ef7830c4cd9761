from game.board.terrain import Ground
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.grid.cells import Cell


def painted(window, ground):
    terrain = window.terrain
    return " ".join(str(cell) for cell in terrain.grid.cells() if terrain.ground_at(cell) == ground)


def areas(window):
    return [(a.kind, a.name, " ".join(map(str, a.cells))) for a in window.terrain.areas]


def test_a_quick_stroke_leaves_no_holes_and_is_undone_whole(window):
    window.blank().key("G")
    window.stroke("B2", "E2", "E3")
    assert painted(window, Ground.DIFFICULT) == "B2 C2 D2 E2 E3"
    window.key("Ctrl+Z")
    assert painted(window, Ground.DIFFICULT) == ""


def test_a_large_brush_and_a_rectangle_stop_at_the_edge(window):
    window.blank().key("G")
    window.click("3/4 cover")
    window.key("]")
    window.key("]")
    window.tap("A1")
    assert painted(window, Ground.COVER_THREE_QUARTERS) == "A1 B1 A2 B2"
    window.click("Rectangle")
    window.click("Impassable")
    window.stroke("I7", (10.2, 8.2))
    assert painted(window, Ground.IMPASSABLE) == "I7 J7 I8 J8"


def test_areas_are_drawn_named_and_trimmed(window):
    window.blank().key("A")
    window.stroke("A1", "B2")
    window.click("Rename…")
    window.enter("Cellar")
    window.click("Trim")
    window.tap("B2")
    window.click("Deploy")
    window.tap("E5", "G5")
    assert areas(window) == [
        ("zone", "Cellar", "A1 B1 A2"),
        ("deploy", "Heroes", "E5"),
        ("deploy", "Monsters", "G5"),
    ]
    window.click("Rename…")
    window.enter("heroes")
    assert window.shows("Another area is already called heroes")


def unmarked_map(picture):
    path = picture.with_name("yard.tmx")
    path.write_text("""<map orientation="orthogonal" width="3" height="2"
        tilewidth="50" tileheight="50">
      <tileset firstgid="1" name="set" tilewidth="50" tileheight="50">
        <image source="crypt.png" width="600" height="400"/></tileset>
      <layer name="Grass" width="3" height="2"><data encoding="csv">1,1,1,2,1,2</data></layer>
      <layer name="Stones" width="3" height="2"><data encoding="csv">3,3,3,0,0,0</data></layer>
    </map>""")  # fmt: skip
    return path


def test_layers_and_tiles_get_meanings_that_spare_hand_edits(window, picture, user_folder):
    path = unmarked_map(picture)
    original = path.read_bytes()
    window.open(open_map(path)).key("G")
    window.click("Impassable")
    window.tap("B1")
    window.key("T")
    window.click((window.find("(unmarked)")[0], window.find("Stones")[1]))
    window.click("Wall")
    window.tap("A2")
    window.click((window.find("(unmarked)")[0], window.find("× 2")[1]))
    window.click("Difficult")
    assert painted(window, Ground.WALL) == "A1 C1"
    assert painted(window, Ground.DIFFICULT) == "A2 C2"
    assert window.terrain.ground_at(Cell(1, 0)) == Ground.IMPASSABLE
    window.key("Ctrl+S")
    window.key("Enter")
    assert open_file(user_folder / "scenarios/yard.toml").scenario.setup.terrain == window.terrain
    assert path.read_bytes() == original


def test_a_drag_marks_the_top_tiles_it_crosses_wherever_they_are_used(window, picture):
    window.open(open_map(unmarked_map(picture))).key("T")
    window.click("A click shows the tiles there")
    window.click("A drag marks tiles as cover")
    window.stroke("A1", "A2")
    assert painted(window, Ground.COVER_HALF) == "A1 B1 C1 A2 C2"


def test_a_missing_picture_is_named_on_opening(window, picture):
    path = unmarked_map(picture)
    picture.unlink()
    assert window.open(open_map(path)).shows("crypt.png")


def test_ground_painted_over_art_is_marked_in_play_unless_it_only_traces_the_art(window, picture):
    window.open(open_map(unmarked_map(picture))).key("G")
    window.stroke("A1", "C1")
    window.click("Mark new ground in play")
    window.tap("B1")
    window.key("9")
    window.tap("C1")
    assert painted(window, Ground.DIFFICULT) == "A1 B1"
    assert window.terrain.sketched == {Cell(0, 0)}


def test_the_editor_says_what_to_do_next(window, picture):
    assert window.open(open_map(unmarked_map(picture))).shows("Say which are walls with Tiles")
    window.key("G")
    window.tap("A1")
    window.key("V")
    assert window.shows("Place two sides with Figures, then press Fight.")
    window.place("goblin", "B1")
    window.place("fighter", "C1")
    window.key("V")
    window.tap("A2")
    assert window.shows("It is ready")


def test_a_scenario_opens_with_its_maps_warnings_but_none_for_an_empty_side(window, picture):
    path = unmarked_map(picture).with_suffix(".toml")
    path.write_text(
        'map = "yard.tmx"\n[[side]]\nname = "Orcs"\n'
        '[[figure]]\nunit = "orc"\nside = "Elves"\nat = "A1"\n'
    )
    picture.unlink()
    assert len(open_file(path).warnings) == 2
    assert window.open(open_file(path)).shows("crypt.png")
    assert not window.shows("has no figures")
