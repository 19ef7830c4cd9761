"""The battles that are to be played, and what is noted of each."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.ai.players import ROUND_LIMIT, play_out
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record
from game.battle.model.figure import FigureId, Position, Status
from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.rules.rule_sets import rules_of


class Result(NamedTuple):
    number: int
    layout: int
    winner: str | None
    first: str | None
    """The side that took the first turn."""
    rounds: int
    falls: dict[FigureId, Position]
    """Where each figure first dropped, even if it was healed afterwards."""
    ends: dict[FigureId, Status]
    """These two leave out spawn, which are in only some battles."""
    records: tuple[Record, ...] = ()


@dataclass(frozen=True)
class Series:
    """Battles numbered from 1. Each depends on its number, and not on who plays it or when."""

    layouts: tuple[Scenario, ...]
    """The same sides and figures in different places. The battles take them in turn."""
    seed: int = 0
    chosen_levels: Mapping[str, str] = field(default_factory=dict)
    with_records: bool = False
    """Whether a result holds enough to rebuild its battle."""

    @property
    def name(self) -> str:
        return self.layouts[0].name

    @property
    def setup(self) -> State:
        return self.layouts[0].setup

    @property
    def levels(self) -> dict[str, str]:
        return {s.name: self.chosen_levels.get(s.name, DEFAULT_LEVEL) for s in self.setup.sides}

    def play(self, number: int) -> Result:
        layout = (number - 1) % len(self.layouts)
        battle = play_out(self.layouts[layout], self._dice(number), self.levels)
        state = battle.state
        return Result(
            number,
            layout,
            winner=state.outcome.winner if state.outcome else None,
            first=next((each.acting.side for each in battle.states if each.acting), None),
            rounds=min(state.round, ROUND_LIMIT),
            falls=_falls(battle.states),
            ends={key: state.figures[key].status for key in battle.states[0].figures},
            records=tuple(battle.records) if self.with_records else (),
        )

    def battle(self, result: Result) -> Battle:
        first = self.layouts[result.layout].first_state(self._dice(result.number))
        return Battle(rules_of(first), first, result.records)

    def _dice(self, number: int) -> int:
        digest = hashlib.blake2b(f"{self.seed}:{number}".encode(), digest_size=6).digest()
        return int.from_bytes(digest)


def _falls(states: list[State]) -> dict[FigureId, Position]:
    # Backwards, so that the earliest place is the one that stays.
    changes = {id(state.figures): state.figures for state in reversed(states)}
    return {
        key: figure.at
        for figures in changes.values()
        for key, figure in figures.items()
        if figure.status in ("unconscious", "dying", "dead") and key in states[0].figures
    }
