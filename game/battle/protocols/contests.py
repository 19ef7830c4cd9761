"""A trial of strength between two figures, which each rule set settles in its own way."""

from typing import Literal, NamedTuple, Protocol, TypeAlias

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving

Aim: TypeAlias = Literal["hold", "escape", "trip", "push"]


class Attempt(NamedTuple):
    aim: Aim
    actor: Figure
    other: Figure
    bonus: int | None = None
    """The actor's, where its stat block gives one, under rules in which both roll."""


class Contest(Protocol):
    @property
    def chance(self) -> float:
        """That the actor wins."""

    def roll(self, state: State) -> Resolving[tuple[State, int | None]]:
        """Says by how much the actor won, or None if it lost."""
