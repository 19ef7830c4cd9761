"""The battle screen: the panels round the map, and where their input goes."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.figures.tokens import centre_of
from game.draw.overlays.move_bands import BandPainter
from game.draw.primitives import theme
from game.draw.primitives.paint_queue import LONG_STEP, JobSlot, PaintJob
from game.grid.cells import Point
from game.rules.commands import HoldFor, RollInitiative
from game.rules.gm.awards import earned
from game.rules.log.narration import Line
from game.ui.battle.feature import BattleFeature
from game.ui.battle.field import Moment, draw_field
from game.ui.battle.intents import Intent, Options
from game.ui.battle.match import Match
from game.ui.battle.picking import figure_at
from game.ui.features.actions.feature import ActionsFeature
from game.ui.features.arrivals import ArrivalsFeature
from game.ui.features.asides.feature import AsidesFeature
from game.ui.features.checks.feature import ChecksFeature
from game.ui.features.exploring.feature import ExploringFeature
from game.ui.features.gm.feature import GmFeature
from game.ui.features.hints.feature import HintsFeature
from game.ui.features.key.feature import KeyFeature
from game.ui.features.light import LightFeature
from game.ui.features.maps.feature import MapsFeature
from game.ui.features.measuring.feature import MeasuringFeature
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.pasting import PastingFeature
from game.ui.features.powers.feature import PowersFeature
from game.ui.features.reminders import RemindersFeature
from game.ui.features.table.feature import TableFeature
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.panel_cache import PanelCache
from game.ui.screens.battle import menus
from game.ui.screens.battle.autosave import AutosaveFeature
from game.ui.screens.battle.bottom_bar import draw_bottom_bar
from game.ui.screens.battle.controller import BattleController, ResultAnswers
from game.ui.screens.battle.initiative_strip import draw_initiative_strip, painting_strip_tokens
from game.ui.screens.battle.pointer import MapPointer, draw_pointer_card
from game.ui.screens.battle.recording import RecordFeature
from game.ui.screens.battle.result import ResultScreen
from game.ui.screens.review.screen import ReviewFeature, open_review

FEATURES: tuple[type[BattleFeature], ...] = (
    ObjectiveFeature,
    ActionsFeature,
    ExploringFeature,
    GmFeature,
    MapsFeature,
    PastingFeature,
    RemindersFeature,
    HintsFeature,
    PowersFeature,
    ArrivalsFeature,
    ChecksFeature,
    KeyFeature,
    MeasuringFeature,
    AsidesFeature,
    TableFeature,
    LightFeature,
    ReviewFeature,
    RecordFeature,
)
T = TypeVar("T")

_TOP_BAR = 52
_BOTTOM_BAR = 88
_WIDEST_BOTTOM_BAR = 1040
_LOG_WIDTH = 248
_RAIL = 44


class BattleScreen(BattleController):
    """The controller, drawn."""

    fills_window = True

    def __init__(self, match: Match, result_answers: ResultAnswers | None = None) -> None:
        super().__init__(match, result_answers)
        self._top_bar: PanelCache[None] = PanelCache()
        self._rail: PanelCache[None] = PanelCache()
        self._bottom_bar: PanelCache[Intent | None] = PanelCache()
        self._bands = BandPainter()
        self._lines: tuple[State, bool, list[Line]] | None = None
        self._strip_work, self._log_work, self._turn_work = JobSlot(), JobSlot(), JobSlot()
        self._picked: Figure | None = None
        self._button_intent: Intent | None = None
        self._zoomed = False
        """Since the pointer last moved."""
        self._pointer = MapPointer(self)
        self._rail_height = 0
        self._log_place: Rect | None = None
        """In the last frame. A card above it leaves a gap, where the map must be drawn."""

    def opened(self) -> None:
        self.features = [*(feature(self) for feature in FEATURES), AutosaveFeature(self)]
        is_waiting = self.match.gm or self.match.is_solo or self.match.battle.pending
        if not (self.match.state.round or self.match.state.outcome or is_waiting):
            was_unsaved = self.match.unsaved
            self.give(RollInitiative())
            self.match.unsaved = was_unsaved

    def show_result(self) -> None:
        state = self.pacing.result_shown = self.match.state
        if state.outcome:
            self.playback.clear()
            answers = (self.result_answers or menus.result_answers)(self)
            battle, review = self.match.battle, partial(open_review, self)
            people = self.match.people()
            is_alone = len(people) == 1 and (len(state.sides) == 2 or self.match.is_solo)
            own = people[0] if is_alone else None
            own = None if self.match.gm else own
            won = earned(state) if self.match.gm else None
            screen = ResultScreen(battle, state.outcome, self.scene, answers, review, own, won)
            screen.note = " ".join(filter(None, (each.result_note() for each in self.features)))
            self.app.push(screen)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self._zoomed, self._acted = event.type == pygame.MOUSEWHEEL, False
            self._typed_at_nothing = False
        self._pointer.handle(event)

    def file_dropped(self, path: Path) -> None:
        if not any(feature.takes_file(path) for feature in self.features):
            super().file_dropped(path)

    def _choose(self, figure: Figure) -> None:
        """A click in the initiative strip."""
        self.map_view.reveal(centre_of(self.shown, figure))
        hold = HoldFor(figure.id)
        if self.match.awaits_person and not self.match.battle.rules.check(self.match.state, hold):
            self.act(Intent((hold,)))

    # Drawing

    def draw(self, gui: Gui) -> None:
        area = gui.rect
        top = cut_top(area, gui.px(_TOP_BAR))
        area = padded(area, gui.gap)
        side = cut_right(area, gui.px(self._side_width), gui.gap) if self._side_width else None
        bottom = cut_bottom(area, gui.px(_BOTTOM_BAR), gui.gap)
        bottom = centred(bottom, min(bottom.width, gui.px(_WIDEST_BOTTOM_BAR)), bottom.height)
        rail = cut_left(area, gui.px(_RAIL), gui.gap)
        banners = [(d, cut_top(area, gui.row, gui.gap)) for d in self.features if d.has_banner]
        camera = self.map_view.place(area, gui.scale)

        pointer = None if self.map_view.panning else gui.free_pointer
        self.point = camera.to_mat(pointer) if pointer else None
        if self.tool and self.point and self.explored.hides(self.point):
            self.point = None
        moment = self.moment = self._moment()
        panels = [
            top.move(0, -gui.gap),
            *(padded(each, gui.gap) for each in (bottom, side and self._log_place) if each),
        ]
        how = {"queue": self.app.paint_queue, "behind": panels, **asdict(self.looks)}
        if self.match.is_solo:
            self.explored.draw(self.scene, gui.surface, camera, **how)
        else:
            fog = next(filter(None, (feature.veil() for feature in self.features)), None)
            self.scene.draw_map(gui.surface, camera, moment.state, self.match.gm, fog=fog, **how)
        for feature in self.features:
            feature.draw_under_figures(gui, camera)
        draw_field(
            gui.surface, camera, self.scene, moment, gui.scale, self.app.paint_queue, self._bands,
            room=area,
        )  # fmt: skip

        hovering = self._picked, self._button_intent
        gui.panel(top.inflate(gui.px(4), 0).move(0, -1), radius=0)
        top = padded(top, gui.gap, gui.px(5))
        self._kept(self._top_bar, gui, top, self._draw_top_bar)
        self._prepare_strip(moment.state, gui.scale)
        self._draw_rail(gui, rail)
        for feature, banner in banners:
            feature.draw_banner(gui, banner)
        area = area.copy()
        for feature in self.features:
            feature.draw_over_map(gui, area)
            feature.draw_beside_map(gui, side, area)
        if side != self._log_place:
            self._log_place = side and side.copy()
            self.app.redraw()
        if side:
            self._draw_side(gui, side, moment.state)
        gui.panel(bottom)
        bottom = padded(bottom, gui.px(12), gui.px(10))
        self._button_intent = self._kept(self._bottom_bar, gui, bottom, self._draw_bottom_bar)
        if hovering != (self._picked, self._button_intent):
            self.app.redraw()
        if self.point and self._wants_card(self.point):
            draw_pointer_card(self, gui, area, self.point, moment)

    @property
    def _is_watching(self) -> bool:
        """The pointer rests where a deed left it, and nothing should cover the result."""
        return self._acted and self.playback.animating

    def _wants_card(self, point: Point) -> bool:
        """Not over what is being zoomed in on, nor for a figure that has walked under it."""
        state = self.moment.state
        is_marching = self.match.is_solo and not state.round
        arrived = self._acted and (is_marching or figure_at(state, point) == state.acting)
        return not (self._zoomed or self._is_watching or arrived)

    def _kept(
        self, cache: PanelCache[T], gui: Gui, rect: Rect, draw: Callable[[Gui, Rect, State], T]
    ) -> T:
        """A panel's contents are not drawn again while only the map moves."""
        match, playback, state = self.match, self.playback, self.moment.state
        about = (
            self.app.edition, self.tool and object(), self.moment.options, match.paused, match.gm,
            playback.busy, playback.animating, match.battle.question, state, match.state,
        )  # fmt: skip
        # The tails of letters hang a little below their row.
        with_margin = rect.inflate(0, 2 * gui.px(2))
        return cache.draw(gui, with_margin, about, partial(draw, gui, rect.copy(), state))

    @property
    def _side_width(self) -> int:
        return _LOG_WIDTH if self.log_panel.open else 0

    def _draw_side(self, gui: Gui, rect: Rect, state: State) -> None:
        self.log_panel.draw(gui, rect, self._log(), state)

    def _draw_bottom_bar(self, gui: Gui, bar: Rect, state: State) -> Intent | None:
        return draw_bottom_bar(self, gui, bar, state)

    def _moment(self) -> Moment:
        options = None if self.playback.state or self.tool else self.orders.options
        if options and (queue := self.app.paint_queue):
            is_due = self._turn_work.ask(queue, options, partial(self._readying, options))
            options = None if is_due else options
        point = None if self._is_watching else self.point
        self.pointed_at = self.intent_at(point) if point and options else None
        marks = [mark for feature in self.features for mark in feature.marks()]
        marks += self.tool.marks(self.point) if self.tool else ()
        if options and (aim := self.question_bar.aim):
            self.pointed_at = aim
        intent = self.pointed_at or (self._button_intent if options else None)
        motion, shown_marks = self.playback.motion(), tuple(self.explored.marks(marks))
        return Moment(self.shown, motion, options, intent, self._picked, shown_marks)

    def _readying(self, options: Options) -> PaintJob[None]:
        """What is to be worked out before the map can show a new turn's options."""
        yield from options.surveying
        for feature in self.features if self.point else ():
            yield from feature.getting_ready()
        yield LONG_STEP
        if self.point:
            self.intent_at(self.point)

    def _prepare_strip(self, state: State, scale: float) -> None:
        if state.order and (queue := self.app.paint_queue):
            work = partial(painting_strip_tokens, self.scene, state, scale)
            self._strip_work.ask(queue, (len(state.order), state.round, scale), work, spare=True)

    def _draw_rail(self, gui: Gui, rail: Rect) -> None:
        inside = padded(rail, gui.px(4))
        buttons = inside.move_to(height=self._rail_height)
        if self._rail_height:
            gui.panel(buttons.inflate(2 * gui.px(4), 2 * gui.px(4)))
        self._kept(self._rail, gui, buttons, lambda *_: self._draw_rail_buttons(gui, inside.copy()))
        for feature in self.features:
            feature.draw_beside_rail(gui, inside)

    def _draw_rail_buttons(self, gui: Gui, rail: Rect) -> None:
        top = rail.top
        for feature in self.features:
            feature.draw_buttons(gui, rail)
        if rail.top - top != self._rail_height:
            self._rail_height = rail.top - top
            self.app.redraw()

    def _log(self) -> list[Line]:
        """It waits for the animation, so that it never gives a result away."""
        match = self.match
        kept = self._lines
        stale = kept is None or kept[0] is not match.state or kept[1] != match.gm
        if kept is None or (stale and not self.playback.state):
            kept = self._lines = match.state, match.gm, list(match.shown_log())
        elif stale and (queue := self.app.paint_queue):
            self._log_work.ask(queue, match.state, self._preparing_log)
        return kept[2]

    def _preparing_log(self) -> PaintJob[None]:
        yield LONG_STEP
        yield from self.log_panel.preparing(self.match.shown_log())

    def _draw_top_bar(self, gui: Gui, inside: Rect, state: State) -> None:
        menus.draw_bar_buttons(self, gui, inside)
        if state.round:
            label = cut_left(inside, gui.px(84), gui.gap)
            gui.text(label, f"Round {state.round}", colour=theme.MUTED, bold=True, align="centre")
            self._picked = draw_initiative_strip(gui, inside, self.scene, state, self._choose)
        else:
            self._picked = None
            title = state.map.title if self.match.state.elsewhere else ""
            gui.text(inside, title or self.match.saved.name, theme.LARGE, bold=True, align="centre")
