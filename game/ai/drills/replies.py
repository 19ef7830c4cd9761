"""What an enemy could do about a decision on its own next turn, by the engine's plans."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from game.ai.drills.decision import Decision
from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan
from game.grid.cells import Cell, Feet
from game.rules.commands import Charge, Move, Strike
from game.rules.spaces.registry import space_of


@dataclass(frozen=True)
class Reply:
    enemy: Figure
    commands: tuple[Command, ...]
    move: MovePlan | None = None
    attack: AttackPlan | None = None


def shot(decision: Decision, enemy: Figure) -> Reply | None:
    """Its best shot from where it stands."""
    state, hero = decision.rules.fresh_turn(decision.end, enemy), decision.hero
    plans = [
        (index, plan)
        for index, attack in enumerate(enemy.stats.attacks)
        if attack.is_ranged
        and isinstance(plan := decision.rules.plan_attack(state, enemy, hero, index), AttackPlan)
    ]
    if not plans:
        return None
    index, plan = max(plans, key=lambda option: option[1].chance("hit"))
    return Reply(enemy, (Strike(hero.id, index),), attack=plan)


def half_move(decision: Decision, enemy: Figure) -> Feet:
    return decision.rules.allowance(decision.rules.fresh_turn(decision.end, enemy)).with_attack or 0


def approach(decision: Decision, enemy: Figure) -> Reply | None:
    """Its cheapest way into melee with its first weapon. It has an `attack` if one is left."""
    rules, hero = decision.rules, decision.hero
    state = rules.fresh_turn(decision.end, enemy)
    strike = Strike(hero.id)
    if isinstance(plan := rules.plan_attack(state, enemy, hero, 0), AttackPlan):
        return Reply(enemy, (strike,), attack=plan)
    places = space_of(state).within_reach_of(hero, enemy, enemy.stats.reach)
    paths = filter(None, (rules.cheapest_path(state, [at]) for at in sorted(places)))
    moves = [way for p in paths if isinstance(way := rules.plan_move(state, Move(p)), MovePlan)]
    move = min(moves, key=lambda move: move.feet, default=None)
    if move and move.may_attack:
        there = replace(enemy, at=move.path[-1])
        plan = rules.plan_attack(state.with_figures([there]), there, hero, 0)
        assert isinstance(plan, AttackPlan)
        return Reply(enemy, (Move(move.path), strike), move, plan)
    if isinstance(charge := rules.plan_charge(state, hero.id, 0), tuple):
        return Reply(enemy, (Charge(hero.id),), *charge)
    return Reply(enemy, (), move) if move else None


def run(decision: Decision, enemy: Figure, goal: Collection[Cell]) -> Reply | None:
    """Its safest way to any of these cells. The `attack` is the pass-through shot on the way."""
    rules = decision.rules
    state = rules.fresh_turn(decision.end, enemy)
    replies = []
    for at, path in rules.safest_paths(state).items():
        if at in goal and isinstance(move := rules.plan_move(state, Move(path)), MovePlan):
            shots = (blow.plan for blow in move.free_attacks if blow.plan.attack.is_ranged)
            reply = Reply(enemy, (Move(path),), move, next(shots, None))
            replies.append(((reply.attack is not None, len(move.free_attacks), move.feet), reply))
    return min(replies, key=lambda option: option[0])[1] if replies else None
