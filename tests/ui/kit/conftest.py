import pytest

from game.ui.kit.screen import Screen
from tests.window import Window


class Sketch(Screen):
    """A screen made of one function, which notes the input that no widget took."""

    def __init__(self, paint):
        self.paint, self.events = paint, []

    def draw(self, gui):
        self.paint(gui)

    def handle(self, event):
        self.events.append(event)


@pytest.fixture
def show():
    """Opens a window on a drawing function, with a dialog on top if one is given."""
    windows = []

    def opened(paint=lambda gui: None, dialog=None, **options):
        window = Window(Sketch(paint), **options)
        windows.append(window)
        if dialog:
            window.app.push(dialog)
            window.send()
        return window

    yield opened
    for window in windows:
        window.close()
