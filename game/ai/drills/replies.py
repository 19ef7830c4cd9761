"""What a figure could do on its next turn, by which a drill's position is judged."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, Move, Strike
from game.rules.rule_sets import rules_of
from game.rules.spaces.registry import space_of


@dataclass(frozen=True)
class Reply:
    enemy: Figure
    commands: tuple[Command, ...]
    move: MovePlan | None = None
    attack: AttackPlan | None = None
    power: PowerPlan | None = None


def shot(state: State, enemy: Figure, hero: Figure) -> Reply | None:
    """Its best shot from where it stands."""
    rules = rules_of(state)
    state = rules.fresh_turn(state, enemy)
    plans = [
        (index, plan)
        for index, attack in enumerate(enemy.stats.attacks)
        if attack.is_ranged
        and isinstance(plan := rules.plan_attack(state, enemy, hero, index), AttackPlan)
    ]
    if not plans:
        return None
    index, plan = max(plans, key=lambda option: option[1].chance("hit"))
    return Reply(enemy, (Strike(hero.id, index),), attack=plan)


def half_move(state: State, enemy: Figure) -> Feet:
    rules = rules_of(state)
    return rules.allowance(rules.fresh_turn(state, enemy)).with_attack or 0


def approach(state: State, enemy: Figure, hero: Figure) -> Reply | None:
    """Its cheapest way into melee with its first weapon. It has an `attack` if one is left."""
    rules = rules_of(state)
    state = rules.fresh_turn(state, enemy)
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


def safest_run(state: State, enemy: Figure, goal: Collection[Cell]) -> Reply | None:
    """Its safest way to any of these cells. The `attack` is the pass-through shot on the way."""
    rules = rules_of(state)
    state = rules.fresh_turn(state, enemy)
    replies = []
    for at, path in rules.safest_paths(state).items():
        if at in goal and isinstance(move := rules.plan_move(state, Move(path)), MovePlan):
            shots = (blow.plan for blow in move.free_attacks if blow.plan.attack.is_ranged)
            reply = Reply(enemy, (Move(path),), move, next(shots, None))
            replies.append(((reply.attack is not None, len(move.free_attacks), move.feet), reply))
    return min(replies, key=lambda option: option[0])[1] if replies else None


def best_area(state: State, enemy: Figure, hero: Figure | None = None) -> Reply | None:
    """The burst from where it stands that catches the most, and with them any `hero`."""
    rules, grid = rules_of(state), state.terrain.grid
    state, found = rules.fresh_turn(state, enemy), []
    victims = [hero] if hero else state.enemies_of(enemy)
    for index, power in enumerate(enemy.stats.powers):
        steps = power.size // CELL_FEET if power.area == "burst" else -1
        near = (
            c for c in grid.cells() if any(grid.steps_between(c, f.cell) <= steps for f in victims)
        )
        for use in (UsePower(index, aim=cell) for cell in near):
            plan = rules.plan_power(state, use)
            if isinstance(plan, PowerPlan) and any(each.id in plan.targets for each in victims):
                foes = sum(state.figures[key].side != enemy.side for key in plan.targets)
                found.append(((foes, -len(plan.targets)), Reply(enemy, (use,), power=plan)))
    return max(found, key=lambda option: option[0])[1] if found else None
