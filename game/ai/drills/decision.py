"""What a player decided in a drill's one turn: the plans of the commands, without their dice."""

from dataclasses import dataclass

from game.battle.engine.history import Battle
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, FreeAttack, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.commands import Charge, EndTurn, Strike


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
