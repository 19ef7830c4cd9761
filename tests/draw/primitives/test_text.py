import pygame
import pytest

from game.draw.primitives import text


def pixels(line):
    return pygame.image.tobytes(text.render(line, 20), "RGBA")


@pytest.mark.parametrize("pair", ["漢字", "한글", "אב", "عم", "→←"])
def test_other_scripts_get_their_own_letters_rather_than_boxes(pair):
    assert len({pixels(pair[0]), pixels(pair[1]), pixels("\uffff")}) == 3


@pytest.mark.parametrize("line", ["", "<b>Orc</b>", "a\0b\n", "\udc80", "\u200b", "🐉", "W" * 9999])
def test_any_text_is_drawn_at_the_size_that_was_measured(line):
    assert text.render(line, 14).size == text.measure(line, 14)


def test_a_long_line_is_cut_to_the_longest_start_that_fits():
    room = text.width("Goblin ar…", 14)
    assert text.ellipsize("Goblin archer of the marsh", 14, room) == "Goblin ar…"
    assert text.ellipsize("Goblin", 14, room) == "Goblin"


def test_wrapping_breaks_at_spaces_and_newlines():
    room = text.width("the orc hits", 14)
    assert text.wrap("the orc hits for six\n\nend", 14, room) == (
        "the orc hits",
        "for six",
        "",
        "end",
    )


def test_a_word_wider_than_the_room_is_split_and_loses_nothing():
    lines = text.wrap("m" * 40, 14, 100)
    assert "".join(lines) == "m" * 40
    assert max(text.width(line, 14) for line in lines) <= 100


def test_text_is_placed_by_its_anchor():
    surface = pygame.Surface((200, 100), pygame.SRCALPHA)
    rect = text.draw(surface, "Orc", (150, 50), 14, anchor="midright")
    assert rect.midright == (150, 50)
    assert rect.contains(surface.get_bounding_rect())
