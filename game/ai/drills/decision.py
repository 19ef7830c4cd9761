"""A drill's one turn as plans without dice: the player's decision, and the enemy's replies."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, FreeAttack, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.grid.cells import Cell, Feet
from game.rules.commands import Charge, EndTurn, Move, Strike
from game.rules.spaces.registry import space_of


@dataclass(frozen=True)
class Blow:
    plan: AttackPlan
    at: Position
    """Where it was made from."""


@dataclass(frozen=True)
class Decision:
    rules: RuleSet
    start: State
    end: State
    """After its last deed."""
    moves: tuple[MovePlan, ...]
    blow: Blow | None
    is_over: bool
    """The turn has passed on."""

    @property
    def hero(self) -> Figure:
        """Where it ended."""
        return self.end.figures[self.start.current()[0].id]

    @property
    def feet(self) -> int:
        return sum(move.feet for move in self.moves)

    @property
    def free_attacks(self) -> list[FreeAttack]:
        return [blow for move in self.moves for blow in move.free_attacks]

    def name(self, figure: int) -> str:
        return self.start.figures[figure].name


def decision_in(battle: Battle) -> Decision:
    """The first turn of the battle, as far as it has gone."""
    rules, start = battle.rules, battle.states[0]
    hero, end = start.current()[0].id, start
    moves: list[MovePlan] = []
    blow, is_over = None, False
    for index, record in enumerate(battle.records[: battle.cursor]):
        state, command = battle.states[index], record.command
        figure = state.figures[hero]
        if isinstance(command, Charge):
            charge = rules.plan_charge(state, command.target, command.attack)
            assert isinstance(charge, tuple)
            moves.append(charge[0])
            blow = Blow(charge[1], charge[0].path[-1])
        elif isinstance(command, Strike):
            plan = rules.plan_attack(state, figure, state.figures[command.target], command.attack)
            assert isinstance(plan, AttackPlan)
            blow = Blow(plan, figure.at)
        elif isinstance(move := rules.plan_move(state, command), MovePlan):
            moves.append(move)
        after = battle.states[index + 1]
        end = end if isinstance(command, EndTurn) else after
        if is_over := isinstance(command, EndTurn) or not after.turn or after.turn.figure != hero:
            break
    return Decision(rules, start, end, tuple(moves), blow, is_over)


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


def safest_run(decision: Decision, enemy: Figure, goal: Collection[Cell]) -> Reply | None:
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
