"""Stairs, the menu of maps and dropped maps, in the window and on the table."""

import shutil

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from benchmarks.grid_pictures import Known
from game.cli.render import render_file
from game.draw.overlays.exits import ExitMark
from game.files.autosaves.battles import read_battle
from game.files.autosaves.store import interrupted
from game.files.linked_maps import locate
from game.files.opening import open_file
from game.files.saves import Seat, read_save
from game.grid.cells import Cell
from game.rules.commands import Concede, RollInitiative
from game.rules.gm.overrides import Overrule
from game.ui.routes import opening
from game.ui.screens.start import screen as start
from tests.killable_window import KillableWindow
from tests.soak.twins import everything
from tests.table_window import TableWindow

MAP = '<map orientation="orthogonal" width="{}" height="4" tilewidth="10" tileheight="10"></map>'
FIGURE = '[[figure]]\nname = "{}"\nside = "{}"\nat = "{}"\nhp = 9\nac = 10\nminiature = {}\n'
STAIRS = """<objectgroup><object type="exit" x="25" y="25"><point/><properties>
<property name="to" value="{}"/></properties></object></objectgroup>"""
DOWN = "Take the stairs to Crypt"


class Window(KillableWindow, TableWindow):
    pass


def write_level(folder, name, width, foe, at):
    figures = FIGURE.format(f"{name} hero", "heroes", "A1", "true")
    figures += FIGURE.format(foe, foe.lower(), at, "false")
    (folder / f"{name}.tmx").write_text(MAP.format(width))
    (folder / f"{name}.toml").write_text(f'name = "{name.title()}"\nmap = "{name}.tmx"\n{figures}')


def add_stairs(path, to):
    path.write_text(path.read_text().replace("</map>", STAIRS.format(to) + "</map>"))


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "adventure").mkdir()
    write_level(folder, "hall", 8, "Orc", "H4")
    write_level(folder, "crypt", 20, "Ghoul", "T4")
    add_stairs(folder / "hall.tmx", "crypt")
    return folder


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720), (640, 360)])
    monkeypatch.setattr(start, "entries", lambda kind: [])
    with Window() as window:
        yield window


def begin(window, folder, gm=True):
    seats = {"heroes": Seat(real_dice=gm), "orc": Seat(None if gm else "rookie")}
    opening.fight(window.app, open_file(folder / "hall.toml"), seats, gm)
    window.send()


def descend(window):
    window.click("@C3")
    assert window.shows(DOWN)
    window.key("Enter")


def test_two_inputs_take_the_stairs_and_the_screens_follow_undo_and_redo(window, folder):
    begin(window, folder)
    window.open_table()
    window.click("In place")
    above = window.picture()
    descend(window)
    assert [f.name for f in window.state.figures.values()] == ["hall hero", "Ghoul"]
    assert window.screen.scene.grid.width == 20 and not window.shows("Take the stairs")
    assert any(move.startswith("hall hero to ") for move in window.miniature_moves())
    assert window.picture() != above
    window.key("Ctrl+Z")
    assert window.screen.scene.grid.width == 8 and window.picture() == above
    window.key("Ctrl+Y")
    window.screen.give(Overrule(replace(window.state.figures[0], at=Cell(0, 0))))
    window.send()
    window.click("Take the stairs to Hall")
    assert len(window.state.terrain.markers.exits) == 1 and window.state.map.title == "Hall"
    window.key("Ctrl+B")
    window.key("Enter")
    assert window.state.map.title == "Crypt" and len(window.state.elsewhere) == 1


def test_the_gm_hides_stairs_from_the_table_and_reveals_them(window, folder):
    begin(window, folder)
    window.open_table()
    marked = window.picture()
    for words, is_marked in (
        ("Hide the stairs from the players", False),
        ("Reveal the stairs", True),
    ):
        window.click("@C3", pygame.BUTTON_RIGHT)
        window.click(words)
        assert (window.picture() == marked) == is_marked


def test_with_no_gm_secret_stairs_are_found_by_standing_on_them(window, folder):
    path = folder / "hall.tmx"
    secret = '<property name="secret" value="true"/></properties>'
    path.write_text(path.read_text().replace("</properties>", secret))
    begin(window, folder, gm=False)
    assert not any(isinstance(mark, ExitMark) for mark in window.screen.moment.marks)
    window.screen.give(Overrule(replace(window.state.figures[0], at=Cell(2, 2))))
    window.settle()
    assert any(isinstance(mark, ExitMark) for mark in window.screen.moment.marks)


def test_paired_worlds_that_differ_on_another_map_look_the_same_on_the_table(window, folder):
    films = []
    for foe, at in (("Ghoul", "T4"), ("Lich", "S1")):
        write_level(folder, "crypt", 20, foe, at)
        begin(window, folder)
        window.open_table(sight="15 ft")
        film = [window.picture()]
        window.drop(folder / "crypt.toml")
        assert window.shows("Click where the party arrives") and window.picture() == film[0]
        for key in ("Enter", "Ctrl+B", "Enter", "Ctrl+Z", "Ctrl+Z"):
            window.key(key)
            film.append(window.picture())
        films.append(film)
        window.screen.close()
        window.table.close()
    assert films[0] == films[1] and len(set(films[0])) > 1


def test_a_dropped_picture_offers_its_likeliest_grids(window, folder):
    known = Known(Image.new("RGB", (480, 320), "tan"), "square", (40, 40)).lined()
    (yard := folder / "yard.png").write_bytes(known.encoded("PNG"))
    begin(window, folder)
    window.drop(yard)
    assert window.shows("It has 12 × 8 squares drawn on it.")
    window.click("6 × 4 squares")
    window.click(window.app.surface.get_rect().center)
    assert window.state.terrain.grid.extent == (6, 4)
    assert window.match.saved.art_of(window.state).scale == pytest.approx((80, 80), abs=0.1)


def test_a_bare_picture_is_kept_once_and_survives_a_crash_without_its_file(window, folder):
    (picture := pygame.Surface((280, 210))).fill("red")
    pygame.image.save(picture, cave := folder / "cave 4x3.png")
    begin(window, folder)
    for _ in range(2):
        window.key("Ctrl+Z")
        window.drop(cave)
        window.click(window.app.surface.get_rect().center)
        assert window.state.terrain.grid.width == 4
    saved = window.match.saved
    assert len(saved.later_art) == 1
    window.match.save(save := folder / "night.battle")
    window.key("Ctrl+B")
    window.key("Enter")
    cave.unlink()
    window.crash()
    assert everything(read_battle(interrupted()[0].path)) == everything(saved)
    assert read_save(save).later_pictures == saved.later_pictures
    render_file(str(save), out := folder / "out.png", 20, False, False)
    assert pygame.image.load(out).get_at((70, 50))[:3] == pytest.approx((255, 0, 0), abs=5)


@pytest.mark.parametrize(("damage", "words"), [(None, "is missing"), ("map = [", "crypt.toml")])
def test_a_missing_or_damaged_map_is_explained_and_changes_nothing(window, folder, damage, words):
    begin(window, folder)
    (folder / "crypt.tmx").unlink()
    (folder / "crypt.toml").write_text(damage) if damage else (folder / "crypt.toml").unlink()
    descend(window)
    assert words in window.app.top.message
    assert not window.match.battle.records and not window.match.saved.later_art


def test_an_adventure_that_is_moved_with_its_save_keeps_its_names(window, folder):
    begin(window, folder)
    window.match.save(folder / "night.battle")
    window.screen.close()
    moved = shutil.move(folder, folder.with_name("moved"))
    window.drop(moved / "night.battle")
    game = window.state
    add_stairs(moved / "crypt.tmx", "hall.tmx")
    descend(window)
    [up] = window.state.terrain.markers.exits
    assert up.cell == Cell(2, 2) and game.map.is_called(up.to)
    window.drop(moved / "hall.toml")
    assert window.state.map == game.map and len(window.state.elsewhere) == 1


def test_the_gm_links_stairs_in_play_and_prepares_a_map_in_the_editor(window, folder):
    begin(window, folder)
    window.click("@E2", pygame.BUTTON_RIGHT)
    window.click("Add stairs to another map…")
    window.drop(folder / "crypt.tmx")
    assert locate(window.state.terrain.markers.exits[1].to, []) == folder / "crypt.tmx"
    window.key("Ctrl+B")
    window.click("Blank mat")
    window.key("Enter")
    window.click("Take the party there")
    window.click(window.app.surface.get_rect().center)
    assert window.app.top is window.screen and len(window.state.elsewhere) == 1


def test_one_who_plays_alone_goes_on_after_a_victory_and_can_review_both_maps(window, folder):
    begin(window, folder, gm=False)
    window.screen.give(Concede("orc"))
    window.settle()
    window.press("See the field", DOWN)
    assert window.match.seat("ghoul") == Seat("rookie")
    window.screen.give(RollInitiative())
    window.press("Menu", "Review the battle so far")
    review, widths = window.app.top, []
    for step in range(review.model.replay.last + 1):
        review.model.replay.go(step)
        window.app.redraw()
        window.send()
        widths.append(review._map.view.extent[0])
    assert (widths[0], widths[-1]) == (8, 20)


def test_a_gms_scenario_from_any_folder_can_be_edited_again(window, folder):
    opening.open_in_window(window.app, folder / "hall.toml")
    window.wait(0.1, 2)
    window.click("Edit")
    window.wait(0.1, 2)
    assert window.shows("Hall") and window.shows("Save as…")
