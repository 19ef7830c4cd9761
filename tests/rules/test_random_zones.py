"""The random-play suite, on random maps cut into zones."""

from functools import cache

import pytest

from game.battle.model import events as ev
from game.rules.commands import Strike
from game.rules.spaces.zone_space import ZoneSpace
from tests.rules.random_battles import random_battle, seeded
from tests.rules.test_random_play import *  # noqa: F403
from tests.rules.test_random_play import events
from tests.soak.chance.maps import random_zones


@cache
def zone_battles(layout):
    battles = []
    for seed in range(5):
        rng = seeded(f"zones {layout} {seed}")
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
