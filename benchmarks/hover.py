"""The preview under the pointer: the path, its free attacks and the odds."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from benchmarks.armies import face_off
from benchmarks.maps import KINDS
from benchmarks.timing import duration, print_table, verdict
from game.ai.players import play_out
from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.board.warm_up import warm_up
from game.grid.cells import Cell
from game.grid.grid import Grid, Layout
from game.rules.rule_sets import RULE_SETS
from game.ui.battle.attack_intents import attack_on
from game.ui.battle.intents import Intent, Options

TARGET = 0.005
SEED = 2024
TURNS, CELLS = 25, 12
FIELDS: tuple[tuple[Layout, tuple[int, int], int], ...] = (
    ("square", (40, 30), 6),
    ("pointy-odd", (40, 30), 6),
    ("square", (100, 100), 20),
)
"""With so many figures a side."""


def _cpu_seconds(work: Callable[[], object]) -> float:
    """Of one run, since a second would find its answer remembered."""
    start = time.process_time()
    work()
    return time.process_time() - start


def _preview(intend: Callable[[], Intent]) -> object:
    intent = intend()
    blows = [blow.plan for blow in intent.move.free_attacks] if intent.move else []
    plans = [*blows, intent.attack] if intent.attack else blows
    return [(plan.chance("hit"), plan.chance("stray"), plan.damage_chances()) for plan in plans]


def _overlay(options: Options) -> object:
    return options.near, options.risky, options.in_range


def _timings(battle: Battle) -> tuple[list[float], list[float]]:
    """For the overlay that each turn begins with, and for each hover during those turns."""
    rng, overlays, hovers = random.Random(SEED), [], []
    fresh = [state for state in battle.states if state.turn and state.turn.is_fresh]
    everywhere: list[Cell] = list(battle.state.terrain.grid.cells())
    for state in rng.sample(fresh, min(TURNS, len(fresh))):
        options = Options(battle.rules, view(state, state.current()[0].side))
        overlays.append(_cpu_seconds(partial(_overlay, options)))
        near = rng.sample(list(options.paths), min(CELLS, len(options.paths)))
        places = dict.fromkeys([*near, *rng.sample(everywhere, CELLS)])
        enemies = options.view.enemies_of(options.figure)
        intents = [partial(options.move_to, at) for at in places]
        intents += [partial(attack_on, options, enemy, None) for enemy in enemies[:CELLS]]
        hovers += [_cpu_seconds(partial(_preview, intend)) for intend in intents]
    return overlays, hovers


def _rows() -> Iterator[list[str]]:
    for (layout, size, each), kind, rules in product(FIELDS, KINDS, RULE_SETS):
        scenario = face_off(KINDS[kind](Grid(layout, *size), SEED), each, rules)
        overlays, hovers = _timings(play_out(scenario, SEED))
        median, worst = np.percentile(hovers, (50, 99))
        yield [
            f"{kind} {size[0]}×{size[1]}{'' if layout == 'square' else ', hexes'}",
            str(2 * each),
            rules,
            duration(median),
            duration(worst),
            duration(TARGET),
            verdict(worst <= TARGET),
            duration(np.percentile(overlays, 90)),
        ]


if __name__ == "__main__":
    warm_up()
    headings = ("Map", "Figures", "Rules", "Median", "99th percentile", "Target", "Met")
    print_table((*headings, "Overlay, once a turn (90th)"), _rows())
