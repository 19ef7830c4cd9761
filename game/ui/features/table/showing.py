"""The battle that is on the table, and what of it reaches the players."""

from dataclasses import replace
from itertools import pairwise

from msgspec import structs
from pygame import Rect

from game.battle.engine.resolution import Record
from game.battle.model.dice import Throw
from game.battle.model.figure import Figure
from game.battle.model.fog import Fog, FogRules
from game.battle.model.state import State
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import barrier_boxes
from game.draw.primitives.paint_queue import LONG_STEP, PaintJob, PaintQueue, unfinished
from game.draw.table.miniature_moves import (
    MiniatureMove,
    Stands,
    moves_between,
    stand_of,
    stands_for,
)
from game.draw.table.painter import TableFrame, TablePainter
from game.draw.table.placement import Placement
from game.draw.table.public import overlay_for
from game.grid.cells import Point
from game.rules.commands import Move
from game.rules.players.memory import Chronicle, Memory
from game.rules.players.terrain import known_terrain
from game.rules.players.view import PlayersView, players_view
from game.rules.visibility.fog_of_war import explored, in_sight, players_see
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent, Options
from game.ui.features.table.plans import PublicOrders, PublicPointer, along, awaited
from game.ui.features.table.players_moves import PlayersMoves
from game.ui.features.table.touches import Contacts, Touch
from game.ui.shell.background import while_patient

_MOST_UNSEEN_COMMANDS = 300
_THROW_SECONDS, _REFUSAL_SECONDS = 8, 4


class Showing:
    def __init__(self, context: BattleContext) -> None:
        self.context, self.match = context, context.match
        self._chronicle = Chronicle(self.match.battle)
        self._standing: Stands = {}
        self._wanted: Stands = {}
        self._records = list(self.match.battle.records)
        self.map_changed()

    def map_changed(self) -> None:
        """All begins afresh but the miniatures, which still stand on the glass."""
        saved, state, scene = self.match.saved, self.match.state, self.context.scene
        self.painter = TablePainter(saved.art_of(state), scene.grid, saved.pictures, scene.painter)
        self.placement: Placement | None = None
        """None until the table's size is known."""
        self._view: tuple[State, PlayersView] | None = None
        self._view_job: PaintJob[None] | None = None
        self.pointer = PublicPointer()
        self._orders: PublicOrders | None = None
        self._moves = PlayersMoves(self.context, self._public_options)
        self._notice: Throw | str = ""
        self._notice_wait = 0.0
        self._last_throw = state.last_throw

    @property
    def wait(self) -> float | None:
        """Until the picture changes by itself."""
        waits = self.pointer.wait, self._notice_wait, self._moves.contacts.wait
        return min(filter(None, waits), default=None)

    def tick(self, seconds: float) -> None:
        self.pointer.tick(seconds)
        self._moves.contacts.tick(seconds)
        self._notice_wait = max(0, self._notice_wait - seconds)

    def touched(self, touch: Touch, point: Point, inch: float, *, is_in_front: bool) -> None:
        """At this point of the mat. `inch` is in cells."""
        if drag := self._moves.take(self.recent_view, touch, point, inch):
            self.context.playback.skip()
            why_not = self._moves.drop(self.view, drag, is_in_front=is_in_front)
            self._notice, self._notice_wait = why_not, _REFUSAL_SECONDS * bool(why_not)

    def let_go(self) -> None:
        self._moves.contacts = Contacts()

    def _notice_for(self, view: PlayersView) -> Throw | str:
        old, new = self._last_throw, view.state.last_throw
        if new != old:
            self._last_throw, self._notice_wait = new, 0
            if new and new.number >= (old.number if old else 0):
                self._notice, self._notice_wait = new, _THROW_SECONDS
        return self._notice if self._notice_wait else ""

    def hurry_the_unseen(self) -> None:
        """The computer plays those out of sight at once, or the pause would betray them."""
        match, playback, patient = self.match, self.context.playback, while_patient()
        for _ in range(0 if self.is_dark else _MOST_UNSEEN_COMMANDS):
            if not match.awaits_computer or match.paused or playback.busy or not self.view.ahead:
                return
            if not (patient() and self.context.play_computer()):
                return
            playback.update(0)

    @property
    def _state(self) -> State:
        return self.context.playback.state or self.match.state

    @property
    def is_dark(self) -> bool:
        """The GM has yet to set the fog, or has undone that."""
        return self._state.fog.is_untouched

    @property
    def view(self) -> PlayersView:
        """Of the moment that the laptop is showing."""
        state = self._state
        if self._view is None or self._is_view_stale:
            if self.is_dark:
                blind = structs.replace(state, fog=Fog(FogRules("nobody")))
                view = players_view(self.match.battle.rules, blind, Memory.of(blind))
            else:
                memory = self._chronicle.memory(len(self.match.happenings))
                view = players_view(self.match.battle.rules, state, memory)
            self._view = state, view.after(self._view[1]) if self._view else view
        return self._view[1]

    @property
    def _is_view_stale(self) -> bool:
        return self._view is None or self._view[0] is not self._state

    def view_to_draw(self, queue: PaintQueue | None) -> PlayersView:
        """For the GM's window, which shows the last until the queue has made the next."""
        is_due = self._is_view_stale and not (self.is_dark or self.context.playback.state)
        if not (queue and self._view and is_due):
            return self.recent_view
        self._view_job = unfinished(self._view_job) or self._viewing()
        queue.add(self._view_job)
        return self._view[1]

    @property
    def recent_view(self) -> PlayersView:
        """In an animation it is the table's last, so that the GM's frame waits for no new one."""
        return self._view[1] if self._view and self.context.playback.state else self.view

    @property
    def _at_rest(self) -> bool:
        return self.context.playback.state is None and not self.match.battle.pending

    def getting_ready(self) -> PaintJob[None]:
        """Works out, a piece at a time, what a new turn's picture would wait for."""
        yield from self._viewing()
        if orders := self._public_orders(self.view):
            yield from orders.getting_ready()
            yield from self._viewing()

    def _viewing(self) -> PaintJob[None]:
        """It ends with the present moment's view, though the battle may move on at any pause."""
        if self.is_dark or not self._is_view_stale:
            return
        yield from self._remembering()
        state, memory = self._state, self._chronicle.memory(len(self.match.happenings))
        known = explored(state, in_sight(state))
        # The slower half of a view, which then finds it remembered.
        barrier_boxes(known_terrain(memory.terrain, memory.open_doors, known, frozenset()).terrain)
        yield
        if self._state is not state:
            yield from self._remembering()
        _ = self.view

    def _remembering(self) -> PaintJob[None]:
        """Ends early in a frame, with the players' memory up to date."""
        yield
        yield from self._chronicle.catching_up()
        in_sight(self._state)
        yield LONG_STEP
        yield from self._chronicle.catching_up()  # With any command given in that pause.

    def with_the_action(self, frame: TableFrame) -> TableFrame:
        """Adds what is moving, and what a player is about to do."""
        context, view = self.context, frame.view
        orders = self._public_orders(view)
        pointing = orders and context.app.top is context and context.tool is None and not view.ahead
        point = self.pointer.follow(context.point if pointing else None, self.match.state, view)
        if orders:
            aim = orders.aim_at(point) if pointing and point else None
            frame = replace(frame, bands=orders.bands, aim=aim)
        if context.playback.state is None:
            words = awaited(self.match.battle.question, view, context.question_bar.totals)
            frame = replace(frame, awaited=words)
        overlay = overlay_for(view, context.moment.marks, context.playback.motion())
        return self._moves.shown_on(replace(frame, overlay=overlay, notice=self._notice_for(view)))

    def as_previewed(self, intent: Intent, point: Point) -> Intent:
        """The laptop knows of enemies in the fog, but must walk the path that the table showed."""
        options, orders = self.context.orders.options, self._public_orders(self.view)
        if orders is None or self.is_dark or self.view.ahead or _is_too_far(intent, orders):
            return intent
        aim = orders.aim_at(point)
        if not (options and aim and aim.legal and aim.move and aim.move.path):
            return intent
        same_aim = (aim.target and aim.target.id) == (intent.target and intent.target.id)
        if not same_aim or (intent.move and intent.move.path == aim.move.path):
            return intent
        return along(options, aim.move.path, intent, self.context.orders.weapon)

    def _public_options(self, view: PlayersView) -> Options | None:
        orders = self._public_orders(view)
        return orders.options if orders else None

    def _public_orders(self, view: PlayersView) -> PublicOrders | None:
        acting, laptop = view.state.acting, self.context.orders
        if not _is_a_players(view.state, acting) or not self.match.is_person(acting):
            return None
        if not (view.ahead or self._at_rest):
            return None
        own = not view.ahead and laptop.options is not None
        via, kept = laptop.via if own else [], self._orders
        if kept is None or kept.view.state is not view.state or kept.via != via:
            kept = self._orders = PublicOrders(self.match, view, via)
        kept.weapon = laptop.weapon if own else None
        return kept

    def miniature_moves(self, camera: Camera, area: Rect) -> tuple[MiniatureMove, ...]:
        self._follow_commands(camera)
        if not (self._standing or any(f.miniature for f in self._state.figures.values())):
            self._wanted = {}
            return ()  # Which spares the GM's window the wait for a view.
        view = self.view
        wanted = stands_for(view.state, camera, area)
        mover = view.state.acting
        if mover and not view.ahead and not self._at_rest:
            # It is sent for once it has stopped.
            wanted.pop(mover.id, None)
            if mover.id in self._standing:
                wanted[mover.id] = self._standing[mover.id]
        self._wanted = wanted
        return moves_between(self._standing, wanted, camera)

    def confirm_miniatures(self) -> None:
        self._standing = dict(self._wanted)

    def _follow_commands(self, camera: Camera) -> None:
        """Play goes on only once the miniatures are right, and a player moves their own."""
        battle, known = self.match.battle, self._records
        first = min(len(known), len(battle.records))
        while first and known[first - 1] is not battle.records[first - 1]:
            first -= 1
        self._records = list(battle.records)
        states = pairwise(battle.states[first:])
        new = zip(states, battle.records[first : battle.cursor], strict=False)
        given = [(pair[0], record) for pair, record in new if self._is_public_decision(*pair)]
        if given:
            self.confirm_miniatures()
        for state, record in given:
            self._carry(state, record, camera)

    def _is_public_decision(self, before: State, after: State) -> bool:
        """A person's, which the players can see has been carried out."""
        acting = before.acting
        if acting and not (self.match.is_person(acting) and players_see(before, acting)):
            return False
        changed = (f for key, f in after.figures.items() if f != before.figures.get(key))
        return before.turn != after.turn or any(players_see(after, f) for f in changed)

    def _carry(self, state: State, record: Record, camera: Camera) -> None:
        mover, command = state.acting, record.command
        moved = mover and mover.id in self._standing and _is_a_players(state, mover)
        if mover and moved and isinstance(command, Move):
            arrived = structs.replace(mover, at=command.path[-1])
            self._standing[mover.id] = stand_of(state, arrived, camera)


def _is_too_far(intent: Intent, orders: PublicOrders) -> bool:
    """By what either knows. A long way through a crowd is slow to find a second time."""
    path = intent.move.path if intent.move and not intent.commands else ()
    return bool(path) and path[-1] not in orders.options.paths


def _is_a_players(state: State, figure: Figure | None) -> bool:
    return figure is not None and figure.side == state.party
