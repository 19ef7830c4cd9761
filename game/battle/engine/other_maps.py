"""Swaps the map that a game is on for another, for `apply`."""

from msgspec.structs import replace

from game.battle.model.events import MapEntered
from game.battle.model.figure import Figure
from game.battle.model.fog import Fog
from game.battle.model.numbering import numbered
from game.battle.model.state import GAME_FIELDS, Side, State
from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell


def entered(state: State, event: MapEntered) -> State:
    party = [_set_down(state.figures[key], at) for key, at in event.places]
    staying = {key: f for key, f in state.figures.items() if key not in dict(event.places)}
    left = replace(state, figures=staying, elsewhere=(), entrance=event.left_at)
    there = _as_found(state, event)
    others = (each for each in state.elsewhere if each.map.file != event.to)
    there = replace(there, elsewhere=(left, *others))
    if event.way_back:
        markers = there.terrain.markers
        markers = replace(markers, exits=(*markers.exits, event.way_back))
        there = replace(there, terrain=replace(there.terrain, markers=markers))
    return _joined(there, party)


def _set_down(figure: Figure, at: Cell) -> Figure:
    return replace(figure, at=at, height=0, afloat=False, watch=None)


def _as_found(state: State, event: MapEntered) -> State:
    """With all that belongs to the game, and fog like the last map's unless it has its own."""
    there = event.first or {each.map.file: each for each in state.elsewhere}[event.to]
    known = state.identified | (there.identified if event.first or there.unvisited else frozenset())
    if there.unvisited:
        # The lights that its creatures carry burn from when the party comes.
        bearers = ((f, f.flame) for f in there.figures.values() if f.flame)
        there = there.with_figures(
            replace(f, flame=replace(flame, until=flame.until + state.minutes))
            for f, flame in bearers
        )
    there = replace(there, **{name: getattr(state, name) for name in GAME_FIELDS})
    there = replace(there, players=state.party, identified=known, unvisited=False)
    if state.party and all(side.name != state.party for side in there.sides):
        sides = list(there.sides)
        sides.insert(state.side_index(state.party), Side(state.party))
        there = replace(there, sides=tuple(sides))
    if state.fog.is_untouched or not there.fog.is_untouched:
        return there
    grid, rules = there.terrain.grid, state.fog.rules
    sees_all = rules and rules.eyes != "nobody" and rules.sight is None and _is_bare(there.terrain)
    if sees_all and not (_is_bare(state.terrain) or state.computer_gm):
        return there  # The table would show the whole map at once, so the GM is asked first.
    there = replace(there, fog=Fog(rules, bytes(grid.width * grid.height)))
    strangers = (f for f in there.figures.values() if rules and f.side != state.party)
    return there.with_figures(replace(figure, unseen=True) for figure in strangers)


def _is_bare(terrain: Terrain) -> bool:
    """It has no walls or darkness to limit sight, like a picture that has not been prepared."""
    has_walls = Ground.WALL in terrain.ground or any(b.kind == "wall" for b in terrain.barriers)
    return not has_walls and terrain.markers.light == "bright"


def _joined(there: State, party: list[Figure]) -> State:
    """The party keeps its numbers, and any namesakes that it meets are numbered on from them."""
    names = {figure.stats.name for figure in party}
    namesakes = [f for f in there.figures.values() if f.stats.name in names]
    there = there.with_figures([*numbered(namesakes, party), *party])
    return replace(there, figures=dict(sorted(there.figures.items())))
