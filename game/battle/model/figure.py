"""One combatant on the mat."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from game.battle.model.conditions import CONDITIONS, FORBIDDING, Attribute, Condition, Deed, rows_of
from game.battle.model.data import Data
from game.battle.model.effects import HIT_POINTS_A_LEVEL, Effect
from game.battle.model.flames import Flame
from game.battle.model.stats import NO_SCORE, StatBlock
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Cell, Feet

FigureId: TypeAlias = int

Position: TypeAlias = Cell | str
"""A cell, or the name of a place in a space that has no cells. Only a `Space` looks inside one."""

Height: TypeAlias = Annotated[Feet, Meta(ge=0, le=MOST_HEIGHT, multiple_of=CELL_FEET)]

Status: TypeAlias = Literal[
    "standing", "unconscious", "dying", "dead", "fled", "surrendered", "removed"
]

Arrival: TypeAlias = int | Literal["called"]
"""The round that a figure arrives on, or at the GM's word."""


class CoveredArea(Data):
    """An area that a shooter covers with pass-through fire."""

    centre: Position
    cells: frozenset[Cell]
    attack: int
    inside: frozenset[FigureId] = frozenset()
    """Those who were in it when it was set, and have not left since."""
    ambush: bool = False
    """It was set before initiative."""


Trigger: TypeAlias = Literal["reach", "sight", "range", "power", "word"]
"""What a readied action waits for. With "word" it waits for its player to say so."""


class Readied(Data):
    trigger: Trigger
    attack: int = 0


class D20Status(Data):
    """How a figure stands between its turns, under d20."""

    flat_footed: bool = False
    disabled: bool = False
    struck: bool = False
    """It has made this round's attack of opportunity."""
    delaying: bool = False
    readied: Readied | None = None
    unloaded: frozenset[str] = frozenset()
    """The names of the weapons that it must load before it shoots again."""


class Figure(Data):
    id: FigureId
    """Rises in the order of the scenario file."""
    stats: StatBlock
    side: str
    at: Position
    hp: int
    number: int | None = None
    """Tells it from its namesakes."""
    status: Status = "standing"
    conditions: frozenset[Condition] = frozenset()
    hidden: bool = False
    """Other sides know nothing of it, and it engages no one, until it is found or it attacks."""
    miniature: bool = False
    """A real miniature stands for it on the table screen."""
    unseen: bool = False
    """The fog has kept it from the players so far."""
    effects: tuple[Effect, ...] = ()
    """The conditions that they give are in `conditions` too."""
    used: tuple[str, ...] = ()
    """A power's name for each use of it."""
    stable: bool = False
    """It has been aided since it was last hurt, so does not bleed."""
    watch: CoveredArea | None = None
    poise: D20Status = D20Status()
    leader: bool = False
    commander: FigureId | None = None
    """Whose count it acts on under Generals initiative. A commander has its own id."""
    arrives: Arrival | None = None
    """Until it has, its status is "removed"."""
    value: Annotated[str, Meta(pattern=r"^[0-9]{1,9}(/[1-9][0-9]{0,8})?$")] | None = None
    """Its worth as a fraction, in the measure of the battle's objective if there is one."""
    seen_as: str = ""
    """What the players see in place of its name, until the GM reveals that."""
    last_target: FigureId | None = None
    """Of its latest melee attack, under rules that ask."""
    shot_in_round: int = 0
    """When it last took a pass-through shot."""
    height: Height = 0
    """Above the floor, or 0 on the ground, which may be raised. `Space.elevation` counts both."""
    tallies: dict[str, int] = {}  # noqa: RUF012  (msgspec copies it)
    """What its traits keep count of until the fight is over, under names of their own."""
    afloat: bool = False
    """It began its latest turn in water, and swims."""
    group: str = ""
    """It joins a fight only with its group. One with none is in every fight."""
    flame: Flame | None = None
    """The torch or lantern that it holds alight."""
    lost_to: frozenset[str] = frozenset()
    """The sides that know nothing of it, since it is in the dark and none of them sees it."""
    alert: bool = False
    """Its group has joined the fight."""
    true_name: str = ""
    """Kept here while the computer GM has it go by its `seen_as`."""

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    @property
    def name(self) -> str:
        return self.stats.name if self.number is None else f"{self.stats.name} {self.number}"

    @property
    def speed(self) -> Feet:
        """In the way that it is getting about, and as its conditions leave it."""
        stats = self.stats
        if stats.fly and self.flies:
            speed = stats.fly
        else:
            speed = (self.afloat and stats.swim) or stats.speed
            speed = speed or max(stats.swim, stats.climb, stats.burrow)
        if not self.conditions:
            return speed
        share = min(CONDITIONS[name].speed for name in self.conditions)
        return speed if share == 1 else int(speed * share) // CELL_FEET * CELL_FEET

    def score(self, attribute: Attribute) -> int:
        """As its effects and conditions leave it. No condition takes the last point."""
        score = self.stats.score(attribute)
        if not (self.effects or self.conditions) or self.stats.abilities.get(attribute) == NO_SCORE:
            return score
        score += sum(n for effect in self.effects for key, n in effect.scores if key == attribute)
        rows = rows_of(self.conditions)
        hindered = sum(n for _, row in rows for key, n in row.scores if key == attribute)
        return max(1, score + hindered) if score > 0 else 0

    @property
    def negative_levels(self) -> int:
        return sum(effect.levels for effect in self.effects)

    @property
    def most_hp(self) -> int:
        """As a changed Con and negative levels leave them."""
        stats = self.stats
        if not self.effects:
            return stats.hp
        by_con = max(1, stats.level) * (self.score("con") // 2 - stats.score("con") // 2)
        most = max(stats.hp + by_con, min(stats.hp, stats.level))
        return max(1, most - HIT_POINTS_A_LEVEL * self.negative_levels)

    @property
    def is_invisible(self) -> bool:
        """By a condition or by nature, for as long as it stands."""
        is_so = "invisible" in self.conditions or "invisible" in self.stats.traits
        return is_so and self.status == "standing"

    @property
    def can_fly(self) -> bool:
        if not (self.stats.fly and self.can_act and self.can("walk")):
            return False
        return all(CONDITIONS[name].speed for name in self.conditions)

    @property
    def flies(self) -> bool:
        """Its moves are flights, as they are from the ground too unless it walks faster."""
        return self.can_fly and (self.height > 0 or self.stats.fly >= self.stats.speed)

    @property
    def is_unknown(self) -> bool:
        """To the players, who must not be able to count it from its namesakes' numbers."""
        return self.hidden or self.unseen or self.is_due

    @property
    def is_waiting(self) -> bool:
        """Its group is no part of the fight, though it stands on the mat and can be attacked."""
        return not self.alert and self.group != ""

    @property
    def is_due(self) -> bool:
        """It is yet to arrive."""
        return self.arrives is not None and self.status == "removed"

    @property
    def is_standing(self) -> bool:
        """Still in the fight."""
        return self.status == "standing"

    @property
    def is_on_mat(self) -> bool:
        return self.status not in ("fled", "surrendered", "removed")

    @property
    def is_living(self) -> bool:
        """On the mat and not dead, though it may have fallen."""
        return self.status in ("standing", "unconscious", "dying")

    @property
    def can_act(self) -> bool:
        return self.status == "standing" and _CANNOT_ACT.isdisjoint(self.conditions)

    @property
    def is_helpless(self) -> bool:
        """Fallen, asleep or held: it is in no one's way."""
        return self.status != "standing" or not _CANNOT_DEFEND.isdisjoint(self.conditions)

    def can(self, deed: Deed) -> bool:
        """As far as its conditions go."""
        return FORBIDDING[deed].isdisjoint(self.conditions)

    @property
    def used_for_good(self) -> tuple[str, ...]:
        """The uses that no rest brings back."""
        consumables = {power.name for power in self.stats.powers if power.is_consumable}
        return tuple(name for name in self.used if name in consumables)

    @property
    def cell(self) -> Cell:
        """Its position, for code that works on a grid only."""
        if isinstance(self.at, str):
            raise TypeError(f"{self.name} is in {self.at}, which is not a cell")
        return self.at


_CANNOT_ACT, _CANNOT_DEFEND = FORBIDDING["act"], FORBIDDING["defend"]
