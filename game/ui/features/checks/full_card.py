"""The full stat card."""

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.ui.forms.item_list import ItemList
from game.ui.kit.dialogs import Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import stat_cards
from game.ui.presenters.sheet import Item, Section
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence
from game.warbands.measures import MEASURES, Valuer

_WIDTH = 720
_HEAD = 100
_GUTTER = 32


class FullCard(Dialog):
    def __init__(self, scene: Scene, state: State, figure: Figure, for_gm: bool) -> None:
        self._for_gm = for_gm
        self._token = scene.token_for(state, figure)
        figure = figure if for_gm else replace(figure, stats=stat_cards.apparent(figure))
        self._house, self._figure, self._rules = state.house, figure, state.rules
        self._valuers = [Valuer(measure, state.rules, state.house) for measure in MEASURES]
        self._scrolls = Scroll(), Scroll()

    def draw(self, gui: Gui) -> None:
        width = (gui.px(_WIDTH) - gui.px(_GUTTER)) // 2 - gui.px(BAR)
        sides = [ItemList(gui, side, width, dense=False) for side in self._sides()]
        tallest = max(sum(side.heights) for side in sides)
        body = self.frame(gui, self._figure.name, (gui.px(_WIDTH), gui.px(_HEAD) + tallest))
        self._draw_head(gui, cut_top(body, gui.px(_HEAD)))
        places = columns(body, 2, gui.px(_GUTTER))
        for place, scroll, side in zip(places, self._scrolls, sides, strict=True):
            side.draw(gui, place, scroll)

    def _draw_head(self, gui: Gui, rect: Rect) -> None:
        figure, side = self._figure, gui.px(80)
        centre = cut_left(rect, side, gui.px(18)).move(0, -gui.px(4)).center
        draw_token(gui.surface, self._token, centre, side, side)
        line = cut_top(rect, gui.px(22), gui.gap)
        rank = stat_cards.rank(sheet_of(self._rules), figure.stats)
        about = f"{sentence(figure.side)} · {rank} · {stat_cards.kind(figure.stats)}"
        cut_left(line, gui.text(line, about, colour=theme.MUTED).width + gui.px(14))
        gui.text(line, stat_cards.state_of(figure), colour=theme.WARNING, bold=True)
        vitals = stat_cards.vitals(self._rules, self._house, figure)
        vitals += [(each.title, each.total_text(figure.stats)) for each in self._valuers]
        tiles = columns(cut_top(rect, gui.px(58)), [14, 7, 10, 8, 11, 10], gui.gap)
        for tile, (name, value) in zip(tiles, vitals, strict=True):
            gui.box(tile, theme.WELL)
            inside = padded(tile, gui.px(12), gui.px(6))
            gui.text(cut_top(inside, gui.px(28)), value, theme.TITLE, bold=True)
            gui.text(inside, name, theme.SMALL, theme.MUTED)

    def _sides(self) -> tuple[list[Section], list[Section]]:
        house, stats = self._house, self._figure.stats
        sections = stat_cards.sections(self._rules, self._figure, for_gm=self._for_gm)
        sections["Attacks"] = sections["Attacks"] or [Item("None")]
        values = (
            Section(v.title, [Item(*line) for line in v.working(stats)]) for v in self._valuers
        )
        rolls = sheet_of(self._rules).full_rolls(house, stats)
        numbers, notes = (Section(t, sections.pop(t)) for t in ("Other numbers", "Notes"))
        return [Section(*each) for each in sections.items()], [numbers, rolls, notes, *values]
