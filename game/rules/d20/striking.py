"""An attack under d20, with all that follows it: a critical hit, spent aid and a cleave."""

from functools import partial

from msgspec.structs import replace

from game.battle.model.events import Attacked, Tallied
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Choice, Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.ability_scores import current_stats
from game.rules.combat.blows import aftermath, lands, roll_damage, roll_to_hit
from game.rules.combat.called_blows import as_called
from game.rules.combat.close_combat import CloseCombat
from game.rules.d20 import aid_another
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import modifier
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.turn import no_action_left
from game.rules.d20.weapons import unloading
from game.rules.traits.melee.feats import Cleave, GreatCleave

_OF_THE_SWING = ("second attack", "third attack", "fourth attack", "charge")


def roll_attack(
    state: State, plan: AttackPlan, roll: Rolled | Verdict | None = None
) -> Resolving[State]:
    """The `roll` is its die, if that has been thrown."""
    was_up = state.figures[plan.target].is_standing
    if not roll:
        for unloaded in unloading(state, plan):
            state = yield unloaded
        roll = Verdict(True) if plan.automatic else (yield roll_to_hit(state, plan, "attack"))
    state = yield from _land(state, plan, roll)
    for event in list(aid_another.spent_on(state, plan)):
        state = yield event
    if was_up and not state.figures[plan.target].is_standing and not plan.attack.is_ranged:
        state = yield from _cleave(state, plan)
    return state


def _land(state: State, plan: AttackPlan, roll: Rolled | Verdict) -> Resolving[State]:
    """A hit or a miss, with the second roll that confirms a critical hit."""
    state, landed = (
        (yield from lands(state, plan)) if plan.result(roll) == "hit" else (state, False)
    )
    if not landed:
        return (yield from happen(Attacked(plan, roll, "miss")))
    plan = yield from as_called(state, plan)
    again = (yield roll_to_hit(state, plan, "confirm")) if plan.threatens(roll) else None
    rolls = plan.attack.critical if again and plan.result(again) == "hit" else 1
    damage = yield from roll_damage(state, plan, plan.target, rolls)
    state = yield Attacked(plan, roll, "hit", plan.target, damage, again)
    return (yield from aftermath(POWER_RULES, state, plan, plan.target, damage))


def _cleave(state: State, felling: AttackPlan) -> Resolving[State]:
    """With the same weapon and bonus. Only a choice of foes is asked for."""
    figure = state.figures[felling.attacker]
    traits, is_spent = figure.stats.traits, figure.tallies.get(Cleave.key) == state.round
    if not figure.can_act or not (
        GreatCleave.key in traits or (Cleave.key in traits and not is_spent)
    ):
        return state
    cleaver = replace(figure, stats=replace(figure.stats, attacks=(felling.attack,)))
    afresh = replace(state, turn=replace(state.current()[1], attacks=()))
    foes = sorted((e for e in state.enemies_of(figure) if not e.hidden), key=lambda e: e.hp)
    tried = (plan_attack(afresh, cleaver, foe, 0, Cleave.key) for foe in foes)
    if not (plans := [plan for plan in tried if isinstance(plan, AttackPlan)]):
        return state
    names = (*(state.figures[plan.target].name for plan in plans), "no one")
    prompt = f"{figure.name} cleaves on into"
    option = (yield Choice("free attack", figure.side, prompt, names, figure.id)).option
    if option == len(plans):
        return state
    state = yield Tallied(figure.id, Cleave.key, state.round)
    plan, swing = plans[option], (m for m in felling.modifiers if m.rule in _OF_THE_SWING)
    return (yield from roll_attack(state, replace(plan, modifiers=(*plan.modifiers, *swing))))


MELEE = CloseCombat(
    POWER_RULES,
    plan_attack,
    roll_attack,
    partial(no_action_left, kind="standard"),
    "A standard action",
    lambda state, figure: modifier(current_stats(figure), "str"),
)
