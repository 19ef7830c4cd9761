"""Random maps, figures and commands, legal and not."""

from typing import get_args

import numpy as np
from msgspec.structs import replace

from game.battle.dice import parse_dice
from game.battle.events import TerrainChanged
from game.battle.figure import Status
from game.battle.fog import FogRules, Veil, pack_cells
from game.battle.house_rules import HouseRules
from game.battle.numbering import numbered
from game.battle.state import Ruling, Side, State
from game.battle.view import view
from game.board.terrain import Cover, Ground
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.common import commands as do
from game.rules.common import overrides as gm
from game.rules.common.fog_of_war import BrushFog, SetFog
from game.rules.common.spaces import space_of
from game.rules.common.terrain_changes import ChangeTerrain
from tests.battles import BOW, PIKE, SWORD, figure
from tests.boards import line, terrain_from

WIDTH, HEIGHT = 10, 8
MARKS = "." * 44 + "####~~~123=_++/"
SIDES = ("heroes", "orcs", "wolves")
DAGGER = replace(BOW, name="dagger", range=10, damage=parse_dice("1d4-1"))
CLAW = replace(SWORD, name="claw", count=2, routine="beast", damage=parse_dice("2"))
AXE = replace(SWORD, name="axe", damage=parse_dice("2d8+4"))
ARMS = [(AXE,), (BOW,), (SWORD, BOW), (DAGGER, PIKE), (CLAW, replace(PIKE, routine="beast")), ()]
CONDITIONS = [frozenset()] * 12 + [frozenset({"prone"}), frozenset({"stunned"})]


def random_state(rng, rules, layout):
    tactics = ("fly_by", "fighting_withdrawal", "ganging_up", "shooting_into_melee")
    switches = {tactic: rng.random() < 0.9 for tactic in tactics}
    house = HouseRules(diagonals=rng.choice(["5-10-5", "5-10-5", "5"]), **switches)
    terrain = _terrain(rng, layout)
    sides = tuple(Side(name, rng.random() < 0.2) for name in SIDES[: rng.choice([2, 2, 3])])
    state = State(rules, house, terrain, sides, {}, terrain.doors_open_at_start())
    while (key := len(state.figures)) < 9:
        new, space = _figure(rng, key, sides[key % len(sides)].name), space_of(state)
        if not space.room_for(new, new.at) and not space.occupants(new, new.at):
            state = state.with_figures([new])
    named = state.with_figures(numbered(list(state.figures.values())))
    return replace(named, seed=rng.getrandbits(32))


def _cell(rng):
    return Cell(rng.randrange(WIDTH), rng.randrange(HEIGHT))


def _terrain(rng, layout):
    grid, barriers = Grid(layout, WIDTH, HEIGHT), []
    for kind in ("wall", "wall", "door", "door", "door", "window", "cover"):
        corners = grid.outline(_cell(rng))
        first = rng.randrange(len(corners))
        start, end = corners[first - 1], corners[first]
        if rng.random() < 0.3:
            end = end[0] + rng.uniform(-2, 2), end[1] + rng.uniform(-2, 2)
        flags = ("open", "locked", "secret") if kind == "door" else ()
        barriers.append(line(grid, kind, start, end, **{f: rng.random() < 0.25 for f in flags}))
    picture = "\n".join("".join(rng.choices(MARKS, k=WIDTH)) for _ in range(HEIGHT))
    return terrain_from(picture, layout, barriers)[0]


def _figure(rng, key, side):
    return figure(
        key,
        side.title(),
        _cell(rng),
        side=side,
        hp=rng.randint(1, 14),
        ac=rng.randint(4, 22),
        attacks=rng.choice(ARMS),
        speed=rng.choice([5, 20, 30, 30, 45]),
        size=rng.choice(["medium"] * 5 + ["small", "large", "large", "huge"]),
        cr=rng.choice([None, "1"]),
        abilities={"dex": rng.randint(8, 14)},
        hidden=rng.random() < 0.2,
        conditions=rng.choice(CONDITIONS),
    )


def random_command(rng, rules, state):
    """Mostly something that a player might try, and sometimes nonsense."""
    mover = state.acting
    if state.outcome:
        return rng.choice([gm.StopFighting(), random_override(rng, state)])
    if mover is None:
        surprise = gm.SetSurprise(tuple(rng.sample(SIDES, rng.randint(0, 1))))
        return rng.choice([do.RollInitiative(), surprise, random_override(rng, state)])
    if rng.random() < 0.2:
        return random_override(rng, state)
    known = view(state, mover.side)
    roll = rng.random()
    if roll < 0.3 and (paths := rules.safest_paths(known)):
        return do.Move(rng.choice(list(paths.values())))
    if roll < 0.42:
        path = [mover.at]
        for _ in range(rng.randrange(6)):
            path.append(state.terrain.grid.moved(path[-1], rng.choice(state.terrain.grid.steps)))
        return do.Move(tuple(path[1:]))
    if roll < 0.68 and (enemies := known.enemies_of(mover)):
        target = rng.choice(rng.choice([enemies, rules.engaged_with(known, mover) or enemies]))
        return do.Strike(target.id, rng.choice(rules.attacks_left(known) or [0]))
    if roll < 0.74:
        return do.UseDoor(rng.choice([*space_of(state).doors_beside(mover), rng.randint(-1, 12)]))
    if roll < 0.82:
        return _oddity(rng)
    return do.EndTurn()


def _oddity(rng):
    if rng.random() < 0.08:
        return rng.choice([do.Surrender(), do.Concede(rng.choice(SIDES)), do.CallOff()])
    paint = TerrainChanged(((_cell(rng), rng.choice(list(Ground))),))
    strike = do.Strike(rng.randint(-1, 9), rng.randint(-1, 2))
    hold = do.HoldFor(rng.randint(0, 9))
    return rng.choice([do.Flee(), do.RollInitiative(), ChangeTerrain(paint), strike, hold, hold])


def random_override(rng, state):
    """Something that the GM might do at any time."""
    keys, figures = list(state.figures), list(state.figures.values())
    arrivals = [_figure(rng, 0, rng.choice(SIDES)) for _ in range(rng.randint(1, 2))]
    newcomers = tuple(gm.Newcomer(new.stats, new.at, new.hidden) for new in arrivals)
    cover = rng.choice([None, *Cover])
    fog = FogRules(rng.choice(["nobody", "party", "acting"]), rng.choice([None, 15]))
    brushed = np.array([[rng.random() < 0.2 for _ in range(WIDTH)] for _ in range(HEIGHT)])
    one, other = rng.sample(figures, 2)
    return rng.choice(
        [
            *(gm.Overrule(_changed(rng, rng.choice(figures))) for _ in range(5)),
            gm.Overrule(_changed(rng, state.acting or one)),
            gm.OverruleGroup((replace(one, at=other.at), replace(other, at=one.at))),
            gm.OverruleGroup((_changed(rng, one), _changed(rng, other))),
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


def _changed(rng, old):
    changes = {
        "at": Cell(rng.randint(-1, WIDTH), rng.randrange(HEIGHT)),
        "hp": rng.randint(-12, 20),
        "side": rng.choice(SIDES),
        "status": rng.choice(get_args(Status)),
        "hidden": not old.hidden,
        "conditions": rng.choice(CONDITIONS[-3:]),
        "stats": _figure(rng, old.id, rng.choice(SIDES)).stats,
    }
    return replace(old, **dict(rng.sample(list(changes.items()), rng.choice([1, 1, 2]))))
