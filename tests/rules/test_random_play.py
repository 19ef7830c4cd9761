"""What holds in every battle, under every rule set and on every layout."""

import operator
import random
from collections import Counter
from functools import cache, reduce

import pytest
from msgspec import defstruct, json, msgpack
from msgspec.structs import replace

from game.ai.players import computer_command
from game.ai.rookie import rookie
from game.battle import events as ev
from game.battle.apply import apply
from game.battle.commands import Refused
from game.battle.history import Battle
from game.battle.log import narrate
from game.battle.questions import Answer, Choice, Chosen
from game.battle.state import State
from game.battle.view import view
from game.board.board import board_for
from game.files.save_checks import checked_battle
from game.grid.footprints import footprint
from game.rules.common.commands import EndTurn, Move, RollInitiative, Strike
from game.rules.rule_sets import RULE_SETS
from tests.battles import LAYOUTS
from tests.rules.random_battles import random_command, random_state

BATTLES, COMMANDS = 5, 120


def random_battle(rules, layout, seed):
    """A battle, and the state before and after each command that was refused."""
    rng = random.Random(f"{layout} {seed}")
    battle, refused = Battle(RULE_SETS[rules], random_state(rng, rules, layout)), []
    battle.play(RollInitiative())
    while len(battle.records) < COMMANDS:
        before = battle.state, battle.cursor
        command = random_command(rng, battle.rules, battle.state)
        by_computer = battle.state.acting and rng.random() < 0.2
        try:
            battle.start(computer_command(battle, "rookie") if by_computer else command)
        except Refused:
            refused.append((command, before, (battle.state, battle.cursor)))
        while question := battle.question:
            chosen = isinstance(question, Choice) and Chosen(rng.randrange(len(question.options)))
            battle.answer(chosen or None)
    return battle, refused


@cache
def random_battles(rules, layout):
    return [random_battle(rules, layout, seed) for seed in range(BATTLES)]


@pytest.fixture(params=[(r, layout) for r in RULE_SETS for layout in LAYOUTS], ids=" ".join)
def played(request):
    return random_battles(*request.param)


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
        battle.answer(question.showing(face) if question.kind == "attack" else None)
    return battle


def attacks_in(battle):
    return [event for event in battle.records[0].events if isinstance(event, ev.Attacked)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_play_reaches_every_command_event_and_result(rules):
    battles = [battle for layout in LAYOUTS for battle, _ in random_battles(rules, layout)]
    happened = [event for event, _ in events(battles)]
    assert {type(command) for *_, command in commands(battles)} == set(RULE_SETS[rules].commands)
    assert set(map(type, happened)) == set(ev.Event.__args__)
    results = {event.result for event in happened if isinstance(event, ev.Attacked)}
    assert results == {"hit", "miss", "stray", "cover"}


def test_between_commands_no_two_standing_figures_overlap(battles):
    for state in (state for battle in battles for state in battle.states):
        grid = state.terrain.grid
        under = [cell for f in state.standing() for cell in footprint(grid, f.at, f.stats.size)]
        assert len(under) == len(set(under))


def test_no_one_living_is_ever_in_a_wall_a_pit_or_a_closed_door(battles):
    for _, state in events(battles):
        board = board_for(state.terrain, state.open_doors)
        assert all(
            board.can_stand(f.at, f.stats.size) for f in state.figures.values() if f.is_living
        )


def test_between_commands_the_acting_figure_is_standing_or_the_battle_is_over(battles):
    for state in (state for battle in battles for state in battle.states[1:]):
        if state.outcome or not state.round:
            assert state.acting is None
        else:
            assert state.acting.is_standing
            assert len({figure.side for figure in state.standing()}) > 1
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


def test_movement_never_exceeds_the_allowance(battles):
    for battle in battles:
        for state, happened in list(battle.past())[1:]:
            spent = sum(e.feet for e in happened if isinstance(e, ev.Stepped | ev.MovementSpent))
            if spent:
                assert spent <= battle.rules.allowance(state).full
                assert state.turn.feet + spent <= state.acting.stats.speed


def test_an_enemy_gets_one_free_attack_a_turn_at_most(battles):
    for event, state in events(battles):
        if isinstance(event, ev.TurnBegan):
            struck = set()
        elif isinstance(event, ev.Attacked) and event.plan.free:
            assert event.plan.attacker not in struck
            assert event.plan.target == state.acting.id
            struck.add(event.plan.attacker)


def test_a_refused_command_changes_nothing_and_betrays_no_one(played):
    assert sum(len(refused) for _, refused in played) > 50
    for battle, refused in played:
        for command, (state, cursor), after in refused:
            assert after == (state, cursor)
            if isinstance(command, Move | Strike):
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
            if not any(isinstance(event, ev.Revealed) for event in battle.records[0].events):
                assert [a.plan for a in attacks_in(battle)] == [f.plan for f in plan.free_attacks]
                assert battle.state.acting.at == goal
                assert battle.state.turn.feet == state.turn.feet + plan.feet
                assert plan.may_attack == bool(rules.attacks_left(battle.state))
                provoked += len(plan.free_attacks)
    assert provoked


def test_no_legal_move_is_safer_or_cheaper_than_those_offered(battles):
    for rules, state, command in commands(battles, Move):
        known, goal = view(state, state.acting.side), command.path[-1]
        if goal != state.acting.at:
            paths = (
                command.path,
                rules.safest_paths(known)[goal],
                rules.cheapest_path(known, [goal]),
            )
            plans = [rules.plan_move(known, Move(path)) for path in paths]
            taken, safest, cheapest = ((len(plan.free_attacks), plan.feet) for plan in plans)
            assert safest <= min(taken, cheapest)
            assert cheapest[::-1] <= min(taken[::-1], safest[::-1])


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
            after = with_every_d20_showing(face, rules, state, strike).state
            for key, figure in state.figures.items():
                # The turn does not pass on an attack, so no one bleeds.
                if after.figures[key].hp < figure.hp:
                    struck["hit" if key == strike.target else "stray"] += 1
        assert (plan.chance("hit"), plan.chance("stray")) == (
            struck["hit"] / 20,
            struck["stray"] / 20,
        )
