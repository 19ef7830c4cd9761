"""The odds that a turn takes and gives, in words."""

from collections.abc import Iterator, Sequence

from game.ai.computer_view import ComputerView
from game.ai.rehearsal import rehearse
from game.battle.model import events as ev
from game.battle.model.commands import Command
from game.battle.model.plans import AttackPlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import percent
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import UsePower
from game.util.words import sentence


def odds_of(ai_view: ComputerView, commands: Sequence[Command]) -> Iterator[tuple[str, bool]]:
    """A line for each attack or power of a turn, and whether it is an enemy's free attack."""
    happenings, _ = rehearse(ai_view, commands)
    rules, actor = ai_view.rules, ai_view.view.current()[0]
    powers = (command for command in commands if isinstance(command, UsePower))
    for state, event in happenings:
        if isinstance(event, ev.Attacked):
            invited = event.plan.attacker != actor.id
            yield _attack(state, event.plan, invited), invited
        elif isinstance(event, ev.PowerUsed):
            plan = rules.plan_power(state, next(powers))
            if isinstance(plan, PowerPlan) and (words := _power(rules, state, plan)):
                yield words, False


def _attack(state: State, plan: AttackPlan, invited: bool) -> str:
    attacker, target = state.figures[plan.attacker], state.figures[plan.target]
    deed = (
        f"{plan.free} from {attacker.name}" if invited else f"{plan.attack.name} on {target.name}"
    )
    if plan.attack.called:
        return sentence(deed)
    average = sum(damage * chance for damage, chance in plan.damage_chances())
    parts = [f"{percent(plan.chance('hit'))} to hit", f"{average:.1f} damage expected"]
    if stray := plan.chance("stray"):
        parts.append(f"{percent(stray)} to stray")
    rules = ", ".join(dict.fromkeys(modifier.rule for modifier in plan.modifiers))
    return f"{sentence(deed)}{f' ({rules})' * bool(rules)}: {', '.join(parts)}"


def _power(rules: RuleSet, state: State, plan: PowerPlan) -> str:
    side, caught = state.current()[0].side, prospects(rules, state, plan)
    amounts = {
        "damage expected": sum(each.damage for each in caught if each.figure.side != side),
        "to its own side": sum(each.damage for each in caught if each.figure.side == side),
        "healing expected": sum(each.healing for each in caught),
    }
    parts = [f"{amount:.1f} {what}" for what, amount in amounts.items() if amount]
    if saves := [each.saves for each in caught if each.saves is not None]:
        parts.append(f"{percent(sum(saves) / len(saves))} to save")
    return f"{sentence(plan.power.name)}: {', '.join(parts)}" if parts else ""
