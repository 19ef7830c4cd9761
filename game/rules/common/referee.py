"""What every rule set does with its table of commands."""

from collections.abc import Callable, Iterable

from game.battle.commands import Command, Refusal
from game.battle.figure import Figure, FigureId, Position
from game.battle.memory import remembers_last
from game.battle.plans import AttackPlan, ChargeTerms, MovePlan, PowerPlan, Reach
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.stats import Attack, StatBlock
from game.board.grid_rules import USUAL, GridRules
from game.rules.common import engagement
from game.rules.common.charging import Charging
from game.rules.common.commands import Charge, Move
from game.rules.common.fog_of_war import SetFog, watched
from game.rules.common.grid_space import GRID_RULES
from game.rules.common.powers import Improvise, PowerRules, UseInFreeMode, UsePower, plan_power
from game.rules.common.rulebook import Rule, not_fighting


class Referee:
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
        self.commands = tuple(self._rules)

    @remembers_last
    def check(self, state: State, command: Command, /) -> Refusal | None:
        entry = self._rules.get(type(command))
        if entry is None:
            return Refusal("no rule", f"The {self._name} rules have no {type(command).__name__}.")
        if entry.needs_turn and (refusal := not_fighting(state)):
            return refusal
        if entry.by_figure:
            figure, _ = state.current()
            if not figure.can_act:
                return Refusal("helpless", f"{figure.name} cannot act.")
        return entry.check(state, command)

    def resolve(self, state: State, command: Command) -> Resolving[State]:
        resolving = self._resolve(state, command)
        foggy = state.fog.rules or isinstance(command, SetFog)
        return watched(resolving, state) if foggy else resolving

    def _resolve(self, state: State, command: Command) -> Resolving[State]:
        after = yield from self._rules[type(command)].resolve(state, command)
        return (yield from self._settle(state, after))

    def reach_of(self, stats: StatBlock, attack: Attack) -> Reach:
        return Reach(0, stats.reach_of(attack))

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
