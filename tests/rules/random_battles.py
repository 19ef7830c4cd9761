"""Random maps, figures and commands, legal and not.

Places are drawn from a list, so that a space without cells can be played by the same code.
"""

import random
from functools import cache, partial
from typing import get_args

import numpy as np
from msgspec.structs import replace

from game.ai.players import computer_command
from game.battle.commands import Refused
from game.battle.dice import parse_dice
from game.battle.events import TerrainChanged
from game.battle.figure import Status
from game.battle.fog import FogRules, Veil, pack_cells
from game.battle.history import Battle
from game.battle.house_rules import Initiative
from game.battle.numbering import numbered
from game.battle.objectives import GOALS, Objective
from game.battle.questions import Choice, Chosen
from game.battle.state import Ruling, Side, State
from game.battle.view import view
from game.board.terrain import Area, Cover, Ground
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.common import commands as do
from game.rules.common import overrides as gm
from game.rules.common.arrivals import CallIn, waiting
from game.rules.common.fog_of_war import BrushFog, SetFog
from game.rules.common.spaces import space_of
from game.rules.common.terrain_changes import ChangeTerrain
from game.rules.rule_sets import RULE_SETS
from tests.battles import BOW, PIKE, SWORD, figure
from tests.boards import line, terrain_from
from tests.rules import random_d20, random_tactics

WIDTH, HEIGHT = 10, 8
BATTLES, COMMANDS = 5, 130
MARKS = "." * 44 + "####~~~123=_++/"
SIDES = ("heroes", "orcs", "wolves")
DAGGER = replace(BOW, name="dagger", range=10, damage=parse_dice("1d4-1"))
CLAW = replace(SWORD, name="claw", count=2, routine="beast", damage=parse_dice("2"))
AXE = replace(SWORD, name="axe", damage=parse_dice("2d8+4"))
ARMS = [(AXE,), (BOW,), (SWORD, BOW), (DAGGER, PIKE), (CLAW, replace(PIKE, routine="beast")), ()]
CONDITIONS = [frozenset()] * 12 + [frozenset({"prone"}), frozenset({"stunned"})]


@cache
def grid_battles(rules, layout):
    battles = []
    for seed in range(BATTLES):
        rng = random.Random(f"{layout} {seed}")
        terrain = _terrain(rng, layout)
        battles.append(random_battle(rng, rules, terrain, "grid", list(terrain.grid.cells())))
    return battles


@cache
def skirmishes(rules):
    """Every kind of initiative and of objective, with leaders, commanders and arrivals."""
    battles = []
    for mode, goal in zip(get_args(Initiative) * 2, (*GOALS, *reversed(GOALS)), strict=True):
        rng = random.Random(f"{mode} {goal} {len(battles)}")
        terrain = _terrain(rng, rng.choice(["square", "pointy-odd"]))
        dress = partial(_as_a_skirmish, rng, mode, goal)
        battles.append(random_battle(rng, rules, terrain, "grid", [*terrain.grid.cells()], dress))
    return battles


def _as_a_skirmish(rng, mode, goal, state):
    cells = tuple(rng.sample([*state.terrain.grid.cells()], 30))
    terrain = replace(state.terrain, areas=(Area("objective", "Hill", cells),))
    side = rng.choice(SIDES[:2] if goal == "survive" else (None, *SIDES[:2]))
    figures = [
        replace(each, leader=rng.random() < 0.2, commander=rng.choice([None, 0, 1, 2]))
        for each in state.figures.values()
    ]
    figures[6:] = [
        replace(each, status="removed", arrives=rng.choice([2, 3, "called"]))
        for each in figures[6:]
    ]
    return replace(
        state.with_figures(numbered(figures)),
        terrain=terrain,
        house=replace(state.house, initiative=mode),
        objective=Objective(goal, rng.randint(2, 4), rng.choice([None, 2]), side, "Hill"),
    )


def random_battle(rng, rules, terrain, space, places, dress=lambda state: state):
    """A battle, and the state before and after each command that was refused."""
    first = dress(_state(rng, rules, terrain, space, places))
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


def _state(rng, rules, terrain, space, places):
    sides = tuple(Side(name, rng.random() < 0.2) for name in SIDES[: rng.choice([2, 2, 3])])
    house = random_tactics.house_rules(rng)
    state = State(rules, house, terrain, sides, {}, terrain.doors_open_at_start(), space)
    while (key := len(state.figures)) < 9:
        new, room = _figure(rng, key, sides[key % len(sides)].name, places), space_of(state)
        if not room.room_for(new, new.at) and not room.occupants(new, new.at):
            state = state.with_figures([random_d20.trained(rng, new) if rules == "d20" else new])
    named = state.with_figures(numbered(list(state.figures.values())))
    return replace(named, seed=rng.getrandbits(32))


def _cell(rng, grid):
    return Cell(rng.randrange(grid.width), rng.randrange(grid.height))


def _terrain(rng, layout):
    grid, barriers = Grid(layout, WIDTH, HEIGHT), []
    for kind in ("wall", "wall", "door", "door", "door", "window", "cover"):
        corners = grid.outline(_cell(rng, grid))
        first = rng.randrange(len(corners))
        start, end = corners[first - 1], corners[first]
        if rng.random() < 0.3:
            end = end[0] + rng.uniform(-2, 2), end[1] + rng.uniform(-2, 2)
        flags = ("open", "locked", "secret") if kind == "door" else ()
        barriers.append(line(grid, kind, start, end, **{f: rng.random() < 0.25 for f in flags}))
    picture = "\n".join("".join(rng.choices(MARKS, k=WIDTH)) for _ in range(HEIGHT))
    return terrain_from(picture, layout, barriers)[0]


def _figure(rng, key, side, places):
    attacks = tuple(random_tactics.with_rider(rng, attack) for attack in rng.choice(ARMS))
    return figure(
        key,
        side.title(),
        rng.choice(places),
        side=side,
        hp=rng.randint(1, 14),
        ac=rng.randint(4, 22),
        attacks=attacks,
        powers=tuple(random_tactics.power(rng) for _ in range(rng.choice([0, 1, 2]))),
        level=rng.randint(1, 6),
        primes=rng.choice([(), ("dex", "con")]),
        speed=rng.choice([5, 20, 30, 30, 45]),
        size=rng.choice(["medium"] * 5 + ["small", "large", "large", "huge"]),
        cr=rng.choice([None, "1"]),
        abilities={"dex": rng.randint(8, 14)},
        hidden=rng.random() < 0.2,
        conditions=rng.choice(CONDITIONS),
    )


def random_command(rng, rules, state, places):
    """Mostly something that a player might try, and sometimes nonsense."""
    mover, tactics = state.acting, random_d20 if state.rules == "d20" else random_tactics
    if (due := waiting(state)) and rng.random() < 0.03:
        return CallIn((rng.choice([*due, *due, state.figures[0]]).id,))
    if state.outcome:
        return rng.choice([gm.StopFighting(), random_override(rng, state, places)])
    if mover is None:
        if rng.random() < 0.8:
            return tactics.before_the_fight(rng, state, places)
        surprise = gm.SetSurprise(tuple(rng.sample(SIDES, rng.randint(0, 1))))
        return rng.choice([do.RollInitiative(), surprise, random_override(rng, state, places)])
    if rng.random() < 0.15:
        return random_override(rng, state, places)
    if rng.random() < 0.07:
        return tactics.by_the_gm(rng, state)
    if rng.random() < 0.35:
        return tactics.in_a_turn(rng, rules, state, places)
    known = view(state, mover.side)
    roll = rng.random()
    if roll < 0.3 and (paths := rules.safest_paths(known)):
        return do.Move(rng.choice(list(paths.values())))
    if roll < 0.42:
        path = [mover.at]
        for _ in range(rng.randrange(6)):
            path.append(_near(rng, state.terrain.grid, path[-1], places))
        return do.Move(tuple(path[1:]))
    if roll < 0.68 and (enemies := known.enemies_of(mover)):
        target = rng.choice(rng.choice([enemies, rules.engaged_with(known, mover) or enemies]))
        return do.Strike(target.id, rng.choice(rules.attacks_left(known) or [0]))
    if roll < 0.74:
        return do.UseDoor(rng.choice([*space_of(state).doors_beside(mover), rng.randint(-1, 12)]))
    if roll < 0.82:
        return _oddity(rng, state.terrain.grid)
    return do.EndTurn()


def _near(rng, grid, at, places):
    return grid.moved(at, rng.choice(grid.steps)) if isinstance(at, Cell) else rng.choice(places)


def _oddity(rng, grid):
    if rng.random() < 0.2:
        return rng.choice([do.Surrender(), do.Concede(rng.choice(SIDES)), do.CallOff()])
    paint = TerrainChanged(((_cell(rng, grid), rng.choice(list(Ground))),))
    strike = do.Strike(rng.randint(-1, 9), rng.randint(-1, 2))
    hold = do.HoldFor(rng.randint(0, 9))
    return rng.choice([do.Flee(), do.RollInitiative(), ChangeTerrain(paint), strike, hold, hold])


def random_override(rng, state, places):
    """Something that the GM might do at any time."""
    keys, figures = list(state.figures), list(state.figures.values())
    arrivals = [_figure(rng, 0, rng.choice(SIDES), places) for _ in range(rng.randint(1, 2))]
    newcomers = tuple(gm.Newcomer(new.stats, new.at, new.hidden) for new in arrivals)
    cover = rng.choice([None, *Cover])
    fog = FogRules(rng.choice(["nobody", "party", "acting"]), rng.choice([None, 15]))
    grid = state.terrain.grid
    brushed = np.array([rng.random() < 0.2 for _ in grid.cells()]).reshape(grid.height, -1)
    one, other = rng.sample(figures, 2)
    return rng.choice(
        [
            *(gm.Overrule(_changed(rng, rng.choice(figures), places)) for _ in range(5)),
            gm.Overrule(_changed(rng, state.acting or one, places)),
            gm.OverruleGroup((replace(one, at=other.at), replace(other, at=one.at))),
            gm.OverruleGroup((_changed(rng, one, places), _changed(rng, other, places))),
            gm.AddFigures(rng.choice([*SIDES, "guards"]), newcomers, rng.random() < 0.2),
            gm.MoveInOrder((state.acting or one).id, rng.choice([*keys, None])),
            gm.MoveInOrder(one.id, rng.choice([*keys, None])),
            gm.GiveTurn(rng.choice([*keys, -1])),
            gm.SetRuling(Ruling(cover, rng.randint(-2, 2), frozenset(rng.sample(keys, 2)))),
            gm.SetDoor(rng.choice([*state.terrain.doors(), -1]), rng.random() < 0.5),
            rng.choice([gm.StopFighting(), gm.SetSurprise(("orcs",))]),
            SetFog(rng.choice([fog, None])),
            BrushFog(pack_cells(brushed), rng.choice(list(Veil))),
        ]
    )


def _changed(rng, old, places):
    changes = {
        "at": rng.choice([*places, *[Cell(-1, 0)] * (len(places) // 8)]),
        "hp": rng.choice([rng.randint(-12, 20), -7]),
        "side": rng.choice(SIDES),
        "status": rng.choice(get_args(Status)),
        "hidden": not old.hidden,
        "conditions": rng.choice(CONDITIONS[-3:]),
        "stats": _figure(rng, old.id, rng.choice(SIDES), places).stats,
    }
    return replace(old, **dict(rng.sample(list(changes.items()), rng.choice([1, 1, 2]))))
