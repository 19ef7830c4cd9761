"""What random play must reach, and what holds in it on squares and hexes alone."""

import pytest

from game.battle.engine.view import view
from game.battle.model import events as ev
from game.rules.commands import Move
from game.rules.rule_sets import RULE_SETS
from tests.battles import LAYOUTS
from tests.rules.random_battles import grid_battles, skirmishes
from tests.rules.test_random_play import commands, events

ZONES_ONLY = {ev.EngagementsSet}
ONLY_UNDER = {
    "siege": {ev.WatchSet, ev.ShotHeld, ev.ShotTaken, ev.Targeted, ev.RushSet, ev.MovementGivenUp},
    "d20": {ev.PoiseSet, ev.GaitSet, ev.CountMoved},
}
RESULTS = {"siege": {"hit", "miss", "stray", "cover"}, "d20": {"hit", "miss"}}
FREE_ATTACKS = {
    "siege": {"", "fly-by", "pass-through shot"},
    "d20": {"", "attack of opportunity", "readied attack"},
}


@pytest.fixture(params=RULE_SETS)
def battles(request):
    plain = (each for layout in LAYOUTS for each in grid_battles(request.param, layout))
    return [battle for battle, _ in (*plain, *skirmishes(request.param))]


def test_random_play_reaches_every_command_event_and_result(battles):
    happened = [event for event, _ in events(battles)]
    assert {type(command) for *_, command in commands(battles)} == set(battles[0].rules.commands)
    rules = battles[0].state.rules
    others = set().union(*(only for name, only in ONLY_UNDER.items() if name != rules))
    assert set(map(type, happened)) == set(ev.Event.__args__) - ZONES_ONLY - others
    attacks = [event for event in happened if isinstance(event, ev.Attacked)]
    assert {attack.result for attack in attacks} == RESULTS[rules]
    assert {attack.plan.free for attack in attacks} == FREE_ATTACKS[rules]
    assert any(attack.is_critical for attack in attacks) == (rules == "d20")
    assert any(attack.plan.attack.power and attack.damage for attack in attacks)
    assert {e.power.area for e in happened if isinstance(e, ev.PowerUsed)} == {
        None, "burst", "cone", "line",
    }  # fmt: skip


def test_no_legal_move_is_safer_or_cheaper_than_those_offered(battles):
    for rules, state, command in commands(battles, Move):
        known, goal = view(state, state.acting.side), command.path[-1]
        if goal != state.acting.at and state.turn.gait != "run":  # a run has no choice of path
            paths = (
                command.path,
                rules.safest_paths(known)[goal],
                rules.cheapest_path(known, [goal]),
            )
            plans = [rules.plan_move(known, Move(path)) for path in paths]
            taken, safest, cheapest = ((len(plan.free_attacks), plan.feet) for plan in plans)
            assert safest <= min(taken, cheapest)
            assert cheapest[::-1] <= min(taken[::-1], safest[::-1])
