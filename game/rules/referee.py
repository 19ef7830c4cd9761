"""What every rule set does with its table of commands, and the entries that all tables have."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, ChargeTerms, MovePlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence, Role
from game.battle.protocols.rule_set import Resolving, RuleSet
from game.board.board import USUAL, GridRules
from game.rules import commands as do
from game.rules.combat import (
    aftereffects,
    darkness,
    effects,
    engagement,
    flames,
    hazards,
    height,
    invisibility,
    lingering,
)
from game.rules.combat.charging import Charging
from game.rules.combat.compulsion import COMPELLING, Compulsion, break_sides
from game.rules.combat.powers import Improvise, PowerRules, UseInFreeMode, UsePower, plan_power
from game.rules.commands import Charge, Move
from game.rules.gm import asides, awards, between_fights, changes, grouping, overrides, players_side
from game.rules.key import computer_gm, disguises, encounters, exploring, rulings
from game.rules.rounds import arrivals, ending, groups
from game.rules.rulebook import Rule, not_fighting, rule, ruling
from game.rules.setup.other_maps import GoToMap, check_go, go_to_map
from game.rules.spaces.grid_geometry import GRID_RULES
from game.rules.traits import moments
from game.rules.visibility import fog_of_war
from game.rules.visibility.fog_of_war import SetFog, watched
from game.rules.visibility.light import has_darkness
from game.util.caching import remembers_last

_NO_RISK = Refusal("no movement", "That spends no movement, and provokes nothing.")
SHARED_RULES = (
    rule(do.Surrender, None, ending.surrender),
    rule(do.Concede, ending.check_concede, ending.concede),
    rule(do.CallOff, None, ending.call_off),
    rule(overrides.SetRuling, overrides.check_ruling, overrides.set_ruling),
    ruling(arrivals.CallIn, arrivals.check_call, arrivals.call_in),
    ruling(overrides.AddFigures, overrides.check_add, overrides.add_figures),
    ruling(overrides.OverruleGroup, overrides.check_group, overrides.overrule_group),
    ruling(overrides.SetDoor, overrides.check_door, overrides.set_door),
    ruling(overrides.SetSurprise, overrides.check_surprise, overrides.set_surprise),
    rule(groups.CallGroup, groups.check_call, groups.call),
    ruling(grouping.SetGroup, grouping.check_set, grouping.set_group),
    ruling(awards.Award, awards.check_award, awards.award),
    ruling(effects.LayEffect, effects.check_lay, effects.lay),
    ruling(effects.LiftEffect, effects.check_lift, effects.lift),
    ruling(hazards.ClearHazard, hazards.check_clear, hazards.clear_by_gm),
    ruling(changes.SetHouseRules, changes.check_house_rules, changes.set_house_rules),
    ruling(players_side.SetPlayers, players_side.check_players, players_side.set_players),
    ruling(players_side.NameFigure, players_side.check_name, players_side.name_figure),
    ruling(players_side.NameOnSight, players_side.check_on_sight, players_side.name_on_sight),
    ruling(fog_of_war.SetFog, None, fog_of_war.set_fog),
    ruling(fog_of_war.BrushFog, fog_of_war.check_brush, fog_of_war.brush_fog),
    ruling(changes.ChangeTerrain, changes.check_change, changes.change_terrain),
    *rulings.RULES,
    *asides.RULES,
    ruling(GoToMap, check_go, go_to_map),
)


def _unable(state: State) -> Refusal | None:
    figure, _ = state.current()
    return None if figure.can_act else Refusal("helpless", f"{figure.name} cannot act.")


def _has_changed_anyone(before: State, after: State) -> bool:
    """In status, conditions or place."""
    if before.figures is after.figures:
        return False
    then, now = (
        [(f.status, f.conditions, f.at) for f in state.figures.values()]
        for state in (before, after)
    )
    return then != now


class Referee(RuleSet):
    """`settle` follows every command, and is given the states before and after it."""

    def __init__(
        self,
        name: str,
        rules: Iterable[Rule],
        settle: Callable[[State, State], Resolving[State]],
        powers: PowerRules,
        charging: Charging,
        grid_rules: GridRules = USUAL,
    ) -> None:
        GRID_RULES[name] = grid_rules
        self._name, self._settle, self._powers, self._charging = name, settle, powers, charging
        self._rules = {entry.command: entry for entry in rules}
        self._rules |= {e.command: e for e in height.rules_like(self._rules[Move], powers)}
        self._rules |= {e.command: e for e in between_fights.rules_between_fights(self, powers)}
        self._rules |= {e.command: e for e in computer_gm.rules_of_exploring(self._rules, powers)}
        self._compulsion = Compulsion(self, self._rules, self.possible_paths)
        self._rules[do.EndTurn] = self._compulsion.ending_rule()
        self.commands = tuple(self._rules)
        self._offered = [entry for entry in self._rules.values() if entry.offer]

    @remembers_last
    def check(self, state: State, command: Command, /) -> Refusal | None:
        entry = self._rules.get(type(command))
        if entry is None:
            return Refusal("no rule", f"The {self._name} rules have no {type(command).__name__}.")
        if entry.needs_turn and (refusal := not_fighting(state)):
            return refusal
        if not entry.by_figure:
            return entry.check(state, command)
        refusal = _unable(state) or entry.check(state, command)
        if refusal or not state.current()[0].conditions:
            return refusal
        return self._compulsion.refusal(state, command)

    def resolve(self, state: State, command: Command) -> Resolving[State]:
        if isinstance(command, asides.Aside):
            return self._rules[type(command)].resolve(state, command)  # Nothing may follow from it.
        resolving = aftereffects.followed(self._powers, self._resolve(state, command), state)
        explores = state.computer_gm or isinstance(command, computer_gm.Explore)
        if explores or has_darkness(state.terrain):
            resolving = darkness.followed(resolving, state)
        foggy = explores or state.fog.rules or isinstance(command, SetFog | GoToMap)
        return watched(resolving, state) if foggy else resolving

    def _resolve(self, state: State, command: Command) -> Resolving[State]:
        if not state.round:
            state = yield from invisibility.before_a_fight(state)
        resolving = exploring.resolve(self._powers, self._rules[type(command)], state, command)
        if groups.has_groups(state):
            resolving = groups.noticing(grouping.with_newcomers(resolving, state), state)
        after = yield from resolving
        after = yield from self._charging.melee.further_attacks(state, after, command)
        after = yield from self._following(state, after)
        if after.computer_gm:
            after = yield from disguises.after_a_command(after)
            for event in encounters.keeping_contact(state, after):
                after = yield event
        return after

    def _following(self, state: State, after: State) -> Resolving[State]:
        """What follows a command, and then what follows from that.

        Settling may close a hold or pass the turn on, and a turn's start may fell someone.
        """
        after = yield from moments.after_a_command(self._powers, state, after)
        after = yield from lingering.after_a_command(self._powers, after)
        after = yield from height.after_a_command(self._powers, after)
        if after.minutes != state.minutes or after.terrain is not state.terrain:
            after = yield from flames.burning_down(after)
            after = yield from darkness.look_round(after)
        if after.turn and after.figures is not state.figures:
            after = yield from break_sides(after)
            after = yield from invisibility.search(after)
        settled = yield from self._settle(state, after)
        if not _has_changed_anyone(after, settled):
            return settled
        if settled.turn is None:
            return (yield from height.after_a_command(self._powers, settled))
        return (yield from self._following(after, settled))

    def actions(self, state: State, *roles: Role) -> list[Action]:
        return [
            self._judged(state, replace(action, role=entry.role))
            for entry in self._offered
            if entry.offer and (not roles or entry.role in roles)
            for action in entry.offer(state)
        ]

    def _judged(self, state: State, action: Action) -> Action:
        if action.targeting == "list" and action.choices:
            choices = tuple(self._judged(state, choice) for choice in action.choices)
            return replace(
                action,
                choices=choices,
                refusal=choices[0].refusal if all(c.refusal for c in choices) else None,
            )
        if action.command:
            return replace(action, refusal=self.check(state, action.command))
        return replace(action, refusal=_unable(state) or action.refusal)

    def role_of(self, command: Command) -> Role | None:
        entry = self._rules.get(type(command))
        return entry.role if entry else None

    def consequences(self, state: State, command: Command) -> Sequence[Consequence]:
        consequences = self._rules[type(command)].consequences
        return consequences(state, command) if consequences else ()

    def plan_move(self, state: State, command: Command) -> MovePlan | Refusal:
        entry = self._rules.get(type(command))
        return entry.foresee(state, command) if entry and entry.foresee else _NO_RISK

    @abstractmethod
    def possible_paths(
        self, state: State, via: Sequence[Position] = ()
    ) -> dict[Position, tuple[Position, ...]]:
        """The `safest_paths` of a figure that nothing compels."""

    def safest_paths(
        self, state: State, via: Sequence[Position] = ()
    ) -> dict[Position, tuple[Position, ...]]:
        paths = self.possible_paths(state, via)
        if COMPELLING.isdisjoint(state.current()[0].conditions):
            return paths
        refusal = self._compulsion.refusal
        return {at: path for at, path in paths.items() if not refusal(state, Move(path))}

    def charge_terms(self, state: State) -> ChargeTerms | Refusal:
        return self._charging.terms(state)

    def plan_run(self, state: State, path: tuple[Position, ...]) -> MovePlan | Refusal:
        return self._charging.plan_run(state, Move(path))

    def plan_charge(
        self, state: State, target: FigureId, attack: int
    ) -> tuple[MovePlan, AttackPlan] | Refusal:
        return self._charging.plan(state, Charge(target, attack))

    def plan_power(self, state: State, command: Command) -> PowerPlan | Refusal:
        if not isinstance(command, UsePower | UseInFreeMode | Improvise):
            return Refusal("no power", "That is no power.")
        return plan_power(self._powers, state, command)

    def engaged_with(self, state: State, figure: Figure) -> list[Figure]:
        return engagement.engaged_with(state, figure)
