"""The start screen's offer to continue, and its buttons for autosaves and for deleting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.draw.primitives import theme
from game.files.autosaves.store import Autosave, interrupted
from game.files.disk import changed_at
from game.files.user_files import delete_user_file
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import WAY_BACK
from game.ui.kit.screen import ScreenHost
from game.ui.presenters.autosaves import (
    INTERRUPTED,
    builds_on,
    day_and_time,
    is_overtaken,
    listing,
    unsaved_work,
)
from game.ui.screens.start.autosaves import AutosavesDialog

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
    if offer := _newest(gui.app):
        _draw_banner(gui, page, offer, on_open)


def _newest(app: ScreenHost) -> _Offer | None:
    waiting, settings = unsaved_work(), app.settings.latest()
    crash = next((each for each in waiting if not is_overtaken(each)), None)
    save = Path(settings.left_off)
    is_left = settings.left_off and not any(each.is_playing(save) for each in app.screens)
    saved_at = changed_at(save) if is_left else 0
    played_at = saved_at and (settings.left_off_at or saved_at)

    def with_the_rest(detail: str, count: int) -> str:
        return f"{detail} · {count} more under Autosaves" if count else detail

    if crash and (crash.changed_at >= played_at or listing(crash).file == settings.left_off):
        shown = listing(crash)
        fate = "was interrupted" if shown.fate == INTERRUPTED else "was not saved"
        return _Offer(
            shown.name, fate, with_the_rest(shown.detail, len(waiting) - 1),
            shown.icon, crash.path, partial(_put_off, app, crash), "It stays under Autosaves.",
        )  # fmt: skip
    if not saved_at:
        return None
    detail = with_the_rest(f"Saved {day_and_time(saved_at)}", len(waiting))
    return _Offer(
        save.stem, "is not finished", detail, "sword", save, partial(_forget_save, app),
        "The saved battle is kept.",
    )  # fmt: skip


def _put_off(app: ScreenHost, crash: Autosave) -> None:
    if (save := app.settings.latest().left_off) and listing(crash).file == save:
        _forget_save(app)  # Or its save, which is older, would be offered in its place.
    for each in [each for each in interrupted() if each.name in (crash.name, builds_on(crash))]:
        each.close()


def _forget_save(app: ScreenHost) -> None:
    app.change_settings(left_off="", left_off_at=0)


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


def draw_autosaves_button(gui: Gui, row: Rect, on_open: _Opener, on_restored: _Opener) -> None:
    """Cut from the right of the row. It is lit while some interrupted work is waiting."""
    gui.button(
        cut_right(row, gui.button_width("Autosaves", "undo"), gui.gap), "Autosaves",
        lambda: gui.app.push(AutosavesDialog(on_open, on_restored)), icon="undo", key="A",
        selected=bool(unsaved_work()), tooltip="Whatever was left unsaved, saved over or deleted.",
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
