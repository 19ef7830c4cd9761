"""A battle with its players: who decides, who rolls, and what the window may show."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.ai.computer_view import Advice
from game.ai.players import is_computers, next_command
from game.battle.engine.apply import apply
from game.battle.engine.history import Abandoned
from game.battle.engine.view import knows_of, view
from game.battle.model.commands import Command
from game.battle.model.events import DiceRolled, DiceThrown, Event
from game.battle.model.figure import Figure, FigureId
from game.battle.model.questions import Answer, Choice, Chosen, Question
from game.battle.model.state import State
from game.files.disk import changed_at
from game.files.saves import SavedBattle, Seat, write_save
from game.files.user_files import fingerprint
from game.rules.commands import EndTurn
from game.rules.key.computer_gm import Explore, Proceed, duty
from game.rules.log.narration import Line, narrate
from game.rules.visibility.fog_of_war import as_explored
from game.ui.battle.reasons import Reasons
from game.ui.battle.spent_turns import is_spent
from game.ui.battle.transcript import Transcript, reminder_lines, with_renamings

Happening = tuple[State, Event]
"""An event with the state before it."""

_STAND_IN = "veteran"
_UNSEEN = {"pass-through": ("shoot", "hold the shot"), "readied": ("attack", "keep waiting")}


class Match:
    """A saved battle being played: it answers for the absent, and keeps the log and the views."""

    def __init__(self, saved: SavedBattle, path: Path | None = None) -> None:
        self.saved = saved
        self.battle = saved.battle
        self.path = path
        self.as_read = fingerprint(path) if path else None
        """Of the file, when it was last read or written here."""
        self.played_at = changed_at(path) if path else time.time()
        self.had_gm = saved.gm
        self._given_by_stand_in = False
        self._branches = len(self.battle.branches)
        self._first_seats = dict(saved.seats)
        self.unsaved = False
        self.paused = False
        """The computer players wait."""
        self.handed_over = False
        """The computer plays and rolls for everyone until the end, though the seats are kept."""
        self.hinted: set[tuple[int, FigureId]] = set()
        """The round and the figure of each turn that has had a hint since this was opened."""
        self.rewinds = 0
        """How often a die has been taken back since then."""
        self.keep: Callable[[Callable[[], object]], object] | None = None
        """Whoever opened it may store it themselves: this does so, and then calls its argument."""
        self.on_change: Callable[[], object] = lambda: None
        """Called after every command, answer, undo and change of seats, for the autosave."""
        self.happenings: deque[Happening] = deque()
        """What has happened that has yet to be shown."""
        self._transcript = Transcript()
        self._reasons = Reasons(self.battle.rules)
        self._views: dict[tuple[int, str | None, bool], tuple[State, State]] = {}

    @property
    def state(self) -> State:
        return self.battle.state

    @property
    def gm(self) -> bool:
        return self.saved.gm

    @gm.setter
    def gm(self, gm: bool) -> None:
        self.saved.gm = gm
        self.had_gm |= gm
        self.on_change()

    @property
    def is_over(self) -> bool:
        """Nothing is left to play. A GM's evening goes on after a fight has been won."""
        return self.state.outcome is not None and not (self.had_gm or duty(self.state))

    @property
    def is_solo(self) -> bool:
        """One person plays the party through a dungeon, with the computer as GM."""
        state = self.state
        return bool(state.computer_gm) and not self.gm and self.people() == [state.party]

    def seat(self, side: str) -> Seat:
        return self.saved.seats.get(side, Seat())

    def set_seat(self, side: str, seat: Seat) -> None:
        self.saved.seats[side] = seat
        self.unsaved = True
        self._answer_for_absent()

    def seats_again(self) -> dict[str, Seat]:
        """For the next fight. People who left the end of this one to the computer come back."""
        return dict(self.saved.seats if self.people() else self._first_seats)

    def player(self, side: str) -> Seat:
        """Who is playing the side just now."""
        seat = self.seat(side)
        return Seat(seat.computer or _STAND_IN) if self.handed_over else seat

    def hand_over(self) -> None:
        self.handed_over, self.paused = True, False
        self._answer_for_absent()

    def people(self) -> list[str]:
        """The sides that people play."""
        return [side.name for side in self.state.sides if not self.seat(side.name).computer]

    def is_person(self, figure: Figure | None) -> bool:
        return figure is not None and not self.player(figure.side).computer

    @property
    def awaits_person(self) -> bool:
        """A person is to give the acting figure's next command."""
        return not self.battle.pending and self.is_person(self.state.acting)

    @property
    def awaits_computer(self) -> bool:
        return self._computer_acts and not self.battle.pending

    @property
    def _computer_acts(self) -> bool:
        return self.state.acting is not None and not self.is_person(self.state.acting)

    def view(self, state: State, side: str | None) -> State:
        """The same object for the same state, so that what is worked out from it can be kept."""
        is_fogged = self.is_solo and side == state.party
        key = id(state), side, is_fogged
        if key not in self._views:
            if len(self._views) > 32:
                self._views.clear()
            # The state is kept too, so that no other can take its id.
            self._views[key] = state, as_explored(state) if is_fogged else view(state, side)
        return self._views[key][1]

    def watcher(self, state: State) -> str | None:
        """Whose secrets the window may show. With two people, the one whose turn it is."""
        people = self.people()
        if state.acting and state.acting.side in people:
            return state.acting.side
        return people[0] if len(people) == 1 else None

    def shown(self, state: State) -> State:
        """The state as this window may show it."""
        return state if self.gm or not self.people() else self.view(state, self.watcher(state))

    def may_show(self, line: Line) -> bool:
        if self.gm or not self.people():
            return True
        known = line.figure is None or knows_of(self.watcher(self.state), line.figure)
        return known and not line.for_gm

    def _as_shown(self, line: Line) -> Line | None:
        if self.may_show(line):
            return line
        return Line(line.unseen, line.tone) if line.unseen else None

    def give(self, command: Command) -> None:
        """Raises Refused."""
        cursor = self.battle.cursor
        before = self.state
        self.battle.start(command)
        self._transcript.forget_from(cursor)
        self._reasons.forget_from(cursor)
        self._given_by_stand_in = self.handed_over
        self._tell(before, 0)
        self._answer_for_absent()

    def _note_who_gave(self, index: int) -> None:
        """Once the command is complete, since until then it has replaced nothing."""
        self._note_on_branch()
        spans = [(start, min(end, index)) for start, end in self.saved.handed_over if start < index]
        if self._given_by_stand_in:
            start = spans.pop()[0] if spans and spans[-1][1] == index else index
            spans.append((start, index + 1))
        self.saved.handed_over = tuple(spans)

    def _note_on_branch(self) -> None:
        """Gives the branch that has just been made, if any, the spans of its line."""
        battle = self.battle
        if len(battle.branches) > self._branches:
            *older, newest = battle.branches
            battle.branches = (*older, replace(newest, handed_over=self.saved.handed_over))
        self._branches = len(battle.branches)

    def answer(self, answer: Answer | None = None) -> None:
        """Answers the waiting question; by default, the computer does. Raises Refused."""
        self._answer(answer)
        self._answer_for_absent()

    def follow(self, advice: Advice) -> None:
        """Gives the first command of a computer player's plan."""
        cursor, before, command = self.battle.cursor, self.state, next_command(self.battle, advice)
        self.give(command)
        self._reasons.note(cursor, before, advice, command)

    def reason(self, shown: State) -> str:
        """Why the figure that is seen to be acting does so, if it has said and may be heard."""
        battle, acting = self.battle, shown.acting
        for index in range(battle.cursor - (battle.pending is None), -1, -1):
            then = battle.states[index]
            if not (acting and then.turn) or (then.turn.figure, then.round) != (
                acting.id,
                shown.round,
            ):
                break
            for line in self._reasons.at(index):
                return line.text if self.may_show(line) else ""
        return ""

    def is_for_a_person(self, question: Question) -> bool:
        seat = self.player(question.side)
        if isinstance(question, Choice):
            if question.kind == "free attack" and self._would_betray(question):
                return False
            # A free attack with only one weapon is simply taken, or every move would stall.
            return not seat.computer and (
                question.kind != "free attack" or len(question.options) > 2
            )
        return seat.real_dice or (question.called and not seat.computer)

    def _would_betray(self, choice: Choice) -> bool:
        """It is a hidden figure's, and an opponent at this screen would see it being asked."""
        figure = None if choice.figure is None else self.state.figures[choice.figure]
        is_hidden = figure is not None and not knows_of(self.watcher(self.state), figure)
        return is_hidden and not self.gm and len(self.people()) > 1

    @property
    def question(self) -> Question | None:
        """The waiting one, as this window may put it.

        One who lies in wait is asked with no name, weapon or odds, which tells its victim less than
        the attack would.
        """
        asked = self.battle.question
        if not (isinstance(asked, Choice) and asked.kind in _UNSEEN and self._would_betray(asked)):
            return asked
        victim = self.state.acting.name if self.state.acting else "the walker"
        prompt = f"For {asked.side}: someone unseen can attack {victim}"
        return Choice(asked.kind, asked.side, prompt, _UNSEEN[asked.kind])

    def _answer_for_absent(self) -> None:
        while (question := self.battle.question) and not self.is_for_a_person(question):
            self._answer(None)
        self.on_change()

    def _answer(self, answer: Answer | None) -> None:
        before, pending = self.state, self.battle.pending
        told = len(pending.events) if pending else 0
        self.battle.answer(answer)
        self._tell(before, told)

    def _tell(self, state: State, told: int) -> None:
        battle = self.battle
        events = battle.pending.events if battle.pending else battle.records[-1].events
        for event in events[told:]:
            self.happenings.append((state, event))
            state = apply(state, event)
        if not battle.pending:
            self._note_who_gave(battle.cursor - 1)
        self.handed_over &= state.outcome is None and not (state.computer_gm and not state.round)
        self.unsaved, self.played_at = True, time.time()

    def _is_decision(self, index: int) -> bool:
        """Whether the command at this place in the history was a person's."""
        state = self.battle.states[index]
        command = self.battle.records[index].command
        if isinstance(command, Explore | Proceed):
            return False
        if isinstance(command, EndTurn) and self.is_spent(state):
            return False
        if self.gm and not is_computers(self.battle.rules, command):
            return True
        return state.acting is None or state.acting.side in self.people() or not self.people()

    def is_spent(self, state: State) -> bool:
        """The acting figure has nothing left to do, so its turn ends by itself."""
        return is_spent(self.battle.rules, state)

    def _last_decision(self) -> int | None:
        """Only a GM or an explorer goes back to before initiative."""
        battle = self.battle
        earlier = range(battle.cursor - 1, -1, -1)
        index = next(filter(self._is_decision, earlier), None)
        is_free = self.gm or self.is_solo
        return index if index is None or is_free or battle.states[index].round else None

    @property
    def is_only_declared(self) -> bool:
        """A person's deed waits for its first answer, so taking it back loses nothing."""
        pending, actor = self.battle.pending, self.battle.states[self.battle.cursor].acting
        is_unanswered = pending is not None and not pending.answers
        return is_unanswered and self.is_person(actor) and not self._computer_acts

    @property
    def can_undo(self) -> bool:
        return self.battle.pending is not None or self._last_decision() is not None

    def _undo_point(self) -> int:
        """Before the last thing that a person did, with the computer's replies to it."""
        pending = self.battle.pending
        half_done = pending and not (self._computer_acts or isinstance(pending.command, Proceed))
        index = None if half_done else self._last_decision()
        return self.battle.cursor if index is None else index

    @property
    def undo_needs_agreement(self) -> bool:
        return self.rewind_needs_agreement(self._undo_point())

    @property
    def is_contest(self) -> bool:
        """A skirmish between people who have not agreed to take back whatever they like."""
        terms = self.saved.terms
        return terms is not None and not terms.free_undo and len(self.people()) > 1

    def rewind_needs_agreement(self, cursor: int) -> bool:
        """It would take back a die in a contest, or a move that has found someone lying in wait."""
        battle = self.battle
        if not self.is_contest:
            return False
        undone = battle.records[cursor : battle.cursor]
        answers = (answer for record in undone for answer in record.answers)
        if self.question != battle.question or any(isinstance(each, Chosen) for each in answers):
            return True
        return self._has_rolled_since(cursor)

    def _has_rolled_since(self, cursor: int) -> bool:
        events = (event for _, events in self.battle.past(cursor) for event in events)
        return any(isinstance(event, DiceRolled | DiceThrown) for event in events)

    def undo(self) -> None:
        self.rewind(self._undo_point())

    def rewind(self, cursor: int) -> None:
        """To before the command at this place. What followed can be redone, or returned to."""
        self.rewinds += self._has_rolled_since(cursor)
        if self.battle.pending:
            self.battle.undo()
        self.battle.cursor = cursor
        self._jumped()

    def redo(self) -> None:
        self.battle.redo()
        while self.battle.can_redo and not self._is_decision(self.battle.cursor):
            self.battle.redo()
        self._jumped()

    def return_to(self, line: Abandoned) -> None:
        self.rewinds += self._has_rolled_since(line.fork)
        self.battle.return_to(line)
        self._note_on_branch()
        self.saved.handed_over = self.battle.branches[line.branch].handed_over
        self._transcript.forget_from(line.fork)
        self._reasons.forget_from(line.fork)
        self._jumped()

    def _jumped(self) -> None:
        self.happenings.clear()
        self.handed_over = False
        self.unsaved, self.played_at = True, time.time()
        # Or the computer would at once play again what was just taken back.
        self.paused = self.awaits_computer and (self.battle.can_redo or not self.people())
        self.on_change()

    def shown_log(self) -> list[Line]:
        """The lines that this window may show. The next call may add to the same list."""
        half_told = list(filter(None, map(self._as_shown, self._narrate())))
        audience = self.gm or not self.people(), self.watcher(self.state)
        lines = self._transcript.sifted(audience, self._as_shown)
        return lines + half_told if half_told else lines

    def _narrate(self) -> list[Line]:
        """Brings the transcript up to date, and returns the lines of a half-resolved command."""
        battle, transcript = self.battle, self._transcript
        transcript.forget_from(battle.cursor)
        untold = enumerate(battle.past(transcript.commands), transcript.commands)
        told = [self._reasons.woven_into(index, narrate(*command)) for index, command in untold]
        half_told = told.pop() if battle.pending else []
        for index, lines in enumerate(told, transcript.commands):
            before, after = battle.states[index], battle.states[index + 1]
            reminders = reminder_lines(before, after, self.is_person)
            transcript.add(with_renamings(lines, before, after) + reminders)
        return half_told

    def save(self, path: Path) -> None:
        write_save(path, self.saved)
        self.path, self.as_read = path, fingerprint(path)
        self.unsaved = False
        self.on_change()
