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
    """A shot that cover turns into a miss strikes one of these."""
    always_misses: int
    always_hits: int
    least_damage: int
    free: str = ""
    """The rule that grants it, if it is a free attack."""
    threat: int | None = None
    """The least natural roll that threatens a critical hit. None where there are none."""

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

    def threatens(self, roll: Rolled | Verdict) -> bool:
        """Only a die's face can, so a bare total or verdict never does."""
        if self.threat is None or isinstance(roll, Verdict) or roll.natural is None:
            return False
        return roll.natural >= self.threat and self.result(roll) == "hit"

    def _faces(self) -> list[Rolled]:
        return [Rolled(face + self.attack.bonus, face) for face in D20]

    def chance(self, result: Result) -> float:
        return sum(self.result(roll) == result for roll in self._faces()) / len(D20)

    @property
    def critical_chance(self) -> float:
        """Critical hits are among the hits."""
        return sum(map(self.threatens, self._faces())) / len(D20) * self.chance("hit")

    def damage(self, total: int, rolls: int = 1) -> int:
        """From the total of so many rolls of the attack's damage."""
        extra = sum(m.value for m in self.modifiers if m.to == "damage")
        return max(total + extra * rolls, self.least_damage)

    def damage_chances(self) -> list[tuple[int, float]]:
        """What the target may take, with the chance of each. A miss is 0."""
        hit, critical = self.chance("hit"), self.critical_chance
        chances = [(0, 1 - hit)]
        for rolls, share in ((1, hit - critical), (self.attack.critical, critical)):
            totals = self.attack.damage.chances(rolls).items() if share else ()
            chances += [(self.damage(total, rolls), share * p) for total, p in totals]
        return chances

    def chance_to_deal(self, damage: int) -> float:
        """The chance of hitting the target for at least this much."""
        return sum(p for dealt, p in self.damage_chances()[1:] if dealt >= damage)


class CheckPlan(Data):
    """A check or a save, as the d20 total that it needs. No face wins or loses by itself."""

    figure: FigureId
    title: str
    difficulty: str
    needs: int
    ladder: tuple[tuple[str, int], ...] = ()
    """Each difficulty with the face that meets it, easiest first."""
    bonus: int = 0
    """What the roller adds to the die."""

    def succeeds(self, roll: Rolled | Verdict) -> bool:
        return roll.success if isinstance(roll, Verdict) else roll.total >= self.needs

    def hardest_met(self, roll: Rolled | Verdict) -> str | None:
        met = [
            name for name, needs in self.ladder if isinstance(roll, Rolled) and roll.total >= needs
        ]
        return met[-1] if met else None

    @property
    def chance(self) -> float:
        return sum(self.succeeds(Rolled(face + self.bonus, face)) for face in D20) / len(D20)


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
