"""Turns without an attack: advancing, doors, dodging, withdrawing, covering and manoeuvres."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.ai.computer_view import allowed
from game.ai.rehearsal import free_attacks_on
from game.ai.veteran import strikes
from game.ai.veteran.position_scores import Option, PositionScores, arrived, going
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, MovePlan
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET
from game.rules.combat.overrunning import Overrun
from game.rules.commands import CoverArea, Move, UseDoor
from game.rules.odds.table import Floats
from game.rules.traits.melee.engulf import Engulf
from game.rules.traits.melee.feats import ImprovedGrapple, ImprovedTrip
from game.rules.traits.melee.holds import is_in_a_hold
from game.rules.traits.melee.trample import Trample

_DODGED = 0.2
_DEFENDED = 0.35
"""The shares of the damage that each guard stops."""
_WORTH_A_GUARD = 0.1
_STILL_COMES = 0.25
"""It is low since an enemy sees a readied blow, and may go for someone else."""
_MOVERS_TRIED = 2
_KNACKS = {each.key for each in (Trample, Engulf, ImprovedTrip, ImprovedGrapple)}


def advance(scores: PositionScores) -> Option:
    place, worth = scores.best_place(scores.allowance.full)
    moves = going(scores, place)
    door = _door(scores, place)
    return Option(worth + door_value(scores) * bool(door), moves + door, place)


def door_value(scores: PositionScores) -> float:
    return scores.attack / 10


def _door(scores: PositionScores, place: int) -> tuple[Command, ...]:
    survey, values = scores.survey, scores.values
    if scores.objective.cells:
        door = survey.door_ahead(place, scores.objective.cells)
    elif scores.enemies and scores.objective.keenness:
        door = survey.door_ahead(place, scores.enemies[int(survey.approach[:, place].argmin())])
    else:
        return ()
    if door is None:
        return ()
    rules, there = values.rules, arrived(scores, place)
    # The feet that it takes may be what makes a withdrawal too long.
    may = not rules.check(there, UseDoor(door)) and not free_attacks_on(
        rules, there, [UseDoor(door)]
    )
    return (UseDoor(door),) if may else ()


def guard_value(scores: PositionScores, guard: Command) -> Floats:
    melee, shots = scores.danger.melee, scores.danger.shots
    parries = scores.rules.role_of(guard) == "parry"
    spared = melee * _DODGED if parries else (melee + shots) * _DEFENDED
    return spared * scores.caution - _WORTH_A_GUARD


def guards(scores: PositionScores) -> Iterator[Option]:
    values, within = scores.values, scores.allowance.with_attack
    if within is None or not scores.danger.by_enemy.any():
        return
    for action in allowed(values.rules, values.view, "parry", "guard"):
        if guard := action.command:
            place, worth = scores.best_place(within, guard_value(scores, guard))
            yield Option(worth, (*going(scores, place), guard), place)


def ready_value(scores: PositionScores) -> Floats:
    """By place: for a blow that is held for whoever comes within reach."""
    me, values = scores.me, scores.values
    fighters = [enemy for enemy in scores.enemies if not values.shoots(enemy)]
    comers = values.targets(enemy for enemy in fighters if enemy.stats.reach <= me.stats.reach)
    blow = sum(strikes.best_attacks(values.profiles[me.id], comers)) / max(1, len(fighters))
    value: Floats = np.minimum(scores.danger.attackers, 1) * (blow * _STILL_COMES)
    return value


def readied(scores: PositionScores) -> Iterator[Option]:
    within, attacks = scores.allowance.with_attack, scores.me.stats.attacks
    if within is None or not scores.danger.attackers.any():
        return
    offered = (each for a in allowed(scores.rules, scores.view, "ready") for each in a.choices)
    blows = [each for each in offered if each.name == "reach" and not each.refusal]
    best = max(blows, key=lambda each: attacks[each.attack or 0].damage.mean, default=None)
    if best and best.command:
        place, worth = scores.best_place(within, value := ready_value(scores))
        if value[place]:
            yield Option(worth, (*going(scores, place), best.command), place)


def withdrawals(scores: PositionScores) -> Iterator[Option]:
    """Under rules in which a whole round's withdrawal makes the first step safe."""
    rules, view, survey = scores.rules, scores.view, scores.survey
    me, turn = view.current()
    gaits = allowed(rules, view, "gait") if rules.engaged_with(view, me) else ()
    gait = next((each.command for each in gaits if each.name == "withdraw" and not each.on), None)
    if gait is None:
        return
    by_place = np.where(survey.exposed | np.isinf(survey.feet), -np.inf, scores.by_place)
    if path := survey.path(place := int(by_place.argmax())):
        plan = rules.plan_move(replace(view, turn=replace(turn, gait="withdraw")), Move(path))
        if isinstance(plan, MovePlan):
            worth = by_place[place] - strikes.cost_of(scores.values, plan) - _WORTH_A_GUARD
            yield Option(worth, (gait, Move(path)), place)


def trap(scores: PositionScores) -> tuple[float, CoverArea] | None:
    """The best ground to cover with pass-through fire, for a figure that stays where it is."""
    values, survey = scores.values, scores.survey
    rules, view, me = values.rules, values.view, values.me
    shots = [p for p in scores.prospects if me.stats.attacks[p.routine.first].is_ranged]
    _, turn = view.current()
    if not shots or turn.feet or turn.movement_given_up or CoverArea not in rules.commands:
        return None
    if not view.house.pass_through_fire or rules.engaged_with(view, me):
        return None
    index = max(shots, key=lambda p: (p.first[:, 0].max(), -p.routine.first)).routine.first
    count = len(survey.places)
    columns = np.array([0, *range(count, count + len(scores.allies))])
    walks = survey.approach[:, columns]
    movers = [
        (walk, row)
        for row, (enemy, walk) in enumerate(zip(scores.enemies, walks.min(1).tolist(), strict=True))
        if enemy.can_act and walk > 2 * enemy.stats.reach
        if not (values.shoots(enemy) and survey.cover_for_enemies[row, 0] < Cover.FULL)
    ]
    traps = []
    for _, row in sorted(movers)[:_MOVERS_TRIED]:
        enemy = scores.enemies[row]
        way = survey.way_of(row, int(columns[walks[row].argmin()]), enemy.speed)
        # One who starts inside the area does not set it off, so it is never the first step.
        for at in dict.fromkeys((*way[2:3], *way[1:][-1:], *way[4:5]) or way[-1:]):
            plan = rules.plan_attack(view, me, replace(enemy, at=at), index)
            if isinstance(plan, AttackPlan):
                traps.append((values.of_attack(plan), CoverArea(at, index)))
    traps.sort(key=lambda each: -each[0])
    allowed = (each for each in traps[:2] if each[0] > 0 and not rules.check(view, each[1]))
    best = next(allowed, None)
    return best and (best[0] * scores.style.trap_odds, best[1])


def has_a_knack(figure: Figure) -> bool:
    return not figure.stats.traits.keys().isdisjoint(_KNACKS)


def manoeuvres(scores: PositionScores) -> Iterator[Option]:
    """From where it stands. A creature also walks up to one that it could trample or the like."""
    values, view = scores.values, scores.view
    rules, me = values.rules, values.me
    is_near = scores.survey.in_reach(max(CELL_FEET, me.stats.reach))[:, 0].tolist()
    walks_up = not me.stats.traits.keys().isdisjoint((Trample.key, Engulf.key))
    if not (any(is_near) or walks_up or is_in_a_hold(view, me)):
        return
    far = {e.id for e, near in zip(scores.enemies, is_near, strict=True) if not (near or walks_up)}
    for action in allowed(rules, view, "manoeuvre"):
        for choice in (action, *action.choices):
            if (command := choice.command) is None or choice.target in far:
                continue
            place, state, refusal = 0, view, rules.check(view, command)
            if (
                refusal
                and refusal.name == "out of reach"
                and walks_up
                and isinstance(command, Overrun)
            ):
                state = arrived(scores, place := _beside(scores, command.target))
                refusal = rules.check(state, command) if state.acting else refusal
            if not refusal:
                value = strikes.consequences_value(values, state, command)
                value -= strikes.provoked_by(values, state, command) + scores.move_costs.item(place)
                if value > 0:
                    commands = (*going(scores, place), command)
                    yield Option(value + scores.by_place.item(place), commands, place)


def _beside(scores: PositionScores, key: FigureId) -> int:
    """The cheapest place beside that enemy from which it could still act, or else its own."""
    survey, row = scores.survey, [enemy.id for enemy in scores.enemies].index(key)
    fit = survey.in_reach(CELL_FEET)[row] & (survey.feet <= (scores.allowance.with_attack or 0))
    return int(np.where(fit, scores.move_costs, np.inf).argmin())
