"""What a save must hold to beyond its types, so that a bad one fails here and not in play."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record
from game.battle.model.events import TerrainChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.fog import Veil
from game.battle.model.powers import Power
from game.battle.model.sketch import sketch_fault
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import RuleSet
from game.board.marker_lists import markers_fault
from game.board.templates import Template
from game.board.terrain import Terrain
from game.files.maps.game_map import MOST_CELLS
from game.files.toml.values import MOST_FEET, MOST_REACH
from game.files.units.powers import LARGEST_AREA
from game.files.units.stat_blocks import powers_of
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.log.narration import narrate
from game.rules.spaces.registry import SPACES
from game.rules.traits.registry import traits_of

_FARTHEST_POINT = 2**26


def checked_battle(rules: RuleSet, first: State, records: Iterable[Record]) -> Battle:
    """Raises ValueError with the first inconsistency."""
    _check_state(first, None)
    return _checked_play(rules, first, records)


def _checked_play(rules: RuleSet, first: State, records: Iterable[Record]) -> Battle:
    try:
        battle = Battle(rules, first, records)
        for state, events in battle.past():
            list(narrate(state, events))
    except (LookupError, TypeError, ValueError):
        raise ValueError("its history speaks of figures or places that are not there") from None
    for before, state in zip(battle.states, battle.states[1:], strict=False):
        _check_state(state, before)
    return battle


def check_branches(battle: Battle) -> None:
    """Raises ValueError, as `checked_battle` does."""
    states = battle.states
    for branch in reversed(battle.branches):
        _need(0 <= branch.at < len(states), "some abandoned play follows no command")
        after = _checked_play(battle.rules, states[branch.at], branch.records).states
        states = states[: branch.at] + after


def check_template(template: Template) -> None:
    near = all(abs(n) <= 1000 * MOST_CELLS for n in (*template.origin, *(template.aim or ())))
    _need(near and template.feet <= MOST_FEET, "a template is too big, or nowhere near the map")


def check_change(state: State, change: TerrainChanged) -> None:
    on_map = all(cell in state.terrain.grid for cell, _ in (*change.ground, *change.heights))
    _need(on_map, "a change of terrain is off the map")
    _check_terrain(apply(state, change).terrain)


def _need(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def check_sketch(state: State) -> None:
    """In the editor, a change of grid may leave a big figure hanging over the edge."""
    _need(state.sides, "it has no sides")
    _need(not state.order and not state.round, "its battle has begun")
    for figure in state.figures.values():
        on_map = isinstance(figure.at, Cell) and figure.at in state.terrain.grid
        _need(on_map or _is_on_map(state, figure, figure.at), f"{figure.name!r} is off the map")
    _check_state(replace(state, figures={}), None)
    for key, figure in state.figures.items():
        _check_figure(state, key, figure)


def _check_state(state: State, before: State | None) -> None:
    """Skips the parts shared with the state before, which keeps a long battle quick to open."""
    if before and state.map != before.map:
        before = None
    if not before:
        _check_maps(state)
    sides = {side.name for side in state.sides}
    _need(state.space in SPACES, f"there is no kind of space called {state.space!r}")
    _need(state.round >= 0, f"there is no round {state.round}")
    _need(len(sides) == len(state.sides), "two sides have one name")
    _need(not state.outcome or state.outcome.winner in {*sides, None}, "an unknown side has won")
    named = state.objective and state.objective.side
    _need(named in {*sides, None}, "the objective is about an unknown side")
    _need(state.party in {*sides, None}, "the players are on an unknown side")
    if not before or state.terrain is not before.terrain:
        _check_terrain(state.terrain)
    if not before or (state.terrain, state.open_doors) != (before.terrain, before.open_doors):
        _need(state.open_doors <= state.terrain.doors().keys(), "an open door is not on the map")
    if not before or state.figures is not before.figures:
        for key, figure in state.figures.items():
            if not before or figure is not before.figures.get(key):
                _need(_is_on_map(state, figure, figure.at), f"{figure.name!r} is off the map")
                _check_figure(state, key, figure)
    if not before or state.order is not before.order:
        order = {slot.figure for slot in state.order}
        _need(order <= state.figures.keys(), "the turn order has a figure that is not there")
        _need(len(order) == len(state.order), "a figure is in the turn order twice")
    if before and state.sides is not before.sides:
        _need(sides >= {side.name for side in before.sides}, "a side has vanished")
    if not before or state.fog is not before.fog:
        _check_fog(state)
    if not before or state.sketch is not before.sketch:
        old = state.sketch[:-1] if before and state.sketch[:-1] == before.sketch else ()
        fault = sketch_fault(old, state.terrain.grid, state.sketch[len(old) :])
        _need(not fault, fault or "")
    _need(state.ruling.waived <= state.figures.keys(), "a ruling names a figure that is not there")
    engaged = {key for pair in state.engagements for key in pair}
    _need(engaged <= state.figures.keys(), "an engagement names a figure that is not there")
    if not before or state.hazards is not before.hazards:
        on_map = all(cell in state.terrain.grid for h in state.hazards for cell in h.cells)
        _need(on_map, "a hazard is off the map")
    _check_turn(state)


def _check_maps(state: State) -> None:
    maps = state, *state.elsewhere
    keys = [key for each in maps for key in each.figures]
    _need(len(keys) == len(set(keys)), "a figure is on two maps")
    _need(len({each.map.file for each in maps}) == len(maps), "two maps have one name")


def _check_fog(state: State) -> None:
    grid, fog = state.terrain.grid, state.fog
    _need(len(fog.veils) in (0, grid.width * grid.height), "the fog does not fit the map")
    _need(fog.array(grid).max() <= max(Veil), "the fog has an unknown kind of cell")
    _need(
        not fog.rules or 0 <= (fog.rules.sight or 0) <= MOST_FEET, "the fog's sight is impossible"
    )


def _check_terrain(terrain: Terrain) -> None:
    grid = terrain.grid
    _need(grid.width > 0 and grid.height > 0, "the map has no cells")
    for barrier in terrain.barriers:
        near = all(abs(n) < _FARTHEST_POINT for point in barrier.points for n in point)
        _need(barrier.points and near, f"a {barrier.kind} is nowhere near the map")
    _need(not (fault := markers_fault(terrain.markers, grid)), fault or "")
    for area in terrain.areas:
        _need(all(cell in grid for cell in area.cells), f"the area {area.name!r} is off the map")


def check_stats(name: str, stats: StatBlock) -> None:
    traits_of(stats)
    speeds = stats.speed, stats.fly, stats.swim, stats.climb, stats.burrow
    possible = stats.hp > 0 and stats.reach <= MOST_REACH
    possible &= all(0 <= speed <= MOST_FEET for speed in speeds)
    _need(possible, f"{name!r} has impossible hit points, speed or reach")
    _need(stats.level >= 0, f"{name!r} has an impossible level")
    _need(all(map(_is_possible, powers_of(stats))), f"{name!r} has an impossible power")


def _check_figure(state: State, key: FigureId, figure: Figure) -> None:
    _need(figure.id == key, f"figure {figure.id} is filed as figure {key}")
    known = any(side.name == figure.side for side in state.sides)
    _need(known, f"{figure.name!r} is on an unknown side, {figure.side!r}")
    check_stats(figure.name, figure.stats)
    lasting = all(effect.rounds is None or effect.rounds > 0 for effect in figure.effects)
    _need(lasting, f"{figure.name!r} has an effect with no rounds to run")
    if watch := figure.watch:
        on_map = all(cell in state.terrain.grid for cell in watch.cells)
        _need(on_map and watch.attack >= 0, f"{figure.name!r} covers an impossible area")


def _is_possible(power: Power) -> bool:
    return 0 <= power.range <= MOST_FEET and 0 <= power.size <= LARGEST_AREA


def _is_on_map(state: State, figure: Figure, at: Cell | str) -> bool:
    grid = state.terrain.grid
    if isinstance(at, str):
        return not SPACES[state.space].has_cells
    return all(cell in grid for cell in footprint(grid, at, figure.stats.size))


def _check_turn(state: State) -> None:
    if (turn := state.turn) is None:
        return
    known = turn.figure in state.figures and any(s.figure == turn.figure for s in state.order)
    _need(known, "it is the turn of a figure that is not in the turn order")
    figure = state.figures[turn.figure]
    attacks = range(len(figure.stats.attacks))
    _need(all(index in attacks for index in turn.attacks), "a turn used an unknown attack")
    _need(_is_on_map(state, figure, turn.began_at), "a turn began off the map")
    _need(turn.feet >= 0, "a turn has spent less than no movement")
