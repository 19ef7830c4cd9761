"""The start screen's part: the offer to continue after a crash, and the ways to delete."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.draw import theme
from game.files.autosaves.store import interrupted
from game.files.disk import delete
from game.ui.autosave.listing import ICONS, listing
from game.ui.autosave.shelf import AutosaveShelf
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.frame import Action
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded

_Opener = Callable[[Path], object]


def draw_offer(gui: Gui, page: Rect, on_open: _Opener) -> None:
    """Cuts a banner from the top of the page, if some work was interrupted."""
    if not (waiting := interrupted()):
        return
    latest = listing(waiting[0])
    banner = cut_top(page, gui.px(72), gui.px(14))
    fill = theme.mix(theme.PANEL, theme.ACCENT, 0.14)
    gui.box(banner, fill, theme.ACCENT, radius=theme.RADIUS + 2)
    inside = padded(banner, gui.px(14), gui.px(12))
    icon = ICONS[latest.autosave.kind] if latest.is_sound else "warning"
    gui.icon(icon, cut_left(inside, gui.px(36), gui.px(12)).center, 28, theme.ACCENT)

    def place(label: str, icon: str | None = None) -> Rect:
        width = gui.button_width(label, icon)
        return centred(cut_right(inside, width, gui.gap), width, gui.px(42))

    label, go = "Continue where you left off", partial(on_open, latest.autosave.path)
    gui.button(place(label, "play"), label, go, icon="play", style="primary", key="R")
    tip = "It stays under Autosaves."
    gui.button(place("Not now"), "Not now", latest.autosave.close, style="quiet", tooltip=tip)
    gui.text(cut_top(inside, gui.px(28)), f"{latest.name} was interrupted", theme.LARGE, bold=True)
    more = f" · {len(waiting) - 1} more under Autosaves" if len(waiting) > 1 else ""
    gui.text(inside, latest.detail + more, theme.SMALL, theme.mix(theme.MUTED, theme.TEXT, 0.5))


def draw_autosaves_button(gui: Gui, row: Rect, on_open: _Opener) -> None:
    """Cut from the right of the row."""
    gui.button(
        cut_right(row, gui.button_width("Autosaves", "undo"), gui.gap), "Autosaves",
        lambda: gui.app.push(AutosaveShelf(on_open)), icon="undo", key="A",
        tooltip="Earlier battles and edits that were left unsaved.",
    )  # fmt: skip


def draw_delete_button(gui: Gui, row: Rect, save: Path, on_deleted: Action) -> None:
    """For a saved battle. Cut from the left of the row."""

    def confirmed() -> None:
        delete(save)
        on_deleted()

    def ask() -> None:
        answers = [Answer("Delete", confirmed, "danger"), Answer("Keep", style="primary")]
        words = f"{save.name} will be removed from {save.parent}. This cannot be undone."
        gui.app.push(Confirm(f"Delete {save.stem}?", words, answers, tone="warning"))

    place = cut_left(row, gui.button_width("Delete…", "trash"), gui.gap)
    gui.button(place, "Delete…", ask, icon="trash", key="Delete")
