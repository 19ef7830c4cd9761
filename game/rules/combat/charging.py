"""A charge: a straight run, then a melee attack. Each rule set gives its terms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.engine.afflictions import with_effect
from game.battle.engine.view import view
from game.battle.model.commands import Refusal
from game.battle.model.events import ActionSpent, AttackSpent, Revealed
from game.battle.model.figure import Position
from game.battle.model.plans import AttackPlan, ChargeTerms, MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat import effects
from game.rules.combat.blows import PlanAttack
from game.rules.commands import Charge, Move
from game.rules.rulebook import no_such_figure
from game.rules.spaces.registry import space_of


@dataclass(frozen=True)
class Charging:
    terms: Callable[[State], ChargeTerms | Refusal]
    """Or why the acting figure may not charge at all."""
    plan_run: Callable[[State, Move], MovePlan | Refusal]
    run: Callable[[State, Move], Resolving[State]]
    plan_attack: PlanAttack
    roll_attack: Callable[[State, AttackPlan], Resolving[State]]

    def offer(self, state: State) -> Iterator[Action]:
        figure, _ = state.current()
        melee = [n for n, attack in enumerate(figure.stats.attacks) if not attack.is_ranged]
        terms = _unready(state, min(melee, default=0)) or self.terms(state)
        choices = tuple(
            Action(f"Charge {enemy.name}", Charge(enemy.id, n), target=enemy.id, attack=n)
            for enemy in state.enemies_of(figure)
            for n in melee
        )
        refusal = terms if isinstance(terms, Refusal) else None
        if not state.enemies_of(figure):
            refusal = Refusal("no figure", "There is no one to charge.")
        yield Action(
            "Charge…", None, "The whole turn", "charge", "Q", "figure", choices, refusal=refusal
        )

    def plan(self, state: State, command: Charge) -> tuple[MovePlan, AttackPlan] | Refusal:
        """On what the charger knows. Of the straight runs, the safest, and then the shortest."""
        figure, _ = state.current()
        state = view(state, figure.side)
        if refusal := _unready(state, command.attack) or no_such_figure(
            state, command.target, figure.side
        ):
            return refusal
        if isinstance(terms := self.terms(state), Refusal):
            return terms
        figure = replace(with_effect(figure, terms.effect), hidden=False)
        run = self._best_run(state.with_figures([figure]), command, terms)
        if isinstance(run, Refusal):
            return run
        blow = self._blow(state.with_figures([replace(figure, at=run.path[-1])]), command, terms)
        return blow if isinstance(blow, Refusal) else (replace(run, may_attack=True), blow)

    def _best_run(self, state: State, command: Charge, terms: ChargeTerms) -> MovePlan | Refusal:
        (figure, _), target, space = state.current(), state.figures[command.target], space_of(state)
        reach = figure.stats.reach_of(figure.stats.attacks[command.attack])
        runs = f"A charge runs {terms.least} to {terms.most} ft"
        # Saves tracing runs across the whole map. Stopping short may save a dear diagonal too.
        if (apart := space.feet_between(figure, target)) > terms.most + 2 * reach + CELL_FEET:
            return Refusal("wrong distance", f"{runs}, and {target.name} is {apart} ft away.")
        if terms.needs_sight and space.cover(figure, target) == Cover.FULL:
            return Refusal("no sight", f"{figure.name} cannot see {target.name} to charge.")
        plans = [
            plan
            for path in space.straight_runs(figure, self._ends(state, command, reach))
            if isinstance(plan := self.plan_run(state, Move(path)), MovePlan)
        ]
        if not plans and space.engages(figure, target):
            return Refusal("wrong distance", f"{target.name} is too near to charge.")
        if not plans:
            return Refusal("no run", f"There is no straight, clear run to {target.name}.")
        allowed = [p for p in plans if terms.least <= _length(state, p) and p.feet <= terms.most]
        if not allowed:
            feet = plans[0].feet if plans[0].feet > terms.most else _length(state, plans[0])
            return Refusal("wrong distance", f"{runs}, and this would be {feet} ft.")
        return min(allowed, key=lambda plan: (len(plan.free_attacks), plan.feet))

    def _ends(self, state: State, command: Charge, reach: Feet) -> list[Position]:
        """Where a run may stop. A long reach may fall short of the corners of its square."""
        (figure, _), target = state.current(), state.figures[command.target]

        def reaches(at: Position) -> bool:
            there = replace(figure, at=at)
            blow = self.plan_attack(state.with_figures([there]), there, target, command.attack, "")
            return not isinstance(blow, Refusal) or blow.name != "out of reach"

        around = space_of(state).within_reach_of(target, figure, reach)
        return [at for at in around if reach <= 2 * CELL_FEET or reaches(at)]

    def _blow(self, state: State, command: Charge, terms: ChargeTerms) -> AttackPlan | Refusal:
        figure, target = state.current()[0], state.figures[command.target]
        plan = self.plan_attack(state, figure, target, command.attack, "")
        if isinstance(plan, Refusal) or not terms.bonus.value:
            return plan
        return replace(plan, modifiers=(*plan.modifiers, terms.bonus))

    def check(self, state: State, command: Charge) -> Refusal | None:
        plan = self.plan(state, command)
        return plan if isinstance(plan, Refusal) else None

    def resolve(self, state: State, command: Charge) -> Resolving[State]:
        plan, terms, (figure, _) = self.plan(state, command), self.terms(state), state.current()
        assert not isinstance(plan, Refusal)
        assert not isinstance(terms, Refusal)
        path = plan[0].path
        if figure.hidden:
            state = yield Revealed(figure.id)
        state = yield from effects.give(state, figure.id, terms.effect)
        state = yield from self.run(state, Move(path))
        figure, blow = state.figures[figure.id], self._blow(state, command, terms)
        state = yield ActionSpent("charge")
        arrived = figure.can_act and figure.at == path[-1] and figure.can("walk")
        if arrived and isinstance(blow, AttackPlan):
            for event in space_of(state).closing_in(figure, state.figures[command.target]):
                state = yield event
            state = yield AttackSpent(command.attack)
            state = yield from self.roll_attack(state, blow)
        return state


def _length(state: State, run: MovePlan) -> Feet:
    """The ground covered: rough going uses up a run, but does not make it longer."""
    figure, _ = state.current()
    start = replace(figure, stats=replace(figure.stats, size="medium"))
    return space_of(state).feet_between(start, replace(start, at=run.path[-1]))


def _unready(state: State, attack: int) -> Refusal | None:
    figure, _ = state.current()
    attacks = figure.stats.attacks
    if not 0 <= attack < len(attacks) or attacks[attack].is_ranged:
        return Refusal("no attack", "A charge ends in a melee attack.")
    if not figure.can("walk"):
        return Refusal("prone", f"{figure.name} must get up first.")
    return (
        None if figure.can("see") else Refusal("no sight", f"{figure.name} cannot see to charge.")
    )
