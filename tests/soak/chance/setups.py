"""First states of every kind, some with figures and house rules at their limits."""

from random import Random
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules, Initiative
from game.battle.model.objectives import GOALS
from game.battle.model.state import State
from game.grid.grid import Layout
from game.rules.rule_sets import RULE_SETS
from tests.soak.chance.figures import BOW, SWORD, as_a_skirmish, random_state
from tests.soak.chance.maps import random_terrain, random_zones

GROUPS = ("", "hall", "crypt")
_LIMITS = {
    field.name: (field.type.ge, field.type.le)
    for field in msgspec.inspect.type_info(HouseRules).fields  # type: ignore[attr-defined]
    if isinstance(field.type, msgspec.inspect.IntType)
}
_ODD_STATS: tuple[dict[str, Any], ...] = (
    {"speed": 0},
    {"speed": 0, "attacks": ()},
    {"attacks": (), "powers": ()},
    {"speed": 120},
    {"hp": 99_999},
    {"ac": 0},
    {"ac": 100},
    {"level": 0},
    {"level": 100},
    {"abilities": {"str": 100, "dex": 1, "con": 1}},
    {"attacks": (replace(SWORD, bonus=100, damage=parse_dice("20d20"), reach=30),)},
    {"attacks": (replace(SWORD, bonus=-100, damage=parse_dice("1d4-9")),)},
    {"attacks": (replace(SWORD, count=6, damage=parse_dice("0")),)},
    {"attacks": (replace(BOW, range=5, thrown=True), replace(BOW, range=5000, count=3))},
    {"attacks": (replace(SWORD, called=True), replace(BOW, called=True))},
)


def random_setup(rng: Random) -> State:
    """A quarter of those under siege are in zones, which d20 does not have."""
    rules, layout = rng.choice(list(RULE_SETS)), rng.choice(get_args(Layout))
    if rules == "siege" and rng.random() < 0.25:
        terrain, space = random_zones(rng, layout), "zones"
    else:
        terrain, space = random_terrain(rng, layout), "grid"
    state = random_state(
        rng, rules, terrain, space, [*terrain.grid.cells()], rng.choice([2, 3, 4, 6, 9])
    )
    if rng.random() < 0.4:
        state = as_a_skirmish(rng, rng.choice(get_args(Initiative)), rng.choice([*GOALS]), state)
    if rng.random() < 0.4:
        state = state.with_figures([_odd(rng, figure) for figure in state.figures.values()])
    state = replace(state, house=_extreme(rng, state.house)) if rng.random() < 0.3 else state
    return in_groups(rng, state) if rng.random() < 0.3 else state


def in_groups(rng: Random, state: State) -> State:
    """Those in the crypt are blind, or on so open a map no group would wait for long."""
    figures = [replace(each, group=rng.choice(GROUPS)) for each in state.figures.values()]
    return state.with_figures(
        replace(each, conditions=each.conditions | {"blinded"}) if each.group == "crypt" else each
        for each in figures
    )


def _odd(rng: Random, figure: Figure) -> Figure:
    stats = replace(figure.stats, **rng.choice(_ODD_STATS)) if rng.random() < 0.5 else figure.stats
    return replace(figure, stats=stats, hp=stats.hp)


def _extreme(rng: Random, house: HouseRules) -> HouseRules:
    for name in rng.sample(list(_LIMITS), rng.choice([2, 6, 20])):
        least, most = _LIMITS[name]
        assert least is not None and most is not None
        changed = {name: rng.choice([least, most, max(least, rng.randint(-5, 21))])}
        try:
            house = msgspec.convert(msgspec.to_builtins(house) | changed, HouseRules)
        except msgspec.ValidationError:
            continue
    return house
