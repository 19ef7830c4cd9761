"""The pen and the dice roller in the window."""

import math

import pygame
import pytest

from game.battle.model.sketch import LONGEST_STROKE, curve_of
from game.draw.compositor.mat import Mat
from game.files.saves import Terms
from game.ui.features.asides.feature import AsidesFeature
from game.ui.features.table.feature import TableFeature
from game.ui.screens.battle import screen
from tests.battles import fight
from tests.table_window import TableWindow

FIELD = "A.......\n........\n........\n.......a"


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720), (640, 360)])
    monkeypatch.setattr(screen, "FEATURES", (AsidesFeature, TableFeature))
    with TableWindow.on(fight(FIELD)) as window:
        yield window


def colour_on_table(window, point):
    return window.glass.get_at([round(n) for n in window.table.camera.to_screen(point)])[:3]


def test_a_stroke_is_one_step_and_a_secret_one_stays_on_the_laptop(window):
    before = window.open_table((40, 40)).picture()
    window.key("Shift+V")
    window.click("Blue")
    window.drag("@B2", "@D2", "@F2")
    red, _, blue = colour_on_table(window, (3.5, 1.5))
    assert blue > 200 and red < 90
    window.key("Ctrl+Z")
    assert window.picture() == before and not window.state.sketch
    window.click("Only for me")
    window.drag("@B2", "@F2")
    window.key("Esc")
    window.hover((0, 0))
    assert window.picture() == before
    assert window.screen.scene._mat[1].sketch == window.state.sketch != ()
    window.match.gm = False
    window.hover((1, 1))
    assert not window.screen.scene._mat[1].sketch


def test_the_eraser_takes_what_it_crosses_in_one_step_and_clear_takes_all(window):
    window.match.gm = True
    window.hover((0, 0))
    window.app.redraw()
    window.key("Shift+V")
    for column in "BDF":
        window.drag(f"@{column}1", f"@{column}4")
    drawn = window.state.sketch
    window.click("Eraser")
    window.drag("@A3", "@E3")
    assert window.state.sketch == drawn[2:]
    window.click("Clear all")
    assert not window.state.sketch
    window.key("Ctrl+Z")
    window.key("Ctrl+Z")
    assert window.state.sketch == drawn


def draw(window, points):
    pen, moved = window.screen.tool, pygame.Event(pygame.MOUSEMOTION, buttons=(1, 0, 0))
    pen.pointer(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1), points[0])
    for point in points:
        pen.pointer(moved, point)
    pen.pointer(pygame.Event(pygame.MOUSEBUTTONUP, button=1), points[-1])
    return window.state.sketch[-1]


def test_a_stroke_is_smoother_than_the_pixels_that_drew_it_and_is_bounded(window):
    window.open_table().key("Shift+V")
    camera, turns = window.screen.map_view.camera, [n / 40 for n in range(250)]
    ring = [(4 + 1.5 * math.cos(turn), 2 + 1.5 * math.sin(turn)) for turn in turns]
    stroke = draw(window, [camera.to_mat(window.pixel(point)) for point in ring])
    errors = [abs(math.dist(point, (4, 2)) - 1.5) * camera.scale for point in curve_of(stroke)]
    assert len(stroke.points) < 60 and max(errors) < 1
    scribble = [(4 + 0.1 * math.cos(2 * n), 2 + 0.1 * math.sin(2 * n)) for n in range(400)]
    assert 100 < len(draw(window, scribble).points) <= LONGEST_STROKE


def test_a_sketch_that_has_not_changed_paints_no_tile(window, monkeypatch):
    window.open_table().key("Shift+V")
    window.drag("@B2", "@F3")
    window.key("Esc")
    painted, painting = [], Mat.painting
    monkeypatch.setattr(Mat, "painting", lambda *a: painted.append(a) or painting(*a))
    window.point_at("@C3")
    window.click("@B1")
    window.settle()
    assert window.state.figures[0].at == (1, 0) and not painted


def test_dice_are_typed_or_clicked_and_only_shown_ones_reach_the_table(window):
    before = window.open_table().picture()
    window.key("Ctrl+D")
    window.type("3d")
    window.key("Enter")
    assert window.shows("Write dice like")
    window.type("6+2")
    window.key("Tab")
    window.key("Enter")
    assert window.shows("3d6+2:") and window.state.secret_throws == 1
    assert window.picture() == before
    for label in ("Secret", "d8", "d8", "d100", "+1", "Roll"):
        window.click(label)
    throw = window.state.last_throw
    assert str(throw.dice) == "2d8+1d100+1" and str(throw.total) in window.texts()
    shown = window.picture()
    window.key("Esc")
    window.settle()
    assert len({before, shown, window.picture()}) == 3
    window.match.gm = False
    assert [line.text for line in window.match.shown_log() if "Roll" in line.text] == [
        f"Rolled {throw}"
    ]


def test_two_players_roll_in_the_open_and_must_agree_to_take_it_back(window):
    window.match.saved.terms = Terms()
    window.key("Ctrl+D")
    assert not window.shows("Secret")
    window.key("Enter")
    assert window.state.last_throw and window.match.undo_needs_agreement
