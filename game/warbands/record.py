"""A player's record against the computer: the fights, the endless campaigns and the rating."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.warbands.difficulty import FIRST_RATING, LEVEL_RATINGS, chance_against

Result: TypeAlias = Literal["unfinished", "left", "abandoned", "won", "lost", "drawn"]
"""One that is `left` was going no worse for the player than for the enemy, unlike one that is
`abandoned`. One that is `unfinished` is still open, or was cut short by a crash."""
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Moment: TypeAlias = Annotated[int, Meta(ge=86_400, le=32_000_000_000)]
"""In seconds since 1970, within what every system can show as a date."""

_SCORES: dict[Result, float] = {"won": 1, "drawn": 0.5, "lost": 0, "abandoned": 0}
_BEST_LEVEL = max(LEVEL_RATINGS, key=LEVEL_RATINGS.__getitem__)
_FIRST_STEP, _LAST_STEP, _SETTLING = 120, 32, 0.85
"""The most that one fight moves the rating, which shrinks as fights are counted."""


class Fight(Struct, frozen=True, tag="fight"):
    id: int
    """The seed of its dice, which all its saves and autosaves share."""
    at: Moment
    band: str
    enemy: str
    map: str
    rules: str
    level: str
    odds: Annotated[float, Meta(gt=0, le=1e9)]
    """The enemy's match value over the player's."""
    enemy_rating: Annotated[int, Meta(ge=-20_000, le=20_000)] | None
    """None for a fight that match value cannot judge."""
    result: Result = "unfinished"
    rounds: Count = 0
    rolls: Count = 0
    """How many dice had been rolled, by which an earlier save is known."""
    turns: Count = 0
    """Those of the player's side, of which some were `hinted` or `handed_over`."""
    hinted: Count = 0
    handed_over: Count = 0
    rewinds: Count = 0
    altered: bool = False
    """The players or the house rules were changed, or the GM's tools were taken up."""
    helped_when_behind: bool = False

    @property
    def is_finished(self) -> bool:
        return self.result in ("won", "lost", "drawn")

    @property
    def help_taken(self) -> int:
        return self.hinted + self.handed_over + self.rewinds + self.altered

    @property
    def weight(self) -> float:
        """The share of it that was the player's own. Help is no way to make a loss cheaper."""
        if self.enemy_rating is None or self.result not in _SCORES:
            return 0
        if self.result == "abandoned" or (self.helped_when_behind and self.result == "lost"):
            return 1
        if self.rewinds or self.altered:
            return 0
        return max(0, 1 - (self.hinted + self.handed_over) / max(1, self.turns))

    def followed_by(self, later: "Fight") -> "Fight":
        """The first finish stands, no mark is ever lost, and opening it again changes nothing."""
        if self.is_finished:
            return self
        return replace(
            later,
            result=self.result if later.result == "unfinished" else later.result,
            hinted=max(self.hinted, later.hinted),
            handed_over=max(self.handed_over, later.handed_over),
            rewinds=max(self.rewinds, later.rewinds),
            altered=self.altered or later.altered,
            helped_when_behind=self.helped_when_behind or later.helped_when_behind,
        )


class Run(Struct, frozen=True, tag="run"):
    """An endless campaign, as far as it has got."""

    id: int
    """Its seed."""
    at: Moment
    band: str
    score: Count
    victories: tuple[int, ...]
    """The `Fight.id` of each."""


class Rated(NamedTuple):
    fight: Fight
    change: int
    rating: int
    """After it."""


class PlayerRecord:
    """What the entries come to. Any number of them may tell of one fight or run."""

    def __init__(self, entries: Iterable[Fight | Run] = ()) -> None:
        self.fights: dict[int, Fight] = {}
        """In the order of their last entries that count."""
        self.runs: dict[int, Run] = {}
        for entry in entries:
            self._add(entry)
        self.history = self._rated()
        """Every fight, from the earliest."""

    def _add(self, entry: Fight | Run) -> None:
        if isinstance(entry, Run):
            self.runs[entry.id] = max(self.runs.get(entry.id, entry), entry, key=_score)
        elif not (before := self.fights.get(entry.id)):
            self.fights[entry.id] = entry
        elif not before.is_finished:
            del self.fights[entry.id]
            self.fights[entry.id] = before.followed_by(entry)

    def _rated(self) -> list[Rated]:
        rating, step, history = FIRST_RATING, float(_FIRST_STEP), []
        for fight in self.fights.values():
            change = 0
            if fight.weight and fight.enemy_rating is not None:
                surprise = _SCORES[fight.result] - chance_against(rating, fight.enemy_rating)
                change = round(step * fight.weight * surprise)
                step = max(_LAST_STEP, step * _SETTLING**fight.weight)
            rating += change
            history.append(Rated(fight, change, rating))
        return history

    @property
    def rating(self) -> int:
        return self.history[-1].rating if self.history else FIRST_RATING

    @property
    def best_run(self) -> Run | None:
        return max(self.runs.values(), key=_score, default=None)

    def was_helped(self, run: Run) -> bool:
        """Whether any victory was less than one over the veteran, unaided and at the first try."""
        return any(
            fight is None or fight.help_taken or (fight.result, fight.level) != ("won", _BEST_LEVEL)
            for fight in map(self.fights.get, run.victories)
        )


def _score(run: Run) -> int:
    return run.score
