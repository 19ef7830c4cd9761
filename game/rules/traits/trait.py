"""The base of every trait: the moments of the engine that one may hook."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Protocol

from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.contests import Attempt, Contest
from game.battle.protocols.rule_set import Resolving


class Mechanics(Protocol):
    """What a trait may ask of the rule set in use."""

    @property
    def contest(self) -> Callable[[State, Attempt], Contest]:
        """How a trial of strength is settled."""

    def inflict(
        self, state: State, power: Power, user: Figure | None, targets: Sequence[Figure]
    ) -> Resolving[State]:
        """Their saves, and what befalls them. It is no action, and spends no use."""

    def suffer(self, state: State, struck: FigureId, damage: int) -> Resolving[State]:
        """What follows once damage has been dealt."""

    def wound(
        self, state: State, attack: Attack, user: Figure, targets: Sequence[Figure]
    ) -> Resolving[State]:
        """An attack's damage and what it carries, against their defences but with no roll."""

    def feel(self, state: State, key: FigureId) -> Resolving[State]:
        """What follows any other change of hit points."""


class Trait:
    """Something that a stat block says of a creature, which works under every rule set.

    It is made from what the entry says. If that is wrong, its ValueError says what to write.
    `str` gives it back as it is stored and shown.
    """

    key: ClassVar[str]
    """In a file."""
    short_names: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str]
    meaning: ClassVar[str]
    """One sentence for a player."""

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

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        yield from ()
        return state

    def when_hit(
        self, rules: Mechanics, state: State, owner: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        yield from ()
        return state

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        """As its owner's count comes up, whether or not it can act."""
        yield from ()
        return state

    def ending_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        yield from ()
        return state

    def on_anothers_turn(
        self, rules: Mechanics, state: State, owner: Figure, other: Figure
    ) -> Resolving[State]:
        """As the count of another who is standing comes up, while its owner stands too."""
        yield from ()
        return state

    def after_moving(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        yield from ()
        return state

    def after_a_command(
        self, rules: Mechanics, before: State, state: State, owner: Figure
    ) -> Resolving[State]:
        """Anyone's, in a fight, for a trait that answers a change: a wound, a death, a rout."""
        yield from ()
        return state

    def seeing(self, viewer: Figure, target: Figure, owner: Figure) -> bool | None:
        """Whether the one makes the other out, given a clear line. None if it has no say."""
        return None


class Flag(Trait):
    """A trait that a creature simply has."""

    example = "yes"

    def __init__(self, text: str) -> None:
        if text.casefold() not in ("", "yes", "true"):
            raise ValueError("write true or false")
        super().__init__("yes")
