"""Shows what has already happened, one event after another, briefly."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from msgspec import structs

from game.battle.model import events as ev
from game.battle.model.conditions import CONDITIONS
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.motion import Motion, Note, Shot, along, power_colour
from game.draw.figures.tokens import centre_of
from game.draw.overlays.flashes import Flash
from game.draw.spaces.registry import painter_of
from game.grid.cells import Point, between
from game.rules.log.narration import roll_text
from game.rules.log.powers import ending_is_news
from game.rules.players.names import public_effect
from game.rules.spaces.registry import space_of
from game.ui.battle.match import Happening
from game.ui.presenters.spaces import space_presenter
from game.util.words import follows_is, sentence

BLOW_SECONDS = 0.26
NOTE_SECONDS = 1.8
READING_SECONDS = 0.45
"""The wait after a blow, so that one result can be read before the next lands."""
SAVE_SECONDS = 0.1
FLASH_SECONDS = 1.1

_LONGEST_SUM = 60
_FALLS = {"fled": "Flees", "surrendered": "Surrenders"}
_UNAFFECTED = {
    "immune": "Immune",
    "resisted": "Resists",
    "missed": "Miss",
    "unmoved": "Stands firm",
}
_SAVE_WORDS = ("Fails", "Saves", "Passes")
_Outcome: TypeAlias = (
    ev.Hurt | ev.Healed | ev.Unaffected | ev.EffectSet | ev.EffectEnded | ev.ConditionSet
)


class Playback:
    """The queue of events still to be shown, and the notes that those shown have left."""

    def __init__(self, happenings: deque[Happening], is_seen: Callable[[Figure], bool]) -> None:
        self._queue = happenings
        self._is_seen = is_seen
        self._elapsed = 0.0
        self._rest = 0.0
        self._notes: list[Note] = []
        self.flashes: list[Flash] = []
        self._unread: set[FigureId] = set()
        """Whose saves are showing, and are to be read before the outcome replaces them."""

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self._rest > 0

    @property
    def animating(self) -> bool:
        return self.busy or bool(self._notes or self.flashes)

    @property
    def state(self) -> State | None:
        """The moment being shown, if it is not the present."""
        return self._queue[0][0] if self._queue else None

    def update(self, seconds: float) -> None:
        aged = (replace(note, age=note.age + seconds / NOTE_SECONDS) for note in self._notes)
        self._notes = [note for note in aged if note.age < 1]
        dimmer = (replace(flash, age=flash.age + seconds / FLASH_SECONDS) for flash in self.flashes)
        self.flashes = [flash for flash in dimmer if flash.age < 1]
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
        self._unread.clear()
        self.flashes.clear()

    def motion(self) -> Motion:
        places: dict[FigureId, Point] = {}
        shot = None
        if self._queue and not self._rest and (length := self._length(*self._queue[0])):
            state, event = self._queue[0]
            done = min(1.0, self._elapsed / length)
            if isinstance(event, ev.Stepped | ev.Shifted):
                line = painter_of(state).route(state, state.figures[event.figure], [event.to])
                places[event.figure] = along(line, done)
            elif isinstance(event, ev.Marched):
                for key, to in event.places:
                    places[key] = along(
                        painter_of(state).route(state, state.figures[key], [to]), done
                    )
            elif isinstance(event, ev.Attacked):
                attacker = state.figures[event.plan.attacker]
                victim = state.figures[event.plan.target if event.struck is None else event.struck]
                start, end = centre_of(state, attacker), centre_of(state, victim)
                if event.plan.attack.is_ranged:
                    shot = Shot(start, end, done)
                else:
                    places[attacker.id] = between(start, end, 0.45 * (1 - abs(2 * done - 1)))
            elif isinstance(event, ev.PowerUsed):
                shot = self._bolt(state, event, done)
        return Motion(places, shot, tuple(self._notes))

    def _bolt(self, state: State, event: ev.PowerUsed, flown: float) -> Shot | None:
        """What flies from a power's user to its target, or to the middle of its burst."""
        user = None if event.figure is None else state.figures[event.figure]
        if user is None or not event.power.range or not self._is_seen(user):
            return None
        if event.template:
            end = event.template.centre(state.terrain.grid)
        elif not event.targets:
            return None
        else:
            end = centre_of(state, state.figures[event.targets[0]])
        return Shot(centre_of(state, user), end, flown, power_colour(event.power))

    def _length(self, state: State, event: ev.Event) -> float:
        if isinstance(event, ev.PowerUsed) and self._bolt(state, event, 0):
            return BLOW_SECONDS
        if isinstance(event, ev.Checked) and self._is_seen(state.figures[event.plan.figure]):
            return SAVE_SECONDS
        if isinstance(event, ev.Hurt | ev.EffectSet) and event.figure in self._unread:
            return READING_SECONDS
        if isinstance(event, ev.Marched):
            return space_presenter(state).step_seconds
        if isinstance(event, ev.Stepped | ev.Shifted):
            return space_presenter(state).step_seconds * self._is_seen(state.figures[event.figure])
        return BLOW_SECONDS * (isinstance(event, ev.Attacked) and self._shows(state, event))

    def _shows(self, state: State, event: ev.Attacked | ev.PowerUsed) -> bool:
        """Whether anyone who is seen takes part."""
        if isinstance(event, ev.Attacked):
            keys: tuple[FigureId | None, ...]
            keys = event.plan.attacker, event.plan.target, event.struck
        else:
            keys = event.figure, *event.targets
        return any(self._is_seen(state.figures[key]) for key in keys if key is not None)

    def _finish(self, state: State, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked):
            self._note(state, event.plan.target if event.struck is None else event.struck, event)
            self._rest = READING_SECONDS if self._shows(state, event) else self._rest
        elif isinstance(event, ev.PowerUsed):
            if self._shows(state, event):
                self._notes.clear()
            self.flashes += self._flashes(state, event)
        elif isinstance(event, ev.Checked):
            self._add(state, event.plan.figure, event)
        elif isinstance(event, _Outcome) and _is_news(state, event):
            self._add(state, event.figure, event)
        elif isinstance(event, ev.TurnBegan):
            self._unread.clear()
        elif isinstance(event, ev.Bled | ev.Revealed | ev.TurnLost) or (
            isinstance(event, ev.StatusChanged) and event.status in _FALLS
        ):
            self._note(state, event.figure, event)

    def _flashes(self, state: State, event: ev.PowerUsed) -> list[Flash]:
        """Over its area, or else over one figure that an element strikes."""
        power, space = event.power, space_of(state)
        if event.template:
            places = [(space.area(event.template), event.template.centre(state.terrain.grid))]
        else:
            struck = (state.figures[key] for key in event.targets if power.kind and power.damage)
            seen = filter(self._is_seen, struck)
            places = [(frozenset(space.cells(f)), centre_of(state, f)) for f in seen]
        return [Flash(cells, at, power.kind, power_colour(power)) for cells, at in places if cells]

    def _note(self, state: State, about: FigureId, event: ev.Event) -> None:
        figure = state.figures[about]
        if isinstance(event, ev.Revealed):
            figure = structs.replace(figure, hidden=False)
        if self._is_seen(figure):
            others = [note for note in self._notes if note.figure != about and not note.working]
            self._notes = [*others, _note_on(state, figure, event)]

    def _add(self, state: State, about: FigureId, event: ev.Event) -> None:
        """A note that joins the others, since one power can do several things to many figures."""
        figure = state.figures[about]
        if not self._is_seen(figure):
            return
        self._unread = self._unread | {about} if isinstance(event, ev.Checked) else set()
        others = [n for n in self._notes if n.figure != about or n.words not in _SAVE_WORDS]
        self._notes = [*others, _note_on(state, figure, event)]


def _is_news(state: State, event: _Outcome) -> bool:
    if isinstance(event, ev.EffectSet):
        return not event.effect.against
    if isinstance(event, ev.EffectEnded):
        return state.figures[event.figure].is_standing and ending_is_news(state, event)
    return True


def _note_on(state: State, figure: Figure, event: ev.Event) -> Note:
    note = told = _note_for(figure.id, centre_of(state, figure), event)
    if isinstance(event, ev.EffectSet):
        effect = structs.replace(event.effect, name=public_effect(state, event.effect))
        told = _note_for(figure.id, note.at, structs.replace(event, effect=effect))
    elif isinstance(event, ev.EffectEnded) and (ended := figure.effect(event.name)):
        told = _note_for(figure.id, note.at, ev.EffectEnded(figure.id, public_effect(state, ended)))
    return replace(note, for_players=told.words)


def _note_for(about: FigureId, at: Point, event: ev.Event) -> Note:
    match event:
        case ev.Attacked():
            words = {"hit": f"−{event.damage}", "stray": f"Stray −{event.damage}", "cover": "Cover"}
            words["hit"] = f"Critical! {words['hit']}" if event.is_critical else words["hit"]
            working = roll_text(event)
            if len(working) > _LONGEST_SUM:
                # The log has the make-up of the AC.
                working = working.partition(" (")[0]
            if event.plan.free:
                working = f"{event.plan.free.capitalize()}: {working or event.result}"
            return Note(about, at, words.get(event.result, "Miss"), bool(event.damage), working)
        case ev.Bled() | ev.Hurt():
            return Note(about, at, f"−{event.damage}", hurts=True)
        case ev.Healed():
            return Note(about, at, f"+{event.hp}", helps=True)
        case ev.Checked():
            passing = "Saves" if " save" in event.plan.title else "Passes"
            return Note(about, at, passing if event.success else "Fails")
        case ev.Unaffected():
            return Note(about, at, _UNAFFECTED[event.why])
        case ev.EffectSet():
            return Note(about, at, sentence(event.effect.name), helps=not event.effect.is_harmful)
        case ev.EffectEnded():
            is_state = follows_is(event.name)
            ended = f"No longer {event.name}" if is_state else sentence(f"{event.name} ends")
            return Note(about, at, ended)
        case ev.ConditionSet():
            gone = CONDITIONS[event.condition].ending or f"No longer {event.condition}"
            return Note(about, at, sentence(event.condition) if event.on else gone)
        case ev.TurnLost():
            return Note(about, at, event.why.capitalize())
        case ev.StatusChanged():
            return Note(about, at, _FALLS[event.status])
    return Note(about, at, "Revealed!")
