"""Making an attack: the roll, a stray shot's victim, and the damage."""

from game.battle.commands import Refusal
from game.battle.dice import Dice
from game.battle.events import Attacked, AttackSpent, Provoked, Revealed
from game.battle.figure import FigureId
from game.battle.plans import AttackPlan
from game.battle.questions import Roll, Waived
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common.commands import Strike
from game.rules.common.rulebook import no_such_figure
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.dying import feel_wounds
from game.rules.siege.turn import attacks_left, half_move


def check_strike(state: State, command: Strike) -> Refusal | None:
    figure, turn = state.current()
    if refusal := no_such_figure(state, command.target, figure.side):
        return refusal
    plan = plan_attack(state, figure, state.figures[command.target], command.attack)
    if isinstance(plan, Refusal):
        return plan
    if command.attack in attacks_left(state):
        return None
    if turn.has_acted:
        return Refusal("acted", f"{figure.name} has already attacked this turn.")
    half = half_move(figure.stats.speed)
    reason = f"{figure.name} has moved {turn.feet} ft, and may attack only after {half} ft or less."
    return Refusal("moved too far", reason)


def strike(state: State, command: Strike) -> Resolving[State]:
    figure, _ = state.current()
    plan = plan_attack(state, figure, state.figures[command.target], command.attack)
    assert isinstance(plan, AttackPlan)
    if figure.hidden:
        yield Revealed(figure.id)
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
        waivable=bool(plan.free),
    )
    if isinstance(roll, Waived):
        return (yield from happen(Provoked(attacker.id, waived=True)))
    result = plan.result(roll)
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
    return (yield from feel_wounds(state, struck))


def _bystander(state: State, plan: AttackPlan) -> Resolving[FigureId]:
    if len(plan.bystanders) == 1:
        return plan.bystanders[0]
    names = (f"{face} {state.figures[who].name}" for face, who in enumerate(plan.bystanders, 1))
    prompt = f"The stray shot strikes: {', '.join(names)}"
    side = state.figures[plan.attacker].side
    roll = yield Roll("stray", side, Dice((len(plan.bystanders),)), prompt, plan.attacker)
    face: int = roll.total
    return plan.bystanders[face - 1]
