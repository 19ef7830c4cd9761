"""However a picture came about, at rest it is what a fresh painting gives."""

from itertools import count

import pygame
import pytest

from game.draw.compositor.scene import Scene
from game.draw.primitives.paint_queue import PaintQueue, finish
from game.draw.table.painter import TablePainter
from game.rules.commands import EndTurn
from game.ui.kit.panel_cache import PanelCache
from tests.battles import fight
from tests.table_window import TableWindow

ROOMS = """
    .....#......
    .A...+...b..
    ...a.#......
    .B...#......
"""


@pytest.fixture
def window(desktops):
    with TableWindow.on(fight(ROOMS, A={"miniature": True})).open_table((40, 40)) as window:
        ticks = count()
        window.app.paint_queue = PaintQueue(lambda: next(ticks) / 1000)
        yield window


def settle(window):
    for _ in range(2000):
        window.send()
        if not window.app.is_busy:
            return
    raise AssertionError("the painting never ends")


def fresh_table(window):
    saved, table = window.match.saved, window.table
    surface = pygame.Surface(window.glass.size, 0, 32)
    painter = TablePainter(saved.art, window.state.terrain.grid, saved.pictures)
    finish(painter.painting(surface, table._frame(table.showing)))
    return pygame.image.tobytes(surface, "RGB")


def laptop(window):
    return pygame.image.tobytes(window.app.surface, "RGB")


def fresh_laptop(window):
    """With nothing kept of the map, the tokens or the panels."""
    app, screen, queue = window.app, window.screen, window.app.paint_queue
    scene, app.paint_queue = screen.scene, None
    screen.scene = Scene(screen.match.saved.art, window.state.terrain.grid, {})
    screen.log_panel._kept = PanelCache()
    app.surface.fill("green")
    app.redraw()
    window.send()
    screen.scene, app.paint_queue = scene, queue
    return laptop(window)


def test_the_table_is_exact_after_every_frame_of_a_walk_a_door_and_a_blow(window):
    window.app.paint_queue = None
    for target in ("@D3", "@F2"):
        window.hover(target)
        assert window.picture() == fresh_table(window)
        window.click(target)
        for _ in range(4):
            window.wait(0.11)
            assert window.picture() == fresh_table(window)
        window.key("Ctrl+Z")


def test_what_is_handed_to_the_system_adds_up_to_the_tables_picture(window):
    settle(window)
    shown, areas = window.glass.copy(), []

    def present(target, parts=()):
        if target is window.table.window.window:
            shown.blits([(window.glass, part, part) for part in parts])
            areas.append(sum(part.w * part.h for part in parts))

    window.app.present = present
    for flipped in (False, True):
        window.table.change(flip_x=flipped)
        window.hover("@D3")
        window.click("@D3")
        window.wait(1, frames=12)
        settle(window)
        fresh = pygame.image.frombytes(fresh_table(window), shown.size, "RGB")
        fresh = pygame.transform.flip(fresh, flipped, False)
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(fresh, "RGB")
        window.key("Ctrl+Z")
    assert min(areas) < shown.width * shown.height / 4


def test_panels_that_wait_out_a_late_frame_catch_up_and_never_meet_a_key(window):
    app, battle = window.app, window.match.battle

    def end_the_turn_in_a_late_frame():
        settle(window)
        app.top.give(EndTurn())
        app.top.playback.clear()
        ticks, usual = count(), app.paint_queue.clock
        app.paint_queue.clock = lambda: next(ticks) / 100
        window.hover("@C3")
        app.paint_queue.clock = usual
        assert app.schedule.a_panel_waits

    end_the_turn_in_a_late_frame()
    behind = window.texts()
    ticks, usual = count(), app.paint_queue.clock
    app.paint_queue.clock = lambda: next(ticks) / 100
    window.wait(0, frames=8)
    assert not app.schedule.a_panel_waits
    app.paint_queue.clock = usual
    settle(window)
    rested = window.texts()
    app.redraw()
    window.send()
    assert behind != rested == window.texts()
    end_the_turn_in_a_late_frame()
    acting = battle.state.acting
    window.key("Space")
    assert battle.state.acting != acting


def test_both_windows_come_to_rest_on_the_exact_picture_and_then_idle(window):
    window.click("@F2")
    window.wait(1, frames=8)
    window.key("Shift+Right")
    window.wheel("@C2", 2)
    window.drag("@H3", "@G2", button=pygame.BUTTON_MIDDLE)
    assert window.state.open_doors
    assert window.app.is_busy
    settle(window)
    assert window.picture() == fresh_table(window)
    assert laptop(window) == fresh_laptop(window)


def test_nothing_is_left_behind_by_a_tooltip_a_menu_a_dialog_or_a_new_size(window):
    def resize():
        window.app.window.size = 701, 433
        window.send(window.event(pygame.WINDOWSIZECHANGED))

    def lose_the_picture():
        window.app.surface.fill("magenta")
        window.send(window.event(pygame.WINDOWEXPOSED))

    def leave(*keys):
        for key in keys:
            window.key(key)
        window.hover("@C3")

    settle(window)
    window.hover("Undo")
    window.wait(2)
    assert window.shows("Undo")
    for step in (leave, lambda: leave("Esc", "Esc", "?", "Esc", "L"), resize, lose_the_picture):
        step()
        settle(window)
        assert laptop(window) == fresh_laptop(window)


def test_the_log_is_prepared_in_an_animation_but_tells_nothing_before_it_ends(window):
    settle(window)
    window.click("@D3")
    window.wait(0.001, frames=30)
    assert window.screen.playback.state
    before = window.texts()
    window.wait(5, frames=5)
    settle(window)
    told = [line.text for line in window.match.shown_log()]
    assert not any(told[-1].startswith(line) for line in before if len(line) > 8)
    assert any(told[-1].startswith(line) for line in window.texts() if len(line) > 8)
