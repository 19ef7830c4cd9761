"""The dialog in which pasted stat blocks are checked against their text, and corrected."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.draw.primitives import theme
from game.files.band_files import Party
from game.files.decoding import text_of
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.units.own_bestiary import keep
from game.ui.forms.figures import card
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.pasting.findings import FindingList, groups_of, marks_of
from game.ui.forms.figures.pasting.model import Block, Pasted, Reading, read
from game.ui.kit.clipboard import clipboard_text
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    padded,
    rows,
)
from game.ui.kit.menu_item import Action
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Cursor
from game.ui.kit.text_area import TextArea
from game.ui.shell.background import LOOK_AGAIN_SECONDS, BackgroundTask
from game.util.words import counted, sentence

PASTE = "Paste a stat block"
_LARGEST_FILE = 20_000_000
_LONGEST_SEARCH = 50
_MOST_FIGURES = 50
_LIST_WIDTH = 220
_WHAT_TO_COPY = (
    "In your book, PDF or browser, select a monster from its name to the end of its entry, and copy"
    " it. A whole chapter will do too.\n\nIt reads 3.5 tables and paragraphs, Castles & Crusades,"
    " Basic Fantasy and old-school lines. It needs at least an AC, and hit points or hit dice:\n\n"
    "Fen eel: AC 13, HD 2, #At 1 bite, Dam 1d6, Mv 30'"
)


def is_text_file(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


class Paster(NamedTuple):
    """The ways into the dialog, for a screen on which creatures are chosen."""

    app: ScreenHost
    rules: str
    house: HouseRules
    on_pick: Callable[[Party], object]
    verb: str = "Place"
    on_kept: Action | None = None
    """Called when the user's bestiary has changed."""

    def paste(self) -> None:
        self.app.push(PasteDialog(self, clipboard_text()))

    def takes_text(self, copied: str) -> bool:
        """For a search field, which gets only what could be a search."""
        if "\n" not in copied.strip() and 0 < len(copied.strip()) <= _LONGEST_SEARCH:
            return False
        self.app.push(PasteDialog(self, copied))
        return True

    def takes_file(self, path: Path) -> bool:
        """Raises FileError."""
        if is_text := is_text_file(path):
            self.app.push(PasteDialog(self, text_of(path, read_bytes(path, _LARGEST_FILE))))
        return is_text


class PasteDialog(Dialog):
    def __init__(self, paster: Paster, text: str) -> None:
        self._paster, self.pasted = paster, Pasted(paster.rules)
        self._card, self._list = card.CreatureCard(paster.rules, paster.house), Cursor()
        self._reading: BackgroundTask[Reading] | None = BackgroundTask(partial(read, text))
        self._writing: tuple[BackgroundTask[int | FileError], Block | None] | None = None
        self._was_mended, self._refusal = False, ""
        self._show(0)

    def _show(self, index: int) -> None:
        self._shown = self._list.current = index
        self._part = self.pasted.part(index)
        self._as_read = self.pasted.text_of(self._part)
        self._area = TextArea(self._as_read, self._part.start, "Paste or type here")
        self._findings = FindingList(self._point_to)
        self.focus = None if self.pasted.blocks else self._area
        if block := self._block:
            self._area.reveal(block.line)
            self._area.lit = block.line if block.error else None
        else:
            self._area.select_all()
        self._lit = self._area.lit

    @property
    def _block(self) -> Block | None:
        return self.pasted.blocks[self._shown] if self.pasted.blocks else None

    @property
    def _is_mended(self) -> bool:
        """Since the text was last read."""
        return self._area.value != self._as_read

    def _point_to(self, line: int) -> None:
        self._lit = line
        self._area.reveal(line)

    def _read_again(self) -> None:
        text = self.pasted.text_with(self._part, self._area.value)
        self._refusal = ""
        self._was_mended |= bool(self.pasted.blocks)
        self._reading = BackgroundTask(partial(read, text))

    def update(self, seconds: float) -> None:
        if not self._reading and self._list.current != self._shown:
            self._read_again() if self._is_mended else self._show(self._list.current)
        if self._reading and (reading := self._reading.answer(self._stop)):
            self._reading = None
            if reading.problem and not reading.text and self._is_mended:
                self._refusal, self._list.current = sentence(reading.problem), self._shown
            else:
                self.pasted.take(reading)
                self._show(max(0, min(self._list.current, len(self.pasted.blocks) - 1)))
            self.app.redraw()
        if self._writing and (written := self._writing[0].answer(self._stop)) is not None:
            block, self._writing = self._writing[1], None
            self._after_writing(written, block)

    def _stop(self) -> None:
        self._reading = self._writing = None
        self._list.current = self._shown

    def wake_in(self) -> float | None:
        return LOOK_AGAIN_SECONDS if self._reading or self._writing else None

    # Leaving

    def _finish(self, block: Block | None) -> None:
        """Writes to the bestiary, and then hands on the block's creature."""
        if names := self.pasted.stranded():
            message = f"The text does not give {', '.join(names)}, which you had corrected."
            go_on = Answer("Go on without", partial(self._write, block), "danger")
            answers = [go_on, Answer("Back", style="primary")]
            self.app.push(Confirm("Leave those corrections behind?", message, answers))
        else:
            self._write(block)

    def _write(self, block: Block | None) -> None:
        blocks = self.pasted.blocks
        additions = [each.addition for each in blocks if each.addition]
        pictures = {key: own for each in blocks for key, own in each.choices.pictures.items()}

        def write() -> int | FileError:
            try:
                return keep(additions, pictures) if additions else 0
            except FileError as error:
                return error

        self._writing = BackgroundTask(write), block

    def _after_writing(self, written: int | FileError, block: Block | None) -> None:
        if isinstance(written, FileError):
            answers = [Answer("Back", style="primary")]
            if block:
                answers.insert(0, Answer(f"{self._paster.verb} anyway", partial(self._use, block)))
            message = f"{written}.\nThe file is as it was."
            self.app.push(Confirm("Your bestiary was not added to", message, answers, tone="bad"))
            return
        if written:
            self.app.toast(f"{counted(written, 'creature')} kept in your bestiary.", "good")
            if self._paster.on_kept:
                self._paster.on_kept()
        self._use(block)

    def _use(self, block: Block | None) -> None:
        self.close()
        if block and block.stats:
            members = [block.stats] * min(block.count, _MOST_FIGURES)
            self._paster.on_pick(Party(block.name, members, block.choices.pictures))

    def cancel(self) -> None:
        if self.focus and self.pasted.blocks:
            self.focus = None
        else:
            self.confirm_quit(self.close)

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        is_typed = self._is_mended and self._area.value.strip()
        if not (self.pasted.has_corrections or self._was_mended or is_typed):
            proceed()
            return
        answers = [Answer("Discard", proceed, "danger"), Answer("Go back", style="primary")]
        message = "What you have corrected here is not in your bestiary yet."
        self.app.push(Confirm("Discard your corrections?", message, answers))

    def _start_again(self, again: Action) -> None:
        def proceed() -> None:
            self.close()
            again()

        self.confirm_quit(proceed)

    def file_dropped(self, path: Path) -> None:
        if is_text_file(path):
            self._start_again(partial(self._paster.takes_file, path))

    # Drawing

    def _answers(self) -> list[Answer]:
        block, leave = self._block, Answer("Cancel", partial(self.confirm_quit, self.close))
        if self._writing:
            return []
        if self._reading:
            return [leave]
        if self._is_mended or not block:
            label = "Read it again" if block else "Read it"
            return [leave, Answer(label, self._read_again, "primary", "Ctrl+Enter")]
        new = sum(each.addition is not None for each in self.pasted.blocks)
        label = "Only keep it" if len(self.pasted.blocks) == 1 else f"Only keep {new}"
        answers = [leave, *[Answer(label, partial(self._finish, None))] * bool(new)]
        if block.stats:
            verb = f"Keep and {self._paster.verb.lower()}" if new else self._paster.verb
            answers.append(Answer(verb, partial(self._finish, block), "primary"))
        return answers

    def draw(self, gui: Gui) -> None:
        blocks, block, answers = self.pasted.blocks, self._block, self._answers()
        title = f"{len(blocks)} stat blocks" if len(blocks) > 1 else block.name if block else ""
        title = f"Pasted: {title}" if title else PASTE
        size = gui.px(1400), gui.px(760)
        if not block:
            size = gui.px(900), gui.px(340)
        body = self.frame(gui, title, size, answers)
        if self._reading or self._writing:
            words = "Reading…" if self._reading else "Adding to your bestiary…"
            gui.text(body, words, theme.LARGE, theme.MUTED, align="centre")
            return
        buttons = sum(self._width(gui, answer) + gui.gap for answer in answers)
        foot = Rect(body.left, body.bottom + gui.px(20), body.width - buttons - gui.gap, gui.row)
        gui.bind("Ctrl+V", partial(self._start_again, self._paster.paste))
        if block:
            self._draw_review(gui, body, foot, block)
        else:
            self._draw_help(gui, cut_right(body, gui.px(card.WIDTH), gui.px(24)))
            self._area.draw(gui, body)
        self._draw_status(gui, foot)

    def _draw_help(self, gui: Gui, rect: Rect) -> None:
        title = "No stat block was found" if self._as_read.strip() else "The clipboard has no text"
        if self.pasted.problem and not self._as_read:
            title = "The text was not read"
        gui.text(cut_top(rect, gui.px(24), gui.gap), title, colour=theme.WARNING, bold=True)
        gui.paragraph(rect, _WHAT_TO_COPY, colour=theme.MUTED)

    def _draw_review(self, gui: Gui, body: Rect, foot: Rect, block: Block) -> None:
        gap, is_list = gui.px(14), len(self.pasted.blocks) > 1
        beside = cut_right(body, gui.px(card.WIDTH), gui.px(20))
        if is_list:
            self._draw_list(gui, cut_left(body, gui.px(_LIST_WIDTH), gap))
        text, notes = rows(body, (11, 10), gui.gap) if is_list else columns(body, (4, 3), gap)
        layout = block.creature.entry.layout if block.creature else ""
        _caption(gui, text, "The book's text", "Click to mend it")
        _caption(gui, notes, "How it was read", layout and f"As {layout}")
        groups = groups_of(block)
        self._findings.draw(gui, notes, groups)
        self._area.marks = {} if self._is_mended else marks_of(groups)
        self._area.lit = self._findings.pointed_at or self._lit
        self._area.draw(gui, text)
        if block.stats:
            self._draw_creature(gui, beside, block, block.stats)
            self._draw_count(gui, foot, block)
        else:
            words = "There is no card yet. Mend the marked line, and have the text read again."
            gui.icon("warning", beside.move(0, -gui.px(50)).center, 30, theme.BAD)
            place = centred(beside, gui.px(250), gui.px(64))
            gui.paragraph(place, words, colour=theme.MUTED, align="centre")

    def _draw_list(self, gui: Gui, rect: Rect) -> None:
        blocks = self.pasted.blocks
        failed = [index for index, block in enumerate(blocks) if block.error]
        caption = _caption(gui, rect, "Keep", "")
        if failed:
            following = next((index for index in failed if index > self._shown), failed[0])
            label, go = f"{len(failed)} not read", partial(self._list.go_to, following)
            place = gui.text(caption, label, theme.SMALL, theme.BAD, bold=True, align="right")
            gui.area(place, go, label=label, tooltip="Go to the next one.")
        gui.box(rect, theme.WELL, theme.BORDER)
        heights = [gui.px(42)] * len(blocks)
        gui.scroll_list(padded(rect, gui.px(4)), self._list, heights, partial(self._row, gui))

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        block, is_current = self.pasted.blocks[index], index == self._shown
        if gui.area(rect, partial(self._list.go_to, index), label=block.name) or is_current:
            gui.box(rect, theme.RAISED, theme.ACCENT if is_current else None)
        inside = padded(rect, gui.gap, gui.px(3))
        mark = cut_left(inside, gui.px(20), gui.gap)
        if block.error:
            gui.icon("warning", mark.center, 18, theme.BAD)
        else:
            keeps = partial(setattr, block.choices, "keeps")
            gui.checkbox(mark, "", block.choices.keeps, keeps, tooltip="Keep it in your bestiary.")
        name, under = rows(inside, 2)
        gui.text(name, block.name, bold=True)
        gui.text(under, *_summary(block))

    def _draw_creature(self, gui: Gui, rect: Rect, block: Block, stats: StatBlock) -> None:
        row = cut_bottom(rect, gui.row, gui.px(10))
        if block.choices.corrections:
            undo = partial(block.correct, None, {})
            place = cut_right(row, gui.button_width("As read", "undo"), gui.gap)
            gui.button(place, "As read", undo, icon="undo", tooltip="Take back your corrections.")
        gui.button(row, "Correct it…", partial(self._correct, block), icon="edit", key="Ctrl+E")
        if block.standing == "namesake":
            options = {False: "Keep both", True: "Replace yours"}
            choose = partial(setattr, block.choices, "replaces")
            place = cut_bottom(rect, gui.row, gui.px(4))
            gui.segmented(place, options, block.choices.replaces, choose)
            words = f"Your bestiary has another {block.name}."
            gui.text(cut_bottom(rect, gui.px(20), gui.px(4)), words, theme.SMALL, theme.WARNING)
        self._card.draw(gui, rect, stats, block.choices.pictures)

    def _correct(self, block: Block) -> None:
        pictures = block.choices.pictures
        self.app.push(FigureForm(self._paster.rules, block.stats, pictures, block.correct, side=1))

    def _draw_count(self, gui: Gui, foot: Rect, block: Block) -> None:
        choose = partial(setattr, block.choices, "count")
        gui.text(
            cut_left(foot, gui.text_width("How many"), gui.px(10)), "How many", colour=theme.MUTED
        )
        place = cut_left(foot, gui.px(116), gui.px(16))
        gui.stepper(place, min(block.count, _MOST_FIGURES), choose, low=1, high=_MOST_FIGURES)
        for digit in range(1, 10):
            gui.bind(str(digit), partial(choose, digit))

    def _draw_status(self, gui: Gui, rect: Rect) -> None:
        block, stranded = self._block, ", ".join(self.pasted.stranded())
        warning = self._refusal or sentence(self.pasted.problem)
        if stranded and not warning:
            warning = f"Your corrections to {stranded} are kept until the text gives it again."
        if warning:
            gui.text(rect, warning, theme.SMALL, theme.WARNING)
        elif block and block.standing == "kept":
            gui.text(rect, f"{block.name} is in your bestiary already.", theme.SMALL, theme.MUTED)


def _caption(gui: Gui, rect: Rect, title: str, note: str) -> Rect:
    """Cuts it from the top of the rect."""
    line = cut_top(rect, gui.px(20), gui.px(4))
    gui.text(line, title, bold=True)
    gui.text(line, note, theme.SMALL, theme.FAINT, align="right")
    return line


def _summary(block: Block) -> tuple[str, int, theme.Colour]:
    """The most that needs saying of it in the list, with a size and a colour."""
    found = block.findings_by_verdict
    unread, left, assumed = len(found["unread"]), len(found["reminder"]), len(found["assumed"])
    rating = f"CR {block.stats.cr} · " if block.stats and block.stats.cr else ""
    remarks = (
        (block.error, f"Not read: see line {block.line}", theme.BAD),
        (block.choices.corrections, f"{rating}corrected", theme.ACCENT),
        (block.standing == "kept", f"{rating}kept already", theme.MUTED),
        (block.standing == "namesake", f"{rating}you have another", theme.WARNING),
        (unread, f"{rating}{unread} not read", theme.WARNING),
        (left, rating + counted(left, "reminder"), theme.MUTED),
        (assumed, f"{rating}{assumed} assumed", theme.MUTED),
        (True, f"{rating}all understood", theme.MUTED),
    )
    return next((sentence(words), theme.SMALL, ink) for holds, words, ink in remarks if holds)
