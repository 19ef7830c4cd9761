"""Edits to figures and sides. Those that cannot be made raise EditError."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from game.battle.model.figure import Arrival, Figure, FigureId
from game.battle.model.numbering import numbered
from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import Side, State
from game.battle.model.stats import StatBlock
from game.board.terrain import Ground
from game.board.zones import zones_of
from game.files.scenarios.setting_out import space_fault
from game.files.toml.values import folded
from game.files.units.origins import converted
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.setup.deployment import places_round
from game.rules.spaces.grid_space import GridSpace
from game.rules.spaces.measures import are_level
from game.rules.spaces.registry import SPACES
from game.ui.screens.editor.model.draft import EditError
from game.warbands.armoury import Armoury

_NO_FOOTING = {Ground.WALL: "is solid wall", Ground.IMPASSABLE: "is impassable"}
_NO_FOOTING[Ground.IMPASSABLE_WATER] = "is deep water"


def with_figures(state: State, figures: Iterable[Figure]) -> State:
    """Just these, with the ids and numbers that reading them from a file would give."""
    figures = list(figures)
    keys: dict[int | None, int] = {figure.id: key for key, figure in enumerate(figures)}
    listed = numbered(
        [replace(f, id=key, commander=keys.get(f.commander)) for key, f in enumerate(figures)]
    )
    return replace(state, figures={figure.id: figure for figure in listed})


def cells_of(state: State, figure: Figure) -> tuple[Cell, ...]:
    return footprint(state.terrain.grid, figure.cell, figure.stats.size)


def figure_at(state: State, cell: Cell) -> Figure | None:
    return next((f for f in state.figures.values() if cell in cells_of(state, f)), None)


def footing_problem(state: State, figure: Figure) -> str | None:
    terrain, at = state.terrain, figure.cell
    if at not in terrain.grid:
        return f"{figure.name} cannot stand off the map."
    board = GridSpace(state).board_under(figure)
    if board.can_stand(at, figure.stats.size):
        is_zoned = not SPACES[state.space].has_cells
        astray = is_zoned and not zones_of(terrain).fits(at, figure.stats.size)
        return f"{figure.name} is not on the floor of one zone at {at}." if astray else None
    if board.can_stand(at):
        return f"{figure.name} is {figure.stats.size} and does not fit at {at}."
    cause = _NO_FOOTING.get(terrain.ground_at(at), "has a wall or door in it")
    return f"{figure.name} cannot stand at {at}, which {cause}."


def place_problem(state: State, figure: Figure) -> str | None:
    """Why the figure cannot be where it says it is."""
    if problem := footing_problem(state, figure):
        return problem
    cells = set(cells_of(state, figure))
    for other in state.figures.values():
        shared = cells.intersection(cells_of(state, other))
        if other.id != figure.id and shared and are_level(figure, other):
            return f"{other.name} is already at {min(shared)}."
    return None


def misplaced(state: State) -> list[tuple[Figure, str]]:
    """Those whom a change of terrain or grid has left with nowhere to stand."""
    found = []
    taken: dict[Cell, Figure] = {}
    for figure in state.figures.values():
        if not figure.is_living or isinstance(figure.at, str):
            continue
        cells = cells_of(state, figure) if figure.is_standing else ()
        if problem := footing_problem(state, figure):
            found.append((figure, problem))
        elif other := next((f for f in map(taken.get, cells) if f and are_level(f, figure)), None):
            found.append((figure, f"{figure.name} and {other.name} are in the same place."))
        taken |= dict.fromkeys(cells, figure)
    return found


def recruit(state: State, stats: StatBlock, side: str, at: Cell) -> Figure:
    return Figure(len(state.figures), stats, side, at, stats.hp)


def put(state: State, figure: Figure) -> State:
    """Add the figure, or replace the one with its id."""
    old = state.figures.get(figure.id)
    has_moved = old is None or (old.at, old.stats.size) != (figure.at, figure.stats.size)
    if has_moved and (problem := place_problem(state, figure)):
        raise EditError(problem)
    return with_figures(state, state.with_figures([figure]).figures.values())


def put_near(state: State, figure: Figure) -> State:
    """Add a figure like this one in the nearest free place."""
    places = places_round(state, figure.stats, figure.cell, 1)
    if not places:
        crowded = f"There is no room for {figure.stats.name} near {figure.at}."
        raise EditError(footing_problem(state, figure) or crowded)
    return put(state, replace(figure, id=len(state.figures), at=places[0], leader=False))


def put_group(state: State, members: Sequence[StatBlock], side: str, at: Cell) -> State:
    """One goes exactly there, and several gather round."""
    for stats in members:
        state = (put if len(members) == 1 else put_near)(state, recruit(state, stats, side, at))
    return state


def restat(state: State, figure: Figure, stats: StatBlock) -> State:
    """It keeps any wounds that the scenario gave it."""
    hp = max(1, stats.hp - (figure.stats.hp - figure.hp))
    return put(state, replace(figure, stats=stats, hp=hp))


def with_rules(state: State, rules: str, armoury: Armoury) -> State:
    """Each figure gets its numbers for that rule set."""
    if fault := space_fault(state.space, rules):
        raise EditError(f"It is to be fought by zones, but {fault}.")
    figures = []
    for figure in state.figures.values():
        stats = converted(figure.stats, armoury, state.rules, rules, state.house)
        hp = max(1, stats.hp - (figure.stats.hp - figure.hp))
        figures.append(replace(figure, stats=stats, hp=hp))
    return replace(state, rules=rules).with_figures(figures)


def promote(state: State, figure: Figure, leads: bool) -> State:
    """A side has one leader."""
    own = members_of(state, figure.side)
    return state.with_figures(replace(f, leader=leads and f.id == figure.id) for f in own)


def commission(state: State, figure: Figure, commands: bool) -> State:
    """One that stops commanding leaves its troops under no one."""
    if commands:
        return state.with_figures([replace(figure, commander=figure.id)])
    troops = (f for f in state.figures.values() if f.commander == figure.id)
    return state.with_figures(replace(f, commander=None) for f in troops)


def assign(state: State, figure: Figure, commander: FigureId | None) -> State:
    return state.with_figures([replace(figure, commander=commander)])


def enlist(state: State, figure: Figure, side: str) -> State:
    """It leaves its rank and its troops behind."""
    if side == figure.side:
        return state
    state = commission(state, figure, False)
    return put(state, replace(figure, side=side, leader=False, commander=None))


def delay(state: State, figure: Figure, arrives: Arrival | None) -> State:
    """One who comes later cannot lie in ambush."""
    return put(state, replace(figure, arrives=arrives, watch=None if arrives else figure.watch))


def remove(state: State, figure: Figure) -> State:
    return with_figures(state, (f for f in state.figures.values() if f.id != figure.id))


def members_of(state: State, side: str) -> list[Figure]:
    return [figure for figure in state.figures.values() if figure.side == side]


def _check_side_name(sides: Iterable[Side], name: str) -> None:
    if any(folded(side.name) == folded(name) for side in sides):
        raise EditError(f"There is already a side called {name}.")


def add_side(state: State, name: str) -> State:
    _check_side_name(state.sides, name)
    return replace(state, sides=(*state.sides, Side(name)))


def change_side(state: State, side: Side, **changes: Any) -> State:
    new = replace(side, **changes)
    _check_side_name((other for other in state.sides if other != side), new.name)
    state = state.with_figures(replace(f, side=new.name) for f in members_of(state, side.name))
    if state.players == side.name:
        state = replace(state, players=new.name)
    if state.objective and state.objective.side == side.name:
        state = replace(state, objective=replace(state.objective, side=new.name))
    return replace(state, sides=tuple(new if each == side else each for each in state.sides))


def make_players(state: State, side: Side) -> State:
    return replace(state, players=side.name, sides=(side, *(s for s in state.sides if s != side)))


def remove_side(state: State, side: Side) -> State:
    """Its figures go with it."""
    if len(state.sides) == 1:
        raise EditError("A scenario needs at least one side.")
    state = with_figures(state, (f for f in state.figures.values() if f.side != side.name))
    return _with_sides(state, tuple(other for other in state.sides if other != side))


def _with_sides(state: State, sides: tuple[Side, ...]) -> State:
    """An objective goes with the side that it is about."""
    kept = state.objective and state.objective.side in (None, *(side.name for side in sides))
    players = state.players if any(side.name == state.players for side in sides) else None
    return replace(state, sides=sides, players=players, objective=state.objective if kept else None)


def why_no_fight(state: State) -> str | None:
    empty = [side.name for side in state.sides if not members_of(state, side.name)]
    if len(state.sides) - len(empty) >= 2:
        return None
    mend = f"Place some for {' and '.join(empty[:2])}." if empty else "Add another side."
    return f"A fight needs figures on two sides. {mend}"


def without_empty_sides(state: State) -> State:
    """The players' side stays even so, or the table would show what another side knows."""
    party = with_party_chosen(state).party
    others = (s for s in state.sides[1:] if s.name == party or members_of(state, s.name))
    return _with_sides(state, (state.sides[0], *others))
