"""The battle screen: the panels round the map, and where their input goes."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from game.battle.commands import Command, Refused
from game.battle.figure import Figure
from game.battle.log import Line
from game.battle.questions import Answer
from game.battle.state import State
from game.battle.view import knows_of
from game.draw import theme
from game.draw.bands import BandPainter
from game.draw.chores import Work, unfinished
from game.draw.effects import Motion
from game.draw.scene import Scene, centre_of
from game.files.autosaves import journal
from game.files.autosaves.store import Autosave, Kind
from game.files.autosaves.work import battle_work
from game.grid.cells import Point
from game.rules.common.commands import EndTurn, HoldFor, RollInitiative
from game.ui.battle import menus, saving
from game.ui.battle.bottom_bar import draw_bottom_bar
from game.ui.battle.desks import DESKS
from game.ui.battle.field import Looks, Moment, draw_field
from game.ui.battle.initiative_strip import draw_initiative_strip
from game.ui.battle.intents import Intent, Options
from game.ui.battle.log_panel import LogPanel
from game.ui.battle.match import Match
from game.ui.battle.orders import Orders
from game.ui.battle.pacing import Pacing
from game.ui.battle.picking import figure_at
from game.ui.battle.playback import Playback
from game.ui.battle.pointer import MapPointer
from game.ui.battle.pointer_card import draw_pointer_card
from game.ui.battle.question_bar import QuestionBar
from game.ui.battle.result import ResultScreen
from game.ui.battle.tools import Desk, Tool
from game.ui.kit.gui import Gui
from game.ui.kit.keepsake import Keepsake
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.map_view import MapView
from game.ui.kit.screen import Screen
from game.ui.review.desk import open_review

T = TypeVar("T")

_TOP_BAR = 52
_BOTTOM_BAR = 88
_WIDEST_BOTTOM_BAR = 1040
_LOG_WIDTH = 248
_RAIL = 44


class BattleScreen(Screen):
    fills_window = is_battle = True
    autosave_kind: Kind | None = "battle"
    """None for a battle that is not worth an autosave."""
    taken_up: Autosave | None = None
    """The autosave that it was resumed from."""

    def __init__(self, match: Match) -> None:
        self.match = match
        saved, first = match.saved, match.battle.states[0]
        self.scene = Scene(saved.art, first.terrain.grid, saved.pictures, first.terrain)
        self._top_bar: Keepsake[None] = Keepsake()
        self._rail: Keepsake[None] = Keepsake()
        self._bottom_bar: Keepsake[Intent | None] = Keepsake()
        self._bands = BandPainter()
        self.map_view = MapView(first.terrain.grid.extent)
        self.orders = Orders(match)
        self.playback = Playback(match.happenings, self._is_seen)
        self.pacing = Pacing(self)
        self.looks = Looks()
        self.log_panel = LogPanel()
        self.question_bar = QuestionBar(self._answer)
        self._lines: tuple[State, bool, list[Line]] | None = None
        self._ready: tuple[Options, Work[None]] | None = None
        self._picked: Figure | None = None
        self._button_intent: Intent | None = None
        self._zoomed = self._acted = False
        """Since the pointer last moved."""
        self._refusal = ""
        self._pointer = MapPointer(self)
        self._rail_height = 0
        self.tool: Tool | None = None
        self.point: Point | None = None
        """Where the pointer is on the mat."""
        self.pointed_at: Intent | None = None
        """What a click there would do."""
        self.moment = Moment(self.shown, Motion())
        """What the latest frame showed."""
        self.desks: list[Desk] = []

    def opened(self) -> None:
        self.desks = [desk(self) for desk in DESKS]
        if not self.match.state.round and not self.match.gm and not self.match.battle.pending:
            was_unsaved = self.match.unsaved
            self.give(RollInitiative())
            self.match.unsaved = was_unsaved

    def closed(self) -> None:
        for desk in self.desks:
            desk.closed()

    def work(self) -> journal.Work:
        """What the autosave keeps."""
        match = self.match
        is_saved = bool(match.path) and not match.unsaved
        return battle_work(match.saved, match.path, as_read=match.as_read, is_saved=is_saved)

    # Commands

    def give(self, *commands: Command) -> bool:
        """Says why, and returns False, if the first is refused."""
        try:
            self.orders.give(*commands)
        except Refused as refused:
            self._refuse(refused.refusal.reason)
            return False
        self.app.withdraw_toast(self._refusal)
        self.match.paused, self._acted = False, True
        return True

    def _refuse(self, reason: str) -> None:
        self.app.withdraw_toast(self._refusal)
        self.app.toast(reason, "warning")
        self._refusal = reason

    def intent_at(self, point: Point) -> Intent | None:
        intent = self.orders.intent_at(point)
        for desk in self.desks:
            intent = intent and desk.revised(intent, point)
        return intent

    def act(self, intent: Intent) -> None:
        if self.pacing.only_skipped:
            return
        if intent.commands == (EndTurn(),) and self.pacing.too_soon_to_end_turn():
            self.app.toast(f"{self.match.state.current()[0].name}'s turn has only just begun.")
        elif intent.commands:
            self.give(*intent.commands)
        else:
            self._refuse(intent.why_not)

    def _answer(self, answer: Answer | None) -> None:
        if self.pacing.skipped_to_question:
            return
        try:
            self.match.answer(answer)
        except Refused as refused:
            self._refuse(refused.refusal.reason)
        else:
            self.app.withdraw_toast(self._refusal)

    def use(self, tool: Tool | None) -> None:
        self.tool = tool
        self.map_view.left_pans = not (tool and tool.drags)

    def travel(self, step: Callable[[], None]) -> None:
        """Undoes or redoes."""
        self.orders.forget()
        self.playback.clear()
        step()

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        saving.once_safe(self.app, self.match, proceed)

    # Time

    @property
    def shown(self) -> State:
        return self.match.shown(self.playback.state or self.match.state)

    def _is_seen(self, figure: Figure) -> bool:
        match = self.match
        known = match.gm or not match.people() or knows_of(match.watcher(match.state), figure)
        return known and all(desk.lets_play_out(figure) for desk in self.desks)

    def wake_in(self) -> float | None:
        waits = (self.pacing.wake_in(), *(desk.wake_in() for desk in self.desks))
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    def is_playing_back(self) -> bool:
        return self.playback.animating

    def update(self, seconds: float) -> None:
        for desk in self.desks:
            desk.update(seconds)
        self.pacing.update(seconds)

    def interrupt(self) -> None:
        self.pacing.skip()

    def show_result(self) -> None:
        state = self.pacing.result_shown = self.match.state
        if state.outcome:
            self.playback.clear()
            answers = (self.match.result_answers or menus.result_answers)(self)
            battle, review = self.match.battle, partial(open_review, self)
            people = self.match.people()
            own = people[0] if len(people) == 1 and len(state.sides) == 2 else None
            own = None if self.match.gm else own
            self.app.push(ResultScreen(battle, state.outcome, self.scene, answers, review, own))

    # The pointer

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self._zoomed, self._acted = event.type == pygame.MOUSEWHEEL, False
        self._pointer.handle(event)

    def add_waypoint(self, point: Point) -> None:
        if why_not := self.orders.add_waypoint(point):
            self._refuse(why_not)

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
        banners = [(d, cut_top(area, gui.row, gui.gap)) for d in self.desks if d.has_banner]
        camera = self.map_view.place(area, gui.scale)

        pointer = None if self.map_view.panning else gui.free_pointer
        self.point = camera.to_mat(pointer) if pointer else None
        moment = self.moment = self._moment()
        fog = next(filter(None, (desk.veil() for desk in self.desks)), None)
        panels = [
            top.move(0, -gui.gap),
            *(padded(each, gui.gap) for each in (bottom, side) if each),
        ]
        self.scene.draw_map(
            gui.surface, camera, moment.state, self.match.gm,
            fog=fog, chores=self.app.chores, behind=panels, **asdict(self.looks),
        )  # fmt: skip
        for desk in self.desks:
            desk.draw_under_figures(gui, camera)
        draw_field(
            gui.surface, camera, self.scene, moment, gui.scale, self.app.chores, self._bands,
            room=area,
        )  # fmt: skip

        hovering = self._picked, self._button_intent
        gui.panel(top.inflate(gui.px(4), 0).move(0, -1), radius=0)
        top = padded(top, gui.gap, gui.px(5))
        self._kept(self._top_bar, gui, top, self._draw_top_bar)
        self._draw_rail(gui, rail)
        for desk, banner in banners:
            desk.draw_banner(gui, banner)
        area = area.copy()
        for desk in self.desks:
            desk.draw_over_map(gui, area)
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
        arrived = self._acted and figure_at(state, point) == state.acting
        return not (self._zoomed or self._is_watching or arrived)

    def _kept(
        self, keepsake: Keepsake[T], gui: Gui, rect: Rect, draw: Callable[[Gui, Rect, State], T]
    ) -> T:
        """A panel's contents are not drawn again while only the map moves."""
        match, playback, state = self.match, self.playback, self.moment.state
        about = (
            self.app.edition, self.tool and object(), self.moment.options, match.paused, match.gm,
            playback.busy, playback.animating, match.battle.question, state, match.state,
        )  # fmt: skip
        # The tails of letters hang a little below their row.
        with_margin = rect.inflate(0, 2 * gui.px(2))
        return keepsake.draw(gui, with_margin, about, partial(draw, gui, rect.copy(), state))

    @property
    def _side_width(self) -> int:
        return _LOG_WIDTH if self.log_panel.open else 0

    def _draw_side(self, gui: Gui, rect: Rect, state: State) -> None:
        self.log_panel.draw(gui, rect, self._log(), state)

    def _draw_bottom_bar(self, gui: Gui, bar: Rect, state: State) -> Intent | None:
        return draw_bottom_bar(self, gui, bar, state)

    def _moment(self) -> Moment:
        options = None if self.playback.state or self.tool else self.orders.options
        if options and self.app.chores and (work := self._readying(options)):
            self.app.chores.add(work)
            options = None
        point = None if self._is_watching else self.point
        self.pointed_at = self.intent_at(point) if point and options else None
        marks = [mark for desk in self.desks for mark in desk.marks()]
        marks += self.tool.marks(self.point) if self.tool else ()
        intent = self.pointed_at or (self._button_intent if options else None)
        motion = self.playback.motion()
        return Moment(self.shown, motion, options, intent, self._picked, tuple(marks))

    def _readying(self, options: Options) -> Work[None] | None:
        """What is left to work out before the map can show a new turn's options."""

        def work() -> Work[None]:
            yield from options.surveying
            yield
            if self.point:
                self.intent_at(self.point)

        if self._ready is None or self._ready[0] is not options:
            self._ready = options, work()
        return unfinished(self._ready[1])

    def _draw_rail(self, gui: Gui, rail: Rect) -> None:
        inside = padded(rail, gui.px(4))
        buttons = inside.move_to(height=self._rail_height)
        if self._rail_height:
            gui.panel(buttons.inflate(2 * gui.px(4), 2 * gui.px(4)))
        self._kept(self._rail, gui, buttons, lambda *_: self._draw_rail_buttons(gui, inside.copy()))
        for desk in self.desks:
            desk.draw_beside_rail(gui, inside)

    def _draw_rail_buttons(self, gui: Gui, rail: Rect) -> None:
        top = rail.top
        for desk in self.desks:
            desk.draw_buttons(gui, rail)
        if rail.top - top != self._rail_height:
            self._rail_height = rail.top - top
            self.app.redraw()

    def _log(self) -> list[Line]:
        """It waits for the animation, so that it never gives a result away."""
        match = self.match
        kept = self._lines
        stale = kept is None or kept[0] is not match.state or kept[1] != match.gm
        if kept is None or (stale and not self.playback.state):
            kept = self._lines = match.state, match.gm, match.shown_log()
        return kept[2]

    def _draw_top_bar(self, gui: Gui, inside: Rect, state: State) -> None:
        menus.draw_bar_buttons(self, gui, inside)
        if state.round:
            label = cut_left(inside, gui.px(84), gui.gap)
            gui.text(label, f"Round {state.round}", colour=theme.MUTED, bold=True, align="centre")
            self._picked = draw_initiative_strip(gui, inside, self.scene, state, self._choose)
        else:
            self._picked = None
            gui.text(inside, self.match.saved.name, theme.LARGE, bold=True, align="centre")
