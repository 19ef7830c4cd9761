"""The player's decision in one turn of a drill, as plans without dice."""

from dataclasses import dataclass
from functools import cached_property

from game.ai.drills.drill import AverageDice
from game.battle.engine.history import Battle
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, FreeAttack, MovePlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, EndTurn, Strike


@dataclass(frozen=True)
class Blow:
    plan: AttackPlan
    at: Position
    """Where it was made from."""


@dataclass(frozen=True)
class Casting:
    plan: PowerPlan
    before: State


@dataclass(frozen=True)
class Decision:
    rules: RuleSet
    start: State
    end: State
    """After its last deed."""
    deeds: tuple[tuple[State, Command], ...]
    """Each with the state before it."""
    moves: tuple[MovePlan, ...]
    """A deed that provokes, such as a shot, is one with no path."""
    blow: Blow | None
    casting: Casting | None
    is_over: bool
    """The turn has passed on."""

    @property
    def hero(self) -> Figure:
        """Where it ended."""
        return self.end.figures[self.start.current()[0].id]

    @cached_property
    def after(self) -> State:
        """Once the turn has passed on."""
        battle = AverageDice(self.end)
        if self.end.acting == self.hero:
            battle.play(EndTurn())
        return battle.state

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
    deeds: list[tuple[State, Command]] = []
    blow, casting, is_over = None, None, False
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
        elif isinstance(command, UsePower):
            power = rules.plan_power(state, command)
            assert isinstance(power, PowerPlan)
            casting = Casting(power, state)
        move = None if isinstance(command, Charge) else rules.plan_move(state, command)
        if isinstance(move, MovePlan) and (move.path or move.feet or move.free_attacks):
            moves.append(move)
        deeds += [(state, command)] * (not isinstance(command, EndTurn))
        after = battle.states[index + 1]
        end = end if isinstance(command, EndTurn) else after
        if is_over := isinstance(command, EndTurn) or not after.turn or after.turn.figure != hero:
            break
    return Decision(rules, start, end, tuple(deeds), tuple(moves), blow, casting, is_over)
