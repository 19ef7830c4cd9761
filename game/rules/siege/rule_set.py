"""The siege rules as a `RuleSet`."""

from typing import get_args

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import CoveredArea, Figure
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.grid.cells import Feet
from game.rules import commands as do
from game.rules.combat.boosts import boost_rule
from game.rules.combat.breaking_free import breaking_free
from game.rules.combat.close_combat import settling_holds
from game.rules.combat.flames import flame_rule
from game.rules.combat.height import as_it_sets_out
from game.rules.combat.movement import Movement
from game.rules.combat.overrunning import Overrunning
from game.rules.combat.powers import Improvise, UsePower, free_mode_rule
from game.rules.combat.torch import torch_rule
from game.rules.combat.walking import check_walk
from game.rules.combat.wrestling import Wrestling
from game.rules.gm import overrides
from game.rules.key.searching import Searching
from game.rules.referee import SHARED_RULES, Referee
from game.rules.rulebook import deed, ruling
from game.rules.siege import (
    ambush,
    attack,
    attack_plan,
    charge,
    checks,
    dodge,
    dying,
    fly_by,
    movement,
    pass_through_fire,
    paths,
    powers,
    rushing,
    shooting,
    turn,
    wording,
)
from game.rules.siege.characters import SiegeCharacters
from game.rules.siege.charge import CHARGING
from game.rules.siege.close_combat import MELEE
from game.rules.siege.rounds import ROUNDS

_RULES = (
    *ROUNDS.rules(),
    *(
        deed(command, movement.check_movement, movement.move, foresee=movement.plan_movement)
        for command in get_args(Movement)
    ),
    deed(do.Strike, attack.check_strike, attack.strike, consequences=MELEE.after_a_strike),
    deed(UsePower, powers.check_power, powers.use_power),
    *Wrestling(MELEE).rules(),
    CHARGING.rule(charge.offer),
    Overrunning(MELEE).rule(),
    boost_rule(powers.POWER_RULES),
    ruling(
        do.CoverArea,
        pass_through_fire.check_cover,
        pass_through_fire.cover_area,
        role="cover",
        offer=pass_through_fire.offer,
    ),
    deed(
        rushing.SetRush, rushing.check_rush, rushing.set_rush, role="rush", offer=rushing.offer_rush
    ),
    deed(dodge.Dodge, dodge.check_dodge, dodge.dodge, role="parry", offer=dodge.offer),
    deed(
        do.GetUp, rushing.check_get_up, rushing.get_up, role="stand", offer=rushing.offer_getting_up
    ),
    deed(dying.Aid, dying.check_aid, dying.aid, role="aid", offer=dying.offer),
    torch_rule(powers.POWER_RULES, turn.no_action_left),
    flame_rule(turn.no_action_left),
    breaking_free(turn.no_action_left, checks.ability_check, "Its action"),
    ruling(Improvise, powers.check_power, powers.use_power),
    free_mode_rule(powers.POWER_RULES),
    ruling(checks.CallCheck, checks.check_call, checks.call_check),
    ruling(do.Walk, check_walk, ambush.walk, foresee=ambush.plan_walk),
    *Searching(powers.POWER_RULES, checks.ability_check, turn.no_action_left).rules(),
    overrides.overrule_rule(dying.WOUNDS),
    *SHARED_RULES,
)


class Siege(Referee):
    title = "Siege"
    characters = SiegeCharacters()
    needs_cells = False
    house_rule_groups = None
    safe_feet = fly_by.SAFE_FEET

    allowance = staticmethod(turn.allowance)
    attacks_left = staticmethod(turn.attacks_left)
    plan_attack = staticmethod(attack_plan.plan_attack)
    deed_text = staticmethod(wording.deed_text)
    shootable = staticmethod(pass_through_fire.shootable)
    shot_at = staticmethod(pass_through_fire.shot_at)
    threats = staticmethod(paths.threats)
    possible_paths = staticmethod(paths.safest_paths)
    cheapest_path = staticmethod(paths.cheapest_path)

    def __init__(self) -> None:
        super().__init__(
            "siege", _RULES, settling_holds(ROUNDS.settle), powers.POWER_RULES, CHARGING
        )

    def fresh_turn(self, state: State, figure: Figure) -> State:
        state = as_it_sets_out(state, figure)
        return replace(state, turn=turn.new_turn(state, figure), outcome=None)

    def has_acted(self, state: State) -> bool:
        return state.current()[1].has_acted

    def plan_cover(self, state: State, command: Command) -> CoveredArea | Refusal:
        assert isinstance(command, do.CoverArea)
        return pass_through_fire.plan_watch(state, command)

    def longest_shot(self, state: State, attack: Attack) -> Feet:
        return shooting.band_ends(state.house, attack.range or 0)[-1]

    def hit_points_to_fall(self, state: State, figure: Figure) -> int:
        return figure.hp - dying.falls_at(state.house, figure)
