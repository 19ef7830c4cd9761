"""The best way to spend what is left of a turn."""

from collections.abc import Iterator
from operator import attrgetter

from game.ai.computer_view import Advice, ComputerView, allowed, not_running
from game.ai.darkness import search
from game.ai.finishing import finishing
from game.ai.rehearsal import rehearsed
from game.ai.restrained import compelled, held_back
from game.ai.veteran import attacking, casting, guarding, strikes
from game.ai.veteran.boosting import boosted
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.heights import at_other_heights, in_the_air
from game.ai.veteran.position_scores import Option, PositionScores
from game.ai.veteran.reasons import after_doing, reason_for, with_its_risk
from game.ai.veteran.retreat import retreat
from game.ai.veteran.style import Style
from game.battle.model.plans import Allowance, AttackPlan, MovePlan
from game.battle.protocols.actions import Action
from game.rules.commands import CoverArea, GetUp, Move, Strike
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.holds import is_in_a_hold

_WORTH = attrgetter("worth")
_FAIR_BLOW = 0.35
_NEXT_SHOT, _SPARE_SHOT = 0.8, 0.05
"""The share of a round's damage that a loaded weapon is worth: to a shooter, and to anyone else."""


def play(ai_view: ComputerView, style: Style) -> Advice:
    """As a computer player, which does not think again about a move that it has just made."""
    rules, view = ai_view.rules, ai_view.view
    if style.tactics and not compelled(ai_view) and (leaving := retreat(ai_view)):
        return with_its_risk(ai_view, leaving)
    if style.tactics and (searching := search(ai_view)):
        return searching
    allowance, moved = rules.allowance(view), isinstance(ai_view.last, Move)
    if moved or (view.current()[1].attacks and not style.tactics):
        allowance = Allowance(0, None if allowance.with_attack is None else 0)
    advice = best(ai_view, style, allowance)
    role = rules.role_of(ai_view.last) if ai_view.last else None
    said_already = moved or role in ("stand", "load", "cover", "gait", "boost", "ready")
    said_already |= ai_view.last is not None and advice.commands[:1] in ((), (ai_view.last,))
    return advice._replace(reason="") if said_already else advice


def best(ai_view: ComputerView, style: Style, allowance: Allowance) -> Advice:
    forced = compelled(ai_view) or finishing(ai_view)
    return with_its_risk(ai_view, forced or _best(ai_view, style, allowance))


def _best(ai_view: ComputerView, style: Style, allowance: Allowance) -> Advice:
    rules, view = ai_view.rules, ai_view.view
    (me, turn), allowance = view.current(), held_back(ai_view, allowance)
    if not me.can("walk") and not rules.check(view, GetUp()):
        risen = ai_view._replace(view=rehearsed(rules, view, GetUp()))
        return after_doing(GetUp(), "gets up", _best(risen, style, rules.allowance(risen.view)), me)
    if walking := not_running(rules, view):
        return Advice((walking,), f"{me.name} has no need to run.")
    spent = turn.has_acted and not allowance.full and allowance.with_attack is None
    loads = allowed(rules, view, "load")
    if not me.can_act or (spent and not loads):
        return Advice((), f"{me.name} has done all that it can.")
    style = in_the_air(ai_view, style) if me.height else style
    loading = (_loading(ai_view, style, allowance, load) for load in loads)
    choices = [_as_it_stands(ai_view, style, allowance), *loading]
    if not (me.stats.fly or me.height):
        return max(choices, key=_WORTH)
    if allowance.full:
        choices += at_other_heights(
            ai_view, lambda there: _as_it_stands(there, style, rules.allowance(there.view))
        )
    if me.height and not me.stats.has_shot:  # To hover within reach of a blow is only to stall.
        blows = [each for each in choices if any(isinstance(c, Strike) for c in each.commands)]
        choices = [each for each in choices if each.commands] if blows else choices
    # It thinks again after a blow, about climbing away.
    return max(choices, key=_WORTH)._replace(is_whole=False)


def _loading(ai_view: ComputerView, style: Style, allowance: Allowance, load: Action) -> Advice:
    """Loading first, and the best that is left to do then."""
    assert load.command is not None
    after = ai_view._replace(view=rehearsed(ai_view.rules, ai_view.view, load.command))
    left = ai_view.rules.allowance(after.view)
    left = left if allowance.full else Allowance(0, left.with_attack and 0)
    return after_loading(ai_view, load, _as_it_stands(after, style, left))


def after_loading(ai_view: ComputerView, load: Action, advice: Advice) -> Advice:
    assert load.command is not None
    values = FigureValues(ai_view.rules, ai_view.view)
    view, me = ai_view.view, values.me
    worth = advice.worth - strikes.provoked_by(values, view, load.command)
    if not any(isinstance(c, Strike) and c.attack == load.attack for c in advice.commands):
        worth += values.blows(me.id) * (_NEXT_SHOT if values.shoots(me) else _SPARE_SHOT)
    return after_doing(load.command, load.name, advice._replace(worth=worth), me)


def _as_it_stands(ai_view: ComputerView, style: Style, allowance: Allowance) -> Advice:
    rules, view = ai_view.rules, ai_view.view
    values = FigureValues(rules, view)
    charges = style.tactics and allowance.full and space_of(view).has_cells
    runs = attacking.runs(rules, view, values, allowance.with_attack or 0) if charges else []
    ends = [move.path[-1] for _, move, _ in runs]
    scores = PositionScores(ai_view, values, style, allowance, ends)
    options = (each for each in _options(scores, runs) if _leaves_its_blow(scores, each))
    option = max(options, key=lambda each: each.worth)
    reason = reason_for(scores, option) if ai_view.explains else ""
    advice = Advice(option.commands, reason, float(option.worth), True)
    return boosted(ai_view, advice) if style.tactics else advice


def _leaves_its_blow(scores: PositionScores, option: Option) -> bool:
    """Entering an enemy's cell, as the tiny do, may be no free step."""
    if not scores.me.stats.shares_cells:
        return True
    match option.commands:
        case (Move() as move, Strike(), *_):
            plan = scores.rules.plan_move(scores.view, move)
            return isinstance(plan, MovePlan) and plan.may_attack
    return True


def _options(scores: PositionScores, runs: list[attacking.Run]) -> Iterator[Option]:
    options = [guarding.advance(scores), *attacking.attacks(scores), *casting.powers(scores)]
    yield from options
    me, is_held = scores.me, is_in_a_hold(scores.view, scores.me)
    # A manoeuvre is slow to plan, and without a knack for it is no match for a fair blow.
    blows = (each.plan for each in options if isinstance(each.plan, AttackPlan))
    has_blow = any(plan.chance("hit") >= _FAIR_BLOW for plan in blows)
    if is_held or (scores.style.tactics and (guarding.has_a_knack(me) or not has_blow)):
        yield from guarding.manoeuvres(scores)
    if not scores.style.tactics:
        return
    # A guard wins nothing, so it is for one that is hurt or has no one to attack.
    if not is_held and (me.hp < me.stats.hp or not any(each.plan for each in options)):
        yield from guarding.guards(scores)
    if not (is_held or any(each.plan for each in options)):
        yield from guarding.readied(scores)
    yield from guarding.withdrawals(scores)
    for place, run in enumerate(runs, len(scores.survey.places) - len(runs)):
        yield attacking.charge_option(scores, run, place)
    if scores.allowance.full and (trap := guarding.trap(scores)):
        yield covering(scores, *trap)


def covering(scores: PositionScores, value: float, cover: CoverArea) -> Option:
    """With the best attack from where it stands."""
    worth = value + scores.by_place.item(0)
    best = Option(worth, (cover,))
    for routine, first, full in scores.prospects:
        if routine.first not in scores.rules.attacks_left(scores.view):
            continue
        for row in full[:, 0].argsort()[-2:].tolist():
            scale = full.item(row, 0) / (first.item(row, 0) or 1)
            found = attacking.exact(scores, routine, row, 0, scale) if scale else None
            if found and worth + found[0] > best.worth:
                strike = Strike(found[1].target, routine.first)
                best = Option(worth + found[0], (cover, strike), 0, found[1])
    return best
