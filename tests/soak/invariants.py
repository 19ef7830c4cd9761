"""What holds in every battle. Each check raises AssertionError."""

import operator
from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import combinations
from typing import Any, NamedTuple

from msgspec import defstruct, json, msgpack

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record
from game.battle.model import events as ev
from game.battle.model.commands import Command
from game.battle.model.questions import Answer, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.board.board import board_for
from game.board.travel import Travel
from game.files.save_checks import checked_battle
from game.grid.cells import CELL_FEET
from game.grid.footprints import footprint, span
from game.rules.commands import Charge
from game.rules.log.narration import narrate
from game.rules.rounds.initiative import takes_part
from game.rules.spaces.registry import space_of
from game.rules.traits.defences.regeneration import will_rise


class Step(NamedTuple):
    """One whole command."""

    rules: RuleSet
    before: State
    record: Record
    after: State
    events: list[tuple[ev.Event, State]]
    """Each with the state that it leaves."""


def steps(battle: Battle, since: int = 0) -> Iterator[Step]:
    for index in range(since, len(battle.records)):
        state, record, events = battle.states[index], battle.records[index], []
        for event in record.events:
            events.append((event, state := apply(state, event)))
        yield Step(battle.rules, battle.states[index], record, battle.states[index + 1], events)


def apply_alone_makes_the_next_state(step: Step) -> None:
    assert step.after == (step.events[-1][1] if step.events else step.before)


def the_acting_figure_is_standing_or_the_battle_is_over(step: Step) -> None:
    state = step.after
    if state.outcome or not state.round:
        assert state.acting is None
        return
    assert state.current()[0].is_standing
    coming = [f for f in state.figures.values() if isinstance(f.arrives, int) or will_rise(f)]
    assert len({figure.side for figure in (*state.standing(), *coming)}) > 1
    living = {figure.id for figure in state.figures.values() if takes_part(state, figure)}
    assert living <= {slot.figure for slot in state.order}
    counts = [slot.count for slot in state.order]
    assert counts == sorted(counts, reverse=True)


def no_two_figures_share_a_name_and_one_who_appears_leaves_no_gap(step: Step) -> None:
    for event, state in step.events:
        present = [f for f in state.figures.values() if f.status != "removed"]
        assert len({(f.stats.name, f.number or 1) for f in present}) == len(present)
        if isinstance(event, ev.Revealed | ev.Sighted):
            found = state.figures[event.figure]
            shown = [f for f in present if f.stats.name == found.stats.name and not f.is_unknown]
            if found in shown:
                assert {f.number for f in shown} >= set(range(1, found.number or 1))


def no_two_standing_figures_overlap(step: Step) -> None:
    """But for the tiny, and for one that flies clear above another."""
    if space_of(state := step.after).has_cells:
        grid = state.terrain.grid
        solid = (figure for figure in state.standing() if not figure.stats.shares_cells)
        bodies = [(f, set(footprint(grid, f.cell, f.stats.size))) for f in solid]
        bodies.sort(key=lambda body: body[0].height)
        for (lower, under), (upper, over) in combinations(bodies, 2):
            is_clear = upper.height >= lower.height + span(lower.stats.size) * CELL_FEET
            assert is_clear or under.isdisjoint(over), f"{upper.name} is in {lower.name}"


def no_one_living_is_ever_in_a_wall_a_pit_or_a_closed_door(step: Step) -> None:
    """A flyer may be over a pit, though one that can no longer fly is down by the command's end."""
    for _, state in step.events if space_of(step.after).has_cells else ():
        board = board_for(state.terrain, state.open_doors)
        for f in (figure for figure in state.figures.values() if figure.is_living):
            if not board.can_stand(f.cell, f.stats.size):
                flies = f.can_fly if state is step.events[-1][1] else f.stats.fly > 0
                own = board.travelled(Travel(flies, swims=f.stats.swim > 0))
                assert own.can_stand(f.cell, f.stats.size), f"{f.name} is at {f.at}"


def movement_never_exceeds_the_allowance(step: Step) -> None:
    spent = sum(e.feet for e in step.record.events if isinstance(e, ev.Stepped | ev.MovementSpent))
    if not spent:
        return
    state = step.before
    mover, turn = state.current()
    stats = mover.stats
    speed = max(stats.speed, stats.fly, stats.swim, stats.climb, stats.burrow)
    if isinstance(step.record.command, Charge):
        assert not turn.feet
        assert spent <= mover.speed * (state.house.charge_most if _is_siege(state) else 2)
    else:
        # One who must flee breaks into a run as its turn is ended.
        runs = any(isinstance(e, ev.GaitSet) and e.gait == "run" for e in step.record.events)
        assert runs or spent <= step.rules.allowance(state).full
        speeds = 1 if _is_siege(state) else 4 if runs or turn.gait == "run" else 2
        assert turn.feet + spent <= speed * speeds


def _is_siege(state: State) -> bool:
    return state.rules == "siege"


def only_those_who_can_act_attack(step: Step) -> None:
    for event, state in step.events:
        if isinstance(event, ev.Attacked):
            assert state.figures[event.plan.attacker].can_act


def no_one_engaged_helpless_or_starting_a_turn_covers_an_area(step: Step) -> None:
    state = step.after
    for shooter in (figure for figure in state.figures.values() if figure.watch):
        assert shooter.can_act
        assert not step.rules.engaged_with(state, shooter)
        assert shooter != state.acting or state.current()[1].movement_given_up


def every_effect_has_time_to_run_and_gives_its_condition(step: Step) -> None:
    for figure in (figure for figure in step.after.figures.values() if figure.effects):
        assert len({effect.name for effect in figure.effects}) == len(figure.effects)
        for effect in figure.effects:
            assert effect.rounds is None or effect.rounds > 0
            assert effect.condition in {None, *figure.conditions}


def the_log_has_a_line_for_every_attack(step: Step) -> None:
    """One that was called as a plain hit or miss has no sum to show."""
    lines = [line.text for line in narrate(step.before, step.record.events)]
    attacks = [event for event in step.record.events if isinstance(event, ev.Attacked)]
    called = [attack for attack in attacks if isinstance(attack.roll, Verdict)]
    sums = [line for line in lines if "against AC" in line or "against touch AC" in line]
    assert len(sums) == len(attacks) - len(called)
    worded = [attack for attack in attacks if not step.rules.deed_text(step.before, attack)]
    deeds = [f" {attack.plan.free or attack.plan.attack.name} on " for attack in worded]
    assert all(sum(deed in line for line in lines) >= deeds.count(deed) for deed in deeds)


def an_enemy_gets_one_free_attack_of_each_kind_a_turn_at_most(battle: Battle) -> None:
    struck: set[tuple[int, str]] = set()
    for event, state in (each for step in steps(battle) for each in step.events):
        if isinstance(event, ev.TurnBegan):
            struck.clear()
        elif (
            isinstance(event, ev.Attacked) and event.plan.free not in ("", "cleave") and state.turn
        ):
            assert (event.plan.attacker, event.plan.free) not in struck
            # A readied shot provokes too, from the acting figure's side.
            is_ours = state.figures[event.plan.attacker].side == state.current()[0].side
            assert is_ours or event.plan.target == state.turn.figure
            struck.add((event.plan.attacker, event.plan.free))


def it_passes_the_checks_on_a_save(battle: Battle) -> None:
    assert checked_battle(battle.rules, battle.states[0], battle.records).states == battle.states


def it_replays_exactly(battle: Battle) -> None:
    index = next(battle.mismatches(), None)
    assert index is None, f"{battle.records[index].command} goes otherwise"


def it_comes_back_from_storage_unchanged(battle: Battle) -> None:
    for codec in (json, msgpack):
        assert codec.decode(codec.encode(battle.states[-1]), type=State) == battle.states[-1]
        back = codec.decode(codec.encode(battle.records), type=_stored(*battle.rules.commands))
        assert [Record(each.command, each.answers, each.events) for each in back] == battle.records


@cache
def _stored(*commands: type[Command]) -> Any:
    command = reduce(operator.or_, commands)
    fields = [
        ("command", command), ("answers", tuple[Answer, ...]), ("events", tuple[ev.Event, ...]),
    ]  # fmt: skip
    return list[defstruct("Stored", fields)]  # type: ignore[misc]


OF_EACH_STEP: tuple[Callable[[Step], None], ...] = (
    apply_alone_makes_the_next_state,
    the_acting_figure_is_standing_or_the_battle_is_over,
    no_two_figures_share_a_name_and_one_who_appears_leaves_no_gap,
    no_two_standing_figures_overlap,
    no_one_living_is_ever_in_a_wall_a_pit_or_a_closed_door,
    movement_never_exceeds_the_allowance,
    only_those_who_can_act_attack,
    no_one_engaged_helpless_or_starting_a_turn_covers_an_area,
    every_effect_has_time_to_run_and_gives_its_condition,
    the_log_has_a_line_for_every_attack,
)
OF_THE_HISTORY: tuple[Callable[[Battle], None], ...] = (
    an_enemy_gets_one_free_attack_of_each_kind_a_turn_at_most,
    it_passes_the_checks_on_a_save,
    it_replays_exactly,
    it_comes_back_from_storage_unchanged,
)


def check_steps(battle: Battle, since: int = 0) -> None:
    for step in steps(battle, since):
        try:
            for holds in OF_EACH_STEP:
                holds(step)
        except AssertionError as error:
            error.add_note(f"After {step.record.command}")
            raise


def check_history(battle: Battle) -> None:
    for holds in OF_THE_HISTORY:
        holds(battle)
