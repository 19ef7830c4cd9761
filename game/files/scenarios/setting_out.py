"""Stands a scenario's figures on its map."""

from msgspec.structs import replace

from game.battle.figure import Figure, FigureId
from game.battle.numbering import numbered
from game.battle.scenario import Scenario
from game.battle.state import State
from game.board.terrain import Ground, Terrain
from game.files.errors import FileError, did_you_mean
from game.files.scenarios.drafts import Draft, Group
from game.files.scenarios.values import folded
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.common.placement import Placer


def set_out(draft: Draft, terrain: Terrain) -> Scenario:
    state = State(draft.rules, draft.house, terrain, draft.sides, {}, terrain.doors_open_at_start())
    mat = _Mat(draft, state)
    for side in draft.deploy:
        mat.deployment_area(side)
    # Those with cells of their own go first, so that crowds gather round them.
    members = _members(draft.groups)
    for group, figures in sorted(members, key=lambda m: (len(m[0].at) < m[0].count, not m[0].at)):
        mat.stand(group, figures)
    figures = [mat.figures[key] for key in sorted(mat.figures)]
    return Scenario(draft.name, state.with_figures(figures), draft.description)


def _members(groups: tuple[Group, ...]) -> list[tuple[Group, list[Figure]]]:
    """Each group's figures, named and numbered so that a message can speak of them."""
    owners = [group for group in groups for _ in range(group.count)]
    everyone = iter(
        numbered(
            [
                Figure(key, g.stats, g.side, "", g.hp, hidden=g.hidden, miniature=g.miniature)
                for key, g in enumerate(owners)
            ]
        )
    )
    return [(group, [next(everyone) for _ in range(group.count)]) for group in groups]


class _Mat:
    def __init__(self, draft: Draft, state: State) -> None:
        self.draft = draft
        self.state = state
        self.placer = Placer(state)
        self.figures: dict[FigureId, Figure] = {}
        self.holders: dict[Cell, Figure] = {}

    def stand(self, group: Group, figures: list[Figure]) -> None:
        exact = len(group.at) == group.count
        for figure, at in zip(figures, group.at if exact else self._places(group), strict=True):
            cells = footprint(self.state.terrain.grid, at, figure.stats.size)
            if problem := self._obstacle(figure, at) or self._clash(figure, cells):
                raise self._error(group, problem)
            self.placer.take(figure.stats, at)
            self.holders |= dict.fromkeys(cells, figure)
            self.figures[figure.id] = replace(figure, at=at)

    def _places(self, group: Group) -> list[Cell]:
        name = group.stats.name
        if group.at:
            if problem := self._no_footing(name, group.at[0]):
                raise self._error(group, problem)
            places = self.placer.round(group.stats, group.at[0], group.count)
            where = f"round {group.at[0]}"
        elif cells := self.deployment_area(group.side):
            places = self.placer.within(group.stats, cells, group.count)
            where = f"in the deployment area of {group.side}"
        else:
            cause = f"the map has no deployment area for {group.side}"
            raise self._error(group, f"{name} has no 'at', and {cause}")
        if len(places) < group.count:
            room = f"there is room for {len(places)}"
            raise self._error(group, f"{group.count} of {name} do not fit {where}: {room}")
        return places

    def deployment_area(self, side: str) -> list[Cell]:
        areas = [area for area in self.state.terrain.areas if area.kind == "deploy"]
        named = self.draft.deploy.get(side)
        for name in [named] if named else [side, str(self.state.side_index(side) + 1)]:
            if cells := [c for a in areas if folded(a.name) == folded(name) for c in a.cells]:
                return cells
        if named:
            names = sorted({area.name for area in areas})
            mend = did_you_mean(named, names) or f": it has {', '.join(names) or 'none'}"
            problem = f"the map has no deployment area '{named}'{mend}"
            raise FileError(self.draft.path, problem, f"side '{side}'")
        return []

    def _obstacle(self, figure: Figure, at: Cell) -> str | None:
        if self.placer.fits(figure.stats, at):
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
        kinds = {Ground.WALL: "in a wall", Ground.IMPASSABLE: "on impassable ground"}
        return f"{name} stands {kinds.get(terrain.ground_at(at), 'in a wall or a door')} at {at}"

    def _clash(self, figure: Figure, cells: tuple[Cell, ...]) -> str | None:
        shared = next((cell for cell in cells if cell in self.holders), None)
        return shared and f"{figure.name} and {self.holders[shared].name} both stand at {shared}"

    def _error(self, group: Group, problem: str) -> FileError:
        return FileError(self.draft.path, problem, group.place)
