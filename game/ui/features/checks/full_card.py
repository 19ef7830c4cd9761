"""The full stat card."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.siege.sheet import sheet_lines
from game.ui.kit.dialogs import Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import stat_cards as card_text
from game.ui.presenters.d20 import is_d20
from game.ui.presenters.figures import state_of
from game.ui.presenters.stat_cards import Item
from game.util.words import sentence
from game.warbands.unit_value import unit_value, value_text, working_lines

_WIDTH = 720
_HEAD = 100
_GUTTER = 32

_Block = tuple[int, Callable[[Rect], object]]
"""Its height, and what draws it."""


class FullCard(Dialog):
    def __init__(self, scene: Scene, state: State, figure: Figure) -> None:
        self._token = scene.token_for(state, figure)
        self._house, self._figure, self._d20 = state.house, figure, is_d20(state)
        self._scrolls = Scroll(), Scroll()

    def draw(self, gui: Gui) -> None:
        width = (gui.px(_WIDTH) - gui.px(_GUTTER)) // 2 - gui.px(BAR)
        sides = self._deeds(gui, width), self._numbers(gui)
        tallest = max(sum(height for height, _ in blocks) for blocks in sides)
        body = self.frame(gui, self._figure.name, (gui.px(_WIDTH), gui.px(_HEAD) + tallest))
        self._draw_head(gui, cut_top(body, gui.px(_HEAD)))
        places = columns(body, 2, gui.px(_GUTTER))
        for place, scroll, blocks in zip(places, self._scrolls, sides, strict=True):
            heights = [height for height, _ in blocks]
            gui.scroll_list(place, scroll, heights, partial(_draw_block, blocks))

    def _draw_head(self, gui: Gui, rect: Rect) -> None:
        figure, side = self._figure, gui.px(80)
        draw_token(
            gui.surface,
            self._token,
            cut_left(rect, side, gui.px(18)).move(0, -gui.px(4)).center,
            side,
            side,
        )
        line = cut_top(rect, gui.px(22), gui.gap)
        rank = card_text.rank(figure.stats, self._d20)
        about = f"{sentence(figure.side)} · {rank} · {figure.stats.size}"
        cut_left(line, gui.text(line, about, colour=theme.MUTED).width + gui.px(14))
        gui.text(line, state_of(figure), colour=theme.WARNING, bold=True)
        vitals = card_text.vitals(self._house, figure, self._d20)
        vitals.append(("Unit Value", value_text(unit_value(self._house, figure.stats))))
        tiles = columns(cut_top(rect, gui.px(58)), [3, 2, 2, 2, 2], gui.gap)
        for tile, (name, value) in zip(tiles, vitals, strict=True):
            gui.box(tile, theme.WELL)
            inside = padded(tile, gui.px(12), gui.px(6))
            gui.text(cut_top(inside, gui.px(28)), value, theme.TITLE, bold=True)
            gui.text(inside, name, theme.SMALL, theme.MUTED)

    def _deeds(self, gui: Gui, width: int) -> list[_Block]:
        figure = self._figure
        sections = {
            "Effects": card_text.effects(figure),
            "Attacks": card_text.attacks(figure, self._d20) or [Item("None", "")],
            "Powers": card_text.powers(figure, self._d20),
        }
        blocks = []
        for title, items in sections.items():
            blocks += [_heading(gui, title)] * bool(items)
            blocks += [_item(gui, item, width) for item in items]
        return blocks

    def _rolls(self, gui: Gui) -> list[_Block]:
        house, stats = self._house, self._figure.stats
        if self._d20:
            numbers = card_text.d20_numbers(stats)
            return [_heading(gui, "Attack and saves"), *(_item(gui, each, 0) for each in numbers)]
        blocks = [_heading(gui, "Checks", card_text.sheet_legend(house))]
        for line in sheet_lines(house, stats):
            colour = theme.ACCENT if line.grade == "Prime" else theme.TEXT
            blocks.append((gui.px(24), partial(gui.text, line=str(line), colour=colour)))
        return blocks

    def _numbers(self, gui: Gui) -> list[_Block]:
        house, stats = self._house, self._figure.stats
        blocks = [*self._rolls(gui), _heading(gui, "Unit Value")]
        return blocks + [_item(gui, Item(*line), 0) for line in working_lines(house, stats)]


def _draw_block(blocks: list[_Block], index: int, rect: Rect) -> None:
    blocks[index][1](rect)


def _heading(gui: Gui, title: str, note: str = "") -> _Block:
    def draw(rect: Rect) -> None:
        cut_top(rect, gui.px(12))
        line = cut_top(rect, gui.px(22))
        gui.text(line, title, bold=True)
        gui.text(line, note, theme.SMALL, theme.MUTED, align="right")
        gui.box(cut_top(rect, max(1, gui.px(1))), theme.BORDER, radius=0)

    return gui.px(40), draw


def _item(gui: Gui, item: Item, width: int) -> _Block:
    def draw(rect: Rect) -> None:
        line = cut_top(rect, gui.px(24))
        gui.text(cut_right(line, gui.text_width(item.brief), gui.gap), item.brief)
        gui.text(line, item.name)
        rect.width = width
        if item.detail:
            gui.paragraph(rect, item.detail, theme.SMALL, theme.MUTED)

    below = gui.paragraph_height(item.detail, width, theme.SMALL) + gui.px(4) if item.detail else 0
    return gui.px(24) + below, draw
