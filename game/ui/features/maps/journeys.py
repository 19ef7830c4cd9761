"""Takes the party to a map: opens its file if it is new, asks where if need be, and goes."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.battle.model.state import State
from game.board.markers import Exit
from game.files.linked_maps import linked, locate, open_for
from game.files.maps.game_map import GameMap
from game.files.opening import Setup
from game.files.saves import Seat
from game.grid.cells import Cell
from game.rules.gm.between_fights import StopFighting
from game.rules.setup.other_maps import GoToMap, arrival, made_ready, why_not_leave
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import refusal
from game.ui.features.maps.arrival import ArrivalDialog, BarePicture
from game.ui.forms.picture_grids import once_grid_is_found
from game.ui.forms.seats import usual_seat
from game.ui.kit.dialogs import warn_of
from game.ui.kit.menu_item import Action
from game.ui.shell.waiting import opening_sign


class Journeys:
    def __init__(self, context: BattleContext) -> None:
        self._context, self._match = context, context.match

    @property
    def _near(self) -> list[Path]:
        return [self._match.path.parent] if self._match.path else []

    def why_not(self) -> str | None:
        """A fight that has been decided is ended on the way."""
        match, state = self._match, self._match.state
        if match.saved.terms:
            return "A skirmish is fought on one map."
        if state.outcome and (not state.round or match.is_solo):
            return "The game is over."
        if match.battle.pending:
            return "Finish the roll that is waiting, or undo it, first."
        is_decided = state.outcome and (match.gm or state.outcome.winner == state.party)
        refused = why_not_leave(replace(state, round=0) if is_decided else state)
        return refused.reason if refused else None

    def read(self, path: Path) -> Setup | GameMap:
        """Raises FileError."""
        with opening_sign(self._context.app, "the map"):
            return open_for(self._match.state, path)

    def name_of(self, opened: Setup | GameMap) -> str:
        """Empty if it is in no file."""
        return linked(opened, self._match.state, self._near).map.file

    def to_name(self, name: str, by: Exit | None = None) -> None:
        """Raises FileError."""
        state = self._match.state
        if there := state if state.map.is_called(name) else state.visited(name):
            self._go(GoToMap(there.map.file, by=by))
        else:
            self.to_file(locate(name, self._near), by)

    def to_file(self, path: Path, by: Exit | None = None, *, ask: bool = False) -> None:
        """Raises FileError."""
        once_grid_is_found(self._context.app, path, lambda: self.to(self.read(path), by, ask=ask))

    def to(self, opened: Setup | GameMap, by: Exit | None = None, *, ask: bool = False) -> None:
        """With `ask`, the GM is shown a new map first even if it says where the party comes in."""
        app, state = self._context.app, self._match.state
        if why_not := self.why_not():
            app.toast(why_not, "warning")
            return
        setup = linked(opened, state, self._near)
        if not (name := setup.map.file):
            setup = replace(setup, map=replace(setup.map, file=f"#{len(state.elsewhere) + 2}"))
        elif state.map.is_called(name) or state.visited(name):
            self.to_name(name, by)
            return
        first = made_ready(state, setup)
        go, at = partial(self._enter, opened, first, by), arrival(state, first, by)
        if not self._match.gm or (at and not ask):
            go(None)
            return
        bare = None
        if isinstance(opened, GameMap) and opened.grid_guessed:
            line_up = partial(app.routes.line_up, opened, partial(self.to, by=by))
            bare = BarePicture(opened, partial(self.to, by=by, ask=True), line_up)
        pictures = opened.pictures if isinstance(opened, Setup) else {}
        app.push(ArrivalDialog(first, opened.art, pictures, at, go, bare))

    def _enter(
        self, opened: Setup | GameMap, first: State, by: Exit | None, at: Cell | None
    ) -> None:
        saved = self._match.saved
        first = replace(first, map=replace(first.map, art=saved.key_for(opened.art)))

        def bring_along() -> None:
            saved.keep_art(opened.art)
            saved.pictures |= opened.pictures if isinstance(opened, Setup) else {}
            others = (side.name for side in first.sides if side.name != self._match.state.party)
            saved.seats |= {side: self._enemy_seat() for side in others if side not in saved.seats}

        if self._go(GoToMap(first.map.file, first, by, at), bring_along):
            # A scenario's own are of empty sides, and the GM has just seen a picture's grid.
            is_seen = isinstance(opened, GameMap) and opened.grid_guessed and self._match.gm
            warnings = opened.map_warnings if isinstance(opened, Setup) else opened.warnings
            warn_of(self._context.app, () if is_seen else warnings)

    def _enemy_seat(self) -> Seat:
        """Whoever plays the party's enemies so far plays the new ones."""
        match, state = self._match, self._match.state
        sides = (side.name for each in (state, *state.elsewhere) for side in each.sides)
        seats = (match.seat(side) for side in sides if side != state.party)
        return next(seats, Seat() if match.gm else usual_seat(1))

    def _go(self, command: GoToMap, beforehand: Action = lambda: None) -> bool:
        context = self._context
        if not (why_not := self.why_not()) and self._match.state.outcome:
            context.give(StopFighting())
        if why_not := why_not or refusal(context, command):
            context.app.toast(why_not, "warning")
            return False
        beforehand()
        context.come_back()
        return context.give(command)
