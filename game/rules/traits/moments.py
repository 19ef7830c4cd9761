"""Where the engine asks figures' traits for their say. Most have none, so each asks that first."""

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.damage_types import types_of
from game.rules.traits.registry import traits_of


def planning_attack(state: State, attacker: Figure, target: Figure, plan: AttackPlan) -> AttackPlan:
    if not (attacker.stats.traits or target.stats.traits):
        return plan
    for owner in (attacker, target):
        for trait in traits_of(owner.stats):
            plan = trait.planning_attack(state, owner, plan)
    return landing_on(target, plan)


def landing_on(struck: Figure, plan: AttackPlan) -> AttackPlan:
    """With this figure's defences in place of anyone else's, as for a shot that strays."""
    others = (modifier for modifier in plan.modifiers if modifier.to != "taken")
    return replace(plan, modifiers=(*others, *taking_damage(struck, plan.attack)))


def taking_damage(struck: Figure, source: Attack | Power) -> list[Modifier]:
    return [
        modifier
        for trait in traits_of(struck.stats)
        for modifier in trait.taking_damage(types_of(source), weapon=isinstance(source, Attack))
    ]


def after_hit(state: State, attacker: FigureId, struck: FigureId) -> Resolving[State]:
    for trait in traits_of(state.figures[attacker].stats):
        state = yield from trait.after_hit(state, state.figures[attacker], state.figures[struck])
    return state


def starting_turn(state: State, key: FigureId) -> Resolving[State]:
    figure = state.figures[key]
    for trait in traits_of(figure.stats) if figure.stats.traits and figure.is_living else ():
        state = yield from trait.starting_turn(state, state.figures[key])
    return state


def after_moving(before: State, state: State) -> Resolving[State]:
    """Once a command has taken the acting figure somewhere else."""
    mover = before.acting
    if mover and mover.stats.traits and state.figures[mover.id].at != mover.at:
        for trait in traits_of(mover.stats):
            state = yield from trait.after_moving(state, state.figures[mover.id])
    return state


def sees(viewer: Figure, target: Figure) -> bool:
    """Given a clear line. The viewer's senses have the first word, and its conditions the last."""
    if viewer.stats.traits or target.stats.traits:
        for owner in (viewer, target):
            for trait in traits_of(owner.stats):
                if (verdict := trait.seeing(viewer, target, owner)) is not None:
                    return verdict
    return not viewer.conditions or viewer.can("see")
