"""The card of a creature that is not on the mat yet."""

from collections.abc import Mapping

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.ui.forms.figures.tokens import token_of
from game.ui.forms.item_list import ItemList
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_top, padded, rows
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import stat_cards
from game.ui.presenters.sheet import Section
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

WIDTH = 330


class CreatureCard:
    def __init__(self, rules: str, house: HouseRules) -> None:
        self._rules, self._house = rules, house
        self._scroll, self._name = Scroll(), ""

    def draw(
        self,
        gui: Gui,
        rect: Rect,
        stats: StatBlock,
        pictures: Mapping[str, bytes],
        side: int | None = None,
    ) -> None:
        if stats.name != self._name:
            self._scroll, self._name = Scroll(), stats.name
        rect, sheet = rect.copy(), sheet_of(self._rules)
        head = cut_top(rect, gui.px(46), gui.px(10))
        place = cut_left(head, head.height, gui.px(10))
        side = int(stats.is_monster) if side is None else side
        draw_token(gui.surface, token_of(stats, side, pictures), place.center, gui.px(44))
        name, under = rows(head, (3, 2))
        gui.text(name, stats.name, theme.LARGE, bold=True)
        about = f"{sentence(stat_cards.kind(stats))} · {stat_cards.rank(sheet, stats)}"
        gui.text(under, about.replace("challenge rating", "CR"), theme.SMALL, theme.MUTED)
        figure = Figure(0, stats, "", "", stats.hp)
        _, *vitals = stat_cards.vitals(self._rules, self._house, figure)
        _tiles(gui, cut_top(rect, gui.px(46), gui.px(5)), [("Hit points", str(stats.hp)), *vitals])
        rolls = sheet.brief_rolls(self._house, stats)
        strip = cut_top(rect, gui.px(42), gui.px(4))
        gui.area(strip, tooltip=rolls.title)
        _tiles(gui, strip, [(roll.name, roll.brief) for roll in rolls.items], theme.BODY)
        sections = stat_cards.sections(self._rules, figure, for_gm=True)
        listed = [
            Section(title, items, _LEGENDS.get(title, "")) for title, items in sections.items()
        ]
        items = ItemList(gui, listed, rect.width - gui.px(BAR), dense=True)
        items.draw(gui, rect, self._scroll)


_LEGENDS = {"Traits": "the referee applies these", "Reminders": "in the book's words"}


def _tiles(gui: Gui, rect: Rect, pairs: list[tuple[str, str]], size: int = theme.LARGE) -> None:
    for tile, (label, number) in zip(columns(rect, len(pairs), gui.px(5)), pairs, strict=True):
        gui.box(tile, theme.WELL)
        top, bottom = rows(padded(tile, gui.px(2), gui.px(4)), (4, 3))
        gui.text(top, number, size, bold=True, align="centre")
        gui.text(bottom, label, theme.SMALL, theme.MUTED, align="centre")
