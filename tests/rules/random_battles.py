"""The random battles that the tests of the rules share."""

import random
from functools import cache, partial
from typing import get_args

from game.battle.engine.history import Battle
from game.battle.model.commands import Refused
from game.battle.model.house_rules import Initiative
from game.battle.model.objectives import GOALS
from game.battle.model.questions import Choice, Chosen
from game.rules.rule_sets import RULE_SETS
from tests.computer import computer_command
from tests.soak.chance.commands import random_command
from tests.soak.chance.figures import as_a_skirmish, random_state
from tests.soak.chance.maps import random_terrain

BATTLES, COMMANDS = 5, 130


@cache
def grid_battles(rules, layout):
    battles = []
    for seed in range(BATTLES):
        rng = random.Random(f"{layout} {seed}")
        terrain = random_terrain(rng, layout)
        battles.append(random_battle(rng, rules, terrain, "grid", list(terrain.grid.cells())))
    return battles


@cache
def skirmishes(rules):
    """Every kind of initiative and of objective, with leaders, commanders and arrivals."""
    battles = []
    for mode, goal in zip(get_args(Initiative) * 2, (*GOALS, *reversed(GOALS)), strict=True):
        rng = random.Random(f"{mode} {goal} {len(battles)}")
        terrain = random_terrain(rng, rng.choice(["square", "pointy-odd"]))
        dress = partial(as_a_skirmish, rng, mode, goal)
        battles.append(random_battle(rng, rules, terrain, "grid", [*terrain.grid.cells()], dress))
    return battles


def random_battle(rng, rules, terrain, space, places, dress=lambda state: state):
    """A battle, and the state before and after each command that was refused."""
    first = dress(random_state(rng, rules, terrain, space, places))
    battle, refused = Battle(RULE_SETS[rules], first), []
    while len(battle.records) < COMMANDS:
        before = battle.state, battle.cursor
        command = random_command(rng, battle.rules, battle.state, places)
        by_computer = battle.state.acting and rng.random() < 0.15
        try:
            battle.start(computer_command(battle, "rookie") if by_computer else command)
        except Refused:
            refused.append((command, before, (battle.state, battle.cursor)))
        while question := battle.question:
            chosen = isinstance(question, Choice) and Chosen(rng.randrange(len(question.options)))
            battle.answer(chosen or None)
    return battle, refused
