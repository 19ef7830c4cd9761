"""A GM's battle on a 1080p window and a 4K table, for the benchmarks of the window."""

import random
from itertools import cycle, product
from unittest.mock import patch

import numpy as np
import pygame
from msgspec.structs import replace

from benchmarks.armies import FIGHTERS_AND_ARCHERS, SIDES
from game.battle.engine.history import Battle
from game.battle.model.figure import Figure
from game.battle.model.fog import FogRules
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.scenario import Scenario
from game.battle.model.state import Side, State
from game.board.board import board_for
from game.board.markers import Light, Markers
from game.board.terrain import Terrain
from game.files.maps.game_map import GameMap, StampLayer, TileLayer
from game.files.maps.open_map import open_map
from game.files.opening import find
from game.files.saves import SavedBattle, Seat
from game.files.units.armoury import bundled_armoury
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.match import Match
from game.ui.features.table.table import table_of
from game.ui.main import tune_interpreter
from game.ui.routes.routes import AppRoutes
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.start.screen import StartScreen
from game.ui.shell.app import App
from game.ui.shell.windows import Display

LAPTOP, TABLE = (1920, 1080), (3840, 2160)
SEED = 2024
_WINDOW_SHARE = 0.6
"""Of its display, for a table that is not full screen."""
_PER_INCH = 110.15
"""A 40-inch 4K television."""


def town(side: int) -> GameMap:
    """The bundled tavern with its yard, furniture, walls and doors, repeated to fill a square."""
    tavern = open_map(find("tavern"))
    art, terrain, grid = tavern.art, tavern.terrain, Grid("square", side, side)
    wide, high = terrain.grid.width, terrain.grid.height
    corners = list(product(range(0, side, wide), range(0, side, high)))

    def filled(cells: np.ndarray) -> np.ndarray:
        padded = np.pad(cells, ((0, high), (0, wide)))[:high, :wide]
        return np.tile(padded, (side // high + 1, side // wide + 1))[:side, :side]

    def repeated(layer: TileLayer | StampLayer) -> TileLayer | StampLayer:
        if isinstance(layer, TileLayer):
            cells = TileLayer.packed(filled(layer.cell_array()))
            return replace(layer, columns=side, rows=side, cells=cells)
        shifts = [(0, 0, 0, 0, x * art.scale[0], y * art.scale[1]) for x, y in corners]
        stamps = (
            replace(stamp, matrix=tuple(np.add(stamp.matrix, shift).tolist()))
            for shift, stamp in product(shifts, layer.stamps)
        )
        return replace(layer, stamps=tuple(stamps))

    barriers = (
        replace(barrier, points=tuple((x + dx, y + dy) for x, y in barrier.points))
        for (dx, dy), barrier in product(map(grid.to_lattice, corners), terrain.barriers)
    )
    limit = grid.to_lattice(grid.extent)[0]
    within = tuple(each for each in barriers if max(map(max, each.points)) <= limit)
    ground = filled(terrain.ground_array()).tobytes()
    layers = tuple(map(repeated, art.layers))
    return GameMap("Town", Terrain(grid, ground, within), replace(art, layers=layers))


def by_night(game_map: GameMap, lights: int) -> GameMap:
    """Dark, with lights all over the part that the table shows."""
    terrain = game_map.terrain
    lit = tuple(Light(cell, 10) for cell in _in_the_middle(terrain, lights, SEED + 1))
    markers = Markers("dark", lit)
    return GameMap(game_map.name, replace(terrain, markers=markers), game_map.art)


def _in_the_middle(terrain: Terrain, count: int, seed: int) -> list[Cell]:
    grid, block = terrain.grid, product(range(-16, 16), range(-8, 8))
    cells = [Cell(grid.width // 2 + x, grid.height // 2 + y) for x, y in block]
    return random.Random(seed).sample([*filter(board_for(terrain).can_stand, cells)], count)


def _mingled(terrain: Terrain, figures: int) -> State:
    """Both sides at random in the middle of the map, where the table shows them all."""
    units = bundled_armoury().catalogues["siege"].units
    places = _in_the_middle(terrain, figures, SEED)
    band = cycle(replace(units[unit], powers=()) for unit in FIGHTERS_AND_ARCHERS)
    placed = [
        Figure(key, stats, side, at, stats.hp)
        for key, (at, stats, side) in enumerate(zip(places, band, cycle(SIDES)))
    ]
    sides = tuple(map(Side, SIDES))
    empty = State("siege", HouseRules(), terrain, sides, {}, terrain.doors_open_at_start())
    return empty.with_figures(numbered(placed))


def open_battle(game_map: GameMap, figures: int) -> BattleScreen:
    """People play both sides, the fog is on, and the first turn has begun."""
    tune_interpreter()
    app = App(StartScreen(), AppRoutes, size=LAPTOP, strict=True)
    first = Scenario(game_map.name, _mingled(game_map.terrain, figures)).first_state(SEED)
    battle, seats = Battle(RULE_SETS[first.rules], first), dict.fromkeys(SIDES, Seat())
    screen = BattleScreen(Match(SavedBattle(game_map.name, battle, game_map.art, {}, seats)))
    screen.match.gm = True
    app.push(screen)
    screen.give(SetFog(FogRules()))
    _open_table(screen)
    screen.give(RollInitiative())
    return screen


def _open_table(screen: BattleScreen) -> None:
    """In a window of 4K pixels, so that the machine needs no such display."""
    table = table_of(screen.app)
    display = Display(0, (round(TABLE[0] / _WINDOW_SHARE), round(TABLE[1] / _WINDOW_SHARE)))
    patch.object(pygame.display, "get_desktop_sizes", lambda: [display.size]).start()
    table.change(mode="window", calibrations={display.key: (_PER_INCH, _PER_INCH)})
    table.open(display)
    table.show(screen)
    assert table.window
    screen.app.window.position, table.window.window.position = (0, 0), (LAPTOP[0], 0)
    screen.update(0)
