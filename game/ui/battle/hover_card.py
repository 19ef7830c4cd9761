"""What the card beside the pointer says: every consequence of a click, or a figure's numbers."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from game.ai.rehearsal import rehearsed
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, Modifier, MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.grid.cells import CELL_FEET
from game.rules.combat.torch import would_kill
from game.rules.commands import Charge, HoldFor, Move
from game.rules.spaces.registry import space_of
from game.rules.traits.defences.retaliation import Retaliation
from game.rules.traits.registry import trait_of
from game.ui.battle.intents import Intent, Options
from game.ui.battle.power_preview import peril_rows
from game.ui.kit.cards import Odds, Part, Row, Scores
from game.ui.presenters.heights import move_rows, standing_rows
from game.ui.presenters.sheets import sheet_of
from game.ui.presenters.spaces import space_presenter
from game.ui.presenters.stat_cards import apparent, health_text, sections, state_of, turn_reminders
from game.ui.presenters.turns import turn_presenter
from game.util.words import sentence

_UNITS = {"attack": "", "ac": " AC", "damage": " damage", "taken": " damage"}


def intent_card(options: Options, intent: Intent) -> list[Part]:
    rules, view, presenter = options.rules, options.view, turn_presenter(options.view)
    aimed = intent if intent.action else options.aid_under(intent)
    parts: list[Part] = []
    if aimed and aimed.action:
        parts += _action_parts(view, aimed.action, aimed)
    elif intent.attack and intent.target:
        parts.append(_attack_title(view, intent, intent.attack, intent.target))
        parts += _attack_parts(rules, view, intent.attack, intent.target)
        parts += _follow_up_rows(rules, view, intent)
    elif intent.target:
        parts += card_in(view, intent.target)
    elif intent.door is not None:
        verb = "Close" if intent.door in view.open_doors else "Open"
        note = presenter.door_note(view, intent.move.feet) if intent.move else ""
        parts.append(Row(f"{verb} the door", note, theme.TEXT, True))
    elif intent.commands and isinstance(hold := intent.commands[0], HoldFor):
        parts += card_in(view, view.figures[hold.ally])
        parts += [None, Row("Tied on initiative: click to go first", colour=theme.ACCENT)]
    if intent.why_not:
        why_not = Row(intent.why_not, colour=theme.WARNING)
        return _joined(parts, [why_not, *_other_ways(options, intent)])
    risks = free_attack_rows(rules, view, intent.move) if intent.move else []
    costs = presenter.cost_rows(view, intent.commands, intent.move)
    return _joined(parts, [*move_rows(view, intent.commands), *costs, *risks])


def _joined(first: list[Part], second: list[Part]) -> list[Part]:
    return [*first, None, *second] if first and second else first or second


def _action_parts(view: State, action: Action, intent: Intent) -> list[Part]:
    """For aid, a torch or a manoeuvre."""
    assert action.target is not None
    target, title = view.figures[action.target], Row(action.label, "", theme.TEXT, True)
    if action.role == "aid":
        title = title._replace(value=f"{target.hp} hp")
        if intent.why_not:
            return [title._replace(words=f"{target.name} is dying"), Row(intent.why_not)]
        return [title, Row("Takes the action, and stops the bleeding", colour=theme.GOOD)]
    if action.role == "finish":
        title = title._replace(value=f"{target.hp} hp")
        if intent.why_not:
            return [title._replace(words=f"{target.name} is regenerating")]
        if would_kill(target):
            return [title, Row("Takes the action, and kills it for good", colour=theme.GOOD)]
        return [title, Row("Fire will not keep it down", colour=theme.WARNING)]
    if intent.why_not:
        return [title]
    chances = tuple(
        (each.words, each.chance, theme.BAD if each.figure == view.current()[0].id else theme.GOOD)
        for each in intent.consequences
    )
    return [title, *[Odds(chances)] * bool(chances), Row(action.cost)]


def _follow_up_rows(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    """What the attacker's traits may add, such as a grab."""
    (figure, _), blow = view.current(), intent.commands[-1]
    if not figure.stats.traits:
        return []
    if intent.move and intent.move.path and not isinstance(blow, Charge):
        view = view.with_figures([replace(figure, at=intent.move.path[-1])])
    found = rules.consequences(view, blow)
    return [Row(sentence(each.words), percent(each.chance), theme.ACCENT) for each in found]


def _other_ways(options: Options, intent: Intent) -> list[Part]:
    """The action that would do what a plain click cannot."""
    rules, view, path = options.rules, options.view, intent.move.path if intent.move else ()
    for action in options.actions_for():
        if action.role == "charge" and intent.target:
            choices = (choice for choice in action.choices if choice.target == intent.target.id)
            if any(options.aim(action, choice).commands for choice in choices):
                return [Row("A charge would reach it", action.key or "", theme.ACCENT)]
        elif action.name == turn_presenter(view).haste and action.command and path:
            if action.on or action.refusal:
                break
            may_help = action.role != "rush" or _rushing_could_help(rules, view, path)
            if may_help and not rules.check(rehearsed(rules, view, action.command), Move(path)):
                return [Row(f"A {action.name} would reach it", action.key or "", theme.ACCENT)]
    return []


def _rushing_could_help(rules: RuleSet, view: State, path: Sequence[Position]) -> bool:
    """Asked first, since pricing a rush builds a second board of the whole map."""
    if len(path) * CELL_FEET > rules.allowance(view).full:
        return False
    figure, space = view.current()[0], space_of(view)
    steps = pairwise((figure.at, *path))
    return any(space.ruggedness(replace(figure, at=a), b) is not None for a, b in steps)


def _attack_title(view: State, intent: Intent, plan: AttackPlan, target: Figure) -> Row:
    """The odds are for one blow, so it says which."""
    (figure, turn), attack = view.current(), plan.attack
    if isinstance(intent.commands[-1], Charge):
        return Row(f"Charge {target.name}", attack.name, theme.TEXT, True)
    blows = turn_presenter(view).blows(view, figure.stats.attacks.index(attack))
    which = f"attack {len(turn.attacks) + 1} of {blows}" if blows > 1 else ""
    return Row(f"{sentence(attack.name)} on {target.name}", which, theme.TEXT, True)


def _attack_parts(rules: RuleSet, view: State, plan: AttackPlan, target: Figure) -> list[Part]:
    attack = plan.attack
    parts: list[Part] = []
    if not attack.called:
        drop = plan.chance_to_drop(rules.hit_points_to_fall(view, target))
        chances = [("to hit", plan.chance("hit"), theme.GOOD), ("to drop it", drop, theme.TEXT)]
        if plan.threat is not None and not plan.automatic:
            chances.insert(1, ("critical", plan.critical_chance, theme.ACCENT))
        if plan.bystanders:
            side = view.figures[plan.attacker].side
            friends = [view.figures[who].side == side for who in plan.bystanders]
            stray = plan.chance("stray") * sum(friends) / len(friends)
            chances.append(("hits a friend", stray, theme.BAD))
        parts += [Odds(tuple(chances)), None, Row("Attack bonus", f"{attack.bonus:+d}")]
    parts += map(_modifier_row, plan.modifiers)
    if plan.miss_chance and not plan.automatic:
        parts.append(Row("Miss chance", f"{plan.miss_chance}% of hits", theme.WARNING))
    if (barbs := trait_of(target.stats, Retaliation)) and barbs.answers(attack):
        parts.append(Row("Whoever hits it takes", str(barbs), theme.BAD))
    if attack.is_ranged:
        distance = space_presenter(view).range_text(plan.feet)
        parts.append(Row("Distance", f"{distance}{'' if plan.cover else ', no cover'}"))
    if attack.called:
        parts.append(Row(f"Against AC {plan.ac}", f"needs a total of {plan.ac - plan.situation}"))
    else:
        least = min(plan.always_hits, max(plan.always_misses + 1, plan.ac - plan.bonus))
        needs = f"{plan.bonus:+d} against AC {plan.ac}", f"needs {least}+"
        parts.append(Row(*(("It hits with no roll", "") if plan.automatic else needs), theme.TEXT))
        extra = sum(modifier.value for modifier in plan.modifiers if modifier.to == "damage")
        damage = replace(attack.damage, bonus=attack.damage.bonus + extra)
        left = f"{health_text(target)} left"
        parts.append(Row(f"Damage {damage}{_reduction_text(plan)}", left))
        parts += (Row(f"Plus {each.dice} {each.type}".strip()) for each in plan.extras)
        if any(each.changes_damage for each in plan.defences):
            mean = plan.mean_damage
            through = Row("What gets through", f"{mean:.1f} on average", theme.TEXT)
            parts.append(through if mean else Row("It can do no harm", colour=theme.WARNING))
    return parts


def _modifier_row(modifier: Modifier) -> Row:
    rule = sentence(modifier.rule)
    if modifier.to == "taken" and not modifier.changes_damage:
        return Row(rule, f"{modifier.energy or 'the wound'} will heal", theme.WARNING)
    helps = (modifier.value > 0 or modifier.percent > 100) == (modifier.to != "ac")
    unit = f" {modifier.energy}" if modifier.energy else _UNITS[modifier.to]
    return Row(rule, modifier.amount + unit, theme.GOOD if helps else theme.WARNING)


def _reduction_text(plan: AttackPlan) -> str:
    """Kept apart from the dice, since it counts once and may leave nothing."""
    taken = sum(modifier.value for modifier in plan.defences if not modifier.energy)
    is_flat = all(modifier.percent == 100 for modifier in plan.defences if not modifier.energy)
    return f" {'less' if taken < 0 else 'plus'} {abs(taken)}" if taken and is_flat else ""


def free_attack_rows(rules: RuleSet, view: State, move: MovePlan) -> list[Part]:
    plans = [blow.plan for blow in move.free_attacks]
    rows: list[Part] = []
    for plan in plans:
        words = f"{sentence(plan.free)} from {view.figures[plan.attacker].name}"
        odds = f"{percent(plan.chance('hit'))}, {plan.attack.damage}{_reduction_text(plan)}"
        rows.append(Row(words, "" if plan.attack.called else odds, theme.BAD))
    if plans and not any(plan.attack.called for plan in plans):
        mover = view.figures[plans[0].target]
        if drop := _chance_to_drop(plans, rules.hit_points_to_fall(view, mover)):
            when = "on the way" if move.feet else "first"
            rows.append(Row(f"{mover.name} is dropped {when}", percent(drop), theme.BAD))
    return [*rows, *peril_rows(rules, view, move)]


def _chance_to_drop(plans: Sequence[AttackPlan], damage: int) -> float:
    """At least this much, from all of them together."""
    dealt = {0: 1.0}
    for plan in plans:
        after: defaultdict[int, float] = defaultdict(float)
        for (so_far, p), (more, q) in product(dealt.items(), plan.losses(damage)):
            after[min(damage, so_far + more)] += p * q
        dealt = after
    return dealt.get(damage, 0.0)


def card_in(state: State, figure: Figure) -> list[Part]:
    sheet, stats, in_feet = sheet_of(state), apparent(figure), space_of(state).has_cells
    listed = sections(state.rules, figure, in_feet)
    # A creature from a book would not fit in the window with a row for each of these.
    del listed["Other numbers"], listed["Reminders"]
    effects, *rest = listed.values()
    reminders = ", ".join(reminder.name for reminder in turn_reminders(stats))
    custom = "Custom: has numbers that were typed in" * stats.custom
    warnings = filter(None, (custom, state_of(figure), *sheet.warnings(figure)))
    notes = [f"Gear: {', '.join(stats.gear)}"] * bool(stats.gear) + sheet.footnotes(figure)
    rolls = sheet.brief_rolls(state.house, stats)
    return [
        Row(figure.name, sentence(figure.side), theme.TEXT, True),
        *(Row(words, colour=theme.WARNING) for words in warnings),
        *(Row(effect.name, effect.brief, theme.WARNING) for effect in effects),
        Row(health_text(figure), f"AC {stats.ac}" + f" · {figure.speed} ft" * in_feet),
        *standing_rows(state, figure),
        *(Row(item.name, item.brief) for items in rest for item in items),
        *[Row(f"Reminders: {reminders}")] * bool(reminders),
        *(Row(note) for note in notes),
        None,
        *[Row(rolls.title)] * bool(rolls.title),
        Scores(tuple((roll.name, roll.brief, roll.marked) for roll in rolls.items)),
    ]
