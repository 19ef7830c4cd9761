"""What floats over everything: toasts and tooltips."""

from dataclasses import dataclass

from pygame import Rect

from game.draw.primitives import text, theme
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.host import Tone
from game.ui.kit.layout import cut_left, cut_top, padded

TONES: dict[Tone, tuple[str, theme.Colour]] = {
    "info": ("info", theme.ACCENT),
    "good": ("check", theme.GOOD),
    "warning": ("warning", theme.WARNING),
    "bad": ("warning", theme.BAD),
}
_MOST_TOASTS = 3


@dataclass(slots=True)
class _Toast:
    message: str
    tone: Tone
    seconds_left: float


class Toasts:
    def __init__(self) -> None:
        self._showing: list[_Toast] = []

    def add(self, message: str, tone: Tone) -> None:
        self.withdraw(message)
        new = _Toast(message, tone, 2.5 + len(message) / 25)
        self._showing = [*self._showing, new][-_MOST_TOASTS:]

    def withdraw(self, message: str) -> None:
        self._showing = [toast for toast in self._showing if toast.message != message]

    def tick(self, seconds: float) -> None:
        for toast in self._showing:
            toast.seconds_left -= seconds
        self._showing = [toast for toast in self._showing if toast.seconds_left > 0]

    def wake_in(self) -> float | None:
        return min((toast.seconds_left for toast in self._showing), default=None)

    def draw(self, gui: Frame, top: int) -> None:
        for toast in self._showing:
            icon, colour = TONES[toast.tone]
            width, height = _block(gui, toast.message, theme.BODY, 520)
            rect = Rect(0, 0, width + gui.px(28) + 2 * gui.px(14), height + 2 * gui.px(10))
            rect.midtop = gui.rect.centerx, top
            gui.box(rect, theme.PANEL, theme.mix(theme.PANEL, colour, 0.6), radius=10, shadow=8)
            inside = padded(rect, gui.px(14), gui.px(10))
            gui.icon(icon, cut_left(inside, gui.px(28)).move(-gui.px(5), 0).center, 18, colour)
            gui.paragraph(inside, toast.message)
            top = rect.bottom + gui.gap


def _block(gui: Frame, words: str, size: int, widest: int) -> tuple[int, int]:
    lines = text.wrap(words, gui.px(size), gui.px(widest)) if words else ()
    width = max((gui.text_width(line, size) for line in lines), default=0)
    return width, len(lines) * gui.line_height(size)


def draw_tooltip(gui: Frame, hit: Hit) -> None:
    """The first line of a tooltip is its heading, and has the key beside it."""
    heading, _, detail = hit.tooltip.partition("\n")
    cap = gui.key_cap_width(hit.key) + gui.px(10) if hit.key else 0
    head_width, head_height = _block(gui, heading, theme.BODY, 320)
    width, height = _block(gui, detail, theme.SMALL, 320)
    across, down, between = gui.px(10), gui.px(7), gui.px(3) * bool(detail)
    size = max(head_width + cap, width) + 2 * across, head_height + between + height + 2 * down
    rect = Rect((0, 0), size)
    rect.midtop = hit.rect.centerx, hit.rect.bottom + gui.gap
    if hit.rect.centery > gui.rect.centery:
        rect.bottom = hit.rect.top - gui.gap
    rect.clamp_ip(padded(gui.rect, gui.gap))
    gui.box(rect, theme.BACKDROP, theme.BORDER, shadow=5)
    inside = padded(rect, across, down)
    head = cut_top(inside, head_height, between)
    gui.paragraph(Rect(head.topleft, (head_width, head_height)), heading)
    if hit.key:
        gui.key_cap(head, hit.key)
    if detail:
        gui.paragraph(inside, detail, theme.SMALL, theme.MUTED)
