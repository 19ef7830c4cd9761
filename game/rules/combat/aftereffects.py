"""What follows from figures' effects as a command unfolds, whichever rule is at work."""

from collections.abc import Iterator
from typing import Any

from game.battle.model import events as ev
from game.battle.model.figure import FigureId
from game.battle.model.powers import KIND_SPELLINGS, Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat import invisibility
from game.rules.combat.ability_scores import wasting_away
from game.rules.traits.trait import Mechanics

_WATCHED = frozenset({
    ev.Attacked, ev.PowerUsed, ev.Healed, ev.EffectSet, ev.EffectEnded, ev.ConditionSet,
    ev.StatusChanged, ev.Overruled, ev.FightStopped, ev.Arrived, ev.FiguresJoined,
})  # fmt: skip


def followed(rules: Mechanics, rule: Resolving[State], state: State) -> Resolving[State]:
    """Passes a rule's events and questions through, with what each brings about."""
    reply: Any = None
    while True:
        try:
            step = rule.send(reply)
        except StopIteration:
            return state
        if type(step) is ev.Stepped and (vanishing := invisibility.slipping_away(state, step)):
            state = yield vanishing
        reply = yield step
        if type(step) in _WATCHED and (results := _results(rules, state, step, reply)):
            reply = yield from followed(rules, results, reply)
        if type(reply) is State:
            state = reply


def _results(
    rules: Mechanics, before: State, event: object, state: State
) -> Resolving[State] | None:
    """None for a figure with nothing on it, as most are."""
    match event:
        case ev.Attacked(plan=plan):
            ended = list(_ended_by_attack(state, plan.attacker, (plan.target,)))
        case ev.PowerUsed(figure=int(user)) if event.power.is_harmful:
            ended = list(_ended_by_attack(state, user, event.targets))
        case ev.Healed(figure=key):
            effects = state.figures[key].effects
            ended = [ev.EffectEnded(key, each.name) for each in effects if each.ends_on_healing]
        case ev.PowerUsed():
            return None
        case _:
            return _changes(rules, before, state, feel=not isinstance(event, ev.Overruled))
    return _in_turn(state, ended) if ended else None


def _in_turn(state: State, events: list[ev.EffectEnded]) -> Resolving[State]:
    for event in events:
        state = yield event
    return state


def _ended_by_attack(
    state: State, key: FigureId, targets: tuple[FigureId, ...]
) -> Iterator[ev.EffectEnded]:
    """Its own invisibility and the like, and any charm that its side has laid on its targets."""
    attacker = state.figures[key]
    yield from (ev.EffectEnded(key, each.name) for each in attacker.effects if each.ends_on_attack)
    for target in targets:
        for effect in state.figures[target].effects:
            if effect.condition == "charmed" and state.figures[target].side != attacker.side:
                charmer = None if effect.source is None else state.figures.get(effect.source)
                if charmer is None or charmer.side == attacker.side:
                    yield ev.EffectEnded(target, effect.name)


def _changes(rules: Mechanics, before: State, state: State, *, feel: bool) -> Resolving[State]:
    for key, figure in state.figures.items():
        if (old := before.figures.get(key)) is figure:
            continue
        for death in wasting_away(figure) if figure.effects else ():
            state = yield death
        if feel and old and old.hp != figure.hp and state.figures[key].is_living:
            state = yield from rules.feel(state, key)
        if event := invisibility.appearing_or_vanishing(state, old, figure):
            state = yield event
    return state


def starting_turn(rules: Mechanics, state: State, key: FigureId) -> Resolving[State]:
    """Burning, bleeding and the like."""
    for effect in state.figures[key].effects:
        if effect.each_round and state.figures[key].is_living:
            dice, kind = effect.each_round
            harm = Power(f"being {effect.name}", damage=dice, kind=KIND_SPELLINGS.get(kind))
            state = yield from rules.inflict(state, harm, None, [state.figures[key]])
    return state
