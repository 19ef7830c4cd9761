import pygame
import pytest

from tests.ui.screens.editor.editing import Editing


@pytest.fixture
def window():
    with Editing() as editing:
        yield editing


@pytest.fixture
def picture(tmp_path):
    """600 by 400 pixels, with a name that says nothing of its grid."""
    surface = pygame.Surface((600, 400))
    surface.fill((90, 110, 80))
    pygame.image.save(surface, tmp_path / "crypt.png")
    return tmp_path / "crypt.png"
