import pygame
from pygame import Rect

from game.ui.kit.panel_cache import PanelCache
from game.ui.kit.screen import Screen
from tests.window import Window


class Panel(Screen):
    def __init__(self, button):
        self.button, self.kept, self.drawn, self.presses = button, PanelCache(), 0, 0

    def press(self):
        self.presses += 1

    def draw(self, gui):
        def contents():
            self.drawn += 1
            gui.button(self.button, f"Go {self.presses}", self.press, key="G")

        self.kept.draw(gui, Rect(0, 0, 200, 100), self.app.edition, contents)


def test_a_panel_is_kept_while_the_pointer_roves_and_still_takes_its_key():
    panel = Panel(Rect(10, 10, 100, 30))
    with Window(panel) as window:
        picture, drawn = pygame.image.tobytes(window.app.surface, "RGB"), panel.drawn
        window.hover((400, 400))
        window.wheel((500, 400), 1)
        assert panel.drawn == drawn
        assert pygame.image.tobytes(window.app.surface, "RGB") == picture
        window.key("G")
        assert window.shows("Go 1")


def test_widgets_that_stray_outside_their_panel_are_drawn_every_time():
    panel = Panel(Rect(150, 10, 100, 30))
    with Window(panel) as window:
        drawn = panel.drawn
        window.hover((400, 400))
        assert panel.drawn == drawn + 1
