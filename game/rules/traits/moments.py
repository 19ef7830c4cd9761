"""Where the engine asks figures' traits for their say. Most have none, so each asks that first."""

from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.damage import landing_on
from game.rules.traits.magic import magic_circle
from game.rules.traits.registry import traits_of
from game.rules.traits.trait import Mechanics, Trait


def planning_attack(state: State, attacker: Figure, target: Figure, plan: AttackPlan) -> AttackPlan:
    if not (attacker.stats.traits or target.stats.traits):
        return landing_on(target, plan) if target.stats.immunities else plan
    for owner in (attacker, target):
        for trait in traits_of(owner.stats):
            plan = trait.planning_attack(state, owner, plan)
    return landing_on(target, magic_circle.to_ac(state, attacker, target, plan))


def after_hit(
    rules: Mechanics, state: State, plan: AttackPlan, struck: FigureId
) -> Resolving[State]:
    for trait in traits_of(state.figures[plan.attacker].stats):
        owner, victim = state.figures[plan.attacker], state.figures[struck]
        state = yield from trait.after_hit(rules, state, owner, victim, plan)
    for trait in traits_of(state.figures[struck].stats):
        state = yield from trait.when_hit(rules, state, state.figures[struck], plan)
    return state


def starting_turn(rules: Mechanics, state: State, key: FigureId) -> Resolving[State]:
    for trait in traits_of(state.figures[key].stats):
        if state.figures[key].is_living:
            state = yield from trait.starting_turn(rules, state, state.figures[key])
    for owner, trait in _hooking(state, "on_anothers_turn"):
        figure, other = state.figures[owner], state.figures[key]
        if owner != key and figure.is_standing and other.is_standing:
            state = yield from trait.on_anothers_turn(rules, state, figure, other)
    return state


def ending_turn(rules: Mechanics, state: State) -> Resolving[State]:
    for trait in traits_of(state.current()[0].stats):
        if (owner := state.current()[0]).can_act:
            state = yield from trait.ending_turn(rules, state, owner)
    return state


def after_a_command(rules: Mechanics, before: State, state: State) -> Resolving[State]:
    mover = before.acting
    if mover and mover.stats.traits and state.figures[mover.id].at != mover.at:
        for trait in traits_of(mover.stats):
            state = yield from trait.after_moving(rules, state, state.figures[mover.id])
    has_struck = state.turn and before.turn and state.turn.attacks != before.turn.attacks
    if state.turn and (state.figures is not before.figures or has_struck):
        for owner, trait in _hooking(state, "after_a_command"):
            if owner in before.figures and state.figures[owner].is_on_mat:
                state = yield from trait.after_a_command(rules, before, state, state.figures[owner])
    return state


def _hooking(state: State, moment: str) -> list[tuple[FigureId, Trait]]:
    """Everyone's traits that override it."""
    return [
        (figure.id, trait)
        for figure in state.figures.values()
        if figure.stats.traits
        for trait in traits_of(figure.stats)
        if getattr(type(trait), moment) is not getattr(Trait, moment)
    ]


def sees(viewer: Figure, target: Figure) -> bool:
    """Given a clear line. The viewer's senses have the first word, and its conditions the last."""
    if viewer.stats.traits or target.stats.traits:
        for owner in (viewer, target):
            for trait in traits_of(owner.stats):
                if (verdict := trait.seeing(viewer, target, owner)) is not None:
                    return verdict
    return not viewer.conditions or viewer.can("see")
