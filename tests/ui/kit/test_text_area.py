import pygame
from pygame import Rect

from game.ui.kit.screen import Screen
from game.ui.kit.text_area import TextArea
from tests.window import HALF_SIZE, Window


class Page(Screen):
    def __init__(self, text):
        self.focus = self.area = TextArea(text, 7, "")

    def draw(self, gui):
        self.area.draw(gui, Rect(0, 0, 120, 200))


def test_lines_are_wrapped_numbered_edited_and_restored():
    before = "one\n" + "many words " * 9 + "\nlast"
    with Window(page := Page(before), HALF_SIZE) as window:
        assert [text for text in window.texts() if text.isdigit()] == ["7", "8", "9"]
        assert len(window.texts()) > 6
        for key in ("End", "Tab", "Enter", "PageDown", "Shift+End"):
            window.key(key)
        pygame.scrap.put_text("é\r\nb\rc")
        window.key("Ctrl+V")
        assert page.area.value == before.replace("one", "one\t\n").replace("last", "é\nb\nc")
        for _ in range(4):
            window.key("Ctrl+Z")
        assert page.area.value == before
        window.click("last")
        window.key("Home")
        window.key("Backspace")
        assert page.area.value.endswith("words last")
