"""The review's wording for luck, and for the odds that a turn takes and gives."""

from collections.abc import Iterator, Sequence

from game.ai.computer_view import ComputerView
from game.ai.rehearsal import rehearse
from game.ai.review.luck import Luck, Throw
from game.ai.review.timeline import strength
from game.battle.model import events as ev
from game.battle.model.commands import Command
from game.battle.model.plans import AttackPlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import UsePower
from game.rules.log.narration import result_text
from game.util.words import counted, sentence

_FEWEST_THROWS = 8
"""With fewer, the normal curve says little about how rare their sum is."""
_RAREST = 1000
_LEANINGS = ((2.0, "strongly favoured"), (1.0, "favoured"), (0.5, "leaned towards"))
"""By standard deviations."""


def signed(hp: float) -> str:
    """
    >>> signed(3.14), signed(-12.0), signed(-0.01)
    ('+3.1', '−12.0', '0.0')
    """
    return f"{hp:+.1f}".replace("-", "−") if round(hp, 1) else "0.0"


def luck_colour(hp: float) -> Colour:
    return theme.MUTED if abs(hp) < 0.5 else theme.GOOD if hp > 0 else theme.BAD


def when(state: State) -> str:
    return f"Round {state.round}" if state.round else "Free mode"


def verdict(luck: Luck, end: State) -> tuple[str, str]:
    """A headline, and what it rests on."""
    if not luck.throws:
        return "No dice to weigh", "No attack or power has been rolled at known odds."
    side_luck = luck.luckiest()
    side = side_luck.side
    worth = f"Luck was worth {counted(round(side_luck.luck), 'hit point')} to {side}"
    if len(luck.throws) < _FEWEST_THROWS:
        return "Too few rolls for a verdict", f"{worth}, in {counted(len(luck.throws), 'roll')}."
    leaning = next((words for least, words in _LEANINGS if side_luck.deviations >= least), None)
    if leaning is None:
        return "The dice were even", f"{worth}. Most battles swing further than that."
    one_in = round(1 / max(side_luck.rarity, 1 / _RAREST))
    rarity = f"A side is this lucky in {'under' if one_in == _RAREST else 'about'} 1 battle"
    detail = f"{worth}{_set_against(side, side_luck.luck, end)}. {rarity} in {one_in}."
    return f"The dice {leaning} {side}", detail


def _set_against(side: str, luck: float, end: State) -> str:
    winner = end.outcome and end.outcome.winner
    if winner is None:
        return ""
    if winner != side:
        return ", who lost all the same"
    left = strength(end, side)
    return f", who won with {'only ' * (left < luck)}{left} left"


def throw_text(throw: Throw) -> str:
    event, figures = throw.event, throw.state.figures
    if isinstance(event, ev.PowerUsed):
        dice = "healing" if "healing" in throw.parts else "damage"
        how = "well" if throw.luck > 0 else "badly"
        return f"{sentence(event.power.name)} rolls {how} for {dice}"
    odds = percent(throw.chance or 0)
    if isinstance(event, ev.Checked):
        deed = "makes" if event.success else "fails"
        return f"{figures[event.plan.figure].name} {deed} a save at {odds}"
    attacker, target = figures[event.plan.attacker].name, figures[event.plan.target].name
    return f"{attacker} on {target} at {odds}: {result_text(throw.state, event)}"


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
