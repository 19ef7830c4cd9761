import pygame
import pytest

from game.ui.kit.map_view import MapView
from game.ui.kit.screen import Screen
from tests.window import Window


class Mat(Screen):
    def __init__(self):
        self.view, self.clicks = MapView((32, 18)), []

    def draw(self, gui):
        self.view.place(gui.rect, gui.scale)

    def handle(self, event):
        if click := self.view.handle(event):
            self.clicks.append(click.point)


@pytest.fixture
def window():
    with Window(Mat()) as window:
        yield window


def test_a_shaky_click_is_a_click_and_a_drag_is_a_pan(window):
    mat = window.app.top
    window.drag((100, 60), (102, 61))
    window.drag((100, 60), (150, 60), (180, 100))
    assert mat.clicks == [(2.5, 1.5)]
    assert mat.view.camera.to_screen((2.5, 1.5)) == (180, 100)


def test_left_drags_can_be_kept_for_a_tool(window):
    view = window.app.top.view
    view.left_pans = False
    window.drag((100, 60), (180, 100))
    assert (view.camera.origin, window.app.top.clicks) == ((0, 0), [])
    window.drag((100, 60), (180, 100), button=pygame.BUTTON_RIGHT)
    assert view.camera.origin == (80, 40)


def test_the_wheel_zooms_at_the_pointer_within_limits(window):
    view = window.app.top.view
    for notches, scale in ((4, 220), (-4, 20)):
        for _ in range(5):
            window.wheel((400, 200), notches)
        assert view.camera.scale == pytest.approx(scale)
        assert view.camera.to_mat((400, 200)) == pytest.approx((10, 5))


def test_the_map_refits_until_the_user_moves_it(window):
    view = window.app.top.view
    assert view.place(pygame.Rect(0, 0, 640, 360), 1).scale == 20
    window.key("Left")
    assert (view.camera.scale, view.camera.origin) == (20, (48, 0))
    view.fit()
    assert (view.camera.scale, view.camera.origin) == (40, (0, 0))


def test_the_map_cannot_be_lost_and_a_point_can_be_brought_back(window):
    view = window.app.top.view
    for _ in range(3):
        window.drag((10, 10), (1200, 700))
    assert view.camera.origin == (1120, 630)
    view.reveal((30, 16))
    assert view.camera.to_screen((30, 16)) == (1200, 640)


def test_a_moved_map_keeps_its_view_on_a_denser_display(window):
    view = window.app.top.view
    window.drag((100, 60), (180, 100))
    camera = view.place(pygame.Rect(0, 0, 2560, 1440), 2)
    assert (camera.scale, camera.origin) == (80, (160, 80))


def test_a_touchpad_zooms_as_far_as_a_wheel(window):
    view, scales = window.app.top.view, []
    for parts in (1, 32):
        view.fit()
        window.wheel((400, 200), 2, parts)
        scales.append(view.camera.scale)
    assert scales == pytest.approx([40 * 1.18**2] * 2)


def test_a_turn_of_the_wheel_is_no_click(window):
    """That would skip an animation, and have every panel drawn again."""
    window.app.top.interrupt = lambda: pytest.fail("interrupted")
    window.hover((400, 200))
    edition = window.app.edition
    window.wheel((400, 200), 3)
    assert window.app.edition == edition
