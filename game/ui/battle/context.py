"""What a feature sees of the battle screen, and the tool that it may put in the user's hand."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import pygame
from pygame import Rect

from game.battle.engine.view import knows_of
from game.battle.model.commands import Command, Refused
from game.battle.model.figure import Figure
from game.battle.model.questions import Answer
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.motion import Motion
from game.draw.overlays.previews import Mark
from game.files.names import is_same_file
from game.grid.cells import Cell, Point
from game.ui.battle.field import Looks, Moment
from game.ui.battle.intents import Intent
from game.ui.battle.match import Match
from game.ui.battle.orders import Orders
from game.ui.battle.playback import Playback
from game.ui.battle.question_bar import QuestionBar
from game.ui.kit.cards import Part
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click, MapView
from game.ui.shell.app import App, AppScreen


class BattleContext(AppScreen):
    """The match, the orders, the playback and the map. The battle screen is built on it."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.orders = Orders(match)
        self.playback = Playback(match.happenings, self._is_seen)
        self._map = match.state.map
        self.scene = scene_of(match, match.state)
        self.map_view = MapView(self.scene.grid.extent)
        self.looks = Looks()
        self.question_bar = QuestionBar(self.orders, self._answer, self.give)
        self.tool: Tool | None = None
        self.point: Point | None = None
        """Where the pointer is on the mat."""
        self.pointed_at: Intent | None = None
        """What a click there would do."""
        self.moment = Moment(self.shown, Motion())
        """What the latest frame showed."""
        self._acted = False
        """Since the pointer last moved."""
        self._refusal = ""

    @property
    def shown(self) -> State:
        return self.match.shown(self.playback.state or self.match.state)

    def give(self, *commands: Command) -> bool:
        """Says why, and returns False, if the first is refused."""
        try:
            self.orders.give(*commands)
        except Refused as refused:
            self._refuse(refused.refusal.reason)
            return False
        self.app.withdraw_toast(self._refusal)
        self.match.paused, self._acted = False, True
        self.follow_map()
        return True

    def follow_map(self) -> None:
        if self.match.state.map != self._map:
            self._map = self.match.state.map
            self._map_changed()

    def _map_changed(self) -> None:
        self.playback.clear()
        self.scene = scene_of(self.match, self.match.state)
        self.map_view = MapView(self.scene.grid.extent)
        self.tool = self.point = self.pointed_at = None
        self.moment = Moment(self.shown, Motion())

    def come_back(self) -> None:
        """Closes whatever has been opened over it."""
        while self.app.top is not self:
            self.app.top.close()

    def _refuse(self, reason: str) -> None:
        self.app.withdraw_toast(self._refusal)
        self.app.toast(reason, "warning")
        self._refusal = reason

    def use(self, tool: "Tool | None") -> None:
        self.tool = tool
        self.map_view.left_pans = not (tool and tool.drags)

    def travel(self, step: Callable[[], None]) -> None:
        """Undoes or redoes."""
        self.orders.forget()
        self.playback.clear()
        step()
        self.follow_map()

    def act(self, intent: Intent) -> None:
        if intent.commands:
            self.give(*intent.commands)
        else:
            self._refuse(intent.why_not)

    def _answer(self, answer: Answer | None) -> None:
        try:
            self.match.answer(answer)
        except Refused as refused:
            self._refuse(refused.refusal.reason)
        else:
            self.app.withdraw_toast(self._refusal)
            self.orders.dice.spend()

    def is_playing(self, save: Path) -> bool:
        return self.match.path is not None and is_same_file(self.match.path, save)

    def play_computer(self) -> bool:
        """Gives its next command. False if it is not to act, or has yet to make up its mind."""
        return False

    def show_result(self) -> None:
        """Of a battle that has ended."""

    def _is_seen(self, figure: Figure) -> bool:
        match = self.match
        return match.gm or not match.people() or knows_of(match.watcher(match.state), figure)


def scene_of(match: Match, state: State) -> Scene:
    """Of the map that a state of this match is on."""
    saved, painted = match.saved, match.battle.painted(state)
    return Scene(saved.art_of(state), painted.grid, saved.pictures, painted)


def open_battles(app: App) -> list[BattleContext]:
    """A file that is dropped on one may open another. The one shown last comes first."""
    return [each for each in reversed(app.screens) if isinstance(each, BattleContext)]


class Tool:
    """Has the pointer and the bottom bar to itself, until Esc or `context.use(None)`."""

    name = ""
    hint = ""
    way_out = "Done"
    """The label of the button that puts it down."""
    drags = False
    """Left drags go to `pointer` rather than panning the map."""

    def __init__(self, context: BattleContext) -> None:
        self.context = context

    def pointer(self, event: pygame.Event, point: Point) -> None:
        """A press, a move or a release on the map."""

    def click(self, click: Click) -> None:
        """A left click on the map."""

    def marks(self, point: Point | None) -> Sequence[Mark]:
        """What it draws on the mat, with the pointer at this point."""
        return ()

    def card(self, point: Point) -> list[Part]:
        """What it shows beside the pointer."""
        return []

    def aimed_at(self, point: Point) -> Collection[Cell]:
        """The ground that its card keeps clear of."""
        return ()

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        """One row of controls in the bottom bar."""
