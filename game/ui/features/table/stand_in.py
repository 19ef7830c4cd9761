"""The main window as the table, for a computer with one display."""

from functools import partial

import pygame

from game.draw.primitives.paint_queue import finish
from game.rules.commands import EndTurn
from game.ui.battle.context import BattleContext
from game.ui.features.table.table import Table
from game.ui.kit.gui import Gui
from game.ui.shell.app import AppScreen

WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class StandIn(AppScreen):
    def __init__(self, table: Table, battle: BattleContext) -> None:
        self._table, self._battle = table, battle

    def opened(self) -> None:
        self._filled = self.app.window
        self._filled.set_fullscreen(desktop=True)
        self.app.toast("Press T to go back")

    def closed(self) -> None:
        self.app.window.set_windowed()
        pygame.mouse.set_visible(True)

    def wake_in(self) -> float | None:
        if self._battle.match.state.outcome:
            return 0 if self._battle.playback.animating else None
        return self._battle.wake_in()

    def update(self, seconds: float) -> None:
        # On macOS a change of displays makes a new window.
        if self.app.window is not self._filled:
            self.opened()
        # The result names everyone who fought, so it waits for the GM's own screen.
        if self._battle.match.state.outcome:
            self._battle.playback.update(seconds)
        else:
            self._battle.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        # A touchpad's fingers belong to no window.
        if event.dict.get("window") is self.app.window:
            self._table.take_touch(event, self.app.surface.size, self)

    def draw(self, gui: Gui) -> None:
        table = self._table
        # Questions are asked over the table's picture, and need the pointer.
        pygame.mouse.set_visible(self.app.top is not self or table.settings.players_move)
        finish(table.drawing(gui.surface, self.app.density, self.app.paint_queue, afresh=True))
        gui.bind("Esc", self.close)
        gui.bind("T", self.close, "Back to the GM's screen")
        gui.bind("B", table.toggle_black, "Black out")
        gui.bind("R", partial(table.turn, 1), "Turn the map")
        gui.bind("Shift+R", partial(table.turn, -1))
        gui.bind("Space", self._end_turn, "End turn")
        if table.showing:
            gui.bind("Enter", table.showing.confirm_miniatures, "The miniatures are in place")
        for key, way in WAYS.items():
            gui.bind(key, partial(self._pan, way), repeat=True)
            gui.bind(f"Shift+{key}", partial(self._pan, way), f"Pan {key.lower()}", repeat=True)

    def _pan(self, way: tuple[int, int]) -> None:
        """The arrows mean what they do on the glass, however the map is turned."""
        across, down = way
        for _ in range(self._table.settings.quarter_turns):
            across, down = down, -across
        self._table.pan(across, down)

    def _end_turn(self) -> None:
        match = self._battle.match
        if match.battle.pending:
            self.app.toast("The GM has a roll or a choice to enter: press T")
        elif match.awaits_person:
            self._battle.give(EndTurn())
