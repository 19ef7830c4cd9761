"""Modal dialogs and popovers. Open one with `app.push`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui, Style
from game.ui.kit.host import Tone
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.notices import TONES
from game.ui.kit.screen import Screen, ScreenHost
from game.ui.kit.scroll import BAR, Scroll

MARGIN = 24
_HEADING = 30
_UNDER_HEADING = 14
_OVER_BUTTONS = 20
_POPOVER_MARGIN = 14


@dataclass(frozen=True, slots=True)
class Answer:
    """A dialog's button. Enter presses the primary one."""

    label: str
    action: Action | None = None
    style: Style = "normal"
    key: str | None = None


class Dialog(Screen):
    """The base of dialogs: call `frame` at the start of `draw`, and fill the rect it returns."""

    overlay = True
    on_cancel: Action | None = None

    def cancel(self) -> None:
        """Esc, or the cross in the corner."""
        self._leave(self.on_cancel)

    def closing(self, answer: Answer) -> Answer:
        """The answer, made to close the dialog before its action runs."""
        return replace(answer, action=answer.action and partial(self._leave, answer.action))

    def _leave(self, action: Action | None) -> None:
        self.close()
        if action:
            action()

    def frame(
        self,
        gui: Gui,
        title: str,
        size: tuple[int, int],
        answers: Sequence[Answer] = (),
        tone: Tone | None = None,
    ) -> Rect:
        """Draw all but the body, which gets this size in pixels if the window has room.

        An answer with no action cancels. Any other must close the dialog itself.
        """
        margin = gui.px(MARGIN)
        foot = gui.row + gui.px(_OVER_BUTTONS) if answers else 0
        buttons = sum(self._width(gui, answer) + gui.gap for answer in answers) - gui.gap
        height = size[1] + gui.px(_HEADING) + gui.px(_UNDER_HEADING) + foot + 2 * margin
        rect = centred(gui.rect, max(size[0], buttons) + 2 * margin, height)
        rect = rect.clip(padded(gui.rect, 2 * gui.gap))

        gui.box(gui.rect, theme.faded(theme.BLACK, 0.55), radius=0)
        gui.panel(rect, radius=14, shadow=18)
        body = padded(rect, margin)
        self._heading(gui, cut_top(body, gui.px(_HEADING), gui.px(_UNDER_HEADING)), title, tone)
        if answers:
            self._buttons(gui, cut_bottom(body, gui.row, gui.px(_OVER_BUTTONS)), answers)
        return body

    def _heading(self, gui: Gui, rect: Rect, title: str, tone: Tone | None) -> None:
        cross = cut_right(rect, rect.height).move(gui.px(6), 0)
        gui.button(cross, "Close", self.cancel, icon="close", style="quiet", key="Esc")
        if tone:
            icon, colour = TONES[tone]
            gui.icon(icon, cut_left(rect, gui.px(22), gui.px(10)).center, 22, colour)
        gui.text(rect, title, theme.LARGE, bold=True)

    def _width(self, gui: Gui, answer: Answer) -> int:
        return max(gui.px(88), gui.button_width(answer.label))

    def _buttons(self, gui: Gui, rect: Rect, answers: Sequence[Answer]) -> None:
        for answer in reversed(answers):
            place = cut_right(rect, self._width(gui, answer), gui.gap)
            action = answer.action or self.cancel
            gui.button(place, answer.label, action, style=answer.style, key=answer.key)
            if answer.style == "primary":
                gui.bind("Enter", action)


class Confirm(Dialog):
    """A question with buttons, from left to right. Each closes it and then runs its action."""

    def __init__(
        self,
        title: str,
        message: str,
        answers: Sequence[Answer],
        *,
        tone: Tone | None = None,
        on_cancel: Action | None = None,
    ) -> None:
        self.title, self.message = title, message
        self._tone, self.on_cancel = tone, on_cancel
        self._scroll = Scroll()
        self._answers = [self.closing(answer) for answer in answers]

    def draw(self, gui: Gui) -> None:
        width = gui.px(420 if len(self.message) < 240 else 600)
        height = gui.paragraph_height(self.message, width - gui.px(BAR))
        body = self.frame(gui, self.title, (width, height), self._answers, self._tone)

        def words(_: int, rect: Rect) -> None:
            rect.width = width - gui.px(BAR)
            gui.paragraph(rect, self.message, colour=theme.mix(theme.MUTED, theme.TEXT, 0.5))

        gui.scroll_list(body, self._scroll, [height], words)


class Message(Confirm):
    def __init__(self, title: str, message: str, *, tone: Tone | None = None) -> None:
        super().__init__(title, message, [Answer("OK", style="primary")], tone=tone)


class KeyList(Dialog):
    """Pairs of a key (or a gesture such as "Wheel") and what it does."""

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        self._keys = keys
        self._scroll = Scroll()

    def draw(self, gui: Gui) -> None:
        across = 1 if len(self._keys) < 10 else 2 if len(self._keys) < 31 else 3
        down, step = -(-len(self._keys) // across), gui.px(28)
        body = self.frame(gui, "Keys", (gui.px(330) * across, down * step))
        gui.bind("?", self.close)

        def row(index: int, rect: Rect) -> None:
            places = columns(rect, across, gui.px(32))
            for place, (key, meaning) in zip(places, self._keys[index::down], strict=False):
                gui.key_cap(cut_right(place, gui.key_cap_width(key), gui.gap), key)
                gui.text(place, meaning)

        gui.scroll_list(body, self._scroll, [step] * down, row)


class Popover(Screen):
    """A small panel beside what it is about, which a click elsewhere puts away."""

    overlay = True

    def __init__(self, beside: Rect) -> None:
        self._beside = beside

    def frame(self, gui: Gui, width: int, height: int) -> Rect:
        """Draws the panel, and returns its inside, which has this size in units."""
        rect = Rect(0, 0, gui.px(width + 2 * _POPOVER_MARGIN), gui.px(height + 2 * _POPOVER_MARGIN))
        rect.midleft = self._beside.right + gui.px(_POPOVER_MARGIN), self._beside.centery
        if rect.right > gui.rect.right:
            rect.right = self._beside.left - gui.px(_POPOVER_MARGIN)
        rect = rect.clamp(padded(gui.rect, gui.gap))
        gui.panel(rect, shadow=18)
        gui.bind("Esc", self.close)
        return padded(rect, gui.px(_POPOVER_MARGIN))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()


def warn_of(app: ScreenHost, problems: Sequence[str], between: str = "\n") -> None:
    """Those of a file that has been opened all the same, if it has any."""
    if problems:
        app.push(Message("It opened, with a problem", between.join(problems), tone="warning"))
