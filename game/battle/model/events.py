"""Everything that can happen in a battle. An event states a fact, and needs no rule to apply."""

from typing import Literal, TypeAlias

from game.battle.model.conditions import Condition
from game.battle.model.data import Data
from game.battle.model.dice import Throw
from game.battle.model.discoveries import Sense, TrapChange
from game.battle.model.effects import Effect
from game.battle.model.figure import (
    Arrival,
    CoveredArea,
    D20Status,
    Figure,
    FigureId,
    Height,
    Position,
    Status,
)
from game.battle.model.flames import DroppedFlame, Flame, FlameKind
from game.battle.model.fog import FogRules, Veil
from game.battle.model.hazards import Delayed, Hazard
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import AttackPlan, CheckPlan, Result
from game.battle.model.powers import Power
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.sketch import Stroke
from game.battle.model.state import ComputerGm, Gait, Outcome, Ruling, Side, Slot, State, Turn
from game.board.markers import Exit, Markers
from game.board.templates import Template
from game.board.terrain import Area, Barrier, DoorId, Ground
from game.grid.cells import Cell, Feet


class _Event(Data, tag=True):
    """Saves name an event by its class."""


class DiceRolled(_Event):
    """Follows every roll, whoever made it."""


class InitiativeRolled(_Event):
    side: str
    roll: int
    figure: FigureId | None = None
    """None if the roll is the whole side's."""


class TieBroken(_Event):
    figures: tuple[FigureId, ...]
    """One side's figures in the tie."""
    roll: int


class OrderSet(_Event):
    order: tuple[Slot, ...]
    moved: FigureId | None = None
    """The one that the GM moved."""


class RoundBegan(_Event):
    round: int


class TurnBegan(_Event):
    turn: Turn
    given: bool = False
    """By the GM."""


class TurnAmended(_Event):
    """The GM has changed where the turn began, or whom it began engaged with."""

    turn: Turn


class TurnLost(_Event):
    figure: FigureId
    why: str


class Stepped(_Event):
    """A step in a turn, or on a walk in free mode, which costs no feet."""

    figure: FigureId
    to: Position
    feet: Feet
    odd_diagonal: bool
    height: Height | None = None
    """Its new one, if that changes. Straight up or down, it stays in its place."""


class Fell(_Event):
    """A figure comes down to the ground. Any harm follows."""

    figure: FigureId
    feet: Feet


class AfloatSet(_Event):
    figure: FigureId
    afloat: bool


class MovementSpent(_Event):
    """Movement goes on something other than a step."""

    feet: Feet


class AttackSpent(_Event):
    attack: int


class Provoked(_Event):
    """An enemy has had its free attack on the acting figure, or let it go."""

    enemy: FigureId
    waived: bool = False


class Attacked(_Event):
    plan: AttackPlan
    roll: Rolled | Verdict
    result: Result
    struck: FigureId | None = None
    damage: int = 0
    confirmation: Rolled | Verdict | None = None
    """The second roll, after a hit in the threat range."""

    @property
    def is_critical(self) -> bool:
        return self.confirmation is not None and self.plan.result(self.confirmation) == "hit"


class Bled(_Event):
    figure: FigureId
    damage: int


class StatusChanged(_Event):
    figure: FigureId
    status: Status


class Vanished(_Event):
    """An invisible figure is hidden, since no enemy knows where it is."""

    figure: FigureId


class Revealed(_Event):
    figure: FigureId


class DoorMoved(_Event):
    door: DoorId
    open: bool
    figure: FigureId | None = None
    """None for the GM."""


class DoorFound(_Event):
    """A secret door is a plain one from here on."""

    door: DoorId
    figure: FigureId | None = None


class NoteVisited(_Event):
    cell: Cell
    looted: bool = False
    """Its gold is taken."""


class TrapChanged(_Event):
    cell: Cell
    change: TrapChange
    figure: FigureId | None = None


class Searched(_Event):
    """A search, for the log and the GM alone. Whatever is revealed follows in other events."""

    figure: FigureId
    sense: Sense
    total: int
    found: tuple[int, ...]
    """Indexes into the secrets that are near it."""
    by_gm: bool


class PictureShown(_Event):
    picture: str


class Sketched(_Event):
    drawn: tuple[Stroke, ...] = ()
    erased: tuple[int, ...] = ()
    """Places in the sketch as it was."""


class DiceThrown(_Event):
    throw: Throw
    secret: bool


class TerrainChanged(_Event):
    ground: tuple[tuple[Cell, Ground], ...] = ()
    barriers: tuple[Barrier, ...] | None = None
    """All of them, with each door's `open` as it now stands. None if none changed."""
    areas: tuple[Area, ...] | None = None
    heights: tuple[tuple[Cell, Height], ...] = ()
    markers: Markers | None = None


class MapEntered(_Event):
    """These figures go to another map, and the one that they leave is kept as it is."""

    to: str
    """Its `MapName.file`."""
    places: tuple[tuple[FigureId, Cell], ...]
    left_at: Cell
    first: State | None = None
    """The map and its own figures, if it is new to the game."""
    way_back: Exit | None = None
    """Added to it."""


class ArrivalSet(_Event):
    figure: FigureId
    arrives: Arrival | None
    """None if it will not come after all."""


class Arrived(_Event):
    figure: FigureId
    at: Position


class GroupJoined(_Event):
    """These figures of one group are in the fight, or in free mode will be in the next."""

    figures: tuple[FigureId, ...]
    why: Literal["sight", "attack", "call"]


class GroupSet(_Event):
    figures: tuple[FigureId, ...]
    group: str
    alert: bool


class GroupsAwaited(_Event):
    """The fight is to last until every group has been met."""


class ComputerGmSet(_Event):
    gm: ComputerGm


class Marched(_Event):
    """Between fights, these figures each take a step at the same time."""

    places: tuple[tuple[FigureId, Position], ...]


class TimePassed(_Event):
    minutes: int
    why: Literal["fight", "waiting", "rest", "search"]


class Awarded(_Event):
    """Added to what the party has won. Experience is for each of them."""

    experience: int
    gold: int
    figures: tuple[FigureId, ...] = ()
    """Those that it has overcome."""


class Scored(_Event):
    """A point for holding the ground."""

    side: str


class BattleEnded(_Event):
    outcome: Outcome


class Overruled(_Event):
    figure: Figure


class FiguresJoined(_Event):
    figures: tuple[Figure, ...]
    by_gm: bool = True


class SidesSet(_Event):
    sides: tuple[Side, ...]


class RulingSet(_Event):
    ruling: Ruling


class FightStopped(_Event):
    """Back to free mode."""


class FogSet(_Event):
    rules: FogRules | None


class Veiled(_Event):
    cells: bytes
    """From `pack_cells`."""
    veil: Veil
    by_gm: bool = False


class Sighted(_Event):
    """The players see a figure for the first time."""

    figure: FigureId


class PlayersSet(_Event):
    """What any other side has seen is forgotten."""

    side: str
    """Empty for none."""


class NamesSet(_Event):
    identified: frozenset[str]
    on_sight: bool


class Shifted(_Event):
    """A change of place that is no part of a turn's movement."""

    figure: FigureId
    to: Position
    height: Height | None = None
    """Its new one, if that changes."""


class ActionSpent(_Event):
    action: str


class MovementGivenUp(_Event):
    pass


class RushSet(_Event):
    rush: Literal["trying", "saved"] | None


class GaitSet(_Event):
    gait: Gait | None


class PoiseSet(_Event):
    figure: FigureId
    poise: D20Status


class CountMoved(_Event):
    """A figure's initiative count changes, by its own delay or readied action."""

    figure: FigureId
    order: tuple[Slot, ...]


class ConditionSet(_Event):
    figure: FigureId
    condition: Condition
    on: bool


class EffectSet(_Event):
    figure: FigureId
    effect: Effect


class EffectEnded(_Event):
    figure: FigureId
    name: str


class RoundCounted(_Event):
    """Every effect on this figure's clock has a round less to run."""

    clock: FigureId


class Stabilised(_Event):
    figure: FigureId
    by: FigureId | None = None


class Checked(_Event):
    plan: CheckPlan
    roll: Rolled | Verdict
    success: bool
    hardest: str | None
    """The hardest difficulty that the roll meets."""


class PowerUsed(_Event):
    figure: FigureId | None
    """None for the GM."""
    power: Power
    targets: tuple[FigureId, ...]
    template: Template | None


class Hurt(_Event):
    figure: FigureId
    damage: int
    source: str
    half_of: int | None = None
    """What was rolled, if a save halved it."""


class Healed(_Event):
    figure: FigureId
    hp: int


class Unaffected(_Event):
    figure: FigureId
    source: str
    why: Literal["immune", "resisted", "missed", "unmoved"] = "immune"


class HazardLaid(_Event):
    hazard: Hazard


class HazardCleared(_Event):
    hazard: int
    burnt: frozenset[Cell] | None = None
    """The cells that fire has cleared. With None, all of it is gone."""


class DelayedSet(_Event):
    delayed: tuple[Delayed, ...]


class WatchSet(_Event):
    figure: FigureId
    watch: CoveredArea | None
    why: Literal["set", "engaged"] | None = None


class ShotHeld(_Event):
    figure: FigureId


class ShotTaken(_Event):
    """A pass-through shot, which ends the cover."""

    figure: FigureId


class Targeted(_Event):
    """A figure's melee attack is on a new target."""

    figure: FigureId
    target: FigureId


class Rested(_Event):
    """Everyone's powers come back, but for these uses."""

    spent: tuple[tuple[FigureId, tuple[str, ...]], ...] = ()


class EngagementsSet(_Event):
    engagements: frozenset[tuple[FigureId, FigureId]]


class HouseRulesSet(_Event):
    house: HouseRules


class TraitUsed(_Event):
    """A trait acts, for the log and the table alone. What comes of it follows in other events."""

    figure: FigureId
    deed: str
    """As in "rends", which the target's name follows if there is one."""
    target: FigureId | None = None


class Tallied(_Event):
    figure: FigureId
    name: str
    count: int


class FlameChanged(_Event):
    figure: FigureId | None
    """None for one that burns down on the floor."""
    deed: Literal["lights", "drops", "picks up", "puts out", "burns down"]
    kind: FlameKind
    held: Flame | None
    dropped: tuple[DroppedFlame, ...]
    """What the figure holds afterwards, and all that then lie on the floor."""


class LostInTheDark(_Event):
    """Each of these figures' new `lost_to`, which is empty for one that is found again."""

    figures: tuple[tuple[FigureId, frozenset[str]], ...]


Event: TypeAlias = (
    DiceRolled
    | InitiativeRolled
    | TieBroken
    | OrderSet
    | RoundBegan
    | TurnBegan
    | TurnAmended
    | TurnLost
    | Stepped
    | Fell
    | AfloatSet
    | MovementSpent
    | AttackSpent
    | Provoked
    | Attacked
    | Bled
    | StatusChanged
    | Revealed
    | Vanished
    | DoorMoved
    | DoorFound
    | NoteVisited
    | TrapChanged
    | Searched
    | PictureShown
    | Sketched
    | DiceThrown
    | TerrainChanged
    | MapEntered
    | ArrivalSet
    | Arrived
    | GroupJoined
    | GroupSet
    | GroupsAwaited
    | ComputerGmSet
    | Marched
    | TimePassed
    | Awarded
    | Scored
    | BattleEnded
    | Overruled
    | FiguresJoined
    | SidesSet
    | RulingSet
    | FightStopped
    | FogSet
    | FlameChanged
    | LostInTheDark
    | Veiled
    | Sighted
    | PlayersSet
    | NamesSet
    | Shifted
    | ActionSpent
    | MovementGivenUp
    | RushSet
    | GaitSet
    | PoiseSet
    | CountMoved
    | ConditionSet
    | EffectSet
    | EffectEnded
    | RoundCounted
    | Stabilised
    | Checked
    | PowerUsed
    | Hurt
    | Healed
    | Unaffected
    | HazardLaid
    | HazardCleared
    | DelayedSet
    | WatchSet
    | ShotHeld
    | ShotTaken
    | Targeted
    | Rested
    | EngagementsSet
    | HouseRulesSet
    | TraitUsed
    | Tallied
)
