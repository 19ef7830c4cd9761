"""What lasts on a figure: a condition, a bonus or a stance, for some rounds."""

from typing import TypeAlias

from msgspec.structs import replace

from game.battle.model.conditions import Attribute, Condition
from game.battle.model.data import Data
from game.battle.model.dice import Dice

CHARGING, DODGING, RUNNING, TOTAL_DEFENCE = _STANCES = (
    "charging", "dodging", "running", "in total defence",
)  # fmt: skip
"""Saves store effects by these names."""
WEAKENED, DRAINED = "ability damage", "lasting drain"
"""The effects that add up a figure's ability damage, and its drain and negative levels."""

HIT_POINTS_A_LEVEL = 5
"""What a negative level takes."""

Losses: TypeAlias = tuple[tuple[Attribute, Dice], ...]


class Effect(Data):
    """A condition or a bonus that lasts. A figure has one of each name at most."""

    name: str
    """As in "Orc 2 is asleep"."""
    condition: Condition | None = None
    attack: int = 0
    damage: int = 0
    ac: int = 0
    saves: int = 0
    ends_on_damage: bool = False
    rounds: int | None = None
    """How many are left. None lasts until the GM ends it."""
    clock: int | None = None
    """The figure whose turn counts a round off: whoever caused it."""
    since: int = 0
    """The round that `rounds` counts from. Before initiative, that is the first."""
    against: tuple[int, ...] = ()
    """The only figures that it counts against, as the attackers that a dodge has been spent on."""
    source: int | None = None
    """The figure that it is about, where that matters: whom it fears, or who holds it."""
    ends_on_attack: bool = False
    """Its bearer's own attack or harmful power ends it."""
    escape: int | None = None
    """The DC of a Strength check that breaks free of it."""
    scores: tuple[tuple[Attribute, int], ...] = ()
    """Added to ability scores while it lasts."""
    ability_damage: Losses = ()
    ability_drain: Losses = ()
    """These two are rolled when it is inflicted, and join the `scores` of WEAKENED and DRAINED."""
    levels: int = 0
    """Negative levels. When it is inflicted they join those of DRAINED."""
    disease: str = ""
    """What the disease of this name does in the days to come, for the GM to apply."""
    kills: bool = False
    each_round: tuple[Dice, str] | None = None
    """Damage as its bearer's count comes up, and the kind of that damage, if it has one."""
    ends_on_healing: bool = False
    ends_on_hit: bool = False
    """Its bearer ends it by hitting its `source`."""
    ends_on_action: bool = False
    """Its bearer may spend a turn to end it, as by beating out flames."""

    @property
    def is_stance(self) -> bool:
        """Its owner took it up on its own turn, until its next."""
        return self.rounds == 1 and self.name in _STANCES

    @property
    def is_harmful(self) -> bool:
        bonuses = self.attack, self.damage, self.ac, self.saves, *(n for _, n in self.scores)
        losses = self.ability_damage or self.ability_drain or self.levels or self.kills
        ailing = self.condition not in (None, "invisible") or self.disease or self.each_round
        return bool(ailing or losses) or min(bonuses) < 0

    @property
    def lasting_part(self) -> "Effect | None":
        """Without what happens at once. None if that is all there is to it."""
        rest = replace(self, ability_damage=(), ability_drain=(), levels=0, kills=False)
        return rest if rest == self or not rest.is_reminder else None

    @property
    def is_reminder(self) -> bool:
        """It is only words."""
        plain = Effect(
            self.name, rounds=self.rounds, clock=self.clock, since=self.since, source=self.source
        )
        return self == plain and self.name not in _STANCES
