"""A battle at one moment."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.dice import Throw
from game.battle.model.discoveries import Discoveries
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.flames import DroppedFlame
from game.battle.model.fog import Fog
from game.battle.model.hazards import Delayed, Hazard
from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import Objective
from game.battle.model.sketch import Stroke
from game.board.terrain import Cover, DoorId, Terrain
from game.grid.cells import Cell, Feet


class Side(Data):
    name: str
    surprised: bool = False
    initiative: int | None = None
    """Its d20, which newcomers use too."""
    score: int = 0


class Slot(Data):
    """A figure's place in the turn order."""

    figure: FigureId
    count: int
    from_round: int = 0
    """A newcomer waits for the next round."""


Gait: TypeAlias = Literal["withdraw", "run"]


class Turn(Data):
    figure: FigureId
    began_at: Position
    engaged_at_start: frozenset[FigureId] = frozenset()
    feet: Feet = 0
    """Movement spent, on doors as well as steps."""
    odd_diagonal: bool = False
    """The next diagonal is a dear one."""
    stepped: bool = False
    attacks: tuple[int, ...] = ()
    """The attacks made so far, as indexes into the stat block's."""
    feet_before_action: Feet = 0
    provoked: frozenset[FigureId] = frozenset()
    """Who has had a free attack on it this turn."""
    actions: tuple[str, ...] = ()
    """What it has done that was not an attack, by the rule set's own names."""
    movement_given_up: bool = False
    rush: Literal["trying", "saved"] | None = None
    gait: Gait | None = None
    interrupts: "Turn | None" = None
    """The turn that goes on when this readied action is over."""
    surprising: bool = False
    """It is taken in a surprise round, under rules that cut such a turn short."""

    @property
    def has_acted(self) -> bool:
        return bool(self.attacks or self.actions)

    @property
    def is_fresh(self) -> bool:
        return not (self.feet or self.stepped or self.has_acted or self.movement_given_up)


class Ruling(Data):
    """What the GM has laid down for the acting figure's next attack or move."""

    cover: Cover | None = None
    modifier: int = 0
    waived: frozenset[FigureId] = frozenset()
    """Who gets no free attack this turn."""


Ending: TypeAlias = Literal[
    "victory", "flight", "concession", "called off", "cleared", "reached",
    "ground held", "leader slain", "broke through", "line held", "survived", "points", "value",
    "overrun",
]  # fmt: skip


class Outcome(Data):
    winner: str | None
    how: Ending


class ComputerGm(Data):
    """What the computer keeps track of as a lone player's GM."""

    rations: int = 3
    contact: int = 0
    """The latest round of this fight in which either side found the other."""
    expected: frozenset[FigureId] = frozenset()
    """The foes that the party has heard or fought."""
    wary: frozenset[FigureId] = frozenset()
    """The foes that have heard or fought the party."""
    won: Ending | None = None
    """How the party has won the dungeon. It may go on exploring."""


class MapName(Data):
    """Which map a state is on. All but the art are empty for one that came from no file."""

    file: str = ""
    """Its scenario's or its own, as an exit in this game names it."""
    title: str = ""
    map_file: str = ""
    """For a scenario, its map's, by which an exit may name it too."""
    art: str = ""
    """What a save keeps its art under. Empty for the map that the game began on."""

    def is_called(self, name: str) -> bool:
        return name in (self.file, self.map_file or self.file)


GAME_FIELDS = (
    "rules", "house", "seed", "rolls", "players", "identified", "names_on_sight", "minutes",
    "experience", "gold", "picture", "last_throw", "secret_throws", "computer_gm",
)  # fmt: skip
"""The fields of a state that go with the party to another map. The rest stay behind."""


class State(Data):
    """A battle at one moment. Only `apply` makes the next, and `figures` is never changed."""

    rules: str
    house: HouseRules
    terrain: Terrain
    sides: tuple[Side, ...]
    figures: dict[FigureId, Figure]
    open_doors: frozenset[DoorId] = frozenset()
    space: str = "grid"
    seed: int = 0
    rolls: int = 0
    """How many rolls have been made. With the seed it fixes the next one."""
    round: int = 0
    """0 in free mode, before initiative is rolled."""
    order: tuple[Slot, ...] = ()
    turn: Turn | None = None
    ruling: Ruling = Ruling()
    outcome: Outcome | None = None
    fog: Fog = Fog()
    engagements: frozenset[tuple[FigureId, FigureId]] = frozenset()
    """Attacker and target, in a space where places don't say who is engaged with whom."""
    objective: Objective | None = None
    players: str | None = None
    """The players' side as chosen: empty for none, and None for the first. Ask `party`."""
    identified: frozenset[str] = frozenset()
    """The stat blocks' names that the GM has revealed to the players."""
    names_on_sight: bool = False
    """The players know every stat block's name."""
    hazards: tuple[Hazard, ...] = ()
    delayed: tuple[Delayed, ...] = ()
    discoveries: Discoveries = Discoveries()
    picture: str = ""
    """The key of the picture that the table shows over the map."""
    minutes: int = 0
    """How long the game has gone on, in its own time."""
    experience: int = 0
    """What each of the party has earned in this game."""
    gold: int = 0
    """What the party has won in all."""
    overcome: frozenset[FigureId] = frozenset()
    """The figures on this map that it has had experience for."""
    awaits_groups: bool = False
    """The fight has no GM, so it is not won until every group has been met."""
    map: MapName = MapName()
    elsewhere: "tuple[State, ...]" = ()
    """The game's other maps as the party left them, the latest first, with none of their own."""
    entrance: Cell | None = None
    """On a map that the party is not on, where it left or would begin."""
    dropped: tuple[DroppedFlame, ...] = ()
    sketch: tuple[Stroke, ...] = ()
    last_throw: Throw | None = None
    """The latest that the dice roller has shown."""
    secret_throws: int = 0
    computer_gm: ComputerGm | None = None
    unvisited: bool = False
    """The game came with this map, and the party has yet to set foot on it."""

    @property
    def party(self) -> str | None:
        """The players' side, if there is one."""
        if self.players is None:
            return self.sides[0].name if self.sides else None
        return self.players or None

    @property
    def next_figure_id(self) -> FigureId:
        """Ids are unique over all the game's maps."""
        return 1 + max(max(each.figures, default=-1) for each in (self, *self.elsewhere))

    def visited(self, name: str) -> "State | None":
        """The other map of this game that an exit to this name leads to."""
        called = [each for each in self.elsewhere if each.map.is_called(name)]
        return min(called, key=lambda each: each.map.file != name, default=None)

    def is_tended(self, figure: Figure) -> bool:
        """Whether anyone would see to it if it fell: the players do to their own."""
        return figure.side == self.party if self.party else not figure.stats.is_monster

    @property
    def acting(self) -> Figure | None:
        return self.figures[self.turn.figure] if self.turn else None

    def current(self) -> tuple[Figure, Turn]:
        """The acting figure and its turn, for code that runs only during one."""
        if self.turn is None:
            raise ValueError("it is no one's turn")
        return self.figures[self.turn.figure], self.turn

    def side_index(self, side: str) -> int:
        return [known.name for known in self.sides].index(side)

    def is_surprised(self, side: str) -> bool:
        """It is yet to come to its first turn, having been taken by surprise."""
        caught = self.round <= self.house.surprise_rounds > 0
        return caught and any(each.surprised and each.name == side for each in self.sides)

    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.status == "standing"]

    def fighting(self) -> list[Figure]:
        """Those standing whose groups are not waiting."""
        return [f for f in self.standing() if f.alert or not f.group]

    def enemies_of(self, figure: Figure, *, waiting: bool = False) -> list[Figure]:
        """Those still standing. In a fight, those of waiting groups count only if asked for."""
        side, waiting = figure.side, waiting or not self.round
        return [
            f
            for f in self.figures.values()
            if f.side != side and f.status == "standing" and (not f.group or f.alert or waiting)
        ]

    def with_figures(self, changed: Iterable[Figure]) -> "State":
        return replace(self, figures=self.figures | {figure.id: figure for figure in changed})
