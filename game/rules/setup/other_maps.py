"""Taking the party to another map of the same game."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import MapEntered
from game.battle.model.figure import Figure, FigureId
from game.battle.model.scenario import PARTY_NAMES, with_party_chosen
from game.battle.model.state import Side, State
from game.battle.protocols.rule_set import Resolving, happen
from game.board.marker_lists import cells_under
from game.board.markers import Exit
from game.grid.cells import Cell
from game.rules.rounds.objectives import deployment_area
from game.rules.setup.deployment import Placer


class GoToMap(Command):
    """The party goes, with its fallen, and everyone else stays."""

    to: str
    """The map's `MapName.file`."""
    first: State | None = None
    """A map that is new to the game, from `made_ready`."""
    by: Exit | None = None
    arrive: Cell | None = None
    """With None, where the exit says, or else at the way back, or else at the map's entrance."""


def travellers(state: State) -> list[Figure]:
    return [f for f in state.figures.values() if f.side == state.party and f.status != "removed"]


def why_not_leave(state: State) -> Refusal | None:
    if state.round:
        return Refusal("fighting", "End the fight before leaving this map.")
    if not travellers(state):
        return Refusal("no party", "There is no party to take: add figures to the players' side.")
    return None


def check_go(state: State, command: GoToMap) -> Refusal | None:
    if refusal := why_not_leave(state):
        return refusal
    if command.to == state.map.file:
        return Refusal("no change", "The party is on that map already.")
    first, visited = command.first, state.visited(command.to)
    there = first or visited
    if there is None or there.map.file != command.to:
        return Refusal("no map", "The party has not been to that map.")
    if first and (visited or any(key < state.next_figure_id for key in first.figures)):
        return Refusal("not new", "That map or its figures are in this game already.")
    if _entering(state, there, command) is None:
        return Refusal("no room", "There is no room for the party on that map.")
    return None


def go_to_map(state: State, command: GoToMap) -> Resolving[State]:
    there = command.first or state.visited(command.to)
    event = there and _entering(state, there, command)
    assert event
    return (yield from happen(event))


def arrival(state: State, there: State, by: Exit | None) -> Cell | None:
    """Where the party would come in, if anything says."""
    back = _ways_back(state, there)
    paired = (each for each in back if by and each.arrive == by.cell)
    cells = by.arrive if by else None, *(each.cell for each in (*paired, *back)), there.entrance
    return next((cell for cell in cells if cell and cell in there.terrain.grid), None)


def _ways_back(state: State, there: State) -> list[Exit]:
    return [each for each in there.terrain.markers.exits if state.map.is_called(each.to)]


def _entering(state: State, there: State, command: GoToMap) -> MapEntered | None:
    """None if the party does not fit."""
    grid, party, by = there.terrain.grid, travellers(state), command.by
    wanted = command.arrive or arrival(state, there, by) or Cell(grid.width // 2, grid.height // 2)
    placer = Placer(replace(there, rules=state.rules, house=state.house))

    def nearest() -> Iterator[Cell]:
        """Lazy, since a big map is slow to sort and the first few nearly always do."""
        yield from (cell for cell in (wanted, *grid.neighbours(wanted)) if cell in grid)
        yield from sorted(grid.cells(), key=partial(grid.feet_between, wanted))

    stairs, is_needed = (
        {way.cell for way in there.terrain.markers.exits},
        not _ways_back(state, there),
    )
    free = (cell for cell in nearest() if not (is_needed and cell in stairs))
    at = next(filter(placer.has_footing, free), None)
    if at is None:
        return None
    # The stairs are left clear, so that they can be seen and are not taken again by mistake.
    trapped = (cell for trap in there.terrain.markers.traps for cell in cells_under(trap))
    placer.keep_clear([at, *stairs, *trapped])
    places: list[tuple[FigureId, Cell]] = []
    for figure in party:
        stats = figure.stats if figure.can_fly else replace(figure.stats, fly=0)
        near = placer.round(stats, at, 1)
        if not (found := near or placer.first_free(stats, nearest(), 1)):
            return None
        placer.take(stats, found[0])
        places.append((figure.id, found[0]))
    left_at = by.cell if by else party[0].cell
    way_back = Exit(at, state.map.file, by.name if by else "way back", left_at)
    return MapEntered(
        command.to, tuple(places), left_at, command.first, way_back if is_needed else None
    )


def made_ready(state: State, setup: State) -> State:
    """A scenario as this game's party finds it: without heroes of its own, and with new ids."""
    assert state.party
    own = _own_heroes(setup, state.party)
    heroes = [figure for figure in setup.figures.values() if figure.side == own]
    others = [figure for figure in setup.figures.values() if figure.side != own]
    ids = {figure.id: key for key, figure in enumerate(others, state.next_figure_id)}
    names = {state.party: f"other {state.party}"} | ({own: state.party} if own else {})
    figures = [_lit_at(state.minutes, _renamed(figure, ids, names)) for figure in others]
    sides = [replace(side, name=names.get(side.name, side.name)) for side in setup.sides]
    if own:  # A side's place gives its colour.
        sides.insert(state.side_index(state.party), sides.pop(setup.side_index(own)))
    if (objective := setup.objective) and objective.side:
        objective = replace(objective, side=names.get(objective.side, objective.side))
    return replace(
        setup, figures={figure.id: figure for figure in figures}, sides=tuple(sides),
        objective=objective, players=state.party if own else "",
        entrance=_rearmost(setup, heroes, others) or _deployment(setup, own or state.party),
    )  # fmt: skip


def _own_heroes(setup: State, party: str) -> str | None:
    """A side that has the map to itself is the enemy, unless its name says otherwise."""
    side = with_party_chosen(setup).party
    if side is None:
        return None
    is_alone = all(figure.side == side for figure in setup.figures.values())
    is_named = setup.players or side == party or side.casefold() in PARTY_NAMES
    return side if is_named or not is_alone else None


def _renamed(figure: Figure, ids: dict[FigureId, FigureId], names: dict[str, str]) -> Figure:
    watch = figure.watch and replace(figure.watch, inside=frozenset())
    commander = None if figure.commander is None else ids.get(figure.commander)
    side = names.get(figure.side, figure.side)
    return replace(figure, id=ids[figure.id], side=side, commander=commander, watch=watch)


def _lit_at(minute: int, figure: Figure) -> Figure:
    """A light that it carries burns from when the party comes."""
    flame = figure.flame and replace(figure.flame, until=figure.flame.until + minute)
    return replace(figure, flame=flame)


def _rearmost(setup: State, heroes: list[Figure], others: list[Figure]) -> Cell | None:
    def room(cell: Cell) -> int:
        return min((setup.terrain.grid.feet_between(cell, f.cell) for f in others), default=0)

    return max((hero.cell for hero in heroes), key=room, default=None)


def _deployment(setup: State, side: str) -> Cell | None:
    """The middle of where the side would deploy, or else the first side."""
    if all(each.name != side for each in setup.sides):
        setup = replace(setup, sides=(Side(side),))
    cells = sorted(deployment_area(setup, side))
    return cells[len(cells) // 2] if cells else None
