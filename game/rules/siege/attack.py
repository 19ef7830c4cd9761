"""Making an attack: the roll, a stray shot's victim, and the damage."""

from collections.abc import Iterator

from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import Attacked, AttackSpent, Event, Provoked, Revealed
from game.battle.model.figure import FigureId
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Roll, Verdict, Waived
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.blows import aftermath, lands, roll_damage, roll_to_hit
from game.rules.combat.called_blows import as_called
from game.rules.commands import Strike
from game.rules.rulebook import no_such_figure
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.dodge import spent_on
from game.rules.siege.ganging_up import targeting
from game.rules.siege.powers import POWER_RULES
from game.rules.siege.turn import attacks_left, no_action_left
from game.rules.spaces.registry import space_of
from game.util.caching import remembers_last


@remembers_last
def _plan(state: State, command: Strike, /) -> AttackPlan | Refusal:
    return plan_attack(state, state.current()[0], state.figures[command.target], command.attack)


def check_strike(state: State, command: Strike) -> Refusal | None:
    figure, _ = state.current()
    if refusal := no_such_figure(state, command.target, figure.side):
        return refusal
    is_spent = command.attack not in attacks_left(state)
    is_spent &= command.attack in range(len(figure.stats.attacks))
    # One that may not attack at all has its action left, and its plan says why not.
    if is_spent and (refusal := no_action_left(state)):
        return refusal
    plan = _plan(state, command)
    return plan if isinstance(plan, Refusal) else None


def strike(state: State, command: Strike) -> Resolving[State]:
    figure, _ = state.current()
    plan = _plan(state, command)
    assert isinstance(plan, AttackPlan)
    if figure.hidden:
        yield Revealed(figure.id)
    if not plan.attack.is_ranged:
        for event in space_of(state).closing_in(figure, state.figures[command.target]):
            state = yield event
    state = yield AttackSpent(command.attack)
    return (yield from roll_attack(state, plan))


def roll_attack(state: State, plan: AttackPlan) -> Resolving[State]:
    # A pass-through shot could have been held a moment ago.
    waivable = bool(plan.free) and not plan.attack.is_ranged
    asked = roll_to_hit(state, plan, "attack", waivable=waivable)
    roll = Verdict(True) if plan.automatic else (yield asked)
    if isinstance(roll, Waived):
        return (yield from happen(Provoked(plan.attacker, waived=True)))
    result, struck, damage = plan.result(roll), None, 0
    if result == "hit":
        state, landed = yield from lands(state, plan)
        result = result if landed else "miss"
    if result == "hit":
        plan = yield from as_called(state, plan)
    if result in ("hit", "stray"):
        struck = plan.target if result == "hit" else (yield from _bystander(state, plan))
        damage = yield from roll_damage(state, plan, struck)
    # Only now, so that the GM can still take the attack back for a ruling while a die is awaited.
    for event in aimed(state, plan):
        state = yield event
    state = yield from happen(Attacked(plan, roll, result, struck, damage))
    if struck is None:
        return state
    return (yield from aftermath(POWER_RULES, state, plan, struck, damage))


def aimed(state: State, plan: AttackPlan) -> Iterator[Event]:
    """What an attack leaves behind, hit or miss."""
    yield from spent_on(state, plan)
    yield from targeting(state, plan)


def _bystander(state: State, plan: AttackPlan) -> Resolving[FigureId]:
    if len(plan.bystanders) == 1:
        return plan.bystanders[0]
    names = (f"{face} {state.figures[who].name}" for face, who in enumerate(plan.bystanders, 1))
    prompt = f"The stray shot strikes: {', '.join(names)}"
    side = state.figures[plan.attacker].side
    roll = yield Roll("stray", side, Dice((len(plan.bystanders),)), prompt, plan.attacker)
    face: int = roll.total
    return plan.bystanders[face - 1]
