"""What the engine, the window and computer players need from a set of rules."""

from collections.abc import Collection, Generator, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Event
from game.battle.model.figure import CoveredArea, Figure, FigureId, Position
from game.battle.model.plans import Allowance, AttackPlan, ChargeTerms, MovePlan, PowerPlan, Reach
from game.battle.model.questions import Question
from game.battle.model.state import State
from game.battle.model.stats import Attack, StatBlock
from game.battle.protocols.actions import Action, Consequence, Role
from game.battle.protocols.characters import CharacterRules
from game.board.terrain import Cover
from game.grid.cells import Feet

T = TypeVar("T")

Resolving: TypeAlias = Generator[Event | Question, Any, T]
"""A rule at work. It is sent the new state for each event, and the answer for each question."""


def happen(event: Event) -> Resolving[State]:
    """Yields one event, for a rule whose last word it is."""
    state: State = yield event
    return state


class RuleSet(Protocol):
    """What has a body here is how it is for a rule set with no such rule."""

    title: str
    characters: CharacterRules
    needs_cells: bool
    house_rule_groups: tuple[str, ...] | None
    """Those that have any effect under it. None for all."""
    safe_feet: Feet
    """How far a figure can back out of a melee at no risk, and still attack."""
    round_seconds: int = 10
    commands: Sequence[type[Command]]

    def check(self, state: State, command: Command, /) -> Refusal | None: ...

    def resolve(self, state: State, command: Command) -> Resolving[State]:
        """Carries out a command that `check` allows."""

    def actions(self, state: State, *roles: Role) -> list[Action]:
        """The acting figure's, in the order of a menu: all of them, or those with these roles."""

    def reactions(self, state: State) -> list[Action]:
        """What others may be told to do in the middle of this turn. Each one's `target` does it."""
        return []

    def role_of(self, command: Command) -> Role | None: ...

    def consequences(self, state: State, command: Command) -> Sequence[Consequence]:
        """Of a manoeuvre that is allowed."""

    def healed_overnight(self, stats: StatBlock) -> int:
        """The hit points that a night's rest mends."""
        return 1

    def has_acted(self, state: State) -> bool:
        """The acting figure has done more this turn than move."""

    def deed_text(self, state: State, event: Event) -> tuple[FigureId, str] | None:
        """Who does what, for an event that this rule set has its own words for."""

    def walk_text(self, state: State) -> str | None:
        """The same for a move that the acting figure has just ended."""
        return None

    def cover_text(self, cover: Cover) -> str:
        return cover.label

    def plan_cover(self, state: State, command: Command) -> CoveredArea | Refusal:
        """The area that a shooter would cover, whatever it has done this turn."""
        return Refusal("no rule", f"The {self.title} rules have no pass-through fire.")

    def shootable(self, state: State, shooter: Figure) -> list[Position]:
        """The places in the area that it covers at which it could shoot."""
        return []

    def shot_at(self, state: State, shooter: Figure, mover: Figure) -> AttackPlan | None:
        """The shot that a step into a covered area, to where the mover stands, offers."""
        return None

    def is_step(self, state: State, command: Command) -> bool:
        """Whether a move is so short that it takes no action."""
        return False

    def fresh_turn(self, state: State, figure: Figure) -> State:
        """The state as if this figure were starting a turn in the middle of the battle."""

    def engaged_with(self, state: State, figure: Figure) -> list[Figure]: ...

    def allowance(self, state: State) -> Allowance: ...

    def attacks_left(self, state: State) -> list[int]:
        """The attacks that the acting figure may still make, as indexes into its stat block's."""

    def plan_attack(
        self, state: State, attacker: Figure, target: Figure, attack: int, /
    ) -> AttackPlan | Refusal:
        """The attack from where they stand, whatever the attacker has done this turn."""

    def plan_move(self, state: State, command: Command) -> MovePlan | Refusal:
        """What a command that spends movement would cost and provoke, even if it is too far.

        Where a deed such as shooting provokes, its plan has the free attacks and no path.
        """

    def reach_of(self, stats: StatBlock, attack: Attack) -> Reach:
        return Reach(0, stats.reach_of(attack))

    def longest_shot(self, state: State, attack: Attack) -> Feet:
        """How far the acting figure could shoot with it this turn, on a grid."""

    def charge_terms(self, state: State) -> ChargeTerms | Refusal:
        """For the acting figure, or why it may not charge at all."""

    def plan_run(self, state: State, path: tuple[Position, ...]) -> MovePlan | Refusal:
        """A charge's straight run, however long."""

    def plan_charge(
        self, state: State, target: FigureId, attack: int
    ) -> tuple[MovePlan, AttackPlan] | Refusal:
        """The acting figure's run, and the attack at its end."""

    def plan_power(self, state: State, command: Command) -> PowerPlan | Refusal:
        """Whom a power would catch and their saves, whatever its user has done this turn."""

    def threats(self, state: State, /) -> Collection[Position]:
        """The places where the acting figure's steps could draw a free attack."""

    def safest_paths(
        self, state: State, via: Sequence[Position] = ()
    ) -> dict[Position, tuple[Position, ...]]:
        """For each place the acting figure can move to, the path with the fewest free attacks."""

    def cheapest_path(self, state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
        """Through the stops in order, however far: the cheapest, and of those the safest."""

    def hit_points_to_fall(self, state: State, figure: Figure) -> int:
        """The damage that takes it out of the fight."""
