import sys

import pygame
import pytest
from pygame import Rect

from game.ui.shell.windows import present_parts


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the whole window may be flipped")
def test_sdl_takes_parts_of_a_window_even_ones_that_overhang_it():
    pygame.display.init()
    window = pygame.Window(size=(200, 100))
    assert present_parts(window, [Rect(150, 50, 500, 500), Rect(900, 900, 5, 5)])
    window.destroy()
