"""Enters a fight against the computer in the player's record, with any help that was taken."""

import time

from msgspec.structs import replace

from game.battle.model.state import State
from game.files.errors import FileError
from game.files.record_file import add_to_record, read_record
from game.rules.key.computer_gm import is_dungeon
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.match import Match
from game.ui.presenters.record import rating_news
from game.warbands.difficulty import LEVEL_RATINGS, enemy_rating
from game.warbands.match_value import value_left
from game.warbands.record import Fight, Result

_LEAST_VALUE = 0.1


class RecordFeature(BattleFeature):
    """Writes the player's record: at the first order, each new mark, the end and on leaving.

    The marks live in the record and not in a save, so that no older save is rid of them.
    """

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        match, first = context.match, context.match.battle.states[0]
        people = [side.name for side in first.sides if not match.seat(side.name).computer]
        is_solo = len(people) == 1 < len(first.sides) and not (match.gm or is_dungeon(first))
        self._side = people[0] if is_solo and not match.state.outcome else None
        self._terms, self._last_state = _terms(match), match.state
        self._seen: object = None
        self._is_unwritten = False
        """The last write failed."""
        self._written = read_record().record.fights.get(first.seed) if self._side else None
        self._opened_as = self._fight = self._opening()

    def _opening(self) -> Fight | None:
        """Opening a save from before the last dice that were rolled is a rewind."""
        match, known = self.context.match, self._written
        if known is None:
            return _new_fight(match, self._side) if self._side else None
        if match.state.rolls >= known.rolls or known.is_finished:
            return known
        was_behind = known.helped_when_behind or known.result == "abandoned"
        return replace(known, rewinds=known.rewinds + 1, helped_when_behind=was_behind)

    def update(self, seconds: float) -> None:
        match = self.context.match
        if self._fight is None or self._fight.is_finished:
            return
        now = (
            match.state.outcome, match.rewinds, len(match.hinted), bool(match.saved.handed_over),
            _terms(match), self._written is None and match.battle.cursor,
        )  # fmt: skip
        if now != self._seen:
            self._seen = now
            self._note("unfinished")
        self._last_state = match.state

    def closed(self) -> None:
        if self._fight and not self._fight.is_finished:
            self._note("abandoned" if self._is_behind(self.context.match.state) else "left")
        elif self._is_unwritten:
            self._write()

    def _is_behind(self, state: State) -> bool:
        assert self._side
        return is_behind(self.context.match.battle.states[0], state, self._side)

    def _note(self, unless_over: Result) -> None:
        match, side, before, opened = self.context.match, self._side, self._fight, self._opened_as
        assert side and before and opened
        state, (turns, handed_over) = match.state, _turns(match, side)
        fight = replace(
            before, at=int(time.time()), rounds=state.round, rolls=state.rolls, turns=turns,
            result=_result(state, side) or unless_over,
            hinted=opened.hinted + len(match.hinted),
            handed_over=max(before.handed_over, handed_over),
            rewinds=opened.rewinds + match.rewinds,
            altered=before.altered or _terms(match) != self._terms,
        )  # fmt: skip
        if _choices(fight) != _choices(before) and self._is_behind(self._last_state):
            fight = replace(fight, helped_when_behind=True)
        self._fight = fight
        if self._written is None:
            is_news = bool(turns or fight.help_taken or fight.is_finished)
        else:
            is_news = fight.result != "unfinished" or _choices(fight) != _choices(self._written)
        if is_news:
            self._write()

    def _write(self) -> None:
        assert self._fight
        self._written = self._fight
        try:
            add_to_record(self._fight)
        except FileError as error:
            if not self._is_unwritten:
                self.context.app.toast(f"This fight is not in your record: {error}", "warning")
            self._is_unwritten = True
        else:
            self._is_unwritten = False

    def result_note(self) -> str:
        self.update(0)
        if self._side is None or self._is_unwritten:
            return ""
        match, history = self.context.match, read_record().record.history
        rated = next((each for each in history if each.fight.id == match.state.seed), None)
        if rated is None or rated.fight.enemy_rating is None or not rated.fight.is_finished:
            return ""
        if rated.fight.result != _result(match.state, self._side):
            return f"Your record keeps this fight's first result: {rated.fight.result}."
        return rating_news(rated)


def _players(match: Match) -> list[str | None]:
    return [match.seat(side.name).computer for side in match.battle.states[0].sides]


def _terms(match: Match) -> object:
    return _players(match), match.gm, match.state.house


def _choices(fight: Fight) -> object:
    """The help that the player has asked for. A hand-over is asked for once, however long it is."""
    return fight.hinted, bool(fight.handed_over), fight.rewinds, fight.altered


def _new_fight(match: Match, side: str) -> Fight:
    first = match.battle.states[0]
    enemies = [each.name for each in first.sides if each.name != side]
    level = max(filter(None, _players(match)), key=LEVEL_RATINGS.__getitem__)
    ours, theirs = _values(first, side)
    is_plain = (
        len(enemies) == 1
        and not (first.objective and first.objective.side)
        and all(figure.is_standing and not figure.group for figure in first.figures.values())
    )
    # Of a fight that was begun elsewhere, the help that was taken is not known.
    is_rated = is_plain and not _turns(match, side)[0]
    return Fight(
        first.seed, int(time.time()), side, ", ".join(enemies), first.map.title, first.rules, level,
        float(f"{theirs / ours:.3g}"),
        round(enemy_rating(level, theirs / ours)) if is_rated else None,
    )  # fmt: skip


def _values(state: State, side: str) -> tuple[float, float]:
    """The match value that the side has standing, and that its enemies have."""
    standing = state.standing()
    ours, theirs = (
        value_left((f for f in standing if (f.side == side) == own), state.rules, state.house)
        for own in (True, False)
    )
    return max(_LEAST_VALUE, ours), max(_LEAST_VALUE, theirs)


def is_behind(first: State, state: State, side: str) -> bool:
    """It has lost the greater share of its strength, or an objective may be about to beat it."""
    (ours, theirs), (had, faced) = _values(state, side), _values(first, side)
    scores = {each.name: each.score for each in state.sides}
    objective = state.objective
    is_late = objective is not None and state.round > max(1, objective.rounds - 2)
    return ours / had < theirs / faced or scores.get(side, 0) < max(scores.values()) or is_late


def _turns(match: Match, side: str) -> tuple[int, int]:
    """How many the side has played, and how many of them the computer played for it."""
    own = {
        index: (state.round, state.acting.id)
        for index, state in enumerate(match.battle.states[: match.battle.cursor])
        if state.acting and state.acting.side == side
    }
    spans = match.saved.handed_over
    theirs = {own[index] for start, end in spans for index in range(start, end) if index in own}
    return len(set(own.values())), len(theirs)


def _result(state: State, side: str) -> Result | None:
    """Calling it a draw needs no one's consent, so it is as good as leaving."""
    if state.outcome is None or state.outcome.how == "called off":
        return None
    winner = state.outcome.winner
    return "won" if winner == side else "lost" if winner else "drawn"
