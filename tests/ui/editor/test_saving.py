import pygame

from game.files.folders import bundled
from game.files.maps.open_map import open_map
from game.files.opening import open_file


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
    window.key("F2")
    window.type("The Lich's crypt")
    window.key("Tab")
    window.enter("Mind the door.")
    save(window)
    made = window.bench.draft.scenario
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


def test_an_opened_scenario_and_its_map_are_replaced_only_on_request(window, user_folder):
    save(window.blank())
    files = sorted((user_folder / "scenarios").iterdir())
    before = [path.read_bytes() for path in files]
    paint(window.open(open_file(files[1])), "B2")
    window.key("Ctrl+S")
    window.click("Replace")
    assert window.shows("Replace the map?")
    assert [path.read_bytes() for path in files] == before
    window.click("Replace")
    assert open_file(files[1]).scenario.setup.terrain == window.terrain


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
