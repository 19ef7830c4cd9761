"""A charge: a straight run, then a melee attack. Each rule set gives its terms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.engine.afflictions import with_effect
from game.battle.engine.view import view
from game.battle.model.commands import Refusal
from game.battle.model.events import ActionSpent, AttackSpent, Revealed, TraitUsed
from game.battle.model.figure import Position
from game.battle.model.plans import AttackPlan, ChargeTerms, MovePlan
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import Resolving
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat import effects
from game.rules.combat.close_combat import CloseCombat, further_blow
from game.rules.combat.interrupts import foresee
from game.rules.combat.movement import Course, efforts_of
from game.rules.commands import Charge, Move
from game.rules.rulebook import Rule, deed, no_such_figure
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.pounce import Pounce
from game.rules.traits.melee.powerful_charge import PowerfulCharge


@dataclass(frozen=True)
class Charging:
    terms: Callable[[State], ChargeTerms | Refusal]
    """Or why the acting figure may not charge at all."""
    plan_run: Callable[[State, Move], MovePlan | Refusal]
    run: Callable[[State, Move], Resolving[State]]
    course: Course
    melee: CloseCombat
    attacks_after: Callable[[StatBlock, Sequence[int]], list[int]]
    """What is left of a routine, for a pounce."""

    def rule(self, offer: Callable[[State], Iterator[Action]] | None = None) -> Rule:
        return deed(
            Charge, self.check, self.resolve, role="charge", offer=offer or self.offer,
            consequences=self.consequences,
        )  # fmt: skip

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
        state = state.with_figures([figure])
        run = self._best_run(state, command, terms)
        if isinstance(run, Refusal):
            return run
        blow = self._blow(self._after(state, run), command, terms)
        return blow if isinstance(blow, Refusal) else (replace(run, may_attack=True), blow)

    def _after(self, state: State, run: MovePlan) -> State:
        """Those who strike at it on the way turn to face it, and it may come down off a rise."""
        figure, _ = state.current()
        if not (run.free_attacks or figure.height):
            return state.with_figures([replace(figure, at=run.path[-1])])
        efforts = efforts_of(state, move := Move(run.path))
        assert not isinstance(efforts, Refusal)
        return foresee(state, self.course(state, move, efforts)).state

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
            blow = self.melee.plan_attack(
                state.with_figures([there]), there, target, command.attack, ""
            )
            return not isinstance(blow, Refusal) or blow.name != "out of reach"

        around = space_of(state).within_reach_of(target, figure, reach)
        return [at for at in around if reach <= 2 * CELL_FEET or reaches(at)]

    def _blow(self, state: State, command: Charge, terms: ChargeTerms) -> AttackPlan | Refusal:
        figure, target = state.current()[0], state.figures[command.target]
        if powerful := PowerfulCharge.of(figure):
            attacks = tuple(map(powerful.charging, figure.stats.attacks))
            figure = replace(figure, stats=replace(figure.stats, attacks=attacks))
        plan = self.melee.plan_attack(state, figure, target, command.attack, "")
        if isinstance(plan, Refusal) or not terms.bonus.value:
            return plan
        return replace(plan, modifiers=(*plan.modifiers, terms.bonus))

    def _pounce(self, state: State, command: Charge) -> list[Charge]:
        """The attacks that follow the first."""
        stats, made = state.current()[0].stats, [command.attack]
        while Pounce.key in stats.traits and (left := self.attacks_after(stats, made)):
            made.append(left[0])
        return [Charge(command.target, n) for n in made[1:] if not stats.attacks[n].is_ranged]

    def consequences(self, state: State, command: Charge) -> list[Consequence]:
        figure, terms = state.current()[0], self.terms(state)
        plan = self.plan(state, command) if figure.stats.traits else None
        if plan is None or isinstance(plan, Refusal) or isinstance(terms, Refusal):
            return []
        (run, first), target = plan, state.figures[command.target]
        there = self._after(view(state, figure.side), run)
        found = self.melee.follow_ups(there, first)
        for each in self._pounce(state, command):
            if isinstance(blow := self._blow(there, each, terms), AttackPlan):
                found += [further_blow(blow), *self.melee.follow_ups(there, blow)]
        rakes = self.melee.rakes(there, target) if Pounce.key in figure.stats.traits else ()
        return [*found, *map(further_blow, rakes)]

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
            pounces = Pounce.key in figure.stats.traits
            if pounces:
                state = yield TraitUsed(figure.id, "pounces on", command.target)
            state = yield from self.melee.roll_attack(state, blow)
            if pounces:
                state = yield from self._maul(state, command, terms)
        return state

    def _maul(self, state: State, command: Charge, terms: ChargeTerms) -> Resolving[State]:
        for each in self._pounce(state, command):
            blow = self._blow(state, each, terms)
            goes_on = state.current()[0].can_act and state.figures[command.target].is_standing
            if goes_on and isinstance(blow, AttackPlan):
                state = yield AttackSpent(each.attack)
                state = yield from self.melee.roll_attack(state, blow)
        return (yield from self.melee.rake(state, state.figures[command.target]))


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
