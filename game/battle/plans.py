"""An attack or a move worked out in advance. Preview, log, computer and resolution all read it."""

from typing import Literal, TypeAlias

from game.battle.data import Data
from game.battle.figure import FigureId, Position
from game.battle.powers import Power
from game.battle.questions import Rolled, Verdict
from game.battle.stats import Attack
from game.board.templates import Template
from game.board.terrain import Cover
from game.grid.cells import Feet

Result: TypeAlias = Literal["hit", "stray", "cover", "miss"]
"""A `stray` strikes another figure, and `cover` strikes the terrain."""

D20 = range(1, 21)


class Modifier(Data):
    rule: str
    value: int
    to: Literal["attack", "ac", "damage"] = "attack"


class AttackPlan(Data):
    attacker: FigureId
    target: FigureId
    attack: Attack
    base_ac: int
    modifiers: tuple[Modifier, ...]
    feet: Feet
    cover: Cover
    cover_ac: int
    """The part of the AC that cover gives."""
    bystanders: tuple[FigureId, ...]
    """One of these takes a shot that misses only because of cover."""
    always_misses: int
    always_hits: int
    least_damage: int
    free: str = ""
    """The rule that grants it, if it is a free attack."""

    @property
    def situation(self) -> int:
        """What the modifiers add to the roll, beyond the attack's own bonus."""
        return sum(modifier.value for modifier in self.modifiers if modifier.to == "attack")

    @property
    def bonus(self) -> int:
        return self.attack.bonus + self.situation

    @property
    def ac(self) -> int:
        return self.base_ac + sum(m.value for m in self.modifiers if m.to == "ac")

    def result(self, roll: Rolled | Verdict) -> Result:
        if isinstance(roll, Verdict):
            return "hit" if roll.success else "miss"
        if roll.natural is not None and roll.natural <= self.always_misses:
            return "miss"
        short_by = self.ac - roll.total - self.situation
        if short_by <= 0 or (roll.natural is not None and roll.natural >= self.always_hits):
            return "hit"
        if self.attack.is_ranged and short_by <= self.cover_ac:
            return "stray" if self.bystanders else "cover"
        return "miss"

    def chance(self, result: Result) -> float:
        rolls = (Rolled(face + self.attack.bonus, face) for face in D20)
        return sum(self.result(roll) == result for roll in rolls) / len(D20)

    def damage(self, total: int) -> int:
        extra = sum(m.value for m in self.modifiers if m.to == "damage")
        return max(total + extra, self.least_damage)

    def chance_to_deal(self, damage: int) -> float:
        """The chance of hitting the target for at least this much."""
        totals = self.attack.damage.chances().items()
        return self.chance("hit") * sum(p for total, p in totals if self.damage(total) >= damage)


class CheckPlan(Data):
    """A check or a save, as the d20 face that it needs. No face wins or loses by itself."""

    figure: FigureId
    title: str
    difficulty: str
    needs: int
    ladder: tuple[tuple[str, int], ...] = ()
    """Each difficulty with the face that meets it, easiest first."""

    def succeeds(self, roll: Rolled | Verdict) -> bool:
        return roll.success if isinstance(roll, Verdict) else roll.total >= self.needs

    def hardest_met(self, roll: Rolled | Verdict) -> str | None:
        met = [
            name for name, needs in self.ladder if isinstance(roll, Rolled) and roll.total >= needs
        ]
        return met[-1] if met else None

    @property
    def chance(self) -> float:
        return sum(self.succeeds(Rolled(face, face)) for face in D20) / len(D20)


class PowerPlan(Data):
    power: Power
    user: FigureId | None
    targets: tuple[FigureId, ...]
    saves: tuple[CheckPlan, ...]
    immune: tuple[FigureId, ...]
    template: Template | None = None


class FreeAttack(Data):
    at: Position
    """Where the mover is struck."""
    plan: AttackPlan


class MovePlan(Data):
    path: tuple[Position, ...]
    feet: Feet
    free_attacks: tuple[FreeAttack, ...]
    may_attack: bool
    """Whether the figure could still attack afterwards."""
    save: CheckPlan | None = None
    """What it must pass to keep its feet on the way."""


class Allowance(Data):
    """The movement that the acting figure has left."""

    full: Feet
    with_attack: Feet | None
    """How much of it leaves an attack. None if no attack is left."""
