"""The acting figure's abilities that the referee does not apply."""

from pygame import Rect

from game.battle.model.figure import Figure
from game.draw.primitives import theme
from game.ui.battle.feature import BattleFeature
from game.ui.forms.item_list import ItemList
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters.sheet import Item, Section
from game.ui.presenters.stat_cards import turn_reminders
from game.util.words import sentence

_LONGEST_TIP = 400


class RemindersFeature(BattleFeature):
    """Beside the map, or in one line while the log is folded away. The table draws none of it."""

    _scroll: tuple[int, Scroll] | None = None

    def _acting(self) -> Figure | None:
        """One that a person is playing. The log names those of the computer's figures."""
        match, figure = self.context.match, self.context.moment.state.acting
        return (
            figure if figure and match.is_person(figure) and turn_reminders(figure.stats) else None
        )

    def draw_beside_map(self, gui: Gui, side: Rect | None, area: Rect) -> None:
        if (figure := self._acting()) is None:
            return
        items = [Item(sentence(e.name), detail=e.text) for e in turn_reminders(figure.stats)]
        if side is None:
            _draw_line(gui, cut_bottom(area.copy(), gui.px(28)), items)
            return
        if self._scroll is None or self._scroll[0] != figure.id:
            self._scroll = figure.id, Scroll()
        pad = gui.px(10)
        # Long paragraphs push the others out of sight, so all are named first.
        names = Item("", detail=", ".join(item.name for item in items))
        items[:0] = [names] * (len(items) > 1 and any(item.detail for item in items))
        section = Section("Reminders", items, figure.name if len(figure.name) < 18 else "")
        listed = ItemList(gui, [section], side.width - 2 * pad - gui.px(BAR), dense=True)
        panel = cut_top(side, min(sum(listed.heights) + 2 * gui.gap, side.height // 2), gui.gap)
        gui.panel(panel, border=theme.mix(theme.PANEL, theme.ACCENT, 0.6))
        listed.draw(gui, padded(panel, pad, gui.gap), self._scroll[1])


def _draw_line(gui: Gui, rect: Rect, items: list[Item]) -> None:
    words = "Reminders: " + ", ".join(item.name for item in items)
    rect.width = min(rect.width, gui.text_width(words, theme.SMALL) + gui.px(44))
    gui.panel(rect)
    tips = "\n".join(f"{item.name}: {item.detail}" for item in items if item.detail)
    more = "…" * (len(tips) > _LONGEST_TIP)
    gui.area(rect, tooltip=f"Open the log to read them whole\n{tips[:_LONGEST_TIP]}{more}")
    inside = padded(rect, gui.gap, 0)
    gui.icon("hint", cut_left(inside, gui.px(16), gui.px(6)).center, 15, theme.ACCENT)
    gui.text(inside, words, theme.SMALL)
