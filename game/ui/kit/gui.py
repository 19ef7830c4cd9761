"""The widgets. They keep no state: each frame passes a value in, and a callback to change it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from pygame import Rect

from game.draw.primitives import theme
from game.draw.primitives.theme import Colour, mix
from game.ui.kit.field import TextField
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.layout import centred, columns, cut_left, cut_right, padded
from game.ui.kit.menu_item import Action, MenuItem
from game.ui.kit.scroll import Scroll

T = TypeVar("T")
Style: TypeAlias = Literal["primary", "normal", "quiet", "danger"]

_ICON = 18
_ICON_GAP = 7
_CHOSEN = mix(theme.PANEL, theme.ACCENT, 0.2)
# The fill, the border and the label.
_LOOKS: dict[Style, tuple[Colour | None, Colour | None, Colour]] = {
    "primary": (theme.ACCENT, mix(theme.ACCENT, theme.WHITE, 0.25), theme.INK),
    "normal": (theme.RAISED, theme.BORDER, theme.TEXT),
    "quiet": (None, None, mix(theme.MUTED, theme.TEXT, 0.4)),
    "danger": (mix(theme.PANEL, theme.BAD, 0.16), mix(theme.PANEL, theme.BAD, 0.5), theme.BAD),
}


class Gui(Frame):
    """What a screen draws with. Text, panels, areas and key bindings come from `Frame`."""

    def button_width(self, label: str = "", icon: str | None = None) -> int:
        if not label:
            return self.row
        return self._content_width(label, icon) + self.px(28)

    def _content_width(self, label: str, icon: str | None) -> int:
        lead = self.px(_ICON + _ICON_GAP * bool(label)) if icon else 0
        return lead + self.text_width(label, bold=True)

    def button(
        self,
        rect: Rect,
        label: str,
        on_click: Action,
        *,
        icon: str | None = None,
        style: Style = "normal",
        selected: bool = False,
        key: str | None = None,
        repeat: bool = False,
        tooltip: str = "",
        disabled: str | None = None,
    ) -> bool:
        """A button, and its key. Returns whether it is hovered.

        One with an icon and no room for its label shows the icon alone, with the label in its
        tooltip. `disabled` is the reason why it cannot be pressed.
        """
        fits = self._content_width(label, icon) + self.gap <= rect.width
        shown = label if fits or not icon or rect.width > 2.5 * self.row else ""
        heading = label if key or not fits else ""
        tip = "\n".join(part for part in (heading, disabled or tooltip) if part)
        action = partial(self.app.toast, disabled, "warning") if disabled else on_click
        if key:
            self.bind(key, action, label or tooltip, repeat=repeat)
        hovered = self.add(Hit(rect, label or tooltip, tip, key, action))
        fill, border, ink = (_CHOSEN, theme.ACCENT, theme.ACCENT) if selected else _LOOKS[style]
        if disabled:
            fill, border, ink = fill and mix(theme.PANEL, theme.RAISED, 0.5), None, theme.FAINT
        elif hovered:
            toward = theme.BLACK if self._pressing else theme.WHITE
            fill = mix(fill or theme.PANEL, toward, 0.2 if style == "primary" else 0.09)
        if fill:
            self.box(rect, fill, border)
        width = min(self._content_width(shown, icon), rect.width - self.gap)
        content = centred(rect, width, rect.height)
        if icon:
            self.icon(icon, cut_left(content, self.px(_ICON)).center, _ICON, ink)
        if shown:
            self.text(content, shown, colour=ink, bold=True, align="right" if icon else "centre")
        return hovered

    def segmented(
        self,
        rect: Rect,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        *,
        icons: Mapping[T, str] | None = None,
    ) -> None:
        """A few choices side by side. `options` maps each value to its label."""
        self.box(rect, theme.WELL, theme.BORDER)
        icons = icons or {}
        widths = [self.button_width(label, icons.get(each)) for each, label in options.items()]
        parts = columns(padded(rect, self.px(3)), widths)
        for part, (option, label) in zip(parts, options.items(), strict=True):
            self.button(
                part, label, partial(on_change, option),
                icon=icons.get(option), style="quiet", selected=option == value,
            )  # fmt: skip

    def checkbox(
        self,
        rect: Rect,
        label: str,
        checked: bool,
        on_change: Callable[[bool], object],
        *,
        tooltip: str = "",
    ) -> None:
        hovered = self.area(
            rect, partial(on_change, not checked), label=label or tooltip, tooltip=tooltip
        )
        rest, side = rect.copy(), self.px(20)
        mark = centred(cut_left(rest, side, self.px(10)), side, side)
        if checked:
            self.box(mark, mix(theme.ACCENT, theme.WHITE, 0.2 * hovered), radius=5)
            self.icon("check", mark.center, 16, theme.INK)
        else:
            self.box(mark, theme.WELL, theme.TEXT if hovered else theme.FAINT, radius=5)
        self.text(rest, label)

    def stepper(
        self,
        rect: Rect,
        value: int,
        on_change: Callable[[int], object],
        *,
        low: int = 0,
        high: int = 999,
        step: int = 1,
        unit: str = "",
    ) -> None:
        """A number between a minus and a plus, which are labelled "Less" and "More"."""
        self.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, self.px(3))
        self.button(
            cut_left(inside, inside.height), "Less", lambda: on_change(max(low, value - step)),
            icon="minus", style="quiet", disabled=f"The least is {low}" if value <= low else None,
        )  # fmt: skip
        self.button(
            cut_right(inside, inside.height), "More", lambda: on_change(min(high, value + step)),
            icon="plus", style="quiet", disabled=f"The most is {high}" if value >= high else None,
        )  # fmt: skip
        self.text(inside, f"{value} {unit}".strip(), bold=True, align="centre")

    def dropdown(
        self,
        rect: Rect,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        *,
        tooltip: str = "",
    ) -> None:
        """One of many choices. `options` maps each value to its label."""
        items = [
            MenuItem(label, partial(on_change, option), checked=option == value)
            for option, label in options.items()
        ]
        label = options.get(value, "")
        hovered = self.area(rect, self.menu(rect, items), label=label, tooltip=tooltip)
        self.box(rect, theme.HOVER if hovered else theme.RAISED, theme.BORDER)
        inside = padded(rect, self.px(10), 0)
        self.icon("chevron-down", cut_right(inside, self.px(16), self.gap).center, 16, theme.MUTED)
        self.text(inside, label)

    def menu(self, beside: Rect, items: Sequence[MenuItem | None]) -> Action:
        """An action that opens a menu beside a button. The items' keys are bound meanwhile."""
        for item in items:
            if item and item.key:
                refuse = partial(self.app.toast, item.disabled or "", "warning")
                self.bind(item.key, refuse if item.disabled else item.action, item.label)
        anchor = beside.copy()
        return lambda: self.app.open_menu(items, anchor)

    def field(self, rect: Rect, field: TextField) -> None:
        """A line of text entry. Set the screen's `focus` to it to have it take typing at once."""
        field.draw(self, rect)

    def scroll_list(
        self,
        rect: Rect,
        scroll: Scroll,
        heights: Sequence[int],
        draw_row: Callable[[int, Rect], object],
    ) -> None:
        """Rows of these heights, of which `draw_row(index, rect)` draws the visible ones."""
        scroll.draw(self, rect, heights, draw_row)

    def list_row(
        self,
        rect: Rect,
        label: str,
        on_click: Action,
        *,
        icon: str | None = None,
        detail: str = "",
        selected: bool = False,
        on_double_click: Action | None = None,
    ) -> bool:
        """A plain row for a list, with a quiet detail at its right. Returns whether hovered."""
        hovered = self.area(rect, on_click, label=label, on_double_click=on_double_click)
        if selected or hovered:
            self.box(rect, _CHOSEN if selected else theme.RAISED)
        inside = padded(rect, self.px(10), 0)
        if icon:
            centre = cut_left(inside, self.px(_ICON), self.px(10)).center
            self.icon(icon, centre, _ICON, theme.ACCENT if selected else theme.MUTED)
        if detail:
            room = min(self.text_width(detail, theme.SMALL), inside.width // 2)
            self.text(cut_right(inside, room, self.gap), detail, theme.SMALL, theme.MUTED)
        self.text(inside, label, colour=theme.ACCENT if selected else theme.TEXT)
        return hovered
