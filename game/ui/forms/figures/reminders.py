"""The figure form's list of reminders, and the form for one."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.stats import Reminder
from game.draw.primitives import theme
from game.files.toml import values
from game.files.units.stat_blocks import MOST_REMINDERS
from game.ui.kit.entries import TextEntry, TickEntry
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.paged_form import PagedForm, Pages, Row, cut_icon_button, heading
from game.ui.kit.screen import Screen
from game.util.words import sentence


class ReminderForm(PagedForm):
    def __init__(self, old: Reminder | None, on_done: Callable[[Reminder], object]) -> None:
        super().__init__(f"Edit {old.name}" if old else "New reminder")
        self._name = TextEntry("Name", old and old.name, values.name)
        self._text = TextEntry(
            "What it does", old and old.text, values.text, "Optional", "", lines=True
        )
        self._loud = TickEntry("Bring it up on the figure's turn", not (old and old.quiet))
        self._on_done, self.focus = on_done, self._name.field

    def draw(self, gui: Gui) -> None:
        self.draw_page(gui, self.form_frame(gui, 600, sum(row.height for row in self.pages()[""])))

    def pages(self) -> Pages:
        return {
            "": [self.line(self._name), self.line(self._text, height=170), self.line(self._loud)]
        }

    def finish(self) -> None:
        self._on_done(Reminder(self._name.value, self._text.value, not self._loud.value))


def reminder_rows(form: Screen, reminders: list[Reminder]) -> list[Row]:
    """They change `reminders` in place."""

    def edit(index: int) -> None:
        def take(reminder: Reminder) -> None:
            reminders[index : index + 1] = [reminder]

        form.app.push(ReminderForm(reminders[index] if index < len(reminders) else None, take))

    def draw(index: int, gui: Gui, rect: Rect) -> None:
        reminder = reminders[index]
        rect.height -= gui.px(6)
        gui.box(rect, None, theme.RAISED)
        rect = padded(rect, gui.px(10), gui.px(6))
        remove = partial(reminders.pop, index)
        cut_icon_button(gui, rect, f"Remove {reminder.name}", "trash", remove)
        cut_icon_button(gui, rect, f"Edit {reminder.name}", "edit", partial(edit, index))
        gui.text(cut_top(rect, gui.px(21)), sentence(reminder.name), bold=True)
        gui.text(rect, " ".join(reminder.text.split()), theme.SMALL, theme.MUTED)

    full = f"The most is {MOST_REMINDERS}." if len(reminders) >= MOST_REMINDERS else None
    add = MenuItem("Add a reminder…", partial(edit, len(reminders)), icon="plus", disabled=full)
    rows = (Row(58, partial(draw, index)) for index in range(len(reminders)))
    return [heading("Reminders", "Abilities that the GM applies", add), *rows]
