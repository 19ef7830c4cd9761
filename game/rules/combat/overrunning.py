"""Going straight through a foe: trampling, engulfing, and the line that a push follows."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import Effect
from game.battle.model.events import ActionSpent, EffectSet, Revealed, Shifted, TraitUsed
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import PowerPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import CELL_FEET, Cell
from game.grid.footprints import middle
from game.rules.combat.befalling import afflict
from game.rules.combat.close_combat import CloseCombat
from game.rules.combat.height import drop_to
from game.rules.combat.powers import plan_on
from game.rules.rulebook import Rule, deed, no_such_figure
from game.rules.spaces.registry import space_of
from game.rules.traits import bodies
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import mean_of
from game.rules.traits.melee.engulf import Engulf
from game.rules.traits.melee.trample import Trample

_MOST_SWERVE = cmath.pi / 5
"""Any more, and the straight step would be off the map."""


class Overrun(Command):
    """The acting figure tramples or engulfs, as its trait says."""

    target: FigureId


def straight_on(
    state: State, mover: Figure, behind: Figure, ahead: Figure, *, over_an_edge: bool = False
) -> Iterator[Cell]:
    """The mover's steps along the line from one figure through another, while the ground allows."""
    grid, space = state.terrain.grid, space_of(state)
    start, end = (middle(grid, f.cell, f.stats.size) for f in (behind, ahead))
    line = complex(*end) - complex(*start)

    def swerve(cell: Cell) -> float:
        step = complex(*grid.centre(cell)) - complex(*grid.centre(mover.cell))
        return round(abs(cmath.phase(step / line)), 6)

    while line and space.has_cells:
        to = min(grid.neighbours(mover.cell), key=swerve)
        if swerve(to) > _MOST_SWERVE:
            return
        if drop_to(state, mover, to):
            yield from [to] * over_an_edge
            return
        there = replace(mover, at=to)
        is_barred = isinstance(space.stride(mover, to, False), Refusal)
        if is_barred or space.elevation(there) > space.elevation(mover):
            return
        mover = there
        yield to


def _trait(figure: Figure) -> Trample | Engulf | None:
    return Trample.of(figure) or Engulf.of(figure)


def _is_prey(figure: Figure, other: Figure) -> bool:
    trait, is_out = _trait(figure), holds.swallower_of(other) is None
    is_foe = other.side != figure.side and other.is_standing and bodies.is_solid(other.stats)
    return trait is not None and is_foe and is_out and trait.can_take(figure, other)


def _run(state: State, target: Figure) -> tuple[list[Cell], list[Figure]]:
    """A trampler's way to the first room beyond the target, and whom it runs over.

    With no room there, it tramples the target and stays where it is.
    """
    figure, space = state.current()[0], space_of(state)
    path, victims = list[Cell](), {target.id: target}
    for at in islice(straight_on(state, figure, figure, target), figure.speed // CELL_FEET):
        path.append(at)
        under = space.occupants(figure, at)
        if any(not _is_prey(figure, each) for each in under if each.side != figure.side):
            break
        victims |= {each.id: each for each in under if each.side != figure.side}
        if not under:
            return path, list(victims.values())
    return [], [target]


@dataclass(frozen=True)
class Overrunning:
    melee: CloseCombat

    def rule(self) -> Rule:
        return deed(
            Overrun, self._check, self._overrun, role="manoeuvre", offer=self._offer,
            consequences=self._consequences,
        )  # fmt: skip

    def _offer(self, state: State) -> Iterator[Action]:
        figure, _ = state.current()
        if trait := _trait(figure):
            verb, spent = trait.key.capitalize(), self.melee.no_action_left(state)
            choices = tuple(
                Action(
                    f"{verb} {e.name}", Overrun(e.id), target=e.id, name=f"{trait.key}s {e.name}"
                )
                for e in state.enemies_of(figure)
            )
            yield Action(
                f"{verb}…", None, self.melee.cost, "boot", "Shift+O", "figure", choices,
                refusal=spent,
            )  # fmt: skip

    def _check(self, state: State, command: Overrun) -> Refusal | None:
        figure, _ = state.current()
        if refusal := no_such_figure(state, command.target, figure.side):
            return refusal
        target, trait = state.figures[command.target], _trait(figure)
        if trait is None or not _is_prey(figure, target):
            return Refusal("too big", f"{figure.name} cannot run over {target.name}.")
        if not (figure.speed and figure.can("walk") and figure.can("attack")):
            return Refusal("hindered", f"{figure.name} is in no state to {trait.key} anyone.")
        if refusal := self.melee.no_action_left(state):
            return refusal
        if space_of(state).reaches(figure, target, CELL_FEET):
            return None
        return Refusal("out of reach", f"{figure.name} must be beside {target.name}.")

    def _plan(self, state: State, command: Overrun) -> tuple[list[Cell], PowerPlan]:
        figure, target = state.current()[0], state.figures[command.target]
        trait = _trait(figure)
        assert trait is not None
        path, victims = _run(state, target) if isinstance(trait, Trample) else ([], [target])
        return path, plan_on(self.melee.powers, state, trait.power(figure), figure, victims)

    def _consequences(self, state: State, command: Overrun) -> list[Consequence]:
        trait, (_, plan) = _trait(state.current()[0]), self._plan(state, command)
        found = []
        for save in plan.saves:
            fails, name = 1 - save.chance, state.figures[save.figure].name
            if isinstance(trait, Engulf):
                damage = 2 * sum(map(mean_of, trait.digestion()))
                found.append(
                    Consequence("to engulf it", fails, save.figure, plan.power.effect, damage)
                )
            elif trait:
                damage = trait.terms.dice.mean * (fails + save.chance / 2)
                words = f"to trample {name}, for about {damage:.0f}"
                found.append(Consequence(words, 1, save.figure, None, damage))
        return found

    def _overrun(self, state: State, command: Overrun) -> Resolving[State]:
        figure, _ = state.current()
        (path, plan), target = self._plan(state, command), state.figures[command.target]
        if figure.hidden:
            yield Revealed(figure.id)
        state = yield ActionSpent("overrun")
        for event in space_of(state).closing_in(figure, target):
            state = yield event
        if plan.power.effect:
            return (yield from self._engulf(state, plan, plan.power.effect))
        state = yield TraitUsed(figure.id, "tramples", target.id)
        for at in path:
            state = yield Shifted(figure.id, at)
        return (yield from afflict(self.melee.powers, state, plan))

    def _engulf(self, state: State, plan: PowerPlan, inside: Effect) -> Resolving[State]:
        """Whatever its attack carries befalls the victim too."""
        (figure, _), [save], rules = state.current(), plan.saves, self.melee.powers
        state, saved = yield from rules.check(state, save)
        yield TraitUsed(figure.id, "fails to engulf" if saved else "engulfs", save.figure)
        if not saved:
            state = yield EffectSet(save.figure, inside)
            if touch := next((each.power for each in figure.stats.attacks if each.power), None):
                state = yield from rules.inflict(state, touch, figure, [state.figures[save.figure]])
        return state
