import re

import pygame
import pytest

from game.files.autosaves.store import all_autosaves
from game.files.folders import bundled
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.ui.routes.opening import resume
from tests.tiled_maps import OWN_MAP, own_map


def save(window):
    window.key("Ctrl+S")
    window.key("Enter")


def paint(window, cell):
    window.key("G")
    window.tap(cell)


def test_a_bare_picture_becomes_a_saved_scenario_and_a_fight(window, picture, user_folder):
    window.open(open_map(picture)).key("Tab")
    window.enter("12")
    window.key("R")
    window.stroke((1, 1), (6, 6))
    window.key("D")
    window.tap((6, 3.5))
    window.click("Open")
    paint(window, "H4")
    window.key("A")
    window.stroke("B2", "F6")
    window.add_hero("Ada", "C3")
    window.place("goblin", "J2", "J3")
    window.click("Hidden")
    window.key("Ctrl+E")
    window.type("The Lich's crypt")
    window.key("Tab")
    window.enter("Mind the door.")
    save(window)
    made = window.context.draft.scenario
    assert not any(barrier.sketched for barrier in window.terrain.barriers)
    assert (made.name, made.description) == ("The Lich's crypt", "Mind the door.")
    window.click("Back")
    assert len(window.app.screens) == 1
    picture.unlink()
    window.open(open_file(user_folder / "scenarios/the-lichs-crypt.toml")).click("Fight")
    assert [setup.scenario for setup in window.fights] == [made]


def test_saving_again_asks_nothing(window, user_folder):
    paint(window.blank("pointy-even"), "B2")
    save(window)
    paint(window, "C2")
    window.key("Ctrl+S")
    assert open_map(user_folder / "scenarios/blank-mat.tmx").terrain == window.terrain
    assert not window.shows("Not saved")


def test_a_map_in_the_way_is_kept(window, user_folder):
    folder = user_folder / "scenarios"
    folder.mkdir(parents=True)
    (folder / "blank-mat.tmx").write_text("mine")
    save(window.blank())
    window.click("Keep both")
    assert (folder / "blank-mat.tmx").read_text() == "mine"
    assert open_file(folder / "blank-mat.toml").map_source.name == "blank-mat-2.tmx"


def save_as(window, name):
    window.key("Ctrl+Shift+S")
    window.enter(name)


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def keep(window, user_folder):
    """The folder of keep.toml and keep.tmx, which are open in the editor and have one goblin."""
    paint(window.blank(), "B2")
    window.place("goblin", "D4")
    save_as(window, "keep")
    window.click("Back")
    window.open(open_file(user_folder / "scenarios/keep.toml"))
    return user_folder / "scenarios"


def add_wall_in_tiled(path):
    wall = '<object type="wall" x="64" y="320"><polyline points="0,0 128,0"/></object>'
    path.write_text(path.read_text().replace("</map>", f"<objectgroup>{wall}</objectgroup></map>"))


def resize_in_tiled(path):
    path.write_text(path.read_text().replace('width="10"', 'width="14"'))


def type_a_figure(path):
    path.write_text(path.read_text() + '[[figure]]\nunit = "orc"\nside = "Heroes"\nat = "A1"\n')


def test_an_opened_scenario_is_saved_without_a_question(window, keep):
    paint(window, "C2")
    window.key("Ctrl+S")
    assert open_file(keep / "keep.toml").scenario.setup.terrain == window.terrain


def test_a_copy_has_a_map_of_its_own(window, keep):
    before = held(keep)
    save_as(window, "keep-ruined")
    paint(window, "C2")
    window.key("Ctrl+S")
    assert held(keep).items() > before.items()
    assert open_file(keep / "keep-ruined.toml").scenario.setup.terrain == window.terrain


@pytest.mark.parametrize(
    ("other", "typed"), [("other.toml", "KEEP"), ("../more/other.toml", "../scenarios/keep.tmx")]
)
def test_a_map_that_another_scenario_uses_is_kept(window, keep, other, typed):
    (keep / other).parent.mkdir(exist_ok=True)
    (keep / other).write_text(f'map = "{typed}"')
    before = (keep / "keep.tmx").read_bytes()
    paint(window, "C2")
    window.key("Ctrl+S")
    assert window.shows("also the map of other.toml")
    window.key("Enter")
    assert (keep / "keep.tmx").read_bytes() == before
    assert open_file(keep / "keep.toml").scenario.setup.terrain == window.terrain


def test_leaving_a_shared_map_that_has_changed_is_asked_about(window, keep):
    (keep / "other.toml").write_text('map = "keep"')
    add_wall_in_tiled(keep / "keep.tmx")
    paint(window, "C2")
    save(window)
    assert window.shows("keep.tmx has changed")


def test_a_scenario_of_an_adventure_is_replaced_only_on_request(window, keep):
    (keep / "saga.toml").write_text('[[battle]]\nscenario = "keep"')
    before = held(keep)
    window.place("orc", "E5")
    window.key("Ctrl+S")
    assert window.shows("a battle of saga.toml") and held(keep) == before
    window.click("Replace")
    window.place("orc", "E6")
    window.key("Ctrl+S")
    assert len(open_file(keep / "keep.toml").scenario.setup.figures) == 3


@pytest.mark.parametrize(
    ("outside", "name"),
    [(add_wall_in_tiled, "keep.tmx"), (resize_in_tiled, "keep.tmx"), (type_a_figure, "keep.toml")],
)
def test_work_done_elsewhere_is_never_replaced_by_pressing_enter(window, keep, outside, name):
    edits = [lambda: paint(window, "C2"), lambda: window.place("orc", "E5")]
    same_file, other_file = edits if name == "keep.tmx" else edits[::-1]
    outside(keep / name)
    theirs = (keep / name).read_bytes()
    other_file()
    window.key("Ctrl+S")
    assert window.shows("keeps the changes made elsewhere") and not window.shows("Not saved")
    same_file()
    window.key("Ctrl+S")
    assert window.shows(f"{name} has changed")
    window.key("Enter")
    window.key("Enter")
    assert (keep / name).read_bytes() == theirs
    assert open_file(keep / "keep-2.toml").scenario == window.context.draft.scenario


def test_a_map_that_has_become_unfit_for_the_figures_is_asked_about(window, keep):
    (keep / "keep.tmx").write_text((keep / "keep.tmx").read_text().replace('"10"', '"3"'))
    window.place("orc", "E5")
    window.key("Ctrl+S")
    window.click("Replace")
    assert open_file(keep / "keep.toml").scenario == window.context.draft.scenario


def test_saving_with_no_edit_writes_nothing_wherever_the_map_is(window, tmp_path):
    (tmp_path / "maps").mkdir()
    own_map(tmp_path / "maps")
    (tmp_path / "fight.toml").write_bytes(b"\xef\xbb\xbfMap = 'maps\\own-map' # Ours\r\n")
    before = held(tmp_path), held(tmp_path / "maps")
    window.open(open_file(tmp_path / "fight.toml")).key("Ctrl+S")
    assert window.shows("Saved fight.toml")
    assert (held(tmp_path), held(tmp_path / "maps")) == before


def test_nudging_the_grid_of_ones_own_map_keeps_all_that_is_in_it(window, tmp_path):
    window.open(open_map(path := own_map(tmp_path))).key("Ctrl+G")
    window.key("Right")
    window.key("Enter")
    window.key("Ctrl+S")
    window.enter(str(path.with_suffix(".toml")))
    window.click("Replace")
    text = path.read_text("utf-8")
    assert open_map(path).terrain == window.terrain and "offsetx" in text
    inside = OWN_MAP[OWN_MAP.index(" <editorsettings") : OWN_MAP.index("</map>")]
    assert inside in re.sub(' offsetx="[^"]*"', "", text) and "Battlemat" not in text


@pytest.mark.parametrize("outside", [None, type_a_figure])
def test_recovered_work_knows_its_file_and_whether_that_has_changed(window, keep, outside):
    path = keep / "keep.toml"
    path.write_text(text := path.read_text().replace("[[figure]]", "# Snag\n[[figure]]"))
    window.click("Back")
    window.open(open_file(path)).place("orc", "E5")
    window.app.top.closed()
    window.app.screens.pop()
    if outside:
        outside(path)
    resume(window.app, all_autosaves()[0])
    window.send()
    window.key("Ctrl+S")
    assert window.shows("keep.toml has changed") == bool(outside)
    assert path.read_text().startswith(text) and ('"E5"' in path.read_text()) == (not outside)


def test_an_unchanged_bundled_map_is_only_named(window, user_folder, without_art):
    save(window.open(open_file("tavern-brawl")))
    [path] = (user_folder / "scenarios").iterdir()
    assert open_file(path).map_source == bundled("maps") / "tavern.tmx"
    assert open_file(path).scenario == open_file("tavern-brawl").scenario


def test_nothing_is_saved_among_the_bundled_files(window, tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.folders.bundled", lambda folder: tmp_path)
    window.blank().key("Ctrl+S")
    window.enter(str(tmp_path / "mine.toml"))
    assert window.shows("Battlemat's own")
    assert not list(tmp_path.glob("mine.*"))


def test_quitting_with_unsaved_work_asks_first(window, user_folder):
    paint(window.blank(), "B2")
    window.send(window.event(pygame.QUIT))
    window.click("Cancel")
    assert window.shows("Not saved")
    window.send(window.event(pygame.QUIT))
    window.key("Enter")
    window.key("Enter")
    assert not window.app.running
    assert open_map(user_folder / "scenarios/blank-mat.tmx").terrain.ground.count(2) == 1


def test_the_newer_scenario_can_be_opened_and_ones_own_edits_are_kept(window, keep):
    path = keep / "keep.toml"
    window.place("orc", "E5")
    type_a_figure(path)
    typed = path.read_bytes()
    window.key("Ctrl+S")
    window.click("Open the newer")
    assert window.context.draft.scenario == open_file(path).scenario and path.read_bytes() == typed
    assert b"Orc" in all_autosaves()[0].path.read_bytes()
