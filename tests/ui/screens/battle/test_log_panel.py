from pygame import Rect

from game.draw.primitives import text
from game.rules.log.narration import Line
from game.ui.battle.log_panel import LogPanel
from game.ui.kit.screen import Screen
from tests.battles import fight
from tests.window import Window


class Logged(Screen):
    def __init__(self, lines):
        self.lines, self.panel, self.state = lines, LogPanel(), fight("A.b").state

    def draw(self, gui):
        self.panel.draw(gui, Rect(0, 0, 248, 500), self.lines, self.state)


def story(count):
    return [Line(f"Line {n}{' and on' * (n % 17)} ends", "plain", None) for n in range(count)]


def test_a_long_log_opens_without_wrapping_every_line():
    text.wrap.cache_clear()
    with Window(Logged(story(3000))) as window:
        assert window.shows(story(3000)[-1].text)
        assert text.wrap.cache_info().misses < 100


def test_old_lines_are_whole_once_scrolled_to_and_undone_ones_make_room():
    screen = Logged(story(200))
    with Window(screen) as window:
        window.wheel((100, 200), 1000)
        window.wait(0, frames=5)
        assert all(window.shows(line.text) for line in screen.lines[:9])
        screen.lines = [*screen.lines[:1], Line("Instead " * 12 + "done", "plain", None)]
        window.key("X")
        assert window.shows(screen.lines[1].text)
