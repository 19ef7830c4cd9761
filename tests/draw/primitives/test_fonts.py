import unicodedata

import pygame
import pytest

from game.draw.primitives import fonts, text


@pytest.fixture
def system(monkeypatch, tmp_path):
    """A machine with one broken font, and one that has box-drawing signs that ours lack."""
    (tmp_path / "broken.ttf").write_bytes(b"no font")
    files = [str(tmp_path / "broken.ttf"), str(fonts._font_folder() / "FiraCode-Regular.ttf")]
    monkeypatch.setattr(fonts, "system_files", lambda: files)
    pygame.font.init()
    return files


def test_a_character_that_our_fonts_lack_is_found_in_the_systems(system):
    assert fonts.SystemFonts().file_with("⌫") == system[1]


def test_searching_stops_once_it_has_often_been_in_vain(system):
    searcher = fonts.SystemFonts()
    assert {searcher.file_with(chr(0x13000 + number)) for number in range(20)} == {None}
    assert searcher.file_with("⌫") is None


def test_a_name_from_a_macos_folder_is_drawn_like_any_other():
    whole, apart = (text.render(unicodedata.normalize(f, "한국 Zoë"), 20) for f in ("NFC", "NFD"))
    assert pygame.image.tobytes(whole, "RGBA") == pygame.image.tobytes(apart, "RGBA")


def test_devanagari_letters_are_joined():
    assert text.width("क्ष", 40) < 0.8 * (text.width("क", 40) + text.width("ष", 40))
