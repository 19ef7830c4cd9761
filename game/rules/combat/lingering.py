"""Powers that strike without being used: hazards, auras, gazes and a poison's second dose."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.conditions import FORBIDDING
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, FigureId
from game.battle.model.hazards import Hazard
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.terrain import Cover
from game.rules.combat import hazards, lures, sight
from game.rules.combat.befalling import afflict
from game.rules.combat.interrupts import Interrupt, InterruptibleAction
from game.rules.combat.power_hurdles import is_immune
from game.rules.combat.powers import PowerRules, plan_around, plan_on
from game.rules.spaces.registry import space_of


def after_step(rules: PowerRules, state: State) -> InterruptibleAction:
    """The hazards that the acting figure has walked into."""
    for hazard in hazards.striking(state, state.current()[0]):
        key = state.current()[0].id
        state = yield Interrupt(
            partial(_foresee, rules, hazard, key), partial(_strike, rules, hazard, key)
        )
    return state


def plan_hazard(rules: PowerRules, state: State, hazard: Hazard, figure: Figure) -> PowerPlan:
    return plan_on(rules, state, hazard.power, None, [figure])


def _foresee(
    rules: PowerRules, hazard: Hazard, key: FigureId, state: State
) -> Iterator[PowerPlan | ev.Event]:
    yield plan_hazard(rules, state, hazard, state.figures[key])
    yield ev.Tallied(key, hazards.struck_in_round(hazard), state.round)


def _strike(
    rules: PowerRules, hazard: Hazard, key: FigureId, state: State, clock: FigureId | None = None
) -> Resolving[State]:
    state = yield ev.Tallied(key, hazards.struck_in_round(hazard), state.round)
    plan = plan_hazard(rules, state, hazard, state.figures[key])
    user = hazard.user if hazard.user in state.figures else None
    return (yield from afflict(rules, state, replace(plan, user=user), clock))


def at_count(rules: PowerRules, state: State, key: FigureId) -> Resolving[State]:
    """As a figure's count comes up, whether or not it can act."""
    for hazard in state.hazards:
        if hazard.ends.has_come(state.round, key):
            state = yield from hazards.clear(state, hazard)
    if state.delayed:
        state = yield from _delayed(rules, state, key)
    for hazard in hazards.striking(state, state.figures[key]):
        if hazard.rules.lingers and state.figures[key].is_living:
            state = yield from _strike(rules, hazard, key, state, clock=key)
    for owner in [figure for figure in state.figures.values() if figure.stats.powers]:
        for power in owner.stats.powers:
            if power.trigger in ("aura", "gaze") and not owner.is_waiting:
                state = yield from _radiate(rules, state, power, owner.id, key)
    state = yield from _end_unsustained(state)
    return (yield from lures.balk(rules, state, key))


def after_a_command(rules: PowerRules, state: State) -> Resolving[State]:
    """Rounds are not counted between fights, so whatever was still to come comes at once."""
    if state.delayed and not state.round:
        state = yield from _delayed(rules, state, None)
    return (yield from _end_unsustained(state))


def _delayed(rules: PowerRules, state: State, count: FigureId | None) -> Resolving[State]:
    due = [each for each in state.delayed if count is None or each.due.has_come(state.round, count)]
    if due:
        state = yield ev.DelayedSet(tuple(each for each in state.delayed if each not in due))
    for each in due:
        if (victim := state.figures.get(each.figure)) and victim.is_living:
            state = yield ev.TraitUsed(victim.id, "takes a turn for the worse")
            plan = plan_on(rules, state, each.power, None, [victim])
            state = yield from afflict(rules, state, plan, count)
    return state


def _radiate(
    rules: PowerRules, state: State, power: Power, source: FigureId, key: FigureId
) -> Resolving[State]:
    owner, figure = state.figures[source], state.figures[key]
    if source == key or owner.hidden or not (owner.is_standing and figure.is_standing):
        return state
    if is_immune(figure, power) or power.adds_nothing_to(figure.effects):
        return state
    is_gaze = power.trigger == "gaze"
    if is_gaze and not _meets_gaze(state, figure, owner):
        return state
    if key not in plan_around(rules, state, power, owner).targets:
        return state
    state = yield ev.TraitUsed(key, "meets the gaze of" if is_gaze else "is too near to", source)
    plan = plan_on(rules, state, power, owner, [figure])
    return (yield from afflict(rules, state, plan, key))


def _meets_gaze(state: State, figure: Figure, owner: Figure) -> bool:
    is_clear = space_of(state).cover(figure, owner) != Cover.FULL
    is_seen = is_clear and figure.can("see") and sight.sees(state, figure, owner)
    return is_seen and owner.can("see") and not owner.is_helpless


def _end_unsustained(state: State) -> Resolving[State]:
    for figure in [figure for figure in state.figures.values() if figure.effects]:
        for effect in figure.effects:
            user = None if effect.source is None else state.figures.get(effect.source)
            if user and not (user.can_act and state.round) and _sustains(user, effect.name):
                state = yield ev.EffectEnded(figure.id, effect.name)
    return state


def _sustains(user: Figure, effect: str) -> bool:
    return any(power.sustained for power in _powers_giving(user, effect))


def is_out_for_good(state: State, figure: Figure) -> bool:
    """It is petrified, or an enemy's power keeps it from acting, and nothing will end that.

    Any other condition that the GM gives with no rounds is one whose time the GM keeps.
    """
    if not figure.conditions or figure.can("act"):
        return False
    if "petrified" in figure.conditions:
        stone = [effect for effect in figure.effects if effect.condition == "petrified"]
        if not stone or any(map(_is_endless, stone)):
            return True
    return any(
        not (power.sustained or power.duration)
        for effect in figure.effects
        if effect.condition in FORBIDDING["act"] and _is_endless(effect)
        for enemy in state.enemies_of(figure)
        for power in _powers_giving(enemy, effect.name)
    )


def _is_endless(effect: Effect) -> bool:
    return effect.rounds is None and not (effect.ends_on_damage or effect.ends_on_healing)


def _powers_giving(user: Figure, effect: str) -> Iterator[Power]:
    powers = (*user.stats.powers, *(attack.power for attack in user.stats.attacks))
    parts = (part for power in powers if power for part in power.parts())
    return (part for part in parts if part.effect and part.effect.name == effect)
