"""The numbers and switches that a table may change. Rules read them from here and nowhere else."""

from bisect import bisect_left
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from game.battle.model.data import Data
from game.grid.cells import Diagonals

Initiative: TypeAlias = Literal[
    "standard", "field-marshals", "generals", "per-figure", "d10-each-round"
]

_Count = Annotated[int, Meta(ge=0, le=100)]
_Multiple = Annotated[int, Meta(ge=1, le=100)]
_Adjustment = Annotated[int, Meta(ge=-100, le=100)]
_Gold = Annotated[int, Meta(ge=1, le=10**9)]

_WEALTH_BY_LEVEL = (
    900, 2700, 5400, 9000, 13_000, 19_000, 27_000, 36_000, 49_000, 66_000, 88_000,
    110_000, 150_000, 200_000, 260_000, 340_000, 440_000, 580_000, 760_000,
)  # fmt: skip


class HouseRules(Data):
    diagonals: Diagonals = "5-10-5"
    checks: Literal["basiege", "classic"] = "basiege"
    initiative: Initiative = "standard"

    fly_by: bool = True
    fighting_withdrawal: bool = True
    ganging_up: bool = True
    shooting_into_melee: bool = True
    pass_through_fire: bool = True
    rushing: bool = True
    charge: bool = True
    dodge: bool = True
    aiding: bool = True
    non_proficient: bool = True

    surprise_rounds: _Count = 1
    always_misses: _Count = 1
    """A natural roll up to this misses."""
    always_hits: _Count = 20
    """A natural roll from this up hits."""
    least_damage: _Count = 1
    quarter_cover: _Count = 2
    half_cover: _Count = 4
    three_quarters_cover: _Count = 6
    medium_range: _Adjustment = -2
    long_range: _Adjustment = -6
    medium_range_multiple: _Multiple = 2
    long_range_multiple: _Multiple = 3
    target_prone: _Adjustment = 5
    target_stunned: _Adjustment = 2
    target_defenceless: _Adjustment = 10
    charge_least: _Count = 1
    charge_most: _Multiple = 2
    """A charge runs between these multiples of the figure's speed."""
    charge_damage: _Adjustment = 2
    charge_ac: _Adjustment = -4
    dodge_ac: _Adjustment = 2
    dodge_attackers: _Count = 3
    classic_prime: _Count = 12
    classic_other: _Count = 18
    unconscious_at: _Adjustment = 0
    dying_at: _Adjustment = -7
    dead_at: _Adjustment = -10
    dying_loses: _Count = 1
    monsters_die_at: _Adjustment = 0
    modifier_scores: tuple[int, int, int, int, int, int, int, int] = (1, 3, 5, 8, 12, 15, 17, 19)
    """The highest score with each attribute modifier from -4 to +3."""
    scores_per_modifier: _Multiple = 2
    """Above the last of those, every so many points give +1 more."""
    wealth_by_level: tuple[_Gold, ...] = _WEALTH_BY_LEVEL
    """The gold for each wealth level from 2 up."""
    printed_wealth_order: bool = False

    def __post_init__(self) -> None:
        if not self.dead_at <= self.dying_at <= self.unconscious_at:
            raise ValueError("dead_at, dying_at and unconscious_at must rise in that order")
        if self.medium_range_multiple > self.long_range_multiple:
            raise ValueError("medium_range_multiple is more than long_range_multiple")
        if self.charge_least > self.charge_most:
            raise ValueError("charge_least is more than charge_most")
        if sorted(self.modifier_scores) != list(self.modifier_scores):
            raise ValueError("modifier_scores must rise")
        if not self.wealth_by_level or sorted(self.wealth_by_level) != list(self.wealth_by_level):
            raise ValueError("wealth_by_level must have at least one sum, and must rise")

    def attribute_modifier(self, score: int) -> int:
        """
        >>> [HouseRules().attribute_modifier(score) for score in (1, 8, 9, 13, 19, 20, 22)]
        [-4, -1, 0, 1, 3, 4, 5]
        """
        above = score - self.modifier_scores[-1]
        if above > 0:
            return 3 - (-above // self.scores_per_modifier)
        return bisect_left(self.modifier_scores, score) - 4
