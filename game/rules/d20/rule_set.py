"""The d20 rules as a `RuleSet`."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State, Turn
from game.battle.model.stats import Attack, StatBlock
from game.board.board import GridRules
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.boosts import boost_rule
from game.rules.combat.breaking_free import breaking_free
from game.rules.combat.close_combat import settling_holds
from game.rules.combat.flames import flame_rule
from game.rules.combat.height import as_it_sets_out
from game.rules.combat.movement import Movement
from game.rules.combat.overrunning import Overrunning
from game.rules.combat.powers import free_mode_rule
from game.rules.combat.torch import torch_rule
from game.rules.combat.walking import check_walk, walk
from game.rules.commands import Walk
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
from game.rules.d20.aid_another import AID_ANOTHER
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.bull_rush import BULL_RUSH
from game.rules.d20.characters import D20Characters
from game.rules.d20.charge import CHARGING
from game.rules.d20.dying import WOUNDS, falls_at
from game.rules.d20.grapple import GRAPPLE, WRESTLING
from game.rules.d20.power_attack import POWER_ATTACK
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.striking import MELEE
from game.rules.d20.trip import TRIP
from game.rules.d20.weapons import loading, reach_of
from game.rules.gm import overrides
from game.rules.key.searching import Searching
from game.rules.referee import SHARED_RULES, Referee
from game.rules.rulebook import deed, rule, ruling

_RULES = (
    *(
        deed(command, movement.check_movement, movement.move, foresee=movement.plan_movement)
        for command in get_args(Movement)
    ),
    *actions.RULES,
    *WRESTLING.rules(),
    CHARGING.rule(),
    Overrunning(MELEE).rule(),
    POWER_ATTACK,
    boost_rule(POWER_RULES),
    TRIP,
    torch_rule(POWER_RULES, partial(turn.no_action_left, kind="standard")),
    flame_rule(partial(turn.no_action_left, kind="standard")),
    GRAPPLE,
    BULL_RUSH,
    AID_ANOTHER,
    actions.LOAD,
    movement.GAIT,
    actions.DEFEND,
    deed(readying.Ready, readying.check_ready, readying.ready, role="ready", offer=readying.offer),
    deed(rounds.Delay, rounds.check_delay, rounds.delay, role="wait", offer=rounds.offer_delays),
    breaking_free(turn.no_turn_left, saves.ability_check, "The full round"),
    actions.STAND,
    actions.DROP,
    rule(readying.TakeReadied, readying.check_take, readying.take_readied),
    free_mode_rule(POWER_RULES),
    ruling(Walk, check_walk, walk),
    ruling(saves.CallSave, saves.check_call, saves.call_save),
    *Searching(
        POWER_RULES, saves.skill_check, partial(turn.no_action_left, kind="standard")
    ).rules(),
    overrides.overrule_rule(WOUNDS),
    *rounds.ROUNDS.rules(),
    *SHARED_RULES,
)
_GRID_RULES = GridRules(
    past_pits=True, slowest_cell=True, low_cover_near_target=True, bursts_from_crossings=True
)


class D20(Referee):
    title = "d20"
    characters = D20Characters()
    needs_cells = True
    house_rule_groups = ("Moves and turns", "Unit Value")
    safe_feet = CELL_FEET
    round_seconds = 6

    allowance = staticmethod(turn.allowance)
    attacks_left = staticmethod(turn.attacks_left)
    plan_attack = staticmethod(plan_attack)
    reactions = staticmethod(readying.offer_readied)
    is_step = staticmethod(movement.is_step)
    deed_text = staticmethod(wording.deed_text)
    walk_text = staticmethod(wording.walk_text)
    reach_of = staticmethod(reach_of)
    threats = staticmethod(paths.threats)
    possible_paths = staticmethod(paths.safest_paths)
    cheapest_path = staticmethod(paths.cheapest_path)

    def __init__(self) -> None:
        super().__init__(
            "d20", _RULES, settling_holds(rounds.ROUNDS.settle), POWER_RULES, CHARGING, _GRID_RULES
        )

    def healed_overnight(self, stats: StatBlock) -> int:
        return max(1, stats.level)

    def fresh_turn(self, state: State, figure: Figure) -> State:
        """No one is flat-footed by then."""
        state = as_it_sets_out(state, figure)
        figures = [
            replace(f, poise=replace(f.poise, flat_footed=False)) for f in state.figures.values()
        ]
        return replace(state.with_figures(figures), turn=Turn(figure.id, figure.at), outcome=None)

    def has_acted(self, state: State) -> bool:
        return turn.has_acted(state.current()[1])

    def cover_text(self, cover: Cover) -> str:
        """A figure has cover or has not, with no grades between."""
        return "cover" if Cover.NONE < cover < Cover.FULL else cover.label

    def longest_shot(self, state: State, attack: Attack) -> Feet:
        empty = attack.name in state.current()[0].poise.unloaded if state.turn else False
        return 0 if empty and loading(attack) == "full-round" else shooting.furthest(attack)

    def hit_points_to_fall(self, state: State, figure: Figure) -> int:
        return figure.hp - falls_at(figure)
