"""All that the players agree before a skirmish, and the battle that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.objectives import (
    GOALS,
    MATCH_VALUE,
    MOST_ROUNDS,
    Goal,
    Measure,
    Objective,
)
from game.battle.model.scenario import Scenario
from game.battle.model.state import MapName, Side, State
from game.battle.model.stats import StatBlock
from game.board.terrain import Area, Terrain
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat, Terms
from game.files.scenarios.objective import valued
from game.grid.cells import Cell
from game.rules.rounds.groups import against_one
from game.rules.rounds.objectives import MIDDLE, deployment_area, ground_to_hold
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment import deploy_the_rest, lifted, unplaced
from game.rules.setup.deployment_areas import (
    FAIR_FEET,
    NoRoom,
    even_ground,
    maps_own_areas,
    walks_to,
    with_deployment_areas,
)
from game.warbands.armoury import Armoury
from game.warbands.band import Band, commanders, members, stat_blocks
from game.warbands.measures import Valuer

USUAL_MAP = "ruins"
"""Open, with its objective about as far from each side."""
TO_THE_LAST = Objective("last-band-standing", MOST_ROUNDS)
_LOPSIDED = Fraction(5, 4)


@dataclass(frozen=True)
class Fight:
    """What is to be simulated, with the pictures that show it."""

    layouts: tuple[Scenario, ...]
    art: MapArt
    pictures: Mapping[str, bytes]

    def against(self, group: str) -> "Fight":
        layouts = (replace(each, setup=against_one(each.setup, group)) for each in self.layouts)
        return Fight(tuple(layouts), self.art, self.pictures)


@dataclass(frozen=True)
class Entrant:
    band: Band
    path: Path | None = None
    seat: Seat = Seat()  # noqa: RUF009  (it is frozen)


@dataclass(frozen=True)
class Plan:
    terrain: Terrain
    entrants: tuple[Entrant, ...]
    rules: str
    house: HouseRules
    objective: Objective
    armoury: Armoury
    measure: Measure = MATCH_VALUE
    """What the bands are budgeted and the objective is scored in."""
    map_title: str = ""

    @property
    def valuer(self) -> Valuer:
        return Valuer(self.measure, self.rules, self.house)

    @property
    def sides(self) -> list[str]:
        """Each band's name, told apart where two are the same."""
        names: list[str] = []
        for entrant in self.entrants:
            name, nth = entrant.band.name, 1
            while name.casefold() in map(str.casefold, names):
                nth += 1
                name = f"{entrant.band.name} {nth}"
            names.append(name)
        return names

    @property
    def name(self) -> str:
        return " against ".join(self.sides)

    @property
    def pictures(self) -> dict[str, bytes]:
        sources = (self.armoury.pictures, *(entrant.band.pictures for entrant in self.entrants))
        return {key: picture for source in sources for key, picture in source.items()}

    def troops(self, entrant: Entrant) -> list[StatBlock]:
        """Under the agreed house rules, whichever the band was built under."""
        return stat_blocks(replace(entrant.band, house=self.house), self.armoury, self.rules)

    def value(self, entrant: Entrant) -> Fraction:
        return self.valuer.total(self.troops(entrant))

    def lopsided(self) -> str | None:
        """Why it is, by match value whatever was agreed."""
        valuer = self.valuer._replace(measure=MATCH_VALUE)
        values = (valuer.total(self.troops(entrant)) for entrant in self.entrants)
        (least, weakest), *_, (most, strongest) = sorted(zip(values, self.sides, strict=True))
        if not least or most < least * _LOPSIDED:
            return None
        worth = f"{valuer.text(most)} to {valuer.text(least)} in match value"
        return f"It looks lopsided: {strongest} outmatches {weakest} by {worth}."

    def before_deployment(self) -> State:
        """Raises NoRoom."""
        terrain, sides = self.terrain, self.sides
        objective = replace(self.objective, scored_in=self.measure)
        if ground_to_hold(terrain, objective.area).name == MIDDLE:
            middle = Area("objective", MIDDLE, even_ground(terrain))
            others = (area for area in terrain.areas if area.kind != "objective")
            terrain = replace(terrain, areas=(*others, middle))
        if objective.kind == "survive":
            objective = replace(objective, side=sides[0])
        figures: list[Figure] = []
        for side, entrant in zip(sides, self.entrants, strict=True):
            figures += self._figures(entrant, side, len(figures))
        state = State(
            self.rules, self.house, terrain, tuple(map(Side, sides)), {},
            terrain.doors_open_at_start(), objective=objective, map=MapName(title=self.map_title),
        )  # fmt: skip
        waiting = (replace(figure, status="removed") for figure in numbered(figures))
        return with_deployment_areas(valued(state.with_figures(waiting)))

    def layouts(self) -> tuple[Scenario, ...]:
        """Deployed by the computer, once for each side's turn in each place. Raises NoRoom."""
        layouts, waiting = [], self.before_deployment()
        for nth in range(len(self.sides)):
            state = waiting = swapped(waiting) if nth else waiting
            for side in self.sides:
                state = deploy_the_rest(state, side)
                if unplaced(state, side):
                    raise NoRoom(f"This map has no room for {side}.")
            layouts.append(Scenario(self.name, state))
        return tuple(layouts)

    def fight(self, art: MapArt) -> Fight:
        """Raises NoRoom."""
        return Fight(self.layouts(), art, self.pictures)

    def saved_battle(self, first: State, art: MapArt, terms: Terms | None = None) -> SavedBattle:
        seats = {side: each.seat for side, each in zip(self.sides, self.entrants, strict=True)}
        battle = Battle(RULE_SETS[self.rules], first)
        return SavedBattle(self.name, battle, art, self.pictures, seats, terms=terms)

    def _figures(self, entrant: Entrant, side: str, first: int) -> list[Figure]:
        figures, units, blocks = [], members(entrant.band), self.troops(entrant)
        troops = zip(units, blocks, commanders(units, blocks), strict=True)
        for key, (unit, stats, chief) in enumerate(troops, first):
            commander = None if chief is None else first + chief
            figure = Figure(key, stats, side, Cell(0, 0), stats.hp)
            figures.append(replace(figure, leader=unit.leader, commander=commander))
        return figures


def usual_objective(goal: Goal, terrain: Terrain) -> Objective:
    area = _fair_ground(terrain) if goal == "hold-ground" else None
    return Objective(goal, GOALS[goal].usual_rounds, area=area)


def _fair_ground(terrain: Terrain) -> str | None:
    """`Objective.area` for the map's own ground, or for the middle if that one favours a side."""
    feet = walks_to(terrain, ground_to_hold(terrain, None).cells, maps_own_areas(terrain)[:2])
    found = [far for far in feet if far is not None]
    even = len(found) == len(feet) and max(found, default=0) - min(found, default=0) <= FAIR_FEET
    return None if even or ground_to_hold(terrain, None).name == MIDDLE else MIDDLE


def swapped(first: State) -> State:
    """A skirmish's first state, yet to be deployed, with every side in the next one's place.

    Raises NoRoom.
    """
    sides = [side.name for side in first.sides]
    areas = [sorted(deployment_area(first, side)) for side in sides]
    state = lifted(first, *first.figures.values())
    if state.objective and state.objective.side:
        # The side that takes over a place takes over its task.
        heir = sides[sides.index(state.objective.side) - 1]
        state = replace(state, objective=replace(state.objective, side=heir))
    return with_deployment_areas(state, [*areas[1:], areas[0]])
