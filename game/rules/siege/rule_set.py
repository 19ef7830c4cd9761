"""The siege rules as a `RuleSet`."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.battle.commands import Command, Refusal
from game.battle.figure import Figure, Position
from game.battle.plans import Allowance, AttackPlan, MovePlan
from game.battle.state import State
from game.battle.stats import Attack
from game.grid.cells import Feet
from game.rules.common import commands as do
from game.rules.common import overrides
from game.rules.common.movement import Movement
from game.rules.common.powers import Improvise, UsePower, free_mode_rule
from game.rules.common.referee import Referee
from game.rules.common.rulebook import rule
from game.rules.common.shared_rules import SHARED_RULES
from game.rules.siege import (
    aid,
    ambush,
    attack,
    attack_plan,
    checks,
    dodge,
    dying,
    movement,
    pass_through_fire,
    paths,
    powers,
    range_bands,
    rushing,
    turn,
)
from game.rules.siege.charge import CHARGING
from game.rules.siege.rounds import ROUNDS

_RULES = (
    *ROUNDS.rules(),
    rule(do.Move, movement.check_movement, movement.move, by_figure=True),
    rule(do.UseDoor, movement.check_movement, movement.move, by_figure=True),
    rule(do.Flee, movement.check_movement, movement.move, by_figure=True),
    rule(do.Strike, attack.check_strike, attack.strike, by_figure=True),
    rule(do.Charge, CHARGING.check, CHARGING.resolve, by_figure=True),
    rule(do.GetUp, rushing.check_get_up, rushing.get_up, by_figure=True),
    rule(rushing.SetRush, rushing.check_rush, rushing.set_rush, by_figure=True),
    rule(dodge.Dodge, dodge.check_dodge, dodge.dodge, by_figure=True),
    rule(aid.Aid, aid.check_aid, aid.aid, by_figure=True),
    rule(UsePower, powers.check_power, powers.use_power, by_figure=True),
    rule(Improvise, powers.check_power, powers.use_power, needs_turn=False),
    free_mode_rule(powers.POWER_RULES),
    rule(checks.CallCheck, checks.check_call, checks.call_check, needs_turn=False),
    rule(ambush.Walk, ambush.check_walk, ambush.walk, needs_turn=False),
    rule(
        pass_through_fire.CoverArea,
        pass_through_fire.check_cover,
        pass_through_fire.cover_area,
        needs_turn=False,
    ),
    rule(overrides.Overrule, dying.WOUNDS.check_overrule, dying.WOUNDS.overrule, needs_turn=False),
    *SHARED_RULES,
)


class Siege(Referee):
    def __init__(self) -> None:
        super().__init__("siege", _RULES, ROUNDS.settle, powers.POWER_RULES, CHARGING)

    def fresh_turn(self, state: State, figure: Figure) -> State:
        return replace(state, turn=turn.new_turn(state, figure), outcome=None)

    def allowance(self, state: State) -> Allowance:
        return turn.allowance(state)

    def attacks_left(self, state: State) -> list[int]:
        return turn.attacks_left(state)

    def plan_attack(
        self, state: State, attacker: Figure, target: Figure, attack: int
    ) -> AttackPlan | Refusal:
        return attack_plan.plan_attack(state, attacker, target, attack)

    def plan_move(self, state: State, command: Command) -> MovePlan | Refusal:
        if not isinstance(command, Movement):
            return Refusal("no movement", "That spends no movement.")
        return movement.plan_movement(state, command)

    def longest_shot(self, state: State, attack: Attack) -> Feet:
        return range_bands.band_ends(state.house, attack.range or 0)[-1]

    def threats(self, state: State) -> Collection[Position]:
        return paths.threats(state)

    def safest_paths(
        self, state: State, via: Sequence[Position] = ()
    ) -> dict[Position, tuple[Position, ...]]:
        return paths.safest_paths(state, via)

    def cheapest_path(self, state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
        return paths.cheapest_path(state, stops)

    def hit_points_to_fall(self, state: State, figure: Figure) -> int:
        return figure.hp - dying.falls_at(state.house, figure)
