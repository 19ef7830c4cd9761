"""The random-play suite, on random maps cut into zones."""

import random
from functools import cache

import pytest
from msgspec.structs import replace

from game.battle import events as ev
from game.board.terrain import Area
from game.rules.common.commands import Strike
from game.rules.common.zone_space import ZoneSpace
from tests.boards import line, terrain_from
from tests.rules.random_battles import HEIGHT, WIDTH, random_battle
from tests.rules.test_random_play import *  # noqa: F403
from tests.rules.test_random_play import events
from tests.zone_battles import box


def random_zones(rng, layout):
    """Four rooms round a crossing of walls, each wall with gaps, doors and windows in it."""
    x, y = rng.randint(3, WIDTH - 4), rng.randint(3, HEIGHT - 4)
    wall, floor = "#########+/=_.", "." * 30 + "~2#_"
    rows = (
        "".join(rng.choice(wall if x == i or y == j else floor) for i in range(WIDTH))
        for j in range(HEIGHT)
    )
    terrain, _ = terrain_from("\n".join(rows), layout)
    corners = terrain.grid.outline(rng.choice(box(x, 0, x, HEIGHT - 1)))
    barriers = [*terrain.barriers, line(terrain.grid, rng.choice(["wall", "window"]), *corners[:2])]
    flags = ("locked", "secret")
    barriers = [
        replace(b, **{flag: rng.random() < 0.2 for flag in flags}) if b.kind == "door" else b
        for b in barriers
    ]
    right, bottom = WIDTH - 1, HEIGHT - 1
    rooms = [
        (0, 0, x, y),
        (x + 1, 0, right, y),
        (0, y + 1, x - 1, bottom),
        (x, y + 1, right, bottom),
    ]
    zones = [Area("zone", f"Room {n}", box(*room)) for n, room in enumerate(rooms)]
    stairs = Area("stairs", "Stairs", tuple(rng.choice(z.cells) for z in rng.sample(zones, 2)))
    return replace(terrain, barriers=tuple(barriers), areas=(*zones, stairs))


@cache
def zone_battles(layout):
    battles = []
    for seed in range(4):
        rng = random.Random(f"zones {layout} {seed}")
        terrain = random_zones(rng, layout)
        battles.append(random_battle(rng, "siege", terrain, "zones", list(terrain.grid.cells())))
    return battles


@pytest.fixture(params=["square", "pointy-odd"])
def played(request):
    return zone_battles(request.param)


def test_a_melee_attack_leaves_the_two_engaged_in_one_zone(battles):
    blows = [
        (event.plan, state)
        for event, state in events(battles)
        if isinstance(event, ev.Attacked) and not event.plan.attack.is_ranged
    ]
    assert len(blows) > 10
    for plan, state in blows:
        pair = state.figures[plan.attacker], state.figures[plan.target]
        assert plan.free or ZoneSpace(state).engages(*pair)


def test_closing_in_never_leaves_the_zone_or_lands_on_anyone(battles):
    for battle in battles:
        for before, after, record in zip(
            battle.states, battle.states[1:], battle.records, strict=False
        ):
            if isinstance(record.command, Strike):
                space, attacker = ZoneSpace(after), after.figures[before.acting.id]
                assert space.zone(attacker.at) is space.zone(before.acting.at)
                assert not space.occupants(attacker, attacker.at)
                assert not space.room_for(attacker, attacker.at)
