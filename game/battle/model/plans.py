"""An attack or a move worked out in advance. Preview, log, computer and resolution all read it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.dice import MOST_DICE, Dice
from game.battle.model.effects import CHARGING, Effect
from game.battle.model.figure import FigureId, Position
from game.battle.model.powers import Power
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.stats import Attack, ExtraDamage
from game.board.templates import Template
from game.board.terrain import Cover
from game.grid.cells import Feet

Result: TypeAlias = Literal["hit", "stray", "cover", "miss"]
"""A `stray` strikes another figure, and `cover` strikes the terrain."""

D20 = range(1, 21)

ENERGIES = (
    "fire", "cold", "lightning", "acid", "sonic", "force", "poison", "positive", "negative", "holy",
    "unholy",
)  # fmt: skip
"""Extra damage of any other type, such as a sneak attack's, is part of the weapon's own."""
_SHARES = {0: "no", 50: "half", 150: "+50%", 200: "double"}


class Modifier(Data):
    rule: str
    value: int
    to: Literal["attack", "ac", "damage", "taken"] = "attack"
    """What is added to the damage `taken` counts once, last, and may bring it to nothing."""
    percent: int = 100
    """Of the damage `taken`, before the value is added."""
    energy: str = ""
    """The extra damage that it is `taken` from, if not the weapon's own."""

    @property
    def changes_damage(self) -> bool:
        return bool(self.value) or self.percent != 100

    @property
    def amount(self) -> str:
        """As in "+2" or "half". Empty for one that only marks the damage."""
        if self.percent != 100:
            return _SHARES.get(self.percent, f"{self.percent}%")
        return f"{self.value:+d}" if self.changes_damage else ""


def defended(damage: int, defences: Iterable[Modifier]) -> int:
    """What is left of it.

    >>> defended(9, [Modifier("hide", -5, "taken"), Modifier("dry", 0, "taken", percent=150)])
    8
    """
    added = 0
    for defence in defences:
        damage, added = damage * defence.percent // 100, added + defence.value
    return max(0, damage + added) if damage > 0 else 0


class DamageRoll(NamedTuple):
    """As much of a hit's damage as can be thrown at once, since the same defences meet it."""

    dice: Dice
    defences: tuple[Modifier, ...]
    energy: str = ""
    """Empty for the weapon's own, with whatever is thrown along with it."""
    added: int = 0
    least: int = 0
    again: tuple[Dice, ...] = ()
    """What a critical hit adds."""

    def dealt(self, total: int) -> int:
        total = max(total + self.added, self.least, 0)
        return defended(total, self.defences) if self.defences else total

    @property
    def is_futile(self) -> bool:
        return any(not defence.percent for defence in self.defences)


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
    extra: tuple[ExtraDamage, ...] = ()
    """What the situation adds to the attack's own extra damage, as in 2d6 "sneak attack"."""
    counts_as: tuple[str, ...] = ()
    """Types that the attacker gives it, such as "magic"."""
    automatic: bool = False
    """It hits with no roll."""

    @property
    def situation(self) -> int:
        """What the modifiers add to the roll, beyond the attack's own bonus."""
        return self._added_to("attack")

    @property
    def bonus(self) -> int:
        return self.attack.bonus + self.situation

    @property
    def extras(self) -> tuple[ExtraDamage, ...]:
        return self.attack.extra + self.extra

    @property
    def defences(self) -> tuple[Modifier, ...]:
        return tuple([modifier for modifier in self.modifiers if modifier.to == "taken"])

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
        if self.automatic:
            return float(result == "hit")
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
        if self.threat is None or self.automatic:
            return 0.0
        threats = range(max(self.threat, self._least_face(self.ac)), D20.stop)
        return len(threats) / len(D20) * self.chance("hit")

    @property
    def is_only_a_touch(self) -> bool:
        """It is for no damage at all, as one that paralyses may be."""
        return self.attack.damage == _NO_DICE and not self.extras

    def damage_rolls(self, times: int = 1) -> tuple[DamageRoll, ...]:
        """For a hit that rolls the weapon's damage so many times."""
        dice = self.attack.damage
        least = self.least_damage if dice != _NO_DICE else 0
        terms = self._added_to("damage") * times, least, (dice,) * (times - 1)
        return _damage_rolls(dice, self.extras, self.defences, *terms)

    def hit_chances(self, times: int = 1) -> list[tuple[int, float]]:
        """What such a hit may deal, with the chance of each."""
        return _dealt(self.damage_rolls(times))

    @property
    def mean_damage(self) -> float:
        """Of a hit that is not critical."""
        return sum([damage * p for damage, p in self.hit_chances()])

    def damage_chances(self) -> list[tuple[int, float]]:
        """What the target may take, with the chance of each. A miss is 0."""
        hit, critical = self.chance("hit"), self.critical_chance
        chances = [(0, 1 - hit)]
        for times, share in ((1, hit - critical), (self.attack.critical, critical)):
            if share:
                chances += [(damage, share * p) for damage, p in self.hit_chances(times)]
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


_NO_DICE = Dice(())


@lru_cache(maxsize=256)
def _damage_rolls(
    dice: Dice,
    extras: Sequence[ExtraDamage],
    defences: Sequence[Modifier],
    added: int,
    least: int,
    again: tuple[Dice, ...],
) -> tuple[DamageRoll, ...]:
    def against(energy: str) -> tuple[Modifier, ...]:
        return tuple(each for each in defences if each.energy == energy)

    def joins(roll: DamageRoll, more: Dice, energy: str) -> bool:
        if len(roll.dice.sides + more.sides) > MOST_DICE:
            return False
        if roll.energy == energy:
            return True
        # The weapon's minimum must not swallow what is thrown with it.
        is_raised = len(roll.dice.sides) + roll.dice.bonus + roll.added < roll.least
        is_same = [replace(each, energy=energy) for each in roll.defences] == [*against(energy)]
        return is_same and not (is_raised or any(each.changes_damage for each in roll.defences))

    rolls = [DamageRoll(dice, against(""), "", added, least, again)]
    for extra in extras:
        more, energy = extra.dice, extra.type if extra.type in ENERGIES else ""
        for index, roll in enumerate(rolls):
            if joins(roll, more, energy):
                both = Dice(roll.dice.sides + more.sides, roll.dice.bonus + more.bonus)
                rolls[index] = roll._replace(dice=both)
                break
        else:
            rolls.append(DamageRoll(more, against(energy), energy))
    return tuple(rolls)


@lru_cache(maxsize=256)
def _dealt(rolls: tuple[DamageRoll, ...]) -> list[tuple[int, float]]:
    dealt = [(0, 1.0)]
    for roll in rolls:
        totals = list(roll.dice.chances().items())
        if roll.again:
            totals = _sums(totals, roll.again[0].chances(len(roll.again)).items())
        dealt = _sums(dealt, [(roll.dealt(total), p) for total, p in totals])
    return dealt


def _sums(
    first: Iterable[tuple[int, float]], second: Iterable[tuple[int, float]]
) -> list[tuple[int, float]]:
    sums: defaultdict[int, float] = defaultdict(float)
    for (a, p), (b, q) in product(first, second):
        sums[a + b] += p * q
    return list(sums.items())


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

    @classmethod
    def by_chance(cls, figure: FigureId, title: str, percent: int) -> "CheckPlan":
        """One that succeeds so often, in steps of 5."""
        return cls(figure, title, f"{percent}%", D20.stop - percent * len(D20) // 100)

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
