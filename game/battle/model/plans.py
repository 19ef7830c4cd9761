"""An attack or a move worked out in advance. Preview, log, computer and resolution all read it."""

from functools import lru_cache
from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.effects import CHARGING, Effect
from game.battle.model.figure import FigureId, Position
from game.battle.model.powers import Power
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.stats import Attack
from game.board.templates import Template
from game.board.terrain import Cover
from game.grid.cells import Feet

Result: TypeAlias = Literal["hit", "stray", "cover", "miss"]
"""A `stray` strikes another figure, and `cover` strikes the terrain."""

D20 = range(1, 21)


class Modifier(Data):
    rule: str
    value: int
    to: Literal["attack", "ac", "damage", "taken"] = "attack"
    """What is added to the damage `taken` counts once, last, and may bring it to nothing."""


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
    massive: tuple[int, float] | None = None
    """Damage from which the target may die outright, and the chance that it then does."""
    miss_chance: int = 0
    """The percentage of hits that are lost, in steps of 5."""

    @property
    def situation(self) -> int:
        """What the modifiers add to the roll, beyond the attack's own bonus."""
        return self._added_to("attack")

    @property
    def bonus(self) -> int:
        return self.attack.bonus + self.situation

    @property
    def taken(self) -> int:
        return self._added_to("taken")

    @property
    def ac(self) -> int:
        return self.base_ac + self._added_to("ac")

    def _added_to(self, part: str) -> int:
        total = 0
        for modifier in self.modifiers:
            if modifier.to == part:
                total += modifier.value
        return total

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

    def _least_face(self, ac: int) -> int:
        """The least natural roll that hits this AC, kept to one past the die's last face."""
        needed = min(ac - self.bonus, self.always_hits)
        return min(max(needed, self.always_misses + 1, D20.start), D20.stop)

    def chance(self, result: Result) -> float:
        if not self.miss_chance or result in ("stray", "cover"):
            return self._faces(result)
        lost = self._faces("hit") * self.miss_chance / 100
        return self._faces(result) + (lost if result == "miss" else -lost)

    def _faces(self, result: Result) -> float:
        """The share of the die's faces that have this `result`."""
        if result == "stray" and not self.bystanders:
            return 0.0
        hits = nears = self._least_face(self.ac)
        if result == "hit":
            return (D20.stop - hits) / len(D20)
        if self.attack.is_ranged:
            nears = min(hits, self._least_face(self.ac - self.cover_ac))
        if result == "miss":
            return (nears - D20.start) / len(D20)
        return (hits - nears) / len(D20) if (result == "stray") == bool(self.bystanders) else 0.0

    @property
    def critical_chance(self) -> float:
        """Critical hits are among the hits."""
        if self.threat is None:
            return 0.0
        threats = range(max(self.threat, self._least_face(self.ac)), D20.stop)
        return len(threats) / len(D20) * self.chance("hit")

    @property
    def _least(self) -> int:
        """An attack for no damage at all, such as a touch that paralyses, has no minimum."""
        return self.least_damage if self.attack.damage != Dice(()) else 0

    def damage(self, total: int, rolls: int = 1) -> int:
        """From the total of so many rolls of the attack's damage."""
        return _damage(total, rolls, *self._damage_terms)

    @property
    def _damage_terms(self) -> tuple[int, int, int]:
        return self._added_to("damage"), self._least, self.taken

    @property
    def mean_damage(self) -> float:
        """Of a hit that is not critical."""
        dealt = _dealt(self.attack.damage, 1, *self._damage_terms)
        return sum([damage * p for damage, p in dealt])

    def damage_chances(self) -> list[tuple[int, float]]:
        """What the target may take, with the chance of each. A miss is 0."""
        hit, critical = self.chance("hit"), self.critical_chance
        chances, terms = [(0, 1 - hit)], self._damage_terms
        for rolls, share in ((1, hit - critical), (self.attack.critical, critical)):
            if share:
                dealt = _dealt(self.attack.damage, rolls, *terms)
                chances += [(damage, share * p) for damage, p in dealt]
        return chances

    def losses(self, hit_points: int) -> list[tuple[int, float]]:
        """As `damage_chances`, for a target with so many to lose. Dying outright loses them all."""
        if self.massive is None:
            return self.damage_chances()
        (least, kills), chances = self.massive, self.damage_chances()
        survived = [(dealt, p * (1 - kills * (dealt >= least))) for dealt, p in chances]
        return [*survived, (hit_points, kills * sum(p for dealt, p in chances if dealt >= least))]

    def chance_to_drop(self, hit_points: int) -> float:
        """The chance of felling a target that has so many to lose."""
        return sum(p for lost, p in self.losses(hit_points)[1:] if lost >= hit_points)


def _damage(total: int, rolls: int, extra: int, least: int, taken: int) -> int:
    return max(0, max(total + extra * rolls, least) + taken)


@lru_cache(maxsize=256)
def _dealt(dice: Dice, rolls: int, *terms: int) -> list[tuple[int, float]]:
    return [(_damage(total, rolls, *terms), p) for total, p in dice.chances(rolls).items()]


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


class Hurdle(Data):
    """A roll that a power must make before it touches one target."""

    target: FigureId
    check: CheckPlan
    failure: Literal["missed", "resisted"]


class Turnable(Data):
    figure: FigureId
    needs: int
    cost: int
    """Of the turning's `amount`."""
    destroyed: bool


class TurningPlan(Data):
    """One check says which undead can be turned, and one more roll says how many are."""

    check: CheckPlan
    amount: Dice
    undead: tuple[Turnable, ...]
    """The nearest first."""

    def turned(self, total: int, amount: int) -> list[Turnable]:
        turned = []
        for each in self.undead:
            if total >= each.needs and each.cost <= amount:
                turned.append(each)
                amount -= each.cost
        return turned


class PowerPlan(Data):
    power: Power
    user: FigureId | None
    targets: tuple[FigureId, ...]
    saves: tuple[CheckPlan, ...]
    immune: tuple[FigureId, ...]
    template: Template | None = None
    hurdles: tuple[Hurdle, ...] = ()
    turning: TurningPlan | None = None
    then: "tuple[PowerPlan, ...]" = ()
    """What else befalls any of its targets, once they are past its hurdles."""


class Peril(Data):
    """A hazard that strikes a mover."""

    at: Position
    plan: PowerPlan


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
    perils: tuple[Peril, ...] = ()


class ChargeTerms(Data):
    """How far a charge runs, and what it gains and costs."""

    least: Feet
    most: Feet
    ac: int
    """Until the charger's next turn."""
    bonus: Modifier
    needs_sight: bool = False
    """Of the target, from where the run begins."""

    @property
    def effect(self) -> Effect:
        return Effect(CHARGING, ac=self.ac, rounds=1)


class Reach(Data):
    """How near and how far a melee attack strikes."""

    least: Feet
    most: Feet


class Allowance(Data):
    """The movement that the acting figure has left."""

    full: Feet
    with_attack: Feet | None
    """How much of it leaves an attack. None if no attack is left."""
