"""The random battles that the tests of the rules share."""

import os
import random
from functools import cache, partial
from itertools import product
from typing import get_args

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.commands import Refused
from game.battle.model.house_rules import Initiative
from game.battle.model.objectives import GOALS
from game.battle.model.plans import D20, Result
from game.battle.model.questions import Choice, Chosen, Rolled
from game.rules.commands import Strike
from game.rules.rule_sets import RULE_SETS
from tests.computer import computer_command
from tests.soak.chance.commands import random_command, steered_command
from tests.soak.chance.figures import as_a_skirmish, random_state
from tests.soak.chance.maps import random_terrain
from tests.soak.chance.setups import in_groups

BATTLES, COMMANDS = 5, 130
MOST_STEERED = 40


def seeded(name):
    """The dice of one battle. Any word in BATTLEMAT_PLAY_SEED gives other battles."""
    return random.Random(f"{name} {os.environ.get('BATTLEMAT_PLAY_SEED', '')}".rstrip())


@cache
def grid_battles(rules, layout):
    battles = []
    for seed in range(BATTLES):
        rng = seeded(f"{layout} {seed}")
        terrain = random_terrain(rng, layout)
        dress = partial(in_groups, rng) if seed == 0 else lambda state: state
        battles.append(random_battle(rng, rules, terrain, "grid", [*terrain.grid.cells()], dress))
    return battles


@cache
def skirmishes(rules):
    """Every kind of initiative and of objective, with leaders, commanders and arrivals."""
    battles = []
    for mode, goal in zip(get_args(Initiative) * 2, (*GOALS, *reversed(GOALS)), strict=True):
        rng = seeded(f"{mode} {goal} {len(battles)}")
        terrain = random_terrain(rng, rng.choice(["square", "pointy-odd"]))
        dress = partial(as_a_skirmish, rng, mode, goal)
        battles.append(random_battle(rng, rules, terrain, "grid", [*terrain.grid.cells()], dress))
    return battles


def reached_by(record):
    """The types of its command and events, and the kinds of attack and power among them."""
    yield type(record.command)
    for event in record.events:
        yield type(event)
        if isinstance(event, ev.Attacked):
            yield from [("result", event.result), ("free", event.plan.free)]
            yield from ["critical"] * event.is_critical
            yield from ["rider"] * bool(event.plan.attack.power and event.damage)
        elif isinstance(event, ev.PowerUsed):
            yield "area", event.power.area


def reached_in(battles):
    return {each for battle in battles for record in battle.records for each in reached_by(record)}


def steered_battles(rules, missing):
    """As many more as it takes to reach what is missing, so that nothing hangs on a lucky seed."""
    missing = set(missing)
    for seed in range(MOST_STEERED):
        if not missing:
            return
        rng = seeded(f"steered {seed}")
        terrain = random_terrain(rng, "square")
        dress = partial(as_a_skirmish, rng, rng.choice(get_args(Initiative)), rng.choice([*GOALS]))
        dress = partial(in_groups, rng) if seed % 3 == 2 else dress
        places = [*terrain.grid.cells()]
        yield random_battle(rng, rules, terrain, "grid", places, dress, missing)[0]


def _blow_for(battle, missing):
    """An attack, and the face of its die, that would have a result that is missing."""
    if not any(("result", result) in missing for result in get_args(Result)):
        return None
    rules, known = battle.rules, view(battle.state, battle.state.acting.side)
    for enemy, attack in product(known.enemies_of(known.acting), rules.attacks_left(known)):
        if not rules.check(known, strike := Strike(enemy.id, attack)):
            plan = rules.plan_attack(known, known.acting, enemy, attack)
            for face in D20:
                if ("result", plan.result(Rolled(face + plan.attack.bonus, face))) in missing:
                    return strike, face
    return None


def random_battle(rng, rules, terrain, space, places, dress=lambda state: state, missing=None):
    """A battle, and the state before and after each command that was refused.

    It is steered towards what is `missing`, and takes what it reaches out of that set.
    """
    draw = random_command if missing is None else partial(steered_command, wanted=missing)
    first = dress(random_state(rng, rules, terrain, space, places))
    battle, refused = Battle(RULE_SETS[rules], first), []
    while len(battle.records) < COMMANDS:
        before = battle.state, battle.cursor
        command = draw(rng, battle.rules, battle.state, places)
        by_computer, face = battle.state.acting and rng.random() < 0.15, None
        if missing and battle.state.acting and (blow := _blow_for(battle, missing)):
            (command, face), by_computer = blow, False
        try:
            battle.start(computer_command(battle, "rookie") if by_computer else command)
        except Refused:
            refused.append((command, before, (battle.state, battle.cursor)))
        while question := battle.question:
            chosen = isinstance(question, Choice) and Chosen(rng.randrange(len(question.options)))
            is_loaded = face and not chosen and question.kind == "attack"
            battle.answer(question.showing(face) if is_loaded else chosen or None)
        if missing and battle.records:
            missing.difference_update(reached_by(battle.records[-1]))
    return battle, refused
