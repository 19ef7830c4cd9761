"""Stands a scenario's figures on its map."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.flames import MINUTES, Flame
from game.battle.model.numbering import numbered
from game.battle.model.scenario import Scenario, with_arrivals_waiting
from game.battle.model.state import State
from game.board.terrain import Ground, Terrain
from game.board.zones import zone_faults
from game.files.errors import FileError, mend_for
from game.files.scenarios.drafts import Draft, Group
from game.files.scenarios.objective import check_objective, valued
from game.files.scenarios.ranks import ranked
from game.files.toml.values import cell, folded
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.commands import CoverArea
from game.rules.rule_sets import RULE_SETS, rules_of
from game.rules.setup.deployment import Placer
from game.rules.spaces.measures import are_level
from game.rules.spaces.registry import SPACES, space_of


def set_out(draft: Draft, terrain: Terrain) -> Scenario:
    if fault := space_fault(draft.space, draft.rules) or map_fault(draft.space, terrain):
        raise FileError(draft.path, f"space cannot be {draft.space!r}: {fault}")
    if draft.light:
        terrain = replace(terrain, markers=replace(terrain.markers, light=draft.light))
    rules, doors = RULE_SETS[draft.rules], terrain.doors_open_at_start()
    state = State(draft.rules, draft.house, terrain, draft.sides, {}, doors, draft.space)
    identified = frozenset(group.stats.name for group in draft.groups if group.identified)
    state = replace(state, players=draft.players, identified=identified)
    mat = _Placement(draft, state)
    for side in draft.deploy:
        mat.deployment_area(side)
    members = _members(draft.groups)
    for group, figures in sorted(members, key=lambda member: mat.turn_to_stand(member[0])):
        mat.stand(group, figures)
    state = state.with_figures(mat.figures[key] for key in sorted(mat.figures))
    covering = [(g, all_) for g, all_ in members if g.covers and CoverArea in rules.commands]
    ambushers = [mat.in_ambush(state, g, f.id) for g, all_ in covering for f in all_]
    state = replace(state.with_figures(ambushers), objective=draft.objective)
    for group, figures in members:
        try:
            state = ranked(state, group.rank, figures)
        except ValueError as error:
            raise FileError(draft.path, str(error), group.place) from None
    check_objective(draft.path, state, own_areas=bool(draft.deploy))
    return Scenario(draft.name, valued(with_arrivals_waiting(state)), draft.description)


def map_fault(space: str, terrain: Terrain) -> str | None:
    return None if SPACES[space].has_cells else zone_faults(terrain)


def space_fault(space: str, rules: str) -> str | None:
    fits = SPACES[space].has_cells or not RULE_SETS[rules].needs_cells
    return None if fits else f"the {RULE_SETS[rules].title} rules need squares or hexes"


def deployment_cells(terrain: Terrain, *names: str) -> list[Cell]:
    """Those of the first of these names that a deployment area has."""
    areas = [area for area in terrain.areas if area.kind == "deploy"]
    for name in names:
        if cells := [c for a in areas if folded(a.name) == folded(name) for c in a.cells]:
            return cells
    return []


def _members(groups: tuple[Group, ...]) -> list[tuple[Group, list[Figure]]]:
    """Each group's figures, named and numbered so that a message can speak of them."""
    owners = [group for group in groups for _ in range(group.count)]
    spellings: dict[str, str] = {}
    everyone = iter(
        numbered(
            [
                Figure(
                    key,
                    g.stats,
                    g.side,
                    "",
                    g.hp,
                    hidden=g.hidden,
                    miniature=g.miniature,
                    seen_as=g.seen_as,
                    height=g.height,
                    group=spellings.setdefault(folded(g.fights_with), g.fights_with),
                    flame=Flame(g.carries, MINUTES[g.carries]) if g.carries else None,
                )
                for key, g in enumerate(owners)
            ]
        )
    )
    return [(group, [next(everyone) for _ in range(group.count)]) for group in groups]


class _Placement:
    def __init__(self, draft: Draft, state: State) -> None:
        self.draft = draft
        self.state = state
        self.placer = Placer(state)
        self.figures: dict[FigureId, Figure] = {}
        self.holders: dict[Cell, Figure] = {}
        self.zones: dict[str, list[Cell]] = {}
        for area in state.terrain.areas:
            if area.kind == "zone" and not SPACES[draft.space].has_cells:
                self.zones.setdefault(area.name, []).extend(area.cells)

    def turn_to_stand(self, group: Group) -> tuple[bool, bool, bool]:
        """Crowds gather round those with cells of their own, and leave no hole for an arrival."""
        has_cells = len(group.at) == group.count and not any(map(self._zone, group.at))
        return not has_cells, group.rank.arrives is not None, not group.at

    def stand(self, group: Group, figures: list[Figure]) -> None:
        for figure, at in zip(figures, self._places(group), strict=True):
            cells = footprint(self.state.terrain.grid, at, figure.stats.size)
            if problem := self._obstacle(figure, at) or self._clash(figure, cells):
                raise self._error(group, problem)
            self.placer.take(figure.stats, at)
            self.holders |= dict.fromkeys(cells, figure)
            self.figures[figure.id] = replace(figure, at=at)

    def in_ambush(self, state: State, group: Group, key: FigureId) -> Figure:
        """It covers the area with the first of its ranged attacks that can."""
        assert group.covers is not None
        figure, zone = state.figures[key], self._zone(group.covers)
        centre = zone[len(zone) // 2] if zone else self._cell(group, group.covers)
        ranged = [index for index, attack in enumerate(figure.stats.attacks) if attack.is_ranged]
        for attack in ranged or [0]:
            watch = rules_of(state).plan_cover(state, CoverArea(centre, attack, figure=key))
            if not isinstance(watch, Refusal):
                return replace(figure, watch=watch)
            reason = watch.reason
        raise self._error(group, f"covers cannot be '{group.covers}': {reason.rstrip('.')}")

    def _zone(self, typed: str) -> list[Cell] | None:
        return next((c for name, c in self.zones.items() if folded(name) == folded(typed)), None)

    def _cell(self, group: Group, typed: str) -> Cell:
        try:
            return cell(typed)
        except ValueError:
            mend = mend_for(typed, self.zones)
            raise self._error(group, f"the map has no zone '{typed}'{mend}") from None

    def _places(self, group: Group) -> Iterator[Cell]:
        """Lazy, so that each figure finds those before it already standing."""
        if len(group.at) != group.count:
            yield from self._room(group, group.at[0] if group.at else None, group.count)
            return
        for place in group.at:
            yield self._room(group, place, 1)[0] if self._zone(place) else self._cell(group, place)

    def _room(self, group: Group, place: str | None, count: int) -> list[Cell]:
        name = group.stats.name
        if place and (zone := self._zone(place)):
            places, where = self.placer.within(group.stats, zone, count), f"in {place}"
        elif place:
            at = self._cell(group, place)
            if not self.placer.fits(group.stats, at) and (problem := self._no_footing(name, at)):
                raise self._error(group, problem)
            places, where = self.placer.round(group.stats, at, count), f"round {at}"
        elif cells := self.deployment_area(group.side):
            places = self.placer.within(group.stats, cells, count)
            where = f"in the deployment area of {group.side}"
        else:
            cause = f"the map has no deployment area for {group.side}"
            raise self._error(group, f"{name} has no 'at', and {cause}")
        if len(places) < count:
            room = f"there is room for {len(places)}"
            raise self._error(group, f"{count} of {name} do not fit {where}: {room}")
        return places

    def deployment_area(self, side: str) -> list[Cell]:
        terrain, named = self.state.terrain, self.draft.deploy.get(side)
        choices = [named] if named else [side, str(self.state.side_index(side) + 1)]
        if cells := deployment_cells(terrain, *choices):
            return cells
        if named:
            names = sorted({area.name for area in terrain.areas if area.kind == "deploy"})
            mend = mend_for(named, names)
            problem = f"the map has no deployment area '{named}'{mend}"
            raise FileError(self.draft.path, problem, f"side '{side}'")
        return []

    def _obstacle(self, figure: Figure, at: Cell) -> str | None:
        if not space_of(self.state).room_for(figure, at):
            return None
        too_big = f"{figure.name} is {figure.stats.size} and does not fit at {at}"
        return self._no_footing(figure.name, at) or f"{too_big}, its top left cell"

    def _no_footing(self, name: str, at: Cell) -> str | None:
        terrain, grid = self.state.terrain, self.state.terrain.grid
        if at not in grid:
            last = Cell(grid.width - 1, grid.height - 1)
            return f"{name} is off the map at {at}: its cells run from A1 to {last}"
        if self.placer.has_footing(at):
            return None
        if self.zones and not any(at in cells for cells in self.zones.values()):
            return f"{name} stands in no zone at {at}"
        kinds = {Ground.WALL: "in a wall", Ground.IMPASSABLE: "on impassable ground"}
        kinds[Ground.IMPASSABLE_WATER] = "in deep water"
        return f"{name} stands {kinds.get(terrain.ground_at(at), 'in a wall or a door')} at {at}"

    def _clash(self, figure: Figure, cells: tuple[Cell, ...]) -> str | None:
        """One may fly over another."""
        under = (cell for cell in cells if cell in self.holders)
        shared = next((c for c in under if are_level(figure, self.holders[c])), None)
        return shared and f"{figure.name} and {self.holders[shared].name} both stand at {shared}"

    def _error(self, group: Group, problem: str) -> FileError:
        return FileError(self.draft.path, problem, group.place)
