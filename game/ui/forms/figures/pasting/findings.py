"""The list of what was understood, assumed and not read in a pasted stat block."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.forms.figures.pasting.model import Block, Verdict
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.util.words import sentence

_LINE_COLUMN = 58
_FIELDS = {"hp": "hit points", "ac": "AC", "cr": "challenge", "d20": "saves and base attack"}


class Note(NamedTuple):
    about: str
    words: str = ""
    line: int | None = None


class Group(NamedTuple):
    title: str
    icon: str
    colour: Colour
    notes: list[Note]


def groups_of(block: Block) -> list[Group]:
    """What needs the GM's eye comes first."""
    return [group for group in _groups(block) if group.notes]


def _groups(block: Block) -> Iterator[Group]:
    if not (block.creature and block.stats):
        yield Group("Could not be read", "warning", theme.BAD, [Note("", block.error, block.line)])
        return

    def notes(verdict: Verdict) -> list[Note]:
        return [Note(e.about, e.words, e.line) for e in block.findings_by_verdict[verdict]]

    fields = ", ".join(_FIELDS.get(k, k.replace("_", " ")) for k in block.choices.corrections)
    corrected = Note("", f"In place of the text's, it has your {fields}.")
    yield Group("Corrected by you", "edit", theme.ACCENT, [corrected] * bool(fields))
    yield Group("Not read", "warning", theme.BAD, notes("unread"))
    yield Group("Left to you, as reminders", "hint", theme.ACCENT, notes("reminder"))
    yield Group("Assumed", "help", theme.WARNING, notes("assumed"))
    yield Group("The referee applies", "gavel", theme.GOOD, notes("applied"))
    yield Group("Understood", "check", theme.GOOD, notes("understood"))


def marks_of(groups: list[Group]) -> dict[int, Colour]:
    """For each line that is cited, the colour of the gravest note."""
    return {n.line: group.colour for group in reversed(groups) for n in group.notes if n.line}


class FindingList:
    def __init__(self, on_line: Callable[[int], object]) -> None:
        self._on_line, self._scroll = on_line, Scroll()
        self.pointed_at: int | None = None
        """The line of the note that the pointer is on."""

    def draw(self, gui: Gui, rect: Rect, groups: list[Group]) -> None:
        self.pointed_at = None
        gui.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, gui.px(4))
        width = inside.width - gui.px(BAR + _LINE_COLUMN + 34)
        rows: list[Group | Note] = []
        for group in groups:
            rows.append(group)
            rows += group.notes
        heights = [_height(gui, row, width) for row in rows]
        gui.scroll_list(inside, self._scroll, heights, partial(self._row, gui, rows, width))

    def _row(self, gui: Gui, rows: list[Group | Note], width: int, index: int, rect: Rect) -> None:
        if isinstance(row := rows[index], Group):
            cut_top(rect, gui.px(6))
            gui.icon(row.icon, cut_left(rect, gui.px(28)).center, 15, row.colour)
            gui.text(rect, row.title, colour=row.colour, bold=True)
            return
        label = f"line {row.line}"
        if row.line and gui.area(rect, partial(self._on_line, row.line), label=label):
            self.pointed_at = row.line
            gui.box(rect, theme.RAISED)
        rect = padded(rect, gui.px(6), gui.px(2))
        cut_left(rect, gui.px(22))
        number = cut_right(rect, gui.px(_LINE_COLUMN)).move_to(height=gui.line_height(theme.SMALL))
        gui.text(number, label * bool(row.line), theme.SMALL, theme.FAINT, align="right")
        rect.size = width, rect.height + 1
        gui.paragraph(rect, _words(row), theme.SMALL, theme.mix(theme.MUTED, theme.TEXT, 0.6))


def _words(note: Note) -> str:
    """An ability is often listed by its name, which need not be said twice."""
    words = note.words.removeprefix("a reminder: ")
    if words.casefold().startswith(note.about.casefold()):
        return sentence(words)
    return f"{note.about}: {words}"


def _height(gui: Gui, row: Group | Note, width: int) -> int:
    if isinstance(row, Group):
        return gui.px(30)
    return gui.paragraph_height(_words(row), width, theme.SMALL) + 2 * gui.px(2)
