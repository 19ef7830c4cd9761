"""What holds in every battle, under every rule set and on every layout.

To run it all in another space, a test file imports * from here and has a `played` fixture of its
own: a list of what `random_battle` returns.
"""

from collections import Counter
from functools import reduce
from itertools import islice, product, starmap
from typing import get_type_hints

import pytest
from msgspec import json, msgpack
from msgspec.structs import replace

from game.ai.computer_view import view_for
from game.ai.players import LEVELS
from game.ai.rookie import rookie
from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.questions import Verdict
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.board.terrain import Terrain
from game.grid.grid import Grid
from game.rules.commands import Charge, EndTurn, Move, Strike
from game.rules.d20.opportunity import OPPORTUNITY
from game.rules.d20.readying import READIED
from game.rules.rule_sets import RULE_SETS
from tests.battles import LAYOUTS
from tests.rules.random_battles import grid_battles, skirmishes
from tests.soak.invariants import check_history, check_steps

pytestmark = pytest.mark.random_play


@pytest.fixture(params=list(product(RULE_SETS, (*LAYOUTS, "skirmish"))), ids=" ".join)
def played(request):
    rules, layout = request.param
    return skirmishes(rules) if layout == "skirmish" else grid_battles(rules, layout)


@pytest.fixture
def battles(played):
    return [battle for battle, _ in played]


def commands(battles, kind=object):
    """Each command of this kind, with the rules and the state that it was given in."""
    for battle in battles:
        for state, record in zip(battle.states, battle.records, strict=False):
            if isinstance(record.command, kind):
                yield battle.rules, state, record.command


def events(battles):
    """Each event, with the state that it leaves."""
    for battle in battles:
        for state, happened in battle.past():
            for event in happened:
                state = apply(state, event)
                yield event, state


def with_every_d20_showing(face, rules, state, command):
    battle = Battle(rules, state)
    battle.start(command)
    while question := battle.question:
        # Saves are made whatever they need, as a preview supposes.
        saved = Verdict(True) if question.kind == "check" and question.needs else None
        # Only the acting figure is given the face. Those whom it provokes miss.
        shows = face if question.figure == state.acting.id else 1
        battle.answer(question.showing(shows) if question.kind == "attack" else saved)
    return battle


def saves_in(battle):
    """Before the turn passes, as it does when a disabled figure's effort fells it."""
    checks = (event.plan for event in battle.records[0].events if isinstance(event, ev.Checked))
    return [plan for plan in checks if plan.figure == battle.states[0].acting.id]


def meets_a_secret(battle):
    """One who was hidden or in the dark is found or shoots, or a trap is sprung."""
    before, events = battle.states[0], battle.records[0].events
    side = before.acting.side
    lost = {key for key, figure in before.figures.items() if side in figure.lost_to}
    lookings = (event for event in events if isinstance(event, ev.LostInTheDark))
    met = {key for event in lookings for key, sides in event.figures if side not in sides}
    met |= {attack.plan.attacker for attack in attacks_in(battle)}
    return bool(lost & met) or any(
        isinstance(event, ev.Revealed | ev.TrapChanged) for event in events
    )


def attacks_in(battle):
    return [event for event in battle.records[0].events if isinstance(event, ev.Attacked)]


def met_on_the_way(battle):
    """The plans of its attacks, but for those that a readied shot draws on its shooter."""
    plans = [attack.plan for attack in attacks_in(battle)]
    shooters = {p.attacker for p in plans if p.free == READIED and p.attack.is_ranged}
    return [p for p in plans if not (p.free == OPPORTUNITY and p.target in shooters)]


def share_lost(earlier, blow):
    """To the miss chance that was rolled for it. A swarm rolls none."""
    checks = (event.plan for event in earlier if isinstance(event, ev.Checked))
    own = (check for check in checks if check.figure == blow.plan.attacker)
    return sum((check.needs - 1) / 20 for check in own if check.title == "rolls its miss chance")


def strikes_passed_up(battles):
    for rules, state, command in commands(battles):
        attacks = rules.attacks_left(state) if state.turn else ()
        strikes = starmap(Strike, product(state.figures, attacks))
        allowed = (each for each in strikes if each != command and not rules.check(state, each))
        yield from ((rules, state, strike) for strike in allowed)


def meets_the_first_hazard(battle, plan):
    """What follows cannot be foreseen, since it may hold the mover or fell it."""
    peril, mover = plan.perils[0], battle.states[0].acting.id
    state = battle.states[0]
    for event in battle.records[0].events:
        if isinstance(event, ev.Tallied) and event.name.startswith("hazard"):
            assert (event.figure, state.figures[mover].at) == (mover, peril.at)
            saves = [save for save in saves_in(battle) if save != plan.save]
            assert peril.plan.hurdles or set(peril.plan.saves) <= set(saves)
            return
        state = apply(state, event)
    raise AssertionError(f"no hazard strikes at {peril.at}")


def test_every_invariant_holds_after_every_command(battles):
    for battle in battles:
        check_steps(battle)


def test_every_invariant_holds_of_the_whole_history(battles):
    for battle in battles:
        check_history(battle)


def test_every_state_comes_back_from_storage_unchanged(battles):
    """States share most of their parts, so each part goes through once."""
    states = [state for battle in battles for state in battle.states]
    bare, plain = Terrain.open_floor(Grid("square", 1, 1)), StatBlock("plain", 1, 10)
    figures = {id(figure): figure for state in states for figure in state.figures.values()}
    parts = {
        State: [replace(state, figures={}, terrain=bare, elsewhere=()) for state in states],
        Figure: [replace(figure, stats=plain) for figure in figures.values()],
        StatBlock: [figure.stats for figure in figures.values()],
        Terrain: [state.terrain for state in states],
        get_type_hints(State)["elsewhere"]: [state.elsewhere for state in states],
    }
    for (kind, found), codec in product(parts.items(), (json, msgpack)):
        distinct = list({id(part): part for part in found}.values())
        assert codec.decode(codec.encode(distinct), type=list[kind]) == distinct


def test_a_tampered_battle_does_not_replay(battles):
    for battle in battles:
        *earlier, last = battle.records[-4:]
        tampered = replace(last, events=(*last.events, ev.DiceRolled()))
        again = Battle(battle.rules, battle.states[-5], [*earlier, tampered])
        assert next(again.mismatches(), None) == len(earlier)


def test_a_refused_command_changes_nothing_and_betrays_no_one(played):
    assert sum(len(refused) for _, refused in played) > 50
    for battle, refused in played:
        for command, (state, cursor), after in refused:
            assert after == (state, cursor)
            if isinstance(command, Move | Strike | Charge):
                known = view(state, state.acting.side)
                assert battle.rules.check(state, command) == battle.rules.check(known, command)


def test_every_move_offered_on_a_view_is_legal_and_goes_as_previewed(battles):
    provoked = 0
    for number, (rules, state, _) in enumerate(commands(battles, Move)):
        if number % 3 and provoked:
            continue
        known = view(state, state.acting.side)
        for goal, path in rules.safest_paths(known).items():
            assert not rules.check(known, Move(path))
            plan = rules.plan_move(known, Move(path))
            battle = with_every_d20_showing(1, rules, state, Move(path))
            # Only someone whom the side has not seen can be in the way.
            if meets_a_secret(battle) or isinstance(rules.plan_move(state, Move(path)), Refusal):
                continue
            if plan.perils:
                meets_the_first_hazard(battle, plan)
            else:
                assert saves_in(battle) == [plan.save] * bool(plan.save)
                assert met_on_the_way(battle) == [f.plan for f in plan.free_attacks]
                assert battle.state.figures[state.acting.id].at == goal
                # A disabled figure's effort fells it, which may end the turn or the battle.
                if battle.state.turn and battle.state.turn.figure == state.turn.figure:
                    assert battle.state.turn.feet == state.turn.feet + plan.feet
                    assert plan.may_attack == bool(rules.attacks_left(battle.state))
                provoked += len(plan.free_attacks)
    assert provoked


def test_every_charge_goes_as_previewed(battles):
    for rules, state, charge in commands(battles, Charge):
        run, blow = rules.plan_charge(view(state, state.acting.side), charge.target, charge.attack)
        battle = with_every_d20_showing(1, rules, state, charge)
        if meets_a_secret(battle):
            continue
        if run.perils:
            meets_the_first_hazard(battle, run)
        else:
            previewed = [*(free.plan for free in run.free_attacks), blow]
            made = met_on_the_way(battle)
            pounces = "pounce" in state.acting.stats.traits
            assert made[: len(previewed) if pounces else None] == previewed
            assert saves_in(battle) == [run.save] * bool(run.save)
            goes_on = battle.state.turn and battle.state.turn.figure == state.turn.figure
            assert not (goes_on and rules.attacks_left(battle.state))


def test_the_rookie_asks_only_for_what_the_rules_allow(battles):
    for rules, state, _ in commands(battles, EndTurn):
        known = view(state, state.acting.side)
        if not state.acting.conditions:
            assert rules.check(known, rookie(rules, known)) is None
        # As a player it first does whatever its conditions compel.
        first = (*LEVELS["rookie"](view_for(Battle(rules, state))).commands, EndTurn())[0]
        assert rules.check(known, first) is None


def test_the_previewed_odds_are_what_all_twenty_faces_give(battles):
    strikes = list(commands(battles, Strike))
    strikes += islice(strikes_passed_up(battles), max(0, 21 - len(strikes)))
    assert len(strikes) > 20
    for rules, state, strike in strikes:
        known = view(state, state.acting.side)
        plan = rules.plan_attack(known, known.acting, known.figures[strike.target], strike.attack)
        struck = Counter()
        for face in range(1, 21):
            happened = with_every_d20_showing(face, rules, state, strike).records[0].events
            blow = next(e for e in happened if isinstance(e, ev.Attacked) and not e.plan.free)
            after = reduce(apply, happened[: happened.index(blow) + 1], state)
            for key, figure in state.figures.items():
                # Bleeding and a disabled attacker's strain come after the blow.
                defences = blow.plan.defences if key == strike.target else figure.stats.traits
                is_shrugged_off = key == blow.struck and defences
                if after.figures[key].hp < figure.hp or is_shrugged_off:
                    struck["hit" if key == strike.target else "stray"] += 1
                    struck["lost"] += share_lost(happened[: happened.index(blow)], blow)
        assert (plan.chance("hit"), plan.chance("stray")) == (
            pytest.approx((struck["hit"] - struck["lost"]) / 20),
            struck["stray"] / 20,
        )
