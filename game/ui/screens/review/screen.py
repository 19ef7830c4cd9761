"""The review screen, and the battle's menu item that opens it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.draw.compositor.scene import Scene
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.match import Match
from game.ui.battle.undoing import rewind
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.pages import draw_back, draw_title
from game.ui.kit.scroll import BAR, Scroll
from game.ui.screens.review.chart import Chart
from game.ui.screens.review.map import ReviewMap
from game.ui.screens.review.model import ReviewModel
from game.ui.screens.review.panels import Page, TurnCard, decisions_page, luck_page
from game.ui.screens.review.replay import draw_replay_controls
from game.ui.screens.review.summary_box import draw_summary, summary_height
from game.ui.shell.app import AppScreen
from game.util.words import sentence

_PAGES = {"Decisions": decisions_page, "Luck": luck_page}
_PROGRESS_SECONDS = 0.2
_GESTURES = (("Click the chart", "Go to that turn"), ("Drag", "Pan"), ("Wheel", "Zoom"))


class ReviewScreen(AppScreen):
    """The replay, chart and panels. `play_on` gets the place in the history to go on from."""

    def __init__(self, match: Match, scene: Scene, play_on: Callable[[int], object]) -> None:
        self.model = ReviewModel(match)
        self._name, self._play_on = match.saved.name, play_on
        self._map, self._chart = ReviewMap(self.model, match, scene), Chart(self.model)
        self._card = TurnCard(self.model, scene)
        self._page = "Decisions"
        self._scrolls: dict[str, Scroll] = defaultdict(Scroll)

    def closed(self) -> None:
        self.model.judging.stop()

    def handle(self, event: pygame.Event) -> None:
        self._map.handle(event)

    def wake_in(self) -> float | None:
        if self.model.replay.playing:
            return 0
        return _PROGRESS_SECONDS if self.model.judging.waiting else None

    def update(self, seconds: float) -> None:
        if self.model.judging.collect():
            self.app.redraw()
        self.model.replay.update(seconds)

    def draw(self, gui: Gui) -> None:
        area = gui.rect
        top = cut_top(area, gui.px(52))
        area = padded(area, gui.gap)
        words = self.model.summary
        head = cut_top(area, summary_height(gui, words, area.width), gui.gap) if words else None
        side = cut_right(area, gui.px(350), gui.gap)
        bottom = cut_bottom(area, max(gui.px(198), area.height // 4), gui.gap)
        self._map.draw(gui, area)
        self._draw_top_bar(gui, top)
        if head:
            draw_summary(gui, head, words)
        gui.panel(bottom)
        inside = padded(bottom, gui.px(14), gui.px(6))
        draw_replay_controls(gui, cut_top(inside, gui.px(32), gui.px(6)), self.model.replay)
        self._chart.draw(gui, inside)
        self._card.draw(gui, cut_bottom(side, bottom.height, gui.gap))
        self._draw_pages(gui, side)
        self._map.draw_hover_card(gui, area)
        self._bind_keys(gui)

    def _draw_top_bar(self, gui: Gui, bar: Rect) -> None:
        gui.panel(bar.inflate(gui.px(4), 0).move(0, -1), radius=0)
        inside, step = padded(bar, gui.gap), self.model.replay.step
        draw_back(gui, inside, self.close)
        keys = cut_right(inside, gui.px(36), gui.gap)
        show_keys = partial(self.app.show_keys, _GESTURES)
        gui.button(keys, "Keys", show_keys, icon="help", style="quiet", key="?")
        label = "Play on from here"
        gui.button(
            cut_right(inside, gui.button_width(label, "undo"), gui.gap), label,
            partial(self._play_on, step.start), icon="undo", style="primary", key="P",
            tooltip="Take the battle back to the start of this turn, and try another line.",
            disabled=None if step.figure else "Go to a turn first.",
        )  # fmt: skip
        draw_title(gui, inside, "Review", self._name)

    def _draw_pages(self, gui: Gui, rect: Rect) -> None:
        model = self.model
        gui.panel(rect)
        inside = padded(rect, gui.px(14), gui.px(12))
        tabs = cut_top(inside, gui.row, gui.px(12))
        if len(model.players) > 1:
            gui.dropdown(
                cut_right(tabs, gui.px(128), gui.gap), {s: sentence(s) for s in model.players},
                model.side, partial(setattr, model, "side"), tooltip="Whose battle to review",
            )  # fmt: skip
        icons = None if len(model.players) > 1 else {"Decisions": "target", "Luck": "dice"}
        turn_to = partial(setattr, self, "_page")
        gui.segmented(tabs, {name: name for name in _PAGES}, self._page, turn_to, icons=icons)
        inside.width += gui.px(BAR - 2)
        page = Page(gui, inside)
        _PAGES[self._page](page, model)
        page.draw(self._scrolls[self._page])

    def _bind_keys(self, gui: Gui) -> None:
        model, view = self.model, self._map.view
        other = next(name for name in _PAGES if name != self._page)
        gui.bind("Tab", partial(setattr, self, "_page", other), "Decisions or luck")
        gui.bind("N", partial(model.next_difference, 1), "The next difference")
        gui.bind("Shift+N", partial(model.next_difference, -1), "The difference before")
        if not model.judgement:
            unjudged = partial(self.app.toast, "The veteran has not judged this turn.")
            gui.bind("V", unjudged, "Compare")
        if model.comparing:
            gui.bind("Esc", model.toggle_comparison, "Back")
        view.bind_keys(gui)


class ReviewFeature(BattleFeature):
    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        label = "Review the battle" if match.state.outcome else "Review the battle so far"
        return [
            MenuItem(label, partial(open_review, self.context), "review", disabled=_why_not(match))
        ]


def _why_not(match: Match) -> str | None:
    if not any(state.turn for state in match.battle.states[: match.battle.cursor]):
        return "No turn has been played yet."
    if match.is_solo and not match.state.outcome:
        return "The review shows the whole map, so it waits until the dungeon is over."
    if len(match.people()) > 1 and not (match.state.outcome or match.gm):
        return "Between two people, the review waits until the battle is over."
    return None


def open_review(context: BattleContext) -> None:
    context.app.push(ReviewScreen(context.match, context.scene, partial(_play_on, context)))


def _play_on(context: BattleContext, cursor: int) -> None:
    rewind(context, cursor, context.come_back)
