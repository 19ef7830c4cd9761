"""Shows what has already happened, one event after another, briefly."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from game.battle import events as ev
from game.battle.figure import Figure, FigureId
from game.battle.log import roll_text
from game.battle.places import by_zones
from game.battle.state import State
from game.draw.effects import Motion, Note, Shot, between
from game.draw.scene import centre_of
from game.draw.zones import along, route
from game.grid.cells import Point
from game.ui.battle.match import Happening

STEP_SECONDS = 0.085
ZONE_STEP_SECONDS = 0.45
CLOSING_SECONDS = 0.2
BLOW_SECONDS = 0.26
NOTE_SECONDS = 1.8
READING_SECONDS = 0.45
"""The wait after a blow, so that one result can be read before the next lands."""

_FALLS = {"fled": "Flees", "surrendered": "Surrenders"}


class Playback:
    def __init__(self, happenings: deque[Happening], is_seen: Callable[[Figure], bool]) -> None:
        self._queue = happenings
        self._is_seen = is_seen
        self._elapsed = 0.0
        self._rest = 0.0
        self._notes: list[Note] = []

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self._rest > 0

    @property
    def animating(self) -> bool:
        return self.busy or bool(self._notes)

    @property
    def state(self) -> State | None:
        """The moment being shown, if it is not the present."""
        return self._queue[0][0] if self._queue else None

    def update(self, seconds: float) -> None:
        aged = (replace(note, age=note.age + seconds / NOTE_SECONDS) for note in self._notes)
        self._notes = [note for note in aged if note.age < 1]
        rested = min(self._rest, seconds)
        self._rest -= rested
        self._elapsed += seconds - rested
        while self._queue:
            length = self._length(*self._queue[0])
            if length and (self._rest or self._elapsed < length):
                return
            self._elapsed -= length
            self._finish(*self._queue.popleft())
        self._elapsed = 0

    def skip(self) -> None:
        while self._queue:
            self._finish(*self._queue.popleft())
        self._elapsed = self._rest = 0

    def clear(self) -> None:
        self.skip()
        self._notes.clear()

    def motion(self) -> Motion:
        places: dict[FigureId, Point] = {}
        shot = None
        if self._queue and not self._rest and (length := self._length(*self._queue[0])):
            state, event = self._queue[0]
            done = min(1.0, self._elapsed / length)
            if isinstance(event, ev.Stepped | ev.Shifted) and by_zones(state):
                places[event.figure] = along(
                    route(state, state.figures[event.figure], [event.to]), done
                )
            elif isinstance(event, ev.Stepped):
                mover = state.figures[event.figure]
                there = centre_of(state, structs.replace(mover, at=event.to))
                places[mover.id] = between(centre_of(state, mover), there, done)
            elif isinstance(event, ev.Attacked):
                attacker = state.figures[event.plan.attacker]
                victim = state.figures[event.plan.target if event.struck is None else event.struck]
                start, end = centre_of(state, attacker), centre_of(state, victim)
                if event.plan.attack.is_ranged:
                    shot = Shot(start, end, done)
                else:
                    places[attacker.id] = between(start, end, 0.45 * (1 - abs(2 * done - 1)))
        return Motion(places, shot, tuple(self._notes))

    def _length(self, state: State, event: ev.Event) -> float:
        if isinstance(event, ev.Stepped) and self._is_seen(state.figures[event.figure]):
            return ZONE_STEP_SECONDS if by_zones(state) else STEP_SECONDS
        if isinstance(event, ev.Shifted) and by_zones(state):
            return CLOSING_SECONDS * self._is_seen(state.figures[event.figure])
        return BLOW_SECONDS if isinstance(event, ev.Attacked) else 0

    def _finish(self, state: State, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked):
            self._note(state, event.plan.target if event.struck is None else event.struck, event)
            self._rest = READING_SECONDS
        elif isinstance(event, ev.Bled | ev.Revealed | ev.TurnLost) or (
            isinstance(event, ev.StatusChanged) and event.status in _FALLS
        ):
            self._note(state, event.figure, event)

    def _note(self, state: State, about: FigureId, event: ev.Event) -> None:
        figure = state.figures[about]
        if self._is_seen(figure) or isinstance(event, ev.Revealed):
            others = [note for note in self._notes if note.figure != about and not note.working]
            self._notes = [*others, _note_for(about, centre_of(state, figure), event)]


def _note_for(about: FigureId, at: Point, event: ev.Event) -> Note:
    match event:
        case ev.Attacked():
            words = {"hit": f"−{event.damage}", "stray": f"Stray −{event.damage}", "cover": "Cover"}
            working = roll_text(event)
            if event.plan.free:
                working = f"{event.plan.free.capitalize()}: {working or event.result}"
            return Note(about, at, words.get(event.result, "Miss"), bool(event.damage), working)
        case ev.Bled():
            return Note(about, at, f"−{event.damage}", hurts=True)
        case ev.TurnLost():
            return Note(about, at, event.why.capitalize())
        case ev.StatusChanged():
            return Note(about, at, _FALLS[event.status])
    return Note(about, at, "Revealed!")
