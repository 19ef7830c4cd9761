"""What a hint says, against what comes of taking it."""

import random
import re

import pytest
from msgspec.structs import replace

from game.ai.coach import advise, weigh
from game.ai.computer_view import view_for
from game.ai.players import is_computers
from game.ai.restrained import compelled
from game.ai.review.decisions import judge
from game.ai.review.timeline import Timeline
from game.battle.engine.history import Battle
from game.battle.model import events as ev
from game.battle.model.questions import Roll, Verdict
from game.files.units.powers import bundled_powers
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move, RollInitiative, Strike
from game.rules.rule_sets import RULE_SETS
from tests.battles import ARCHER, cells, fight
from tests.soak.chance.commands import random_command
from tests.soak.chance.figures import random_state
from tests.soak.chance.maps import random_terrain, random_zones

BATTLES, HINTS = 3, 40
"""Raise these for a longer search."""
GROUNDS = [
    *((rules, layout, "grid") for rules in RULE_SETS for layout in ("square", "pointy-odd")),
    ("siege", "square", "zones"),
]


def owned_up_to(reason):
    found = re.search(r"at the risk of (a|\d+) free attacks?\.$", reason)
    return 0 if found is None else 1 if found[1] == "a" else int(found[1])


def free_attacks_taken(battle, commands):
    """On a copy, with every attack missing and every save made."""
    trial, figure, count = Battle(battle.rules, battle.state), battle.state.acting, 0
    for command in commands:
        if not (trial.state.acting and trial.state.acting.id == figure.id):
            break
        trial.start(command)
        while question := trial.question:
            tests = isinstance(question, Roll) and question.needs is not None
            trial.answer(Verdict(question.kind == "check") if tests else None)
        count += sum(
            isinstance(event, ev.Attacked) and event.plan.target == figure.id
            for event in trial.records[-1].events
        )
    return count


def positions(rules, layout, space, seed):
    """A battle in which hints, the first part of a hint and random deeds are played in turn."""
    rng = random.Random(f"hints {layout} {space} {seed}")
    terrain = (random_zones if space == "zones" else random_terrain)(rng, layout)
    places = list(terrain.grid.cells())
    first = random_state(rng, rules, terrain, space, places, 9)
    # A hint cannot own up to an enemy that its side knows nothing of.
    shown = (replace(f, hidden=False, hp=f.hp + 30) for f in first.figures.values())
    battle = Battle(RULE_SETS[rules], first.with_figures(shown))
    battle.play(RollInitiative())
    for _ in range(HINTS):
        if not battle.state.acting:
            return
        advice = advise(view_for(battle))
        yield battle, advice
        command = (*advice.commands, EndTurn())[0]
        if rng.random() < 0.3:
            paths = sorted(battle.rules.safest_paths(battle.state).values(), key=len)
            command = Move(rng.choice(paths[:12])) if paths else command
        elif rng.random() < 0.15:
            deed = random_command(rng, battle.rules, battle.state, places)
            command = deed if is_computers(battle.rules, deed) else command
        battle.play(EndTurn() if battle.rules.check(battle.state, command) else command)


@pytest.mark.parametrize(("rules", "layout", "space"), GROUNDS)
@pytest.mark.random_play
def test_no_hint_gives_a_free_attack_that_its_text_does_not_mention(rules, layout, space):
    engaged = {True: 0, False: 0}
    for seed in range(BATTLES):
        for battle, advice in positions(rules, layout, space, seed):
            if compelled(view_for(battle)):  # It has no choice, so there is no risk to weigh.
                continue
            given = free_attacks_taken(battle, advice.commands)
            assert owned_up_to(advice.reason) == given, (seed, advice)
            figure, turn = battle.state.current()
            near = turn.engaged_at_start or battle.rules.engaged_with(battle.state, figure)
            engaged[turn.is_fresh] += bool(near)
    assert all(engaged.values()), "hints were asked for in a melee, before and during a turn"


def test_after_a_shot_and_a_withdrawal_no_one_is_sent_further_into_fly_bys():
    picture = """
        . . . . . . . . b .
        . . . . . . . A c .
        . . . . . . . . d .
    """
    battle = fight(picture, A=ARCHER | {"speed": 50})
    battle.strike("c", 1)
    assert battle.walk("G2 F2") == ""
    assert advise(view_for(battle)).commands == ()
    rash = weigh(view_for(battle), [Move(cells("E2"))])
    assert rash.reason.endswith("at the risk of 3 free attacks.")


def test_the_review_does_not_blame_one_who_asks_again_after_every_step_of_a_hint():
    picture = """
        . . . . . . . . b .
        . . . . . . . A c .
        . . . . . . . . d .
    """
    battle = fight(picture, A=ARCHER | {"speed": 50, "hp": 6})
    while commands := advise(view_for(battle)).commands:
        assert free_attacks_taken(battle, commands) == 0
        battle.play(commands[0])
    battle.play(EndTurn())
    assert {type(record.command) for record in battle.records} == {Move, Strike, EndTurn}
    assert not judge(Timeline(battle), 0).differs


def test_standing_up_under_d20_is_said_to_provoke():
    battle = fight("A b", rules="d20", A={"conditions": frozenset({"prone"})})
    reason = advise(view_for(battle)).reason
    assert reason.startswith("A gets up") and reason.endswith("at the risk of a free attack.")


def test_a_sleep_is_said_to_catch_only_those_that_it_can_put_to_sleep():
    sleep = bundled_powers()["sleep"]
    asleep = {"effects": (sleep.effect,), "conditions": frozenset({"defenceless"})}
    picture = """
        A . . . . . . . . . b c d
        . . . . . . . . . . e f g
    """
    battle = fight(
        picture, A={"powers": (sleep,), "attacks": ()},
        b={"immune": ("sleep",)}, c={"level": 20}, d=asleep,
    )  # fmt: skip
    [*_, use] = (advice := advise(view_for(battle))).commands
    assert isinstance(use, UsePower)
    assert "catches 3 of the enemy" in advice.reason
