"""The log at the right."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.battle.model.state import State
from game.draw.primitives import text, theme
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour
from game.rules.log.narration import Line
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_top, padded
from game.ui.kit.panel_cache import PanelCache
from game.ui.kit.scroll import BAR, Scroll

_MEASURED_AT_ONCE = 80
_USUAL_HEIGHT = 40
_COLOURS: dict[str, Colour] = {
    "heading": theme.ACCENT,
    "quiet": theme.mix(theme.FAINT, theme.MUTED, 0.6),
    "plain": theme.mix(theme.MUTED, theme.TEXT, 0.3),
    "hit": theme.TEXT,
    "grave": theme.BAD,
}


class LogPanel:
    """The scrolling list of the log's lines."""

    def __init__(self, *, follow_end: bool = True) -> None:
        self.open = True
        self._scroll = Scroll(follow_end=follow_end)
        self._kept: PanelCache[None] = PanelCache()
        self._heights = _Heights()
        self._corrections = 0

    def toggle(self) -> None:
        self.open = not self.open

    def draw(self, gui: Gui, rect: Rect, lines: Sequence[Line], state: State) -> None:
        gui.panel(rect)
        inside = padded(rect, gui.px(10), gui.gap)
        gui.text(cut_top(inside, gui.px(24), gui.px(2)), "Log", colour=theme.MUTED, bold=True)
        about = list(lines), state.sides, self._scroll.offset, self._corrections
        self._kept.draw(gui, inside, about, partial(self.draw_lines, gui, inside, lines, state))

    def preparing(self, lines: Sequence[Line]) -> PaintJob[None]:
        """Sets the type of the lines that are yet to be drawn, which is most of drawing them."""
        width, scale = self._heights.layout
        size = round(theme.SMALL * scale)
        for line in lines[self._heights.count :][-_MEASURED_AT_ONCE:] if width else ():
            for row in text.wrap(line.text, size, width, _is_bold(line)):
                yield
                text.render(row, size, _COLOURS[line.tone], _is_bold(line))

    def draw_lines(self, gui: Gui, inside: Rect, lines: Sequence[Line], state: State) -> None:
        lead = gui.px(10)
        width = inside.width - lead - gui.px(BAR)

        def draw_line(index: int, row: Rect) -> None:
            if self._heights.correct(gui, index):
                self._corrections += 1
                gui.app.redraw()
            line, row = lines[index], padded(row, 0, gui.px(3))
            if line.tone == "heading":
                cut_top(row, gui.px(6))
            else:
                mark = cut_left(row, gui.px(3), lead - gui.px(3))
                # A side may have been left on another map.
                if line.figure and any(side.name == line.figure.side for side in state.sides):
                    colour = theme.side_colour(state.side_index(line.figure.side))
                    gui.box(
                        mark, theme.faded(colour, 0.45 if line.tone == "quiet" else 1), radius=1
                    )
            row.size = width, row.height + 1
            gui.paragraph(row, line.text, theme.SMALL, _COLOURS[line.tone], bold=_is_bold(line))

        gui.scroll_list(inside, self._scroll, self._heights.of(gui, lines, width), draw_line)


class _Heights:
    """Wrapping is slow, so the height of an old line is guessed until it is scrolled to."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._heights: list[int] = []
        self.layout = 0, 0.0
        """The width and the scale."""

    @property
    def count(self) -> int:
        return len(self._lines)

    def of(self, gui: Gui, lines: Sequence[Line], width: int) -> list[int]:
        known = min(len(self._lines), len(lines)) if self.layout == (width, gui.scale) else 0
        while known and self._lines[known - 1] != lines[known - 1]:
            known -= 1
        if self._lines[:known] != list(lines[:known]):
            known = 0
        guessed = max(known, len(lines) - _MEASURED_AT_ONCE)
        self._heights[known:] = [gui.px(_USUAL_HEIGHT)] * (guessed - known)
        self._heights += (_height(gui, line, width) for line in lines[guessed:])
        self._lines, self.layout = list(lines), (width, gui.scale)
        return self._heights.copy()

    def correct(self, gui: Gui, index: int) -> bool:
        """Returns whether the guess was wrong."""
        guess, height = self._heights[index], _height(gui, self._lines[index], self.layout[0])
        self._heights[index] = height
        return guess != height


def _height(gui: Gui, line: Line, width: int) -> int:
    height = gui.paragraph_height(line.text, width, theme.SMALL, _is_bold(line))
    return height + 2 * gui.px(3) + gui.px(6) * (line.tone == "heading")


def _is_bold(line: Line) -> bool:
    return line.tone in ("heading", "grave")
