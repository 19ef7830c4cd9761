"""What holds in every battle, under every rule set and on every layout.

To run it all in another space, a test file imports * from here and has a `played` fixture of its
own: a list of what `random_battle` returns.
"""

import operator
from collections import Counter
from functools import reduce
from itertools import product

import pytest
from msgspec import defstruct, json, msgpack
from msgspec.structs import replace

from game.ai.rookie import rookie
from game.battle import events as ev
from game.battle.apply import apply
from game.battle.history import Battle
from game.battle.log import narrate
from game.battle.questions import Answer, Verdict
from game.battle.state import State
from game.battle.view import view
from game.files.save_checks import checked_battle
from game.rules.common.commands import Charge, EndTurn, Move, Strike
from game.rules.rule_sets import RULE_SETS
from tests.battles import LAYOUTS
from tests.rules.random_battles import grid_battles, skirmishes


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
        saved = Verdict(True) if question.kind == "check" else None
        # Only the acting figure is given the face. Those whom it provokes miss.
        shows = face if question.figure == state.acting.id else 1
        battle.answer(question.showing(shows) if question.kind == "attack" else saved)
    return battle


def saves_in(battle):
    return [event.plan for event in battle.records[0].events if isinstance(event, ev.Checked)]


def meets_a_secret(battle):
    """A hidden figure is found, or shoots."""
    return any(isinstance(event, ev.Revealed) for event in battle.records[0].events)


def attacks_in(battle):
    return [event for event in battle.records[0].events if isinstance(event, ev.Attacked)]


def test_between_commands_the_acting_figure_is_standing_or_the_battle_is_over(battles):
    for state in (state for battle in battles for state in battle.states[1:]):
        if state.outcome or not state.round:
            assert state.acting is None
        else:
            assert state.acting.is_standing
            coming = [f for f in state.figures.values() if isinstance(f.arrives, int)]
            assert len({figure.side for figure in (*state.standing(), *coming)}) > 1
            assert {f.id for f in state.figures.values() if f.is_living} <= {
                slot.figure for slot in state.order
            }
            counts = [slot.count for slot in state.order]
            assert counts == sorted(counts, reverse=True)


def test_no_two_figures_share_a_name_and_one_who_appears_leaves_no_gap(battles):
    for event, state in events(battles):
        present = [f for f in state.figures.values() if f.status != "removed"]
        assert len({(f.stats.name, f.number or 1) for f in present}) == len(present)
        if isinstance(event, ev.Revealed | ev.Sighted):
            found = state.figures[event.figure]
            shown = [f for f in present if f.stats.name == found.stats.name and not f.is_unknown]
            if found in shown:
                assert {f.number for f in shown} >= set(range(1, found.number or 1))


def test_every_battle_passes_the_checks_on_a_save(battles):
    for battle in battles:
        assert checked_battle(battle.rules, battle.states[0], battle.records).state == battle.state


def speeds_a_turn(state):
    return 1 if state.rules == "siege" else 4 if state.turn.gait == "run" else 2


def test_movement_never_exceeds_the_allowance(battles):
    for battle in battles:
        for state, record in zip(battle.states, battle.records, strict=False):
            spent = sum(
                e.feet for e in record.events if isinstance(e, ev.Stepped | ev.MovementSpent)
            )
            if isinstance(record.command, Charge):
                assert not state.turn.feet
                assert spent <= state.acting.stats.speed * state.house.charge_most
            elif spent:
                assert spent <= battle.rules.allowance(state).full
                assert state.turn.feet + spent <= state.acting.stats.speed * speeds_a_turn(state)


def test_an_enemy_gets_one_free_attack_of_each_kind_a_turn_at_most(battles):
    for event, state in events(battles):
        if isinstance(event, ev.TurnBegan):
            struck = set()
        elif isinstance(event, ev.Attacked) and event.plan.free and state.turn:
            assert (event.plan.attacker, event.plan.free) not in struck
            assert event.plan.target == state.acting.id
            struck.add((event.plan.attacker, event.plan.free))


def test_only_those_who_can_act_attack(battles):
    for event, state in events(battles):
        if isinstance(event, ev.Attacked):
            assert state.figures[event.plan.attacker].can_act


def test_between_commands_no_one_engaged_helpless_or_starting_a_turn_covers_an_area(battles):
    for battle in battles:
        for state in battle.states:
            for shooter in (figure for figure in state.figures.values() if figure.watch):
                assert shooter.can_act
                assert not battle.rules.engaged_with(state, shooter)
                assert shooter != state.acting or state.turn.movement_given_up


def test_every_effect_has_time_to_run_and_gives_its_condition(battles):
    for state in (state for battle in battles for state in battle.states):
        for figure in state.figures.values():
            assert len({effect.name for effect in figure.effects}) == len(figure.effects)
            for effect in figure.effects:
                assert effect.rounds is None or effect.rounds > 0
                assert effect.condition in {None, *figure.conditions}


def test_a_refused_command_changes_nothing_and_betrays_no_one(played):
    assert sum(len(refused) for _, refused in played) > 50
    for battle, refused in played:
        for command, (state, cursor), after in refused:
            assert after == (state, cursor)
            if isinstance(command, Move | Strike | Charge):
                known = view(state, state.acting.side)
                assert battle.rules.check(state, command) == battle.rules.check(known, command)


def test_apply_alone_rebuilds_every_state(battles):
    for battle in battles:
        assert Battle(None, battle.states[0], battle.records).states == battle.states


def test_a_battle_replays_exactly_and_a_tampered_one_does_not(battles):
    for battle in battles:
        assert battle.first_mismatch() is None
        *earlier, last = battle.records
        tampered = replace(last, events=(*last.events, ev.DiceRolled()))
        again = Battle(battle.rules, battle.states[0], [*earlier, tampered])
        assert again.first_mismatch() == len(earlier)


@pytest.mark.parametrize("codec", [json, msgpack])
def test_states_and_records_come_back_from_storage_unchanged(battles, codec):
    fields = [
        ("command", reduce(operator.or_, battles[0].rules.commands)),
        ("answers", tuple[Answer, ...]),
        ("events", tuple[ev.Event, ...]),
    ]
    stored = list[defstruct("Stored", fields)]
    for battle in battles:
        assert codec.decode(codec.encode(battle.states), type=list[State]) == battle.states
        back = codec.decode(codec.encode(battle.records), type=stored)
        assert [(r.command, r.answers, r.events) for r in back] == [
            (r.command, r.answers, r.events) for r in battle.records
        ]


def test_the_log_has_a_line_for_every_attack(battles):
    for state, happened in (entry for battle in battles for entry in battle.past()):
        sums = [line for line in narrate(state, happened) if "against AC" in line.text]
        assert len(sums) == sum(isinstance(event, ev.Attacked) for event in happened)


def test_every_move_offered_on_a_view_is_legal_and_goes_as_previewed(battles):
    provoked = 0
    for rules, state, _ in list(commands(battles, Move))[::4]:
        known = view(state, state.acting.side)
        for goal, path in rules.safest_paths(known).items():
            plan = rules.plan_move(known, Move(path))
            battle = with_every_d20_showing(1, rules, state, Move(path))
            if not meets_a_secret(battle):
                assert saves_in(battle) == [plan.save] * bool(plan.save)
                assert [a.plan for a in attacks_in(battle)] == [f.plan for f in plan.free_attacks]
                assert battle.state.acting.at == goal
                assert battle.state.turn.feet == state.turn.feet + plan.feet
                assert plan.may_attack == bool(rules.attacks_left(battle.state))
                provoked += len(plan.free_attacks)
    assert provoked


def test_every_charge_goes_as_previewed(battles):
    for rules, state, charge in commands(battles, Charge):
        run, blow = rules.plan_charge(view(state, state.acting.side), charge.target, charge.attack)
        battle = with_every_d20_showing(1, rules, state, charge)
        if not meets_a_secret(battle):
            previewed = [*(free.plan for free in run.free_attacks), blow]
            assert [attack.plan for attack in attacks_in(battle)] == previewed
            assert saves_in(battle) == [run.save] * bool(run.save)
            assert not rules.attacks_left(battle.state)


def test_the_rookie_asks_only_for_what_the_rules_allow(battles):
    for rules, state, _ in commands(battles, EndTurn):
        known = view(state, state.acting.side)
        assert rules.check(known, rookie(rules, known)) is None


def test_the_previewed_odds_are_what_all_twenty_faces_give(battles):
    strikes = list(commands(battles, Strike))
    assert len(strikes) > 20
    for rules, state, strike in strikes:
        known = view(state, state.acting.side)
        plan = rules.plan_attack(known, known.acting, known.figures[strike.target], strike.attack)
        struck = Counter()
        for face in range(1, 21):
            happened = with_every_d20_showing(face, rules, state, strike).records[0].events
            blow = max(n for n, event in enumerate(happened, 1) if isinstance(event, ev.Attacked))
            after = reduce(apply, happened[:blow], state)
            for key, figure in state.figures.items():
                # Bleeding and a disabled attacker's strain come after the blow.
                if after.figures[key].hp < figure.hp:
                    struck["hit" if key == strike.target else "stray"] += 1
        assert (plan.chance("hit"), plan.chance("stray")) == (
            struck["hit"] / 20,
            struck["stray"] / 20,
        )
