"""The base of every trait: the moments of the engine that one may hook."""

from collections.abc import Iterable
from typing import ClassVar

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving


class Trait:
    """Something that a stat block says of a creature, which works under every rule set.

    It is made from what the entry says. If that is wrong, its ValueError says what to write.
    `str` gives it back as it is stored and shown.
    """

    key: ClassVar[str]
    """In a file."""
    short_names: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str]

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text

    @property
    def title(self) -> str:
        return self.key.replace("_", " ")

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        """For an attack that its owner makes, or is the target of."""
        return plan

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterable[Modifier]:
        """What is added to the damage that its owner takes from an attack, or else a power."""
        return ()

    def after_hit(self, state: State, owner: Figure, struck: Figure) -> Resolving[State]:
        yield from ()
        return state

    def starting_turn(self, state: State, owner: Figure) -> Resolving[State]:
        """As its owner's count comes up, whether or not it can act."""
        yield from ()
        return state

    def after_moving(self, state: State, owner: Figure) -> Resolving[State]:
        yield from ()
        return state

    def seeing(self, viewer: Figure, target: Figure, owner: Figure) -> bool | None:
        """Whether the one makes the other out, given a clear line. None if it has no say."""
        return None
