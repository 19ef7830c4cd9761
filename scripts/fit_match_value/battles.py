"""Battles between veterans, and the file of their results, with one on each line."""

import math
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from game.ai.players import play_out
from game.battle.model.data import Data
from game.battle.model.figure import Figure
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.board.terrain import Terrain
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import KINDS
from game.files.skirmish_plan import TO_THE_LAST, Entrant, Plan
from game.files.units.armoury import bundled_armoury
from game.rules.odds.table import Floats
from game.rules.setup.deployment_areas import NoRoom
from game.rules.traits.defences.regeneration import will_rise
from game.warbands.armoury import RULES
from game.warbands.band import Band, Unit, members
from scripts.fit_match_value.drafting import HOUSE, price_of, random_band, value_of

FIRST_HELD_BACK = 900_000
"""Seeds from here up are for the benchmark, and no fit sees them."""
_LEAST_VALUE, _MOST_VALUE = 8, 45
_UNEVEN = 0.3
"""The log of the ratio of two bands' values is within this. It shows what an edge is worth."""
_LAST_ROUND = 20
_BEATEN, _WELL_AHEAD = 0.2, 3
_MAPS, _SEEDS = 60, 1000
"""So many maps serve so many seeds, since making one costs a good part of a battle."""


class Result(Data):
    """It holds the bands themselves, so that it serves any later formula."""

    seed: int
    rules: str
    bands: tuple[tuple[Unit, ...], ...]
    left: tuple[tuple[float, ...], ...]
    """The share of each figure's hit points that was still in the fight."""
    rounds: int


@lru_cache(maxsize=_MAPS)
def _terrain(number: int) -> Terrain:
    return generated_map(KINDS[number % len(KINDS)], number, hexes=not number % 5).terrain


def laid_out(bands: Sequence[Band], rules: str, seed: int) -> Scenario:
    """On a generated map, at random ends."""
    dice, entrants = Random(f"map {seed}"), tuple(map(Entrant, bands))
    for nth in dice.sample(range(_MAPS), _MAPS):
        terrain = _terrain(seed - seed % _SEEDS + nth)
        plan = Plan(terrain, entrants, rules, HOUSE, TO_THE_LAST, bundled_armoury())
        with suppress(NoRoom):
            return dice.choice(plan.layouts())
    raise NoRoom("No map has room for these bands.")


def between_veterans(scenario: Scenario) -> dict[str, str]:
    return {side.name: "veteran" for side in scenario.setup.sides}


def _share_left(figure: Figure) -> float:
    if figure.is_standing and "routed" not in figure.conditions:
        return round(min(1, max(1, figure.hp) / figure.stats.hp), 2)
    return 0.1 * will_rise(figure)


def standing(shares: Sequence[float], prices: Sequence[float] | Floats) -> float:
    """The share of a band's value that is left. A wounded figure still strikes as hard."""
    return float(np.average(np.sqrt(shares), weights=prices))


def random_battle(seed: int) -> Result:
    dice, rules = Random(f"fit {seed}"), RULES[seed % len(RULES)]
    value = _LEAST_VALUE * (_MOST_VALUE / _LEAST_VALUE) ** dice.random()
    first = random_band(dice, rules, value)
    value = float(value_of(first.units, rules)) * math.exp(dice.uniform(-_UNEVEN, _UNEVEN))
    return fought((first, random_band(dice, rules, value)), rules, seed)


def fought(bands: Sequence[Band], rules: str, seed: int) -> Result:
    """It is stopped once it is decided."""
    prices = [[float(price_of(unit, rules)) for unit in members(band)] for band in bands]
    scenario = laid_out(bands, rules, seed)
    setup = scenario.setup
    sides = [sorted(k for k, f in setup.figures.items() if f.side == s.name) for s in setup.sides]

    def left(state: State) -> tuple[tuple[float, ...], ...]:
        return tuple(tuple(_share_left(state.figures[key]) for key in side) for side in sides)

    def is_decided(state: State) -> bool:
        behind, ahead = sorted(map(standing, left(state), prices))
        return state.round > _LAST_ROUND or behind < min(_BEATEN, ahead / _WELL_AHEAD)

    state = play_out(scenario, seed, between_veterans(scenario), is_decided).state
    return Result(seed, rules, tuple(band.units for band in bands), left(state), state.round)


def read_results(path: Path) -> list[Result]:
    """A last line that is still being written is left out."""
    lines = path.read_bytes().split(b"\n")[:-1]
    return [msgspec.json.decode(line, type=Result) for line in lines]


def play_on(path: Path, first_seed: int, battles: int | None) -> None:
    """Appends battles with seeds that the file lacks."""
    path.touch()
    done = {result.seed for result in read_results(path)}
    seeds = (seed for seed in range(first_seed, FIRST_HELD_BACK) if seed not in done)
    with path.open("ab", buffering=0) as file:
        for _, seed in zip(count() if battles is None else range(battles), seeds, strict=False):
            try:
                result = random_battle(seed)
            except Exception:  # One fault of the game's must not end a night's run.
                print(f"Seed {seed} is left out:", traceback.format_exc(), file=sys.stderr)
            else:
                file.write(msgspec.json.encode(result) + b"\n")
