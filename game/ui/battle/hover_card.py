"""What the card beside the pointer says: every consequence of a click, before it is made."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.model.commands import Command
from game.battle.model.events import GaitSet, RushSet
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.grid.cells import CELL_FEET, Cell
from game.rules.commands import Charge, HoldFor, Move
from game.rules.d20.movement import SetGait
from game.rules.siege.aid import Aid
from game.rules.siege.rushing import SetRush
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import by_zones
from game.ui.battle.aiding import aid_intent, ally_aided, ally_underfoot
from game.ui.battle.intents import Intent, Options
from game.ui.battle.stat_card import card_in
from game.ui.kit.cards import Odds, Part, Row
from game.ui.presenters.d20 import blows_in_full_attack, costs, is_d20
from game.ui.presenters.figures import ground_summary
from game.ui.presenters.zones import cost_text, legs, range_text
from game.util.words import sentence

_UNITS = {"attack": "", "ac": " AC", "damage": " damage"}


def intent_card(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    parts: list[Part] = []
    if ally := ally_aided(view, intent):
        parts += _aid_parts(ally, intent)
    elif ally := ally_underfoot(rules, view, intent):
        parts += _aid_parts(ally, aid_intent(Options(rules, view), ally.id))
    elif intent.attack and intent.target:
        parts.append(_attack_title(view, intent, intent.attack, intent.target))
        parts += _attack_parts(rules, view, intent.attack, intent.target)
    elif intent.target:
        parts += card_in(view, intent.target)
    elif intent.door is not None:
        verb = "Close" if intent.door in view.open_doors else "Open"
        parts.append(
            Row(
                f"{verb} the door",
                cost_text(view, intent.move.feet) if intent.move and not is_d20(view) else "",
                theme.TEXT,
                True,
            )
        )
    elif intent.commands and isinstance(hold := intent.commands[0], HoldFor):
        parts += card_in(view, view.figures[hold.ally])
        parts += [None, Row("Tied on initiative: click to go first", colour=theme.ACCENT)]
    if intent.why_not:
        why_not = Row(intent.why_not, colour=theme.WARNING)
        return _joined(parts, [why_not, *_other_ways(rules, view, intent)])
    if is_d20(view):
        return _joined(parts, _d20_rows(rules, view, intent))
    return _joined(parts, _move_rows(rules, view, intent, intent.move) if intent.move else [])


def _joined(first: list[Part], second: list[Part]) -> list[Part]:
    return [*first, None, *second] if first and second else first or second


def _ends_in(intent: Intent, kind: type[Command]) -> bool:
    return any(isinstance(command, kind) for command in intent.commands[-1:])


def _aid_parts(ally: Figure, aid: Intent) -> list[Part]:
    if aid.why_not:
        return [Row(f"{ally.name} is dying", f"{ally.hp} hp", theme.TEXT, True), Row(aid.why_not)]
    title = Row(f"Aid {ally.name}", f"{ally.hp} hp", theme.TEXT, True)
    return [title, Row("Takes the action, and stops the bleeding", colour=theme.GOOD)]


def _other_ways(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    """The tactic that would do what a plain click cannot."""
    figure, target = view.current()[0], intent.target
    if target and Charge in rules.commands:
        charges = (Charge(target.id, index) for index in range(len(figure.stats.attacks)))
        if any(rules.check(view, charge) is None for charge in charges):
            return [Row("A charge would reach it", "Q", theme.ACCENT)]
    if is_d20(view) and intent.move and intent.move.path and not rules.check(view, SetGait("run")):
        runs = rules.check(apply(view, GaitSet("run")), Move(intent.move.path)) is None
        return [Row("A run would reach it", "Z", theme.ACCENT)] if runs else []
    if target or not (intent.move and intent.move.path) or rules.check(view, SetRush(True)):
        return []
    if not _rushing_could_help(rules, view, intent.move.path):
        return []
    too_far = rules.check(apply(view, RushSet("trying")), Move(intent.move.path))
    return [] if too_far else [Row("A rush would reach it", "Z", theme.ACCENT)]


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
    if _ends_in(intent, Charge):
        return Row(f"Charge {target.name}", attack.name, theme.TEXT, True)
    routine = [a for a in figure.stats.attacks if attack.routine and a.routine == attack.routine]
    blows = sum(each.count for each in routine or [attack])
    if is_d20(view):
        blows = blows_in_full_attack(figure.stats, figure.stats.attacks.index(attack))
        blows = blows if turn.attacks else 1
    which = f"attack {len(turn.attacks) + 1} of {blows}" if blows > 1 else ""
    return Row(f"{sentence(attack.name)} on {target.name}", which, theme.TEXT, True)


def _attack_parts(rules: RuleSet, view: State, plan: AttackPlan, target: Figure) -> list[Part]:
    attack = plan.attack
    parts: list[Part] = []
    if not attack.called:
        drop = plan.chance_to_drop(rules.hit_points_to_fall(view, target))
        chances = [("to hit", plan.chance("hit"), theme.GOOD), ("to drop it", drop, theme.TEXT)]
        if plan.threat is not None:
            chances.insert(1, ("critical", plan.critical_chance, theme.ACCENT))
        if plan.bystanders:
            side = view.figures[plan.attacker].side
            friends = [view.figures[who].side == side for who in plan.bystanders]
            stray = plan.chance("stray") * sum(friends) / len(friends)
            chances.append(("hits a friend", stray, theme.BAD))
        parts += [Odds(tuple(chances)), None, Row("Attack bonus", f"{attack.bonus:+d}")]
    for modifier in plan.modifiers:
        colour = theme.GOOD if (modifier.value > 0) == (modifier.to != "ac") else theme.WARNING
        value = f"{modifier.value:+d}{_UNITS[modifier.to]}"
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
        extra = sum(modifier.value for modifier in plan.modifiers if modifier.to == "damage")
        damage = replace(attack.damage, bonus=attack.damage.bonus + extra)
        parts.append(Row(f"Damage {damage}", f"{target.hp} of {target.stats.hp} hp left"))
    return parts


def _move_rows(rules: RuleSet, view: State, intent: Intent, move: MovePlan) -> list[Part]:
    rows: list[Part] = []
    if by_zones(view):
        rows += [Row(leg, colour=theme.TEXT, bold=not intent.attack) for leg in legs(view, move)]
        if move.may_attack and move.feet and not intent.attack:
            rows.append(Row("A half move: it may still attack", colour=theme.GOOD))
    elif _ends_in(intent, Charge):
        rows.append(Row("Runs first", f"{move.feet} ft", theme.TEXT))
        rows.append(Row("Until its next turn", f"{view.house.charge_ac:+d} AC", theme.WARNING))
    elif intent.attack or _ends_in(intent, Aid):
        rows.append(Row("Moves up first", f"{move.feet} ft", theme.TEXT))
    elif move.path and intent.door is None and isinstance(end := move.path[-1], Cell):
        ground = ground_summary(view, end, view.current()[1].rush is not None)
        rows += [Row(ground)] if ground else []
    if not move.may_attack and rules.attacks_left(view):
        begun = view.current()[1].attacks
        loss = "Moving gives up its other attacks" if begun else "A full move: no attack after it"
        rows.append(Row(loss, colour=theme.ACCENT))
    if save := move.save:
        odds = f"needs {save.needs}+ · {percent(save.chance)}"
        rows.append(Row(f"{save.title} ({save.difficulty})", odds, theme.WARNING))
        rows.append(Row("A failure leaves it prone there"))
    return rows + free_attack_rows(rules, view, move)


def _d20_rows(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    move = intent.move
    taken = costs(view, intent.commands, move.feet if move else 0)
    rows: list[Part] = [Row(action, brief, theme.TEXT) for action, brief in taken]
    if move is None:
        return rows
    if move.path and not intent.attack and isinstance(end := move.path[-1], Cell):
        ground = ground_summary(view, end)
        rows += [Row(ground)] if ground else []
    if view.current()[1].gait == "run":
        rows.append(Row("No Dex bonus to AC until its next turn", colour=theme.WARNING))
    elif not move.may_attack and rules.attacks_left(view):
        rows.append(Row("No attack after it", colour=theme.ACCENT))
    return rows + free_attack_rows(rules, view, move)


def free_attack_rows(rules: RuleSet, view: State, move: MovePlan) -> list[Part]:
    plans = [blow.plan for blow in move.free_attacks]
    rows: list[Part] = []
    for plan in plans:
        words = f"{sentence(plan.free)} from {view.figures[plan.attacker].name}"
        odds = f"{percent(plan.chance('hit'))}, {plan.attack.damage}"
        rows.append(Row(words, "" if plan.attack.called else odds, theme.BAD))
    if plans and not any(plan.attack.called for plan in plans):
        mover = view.figures[plans[0].target]
        if drop := _chance_to_drop(plans, rules.hit_points_to_fall(view, mover)):
            when = "on the way" if move.feet else "first"
            rows.append(Row(f"{mover.name} is dropped {when}", percent(drop), theme.BAD))
    return rows


def _chance_to_drop(plans: Sequence[AttackPlan], damage: int) -> float:
    """At least this much, from all of them together."""
    dealt = {0: 1.0}
    for plan in plans:
        after: defaultdict[int, float] = defaultdict(float)
        for (so_far, p), (more, q) in product(dealt.items(), plan.losses(damage)):
            after[min(damage, so_far + more)] += p * q
        dealt = after
    return dealt.get(damage, 0.0)
