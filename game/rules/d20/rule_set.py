"""The d20 rules as a `RuleSet`."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.battle.commands import Command, Refusal
from game.battle.figure import Figure, Position
from game.battle.plans import Allowance, AttackPlan, MovePlan, Reach
from game.battle.state import State, Turn
from game.battle.stats import Attack, StatBlock
from game.board.grid_rules import GridRules
from game.grid.cells import Feet
from game.rules.common import commands as do
from game.rules.common import overrides
from game.rules.common.movement import Movement
from game.rules.common.powers import Improvise, UsePower, free_mode_rule
from game.rules.common.referee import Referee
from game.rules.common.rulebook import rule
from game.rules.common.shared_rules import SHARED_RULES
from game.rules.d20 import actions, movement, paths, readying, rounds, saves, shooting, turn
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.charge import CHARGING
from game.rules.d20.dying import WOUNDS, falls_at
from game.rules.d20.loading import Load
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.weapons import loading, reach_of

_BY_THE_ACTING_FIGURE = (
    rule(do.Move, movement.check_movement, movement.move),
    rule(do.UseDoor, movement.check_movement, movement.move),
    rule(do.Flee, movement.check_movement, movement.move),
    rule(movement.SetGait, movement.check_gait, movement.set_gait),
    rule(do.Strike, actions.check_strike, actions.strike),
    rule(do.Charge, CHARGING.check, CHARGING.resolve),
    rule(UsePower, actions.check_power, actions.use_power),
    rule(actions.TotalDefence, actions.check_defence, actions.total_defence),
    rule(Load, actions.check_load, actions.load),
    rule(do.GetUp, actions.check_stand, actions.stand_up),
    rule(actions.DropProne, actions.check_drop, actions.drop_prone),
    rule(readying.Ready, readying.check_ready, readying.ready),
    rule(rounds.Delay, rounds.check_delay, rounds.delay),
)
_RULES = (
    *(entry._replace(by_figure=True) for entry in _BY_THE_ACTING_FIGURE),
    rule(readying.TakeReadied, readying.check_take, readying.take_readied),
    rule(Improvise, actions.check_power, actions.let_loose, needs_turn=False),
    free_mode_rule(POWER_RULES),
    rule(saves.CallSave, saves.check_call, saves.call_save, needs_turn=False),
    rule(overrides.Overrule, WOUNDS.check_overrule, WOUNDS.overrule, needs_turn=False),
    *rounds.ROUNDS.rules(),
    *SHARED_RULES,
)
_GRID_RULES = GridRules(
    past_pits=True, slowest_cell=True, low_cover_near_target=True, bursts_from_crossings=True
)


class D20(Referee):
    def __init__(self) -> None:
        super().__init__("d20", _RULES, rounds.ROUNDS.settle, POWER_RULES, CHARGING, _GRID_RULES)

    def fresh_turn(self, state: State, figure: Figure) -> State:
        """No one is flat-footed by then."""
        figures = [
            replace(f, poise=replace(f.poise, flat_footed=False)) for f in state.figures.values()
        ]
        return replace(state.with_figures(figures), turn=Turn(figure.id, figure.at), outcome=None)

    def allowance(self, state: State) -> Allowance:
        return turn.allowance(state)

    def attacks_left(self, state: State) -> list[int]:
        return turn.attacks_left(state)

    def plan_attack(
        self, state: State, attacker: Figure, target: Figure, attack: int
    ) -> AttackPlan | Refusal:
        return plan_attack(state, attacker, target, attack)

    def plan_move(self, state: State, command: Command) -> MovePlan | Refusal:
        if isinstance(command, actions.Provoking):
            return actions.plan_provoking(state, command)
        if isinstance(command, Movement):
            return movement.plan_movement(state, command)
        return Refusal("no movement", "That provokes nothing.")

    def reach_of(self, stats: StatBlock, attack: Attack) -> Reach:
        return reach_of(stats, attack)

    def longest_shot(self, state: State, attack: Attack) -> Feet:
        empty = attack.name in state.current()[0].poise.unloaded if state.turn else False
        return 0 if empty and loading(attack) == "full-round" else shooting.furthest(attack)

    def threats(self, state: State) -> Collection[Position]:
        return paths.threats(state)

    def safest_paths(
        self, state: State, via: Sequence[Position] = ()
    ) -> dict[Position, tuple[Position, ...]]:
        return paths.safest_paths(state, via)

    def cheapest_path(self, state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
        return paths.cheapest_path(state, stops)

    def hit_points_to_fall(self, state: State, figure: Figure) -> int:
        return figure.hp - falls_at(figure)
