"""The d20 rules as a `RuleSet`."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Event
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import Allowance, AttackPlan, Reach
from game.battle.model.state import State, Turn
from game.battle.model.stats import Attack, StatBlock
from game.battle.protocols.actions import Action
from game.battle.protocols.characters import CharacterRules
from game.board.board import GridRules
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules import commands as do
from game.rules.combat.movement import Movement
from game.rules.combat.powers import Improvise, UsePower, free_mode_rule
from game.rules.d20 import (
    actions,
    movement,
    paths,
    readying,
    rounds,
    saves,
    shooting,
    turn,
    wording,
)
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import D20Characters
from game.rules.d20.charge import CHARGING
from game.rules.d20.dying import WOUNDS, falls_at
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.trip import TRIP
from game.rules.d20.weapons import Load, loading, reach_of
from game.rules.gm import overrides
from game.rules.referee import SHARED_RULES, Referee
from game.rules.rulebook import deed, rule

_RULES = (
    *(
        deed(command, movement.check_movement, movement.move, foresee=movement.plan_movement)
        for command in get_args(Movement)
    ),
    deed(do.Strike, actions.check_strike, actions.strike, foresee=actions.foresee_strike),
    deed(UsePower, actions.check_power, actions.use_power, foresee=actions.foresee_power),
    deed(do.Charge, CHARGING.check, CHARGING.resolve, role="charge", offer=CHARGING.offer),
    TRIP,
    deed(
        Load,
        actions.check_load,
        actions.load,
        role="load",
        offer=actions.offer_loads,
        foresee=actions.foresee_provoking,
    ),
    deed(
        movement.SetGait,
        movement.check_gait,
        movement.set_gait,
        role="gait",
        offer=movement.offer_gaits,
    ),
    deed(
        actions.TotalDefence,
        actions.check_defence,
        actions.total_defence,
        role="guard",
        offer=actions.offer_defence,
    ),
    deed(readying.Ready, readying.check_ready, readying.ready, role="wait", offer=readying.offer),
    deed(rounds.Delay, rounds.check_delay, rounds.delay, role="wait", offer=rounds.offer_delays),
    deed(
        do.GetUp,
        actions.check_stand,
        actions.stand_up,
        role="stand",
        offer=actions.offer_standing,
        foresee=actions.foresee_provoking,
    ),
    deed(
        actions.DropProne,
        actions.check_drop,
        actions.drop_prone,
        role="drop",
        offer=actions.offer_dropping,
    ),
    rule(readying.TakeReadied, readying.check_take, readying.take_readied),
    rule(Improvise, actions.check_power, actions.let_loose, needs_turn=False),
    free_mode_rule(POWER_RULES),
    rule(saves.CallSave, saves.check_call, saves.call_save, needs_turn=False),
    overrides.overrule_rule(WOUNDS),
    *rounds.ROUNDS.rules(),
    *SHARED_RULES,
)
_GRID_RULES = GridRules(
    past_pits=True, slowest_cell=True, low_cover_near_target=True, bursts_from_crossings=True
)


class D20(Referee):
    title = "d20"
    characters: CharacterRules = D20Characters()
    needs_cells = True
    house_rule_groups: tuple[str, ...] | None = ("Moves and turns", "Unit Value")
    safe_feet = CELL_FEET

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

    def reactions(self, state: State) -> list[Action]:
        return readying.offer_readied(state)

    def is_step(self, state: State, command: Command) -> bool:
        return movement.is_step(state, command)

    def has_acted(self, state: State) -> bool:
        return turn.has_acted(state.current()[1])

    def deed_text(self, state: State, event: Event) -> tuple[FigureId, str] | None:
        return wording.deed_text(state, event)

    def walk_text(self, state: State) -> str | None:
        return wording.walk_text(state)

    def cover_text(self, cover: Cover) -> str:
        """A figure has cover or has not, with no grades between."""
        return "cover" if Cover.NONE < cover < Cover.FULL else cover.label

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
