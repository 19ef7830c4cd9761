"""What random play must reach, and what holds in it on squares and hexes alone."""

from typing import get_args

import pytest

from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.powers import Area
from game.rules.commands import Move
from game.rules.rule_sets import RULE_SETS
from tests.battles import LAYOUTS
from tests.rules.random_battles import grid_battles, reached_in, skirmishes, steered_battles
from tests.rules.test_random_play import commands
from tests.soak.invariants import check_history, check_steps

pytestmark = pytest.mark.random_play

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
    rules = battles[0].state.rules
    others = set().union(*(only for name, only in ONLY_UNDER.items() if name != rules))
    wanted = {
        *RULE_SETS[rules].commands,
        *set(ev.Event.__args__) - ZONES_ONLY - others,
        *(("result", result) for result in RESULTS[rules]),
        *(("free", name) for name in FREE_ATTACKS[rules]),
        *(("area", area) for area in (None, *get_args(Area))),
        *["critical"] * (rules == "d20"),
        "rider",
    }
    reached = reached_in(battles)
    more = list(steered_battles(rules, wanted - reached))
    assert (reached | reached_in(more)) - {("free", "cleave")} == wanted
    for battle in more:
        check_steps(battle)
        check_history(battle)


def test_no_legal_move_is_safer_or_cheaper_than_those_offered(battles):
    for rules, state, command in commands(battles, Move):
        known, goal = view(state, state.acting.side), command.path[-1]
        # A run has no choice of path, and a trap or a hazard is worth a detour.
        is_plain = type(command) is Move and not (known.discoveries.traps or known.hazards)
        if is_plain and goal != state.acting.at and state.turn.gait != "run":
            paths = (
                command.path,
                rules.safest_paths(known)[goal],
                rules.cheapest_path(known, [goal]),
            )
            plans = [rules.plan_move(known, Move(path)) for path in paths]
            taken, safest, cheapest = ((len(plan.free_attacks), plan.feet) for plan in plans)
            assert safest <= min(taken, cheapest)
            assert cheapest[::-1] <= min(taken[::-1], safest[::-1])
