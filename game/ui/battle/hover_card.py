"""What the card beside the pointer says: every consequence of a click, before it is made."""

from game.battle.figure import Figure
from game.battle.places import by_zones
from game.battle.plans import AttackPlan, MovePlan
from game.battle.rule_set import RuleSet
from game.battle.state import State
from game.draw import theme
from game.draw.previews import percent
from game.grid.cells import Cell
from game.rules.common.commands import HoldFor
from game.ui.battle.cards import Odds, Part, Row
from game.ui.battle.intents import Intent
from game.ui.battle.stat_card import figure_card
from game.ui.battle.words import ground_summary, sentence
from game.ui.zones.words import cost_text, legs, range_text


def intent_card(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    parts: list[Part] = []
    if intent.attack and intent.target:
        parts += _attack_parts(rules, view, intent.attack, intent.target)
    elif intent.target:
        parts += figure_card(intent.target, in_feet=not by_zones(view))
    elif intent.door is not None:
        verb = "Close" if intent.door in view.open_doors else "Open"
        parts.append(
            Row(
                f"{verb} the door",
                cost_text(view, intent.move.feet) if intent.move else "",
                theme.TEXT,
                True,
            )
        )
    elif intent.commands and isinstance(hold := intent.commands[0], HoldFor):
        parts += figure_card(view.figures[hold.ally], in_feet=not by_zones(view))
        parts += [None, Row("Tied on initiative: click to go first", colour=theme.ACCENT)]
    if intent.why_not:
        return _joined(parts, [Row(intent.why_not, colour=theme.WARNING)])
    return _joined(parts, _move_rows(rules, view, intent, intent.move) if intent.move else [])


def _joined(first: list[Part], second: list[Part]) -> list[Part]:
    return [*first, None, *second] if first and second else first or second


def _attack_parts(rules: RuleSet, view: State, plan: AttackPlan, target: Figure) -> list[Part]:
    attack = plan.attack
    title = Row(f"{sentence(attack.name)} on {target.name}", "", theme.TEXT, True)
    parts: list[Part] = [title]
    if not attack.called:
        drop = plan.chance_to_deal(rules.hit_points_to_fall(view, target))
        chances = [("to hit", plan.chance("hit"), theme.GOOD), ("to drop it", drop, theme.TEXT)]
        if plan.bystanders:
            side = view.figures[plan.attacker].side
            friends = [view.figures[who].side == side for who in plan.bystanders]
            stray = plan.chance("stray") * sum(friends) / len(friends)
            chances.append(("hits a friend", stray, theme.BAD))
        parts += [Odds(tuple(chances)), None, Row("Attack bonus", f"{attack.bonus:+d}")]
    for modifier in plan.modifiers:
        colour = theme.GOOD if (modifier.value > 0) == (modifier.to == "attack") else theme.WARNING
        value = f"{modifier.value:+d}{' AC' if modifier.to == 'ac' else ''}"
        parts.append(Row(sentence(modifier.rule), value, colour))
    if attack.is_ranged:
        parts.append(
            Row("Distance", f"{range_text(view, plan)}{'' if plan.cover else ', no cover'}")
        )
    if attack.called:
        parts.append(Row(f"Against AC {plan.ac}", f"needs a total of {plan.ac - plan.situation}"))
    else:
        least = min(plan.always_hits, max(plan.always_misses + 1, plan.ac - plan.bonus))
        parts.append(Row(f"{plan.bonus:+d} against AC {plan.ac}", f"needs {least}+", theme.TEXT))
        parts.append(Row(f"Damage {attack.damage}", f"{target.hp} of {target.stats.hp} hp left"))
    return parts


def _move_rows(rules: RuleSet, view: State, intent: Intent, move: MovePlan) -> list[Part]:
    rows: list[Part] = []
    if by_zones(view):
        rows += [Row(leg, colour=theme.TEXT, bold=not intent.attack) for leg in legs(view, move)]
        if move.may_attack and move.feet and not intent.attack:
            rows.append(Row("A half move: it may still attack", colour=theme.GOOD))
    elif intent.attack:
        rows.append(Row("Moves up first", f"{move.feet} ft", theme.TEXT))
    elif move.path and intent.door is None and isinstance(end := move.path[-1], Cell):
        ground = ground_summary(view.terrain.ground_at(end))
        rows += [Row(ground)] if ground else []
    if not move.may_attack and rules.attacks_left(view):
        rows.append(Row("A full move: no attack after it", colour=theme.ACCENT))
    for blow in move.free_attacks:
        words = f"{sentence(blow.plan.free)} from {view.figures[blow.plan.attacker].name}"
        odds = f"{percent(blow.plan.chance('hit'))}, {blow.plan.attack.damage}"
        rows.append(Row(words, "" if blow.plan.attack.called else odds, theme.BAD))
    return rows
