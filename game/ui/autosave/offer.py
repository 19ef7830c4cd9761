"""The start screen's part: the offer to continue, and the ways to delete."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.draw import theme
from game.files.autosaves.store import interrupted
from game.files.disk import changed_at
from game.files.user_files import delete_user_file
from game.ui.autosave.listing import ICONS, day_and_time, listing
from game.ui.autosave.shelf import AutosaveShelf
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.frame import Action
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded
from game.ui.kit.replacing import WAY_BACK

_Opener = Callable[[Path], object]


class _Offer(NamedTuple):
    name: str
    fate: str
    detail: str
    icon: str
    path: Path
    decline: Action
    if_declined: str


def draw_offer(gui: Gui, page: Rect, on_open: _Opener) -> None:
    """Cuts a banner from the top of the page, if some work was interrupted or left unfinished."""
    if waiting := interrupted():
        latest = listing(waiting[0])
        more = f" · {len(waiting) - 1} more under Autosaves" if len(waiting) > 1 else ""
        offer = _Offer(
            latest.name, "was interrupted", latest.detail + more,
            ICONS[latest.autosave.kind] if latest.is_sound else "warning",
            latest.autosave.path, latest.autosave.close, "It stays under Autosaves.",
        )  # fmt: skip
    elif (name := gui.app.settings.values.left_off) and (when := changed_at(Path(name))):
        save, forget = Path(name), partial(gui.app.change_settings, left_off="")
        offer = _Offer(
            save.stem, "is not finished", f"Saved {day_and_time(when)}", "sword", save, forget,
            "The saved battle is kept.",
        )  # fmt: skip
    else:
        return
    _draw_banner(gui, page, offer, on_open)


def _draw_banner(gui: Gui, page: Rect, offer: _Offer, on_open: _Opener) -> None:
    banner = cut_top(page, gui.px(72), gui.px(14))
    fill = theme.mix(theme.PANEL, theme.ACCENT, 0.14)
    gui.box(banner, fill, theme.ACCENT, radius=theme.RADIUS + 2)
    inside = padded(banner, gui.px(14), gui.px(12))
    gui.icon(offer.icon, cut_left(inside, gui.px(36), gui.px(12)).center, 28, theme.ACCENT)

    def place(label: str, icon: str | None = None) -> Rect:
        width = gui.button_width(label, icon)
        return centred(cut_right(inside, width, gui.gap), width, gui.px(42))

    label, go = "Continue where you left off", partial(on_open, offer.path)
    gui.button(place(label, "play"), label, go, icon="play", style="primary", key="R")
    gui.button(place("Not now"), "Not now", offer.decline, style="quiet", tooltip=offer.if_declined)
    title, detail = f"{offer.name} {offer.fate}", offer.detail
    if gui.text_width(title, theme.LARGE, bold=True) > inside.width:
        title, detail = offer.name, f"It {offer.fate} · {detail}"
    size = gui.size_to_fit(title, inside.width, theme.LARGE, theme.BODY, bold=True)
    gui.text(cut_top(inside, gui.px(28)), title, size, bold=True)
    gui.text(inside, detail, theme.SMALL, theme.mix(theme.MUTED, theme.TEXT, 0.5))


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
        delete_user_file(save)
        on_deleted()

    def ask() -> None:
        answers = [Answer("Delete", confirmed, "danger"), Answer("Keep", style="primary")]
        words = f"{save.name} will be removed from {save.parent}. {WAY_BACK}"
        gui.app.push(Confirm(f"Delete {save.stem}?", words, answers, tone="warning"))

    place = cut_left(row, gui.button_width("Delete…", "trash"), gui.gap)
    gui.button(place, "Delete…", ask, icon="trash", key="Delete")
