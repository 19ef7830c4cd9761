"""Making an attack: the roll, a stray shot's victim, and the damage."""

from game.battle.commands import Refusal
from game.battle.dice import Dice
from game.battle.events import Attacked, AttackSpent, Provoked, Revealed
from game.battle.figure import FigureId
from game.battle.plans import AttackPlan
from game.battle.questions import Roll, Waived
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common import effects
from game.rules.common.commands import Strike
from game.rules.common.powers import afflict, plan_on
from game.rules.common.rulebook import no_such_figure
from game.rules.common.spaces import space_of
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.dodge import spent_on
from game.rules.siege.dying import feel_wounds
from game.rules.siege.powers import POWER_RULES
from game.rules.siege.turn import attacks_left, no_action_left


def check_strike(state: State, command: Strike) -> Refusal | None:
    figure, _ = state.current()
    if refusal := no_such_figure(state, command.target, figure.side):
        return refusal
    plan = plan_attack(state, figure, state.figures[command.target], command.attack)
    if isinstance(plan, Refusal):
        return plan
    return None if command.attack in attacks_left(state) else no_action_left(state)


def strike(state: State, command: Strike) -> Resolving[State]:
    figure, _ = state.current()
    plan = plan_attack(state, figure, state.figures[command.target], command.attack)
    assert isinstance(plan, AttackPlan)
    if figure.hidden:
        yield Revealed(figure.id)
    if not plan.attack.is_ranged:
        for event in space_of(state).closing_in(figure, state.figures[command.target]):
            state = yield event
    state = yield AttackSpent(command.attack)
    return (yield from roll_attack(state, plan))


def roll_attack(state: State, plan: AttackPlan) -> Resolving[State]:
    attacker, attack = state.figures[plan.attacker], plan.attack
    target = state.figures[plan.target]
    roll = yield Roll(
        "attack",
        attacker.side,
        Dice((20,), attack.bonus),
        f"{attacker.name}: {plan.free or attack.name} on {target.name}",
        attacker.id,
        needs=plan.ac - plan.situation,
        called=attack.called,
        added=tuple((m.rule, m.value) for m in plan.modifiers if m.to == "attack"),
        # A pass-through shot could have been held a moment ago.
        waivable=bool(plan.free) and not attack.is_ranged,
    )
    if isinstance(roll, Waived):
        return (yield from happen(Provoked(attacker.id, waived=True)))
    result = plan.result(roll)
    for event in spent_on(state, plan):
        state = yield event
    if result not in ("hit", "stray"):
        return (yield from happen(Attacked(plan, roll, result)))
    struck = plan.target if result == "hit" else (yield from _bystander(state, plan))
    total = attack.damage.bonus
    if attack.damage.sides:
        prompt = f"{attacker.name}: damage to {state.figures[struck].name}"
        damage = yield Roll(
            "damage", attacker.side, attack.damage, prompt, attacker.id, called=attack.called
        )
        total = damage.total
    state = yield Attacked(plan, roll, result, struck, plan.damage(total))
    state = yield from feel_wounds(state, struck)
    state = yield from effects.jolt(state, struck)
    if attack.power and state.figures[struck].is_standing:
        rider = plan_on(POWER_RULES, state, attack.power, attacker, [state.figures[struck]])
        state = yield from afflict(POWER_RULES, state, rider)
    return state


def _bystander(state: State, plan: AttackPlan) -> Resolving[FigureId]:
    if len(plan.bystanders) == 1:
        return plan.bystanders[0]
    names = (f"{face} {state.figures[who].name}" for face, who in enumerate(plan.bystanders, 1))
    prompt = f"The stray shot strikes: {', '.join(names)}"
    side = state.figures[plan.attacker].side
    roll = yield Roll("stray", side, Dice((len(plan.bystanders),)), prompt, plan.attacker)
    face: int = roll.total
    return plan.bystanders[face - 1]
