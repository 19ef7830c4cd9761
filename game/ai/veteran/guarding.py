"""Turns without an attack: advancing, opening a door, dodging, withdrawing and covering ground."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.ai.offers import allowed
from game.ai.rehearsal import free_attacks_on
from game.ai.veteran import strikes
from game.ai.veteran.odds_table import Floats
from game.ai.veteran.options import Option, arrived, going
from game.ai.veteran.position_scores import PositionScores
from game.battle.model.commands import Command
from game.battle.model.plans import AttackPlan, MovePlan
from game.board.terrain import Cover
from game.rules.commands import CoverArea, Move, UseDoor

_DODGED = 0.2
_DEFENDED = 0.35
"""The shares of the damage that each guard stops."""
_WORTH_A_GUARD = 0.1
_MOVERS_TRIED = 2


def advance(ground: PositionScores) -> Option:
    place, worth = ground.best_place(ground.allowance.full)
    moves = going(ground, place)
    door = _door(ground, place)
    return Option(worth + door_value(ground) * bool(door), moves + door, place)


def door_value(ground: PositionScores) -> float:
    return ground.attack / 10


def _door(ground: PositionScores, place: int) -> tuple[Command, ...]:
    survey, stakes = ground.survey, ground.stakes
    if ground.errand.cells:
        door = survey.door_ahead(place, ground.errand.cells)
    elif ground.enemies and ground.errand.keenness:
        door = survey.door_ahead(place, ground.enemies[int(survey.approach[:, place].argmin())])
    else:
        return ()
    if door is None:
        return ()
    rules, there = stakes.rules, arrived(ground, place)
    # The feet that it takes may be what makes a withdrawal too long.
    may = not rules.check(there, UseDoor(door)) and not free_attacks_on(
        rules, there, [UseDoor(door)]
    )
    return (UseDoor(door),) if may else ()


def guard_value(ground: PositionScores, guard: Command) -> Floats:
    melee, shots = ground.danger.melee, ground.danger.shots
    parries = ground.stakes.rules.role_of(guard) == "parry"
    spared = melee * _DODGED if parries else (melee + shots) * _DEFENDED
    return spared * ground.caution - _WORTH_A_GUARD


def guards(ground: PositionScores) -> Iterator[Option]:
    stakes, within = ground.stakes, ground.allowance.with_attack
    if within is None or not ground.danger.by_enemy.any():
        return
    for action in allowed(stakes.rules, stakes.view, "parry", "guard"):
        if guard := action.command:
            place, worth = ground.best_place(within, guard_value(ground, guard))
            yield Option(worth, (*going(ground, place), guard), place)


def withdrawals(ground: PositionScores) -> Iterator[Option]:
    """Under rules in which a whole round's withdrawal makes the first step safe."""
    rules, view, survey = ground.stakes.rules, ground.stakes.view, ground.survey
    me, turn = view.current()
    gaits = allowed(rules, view, "gait") if rules.engaged_with(view, me) else ()
    gait = next((each.command for each in gaits if each.name == "withdraw" and not each.on), None)
    if gait is None:
        return
    values = np.where(survey.exposed | np.isinf(survey.feet), -np.inf, ground.values)
    if path := survey.path(place := int(values.argmax())):
        plan = rules.plan_move(replace(view, turn=replace(turn, gait="withdraw")), Move(path))
        if isinstance(plan, MovePlan):
            worth = values[place] - strikes.cost_of(ground.stakes, plan) - _WORTH_A_GUARD
            yield Option(worth, (gait, Move(path)), place)


def trap(ground: PositionScores) -> tuple[float, CoverArea] | None:
    """The best ground to cover with pass-through fire, for a figure that stays where it is."""
    stakes, survey = ground.stakes, ground.survey
    rules, view, me = stakes.rules, stakes.view, stakes.me
    shots = [p for p in ground.prospects if me.stats.attacks[p.routine.first].is_ranged]
    _, turn = view.current()
    if not shots or turn.feet or turn.movement_given_up or CoverArea not in rules.commands:
        return None
    if not view.house.pass_through_fire or rules.engaged_with(view, me):
        return None
    index = max(shots, key=lambda p: (p.first[:, 0].max(), -p.routine.first)).routine.first
    count = len(survey.places)
    columns = np.array([0, *range(count, count + len(ground.allies))])
    walks = survey.approach[:, columns]
    movers = [
        (walk, row)
        for row, (enemy, walk) in enumerate(zip(ground.enemies, walks.min(1).tolist(), strict=True))
        if enemy.can_act and walk > 2 * enemy.stats.reach
        if not (stakes.shoots(enemy) and survey.cover_for_enemies[row, 0] < Cover.FULL)
    ]
    traps = []
    for _, row in sorted(movers)[:_MOVERS_TRIED]:
        enemy = ground.enemies[row]
        way = survey.way_of(row, int(columns[walks[row].argmin()]), enemy.stats.speed)
        # One who starts inside the area does not set it off, so it is never the first step.
        for at in dict.fromkeys((*way[2:3], *way[1:][-1:], *way[4:5]) or way[-1:]):
            plan = rules.plan_attack(view, me, replace(enemy, at=at), index)
            if isinstance(plan, AttackPlan):
                traps.append((stakes.of_attack(plan), CoverArea(at, index)))
    traps.sort(key=lambda each: -each[0])
    allowed = (each for each in traps[:2] if each[0] > 0 and not rules.check(view, each[1]))
    best = next(allowed, None)
    return best and (best[0] * ground.style.trap_odds, best[1])
