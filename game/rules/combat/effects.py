"""Conditions and bonuses that last some rounds."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.conditions import Attribute, modifiers_of, rows_of
from game.battle.model.effects import Effect
from game.battle.model.events import EffectEnded, EffectSet, RoundCounted, StatusChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET
from game.rules.combat.ability_scores import changed_aim, sap
from game.rules.combat.restraints import sources
from game.rules.spaces.registry import space_of
from game.rules.traits.melee import holds


class LayEffect(Command):
    """The GM gives a figure a condition or a bonus. Its rounds count from the present turn."""

    figure: FigureId
    effect: Effect


class LiftEffect(Command):
    figure: FigureId
    name: str


def check_lay(state: State, command: LayEffect) -> Refusal | None:
    figure = state.figures.get(command.figure)
    if figure is None or not figure.is_living:
        return Refusal("no figure", "There is no such figure in the fight.")
    if command.effect.rounds is not None and command.effect.rounds < 1:
        return Refusal("no time", "It must last at least a round.")
    return None


def lay(state: State, command: LayEffect) -> Resolving[State]:
    return (yield from give(state, command.figure, command.effect))


def check_lift(state: State, command: LiftEffect) -> Refusal | None:
    figure = state.figures.get(command.figure)
    if figure and figure.effect(command.name):
        return None
    return Refusal("no effect", f"No one there is {command.name}.")


def lift(state: State, command: LiftEffect) -> Resolving[State]:
    return (yield from happen(EffectEnded(command.figure, command.name)))


def given(state: State, to: FigureId, effect: Effect) -> EffectSet:
    """It runs out just before a later turn of whoever is acting now, so rounds are whole."""
    clock = state.turn.figure if state.turn else to
    clock = clock if effect.clock is None else effect.clock
    return EffectSet(to, replace(effect, clock=clock, since=max(1, state.round)))


def give(state: State, to: FigureId, effect: Effect) -> Resolving[State]:
    """What it takes from ability scores is rolled, and outlasts it."""
    if lasting := effect.lasting_part:
        state = yield given(state, to, lasting)
    if lasting != effect:
        state = yield from sap(state, to, effect)
    if effect.kills and state.figures[to].is_living:
        state = yield StatusChanged(to, "dead")
    return state


def outlasts(old: Effect | None, rounds: int | None) -> bool:
    return old is not None and rounds is not None and (old.rounds is None or old.rounds > rounds)


def count_a_round(state: State, clock: FigureId) -> Resolving[State]:
    """When a figure's place comes up, whether or not it can take the turn."""
    running = [
        (figure.id, effect.name, effect.since + effect.rounds)
        for figure in state.figures.values()
        if figure.effects
        for effect in figure.effects
        if effect.clock == clock and effect.rounds is not None and effect.since < state.round
    ]
    if running:
        state = yield RoundCounted(clock)
    for figure, name, last_round in running:
        if last_round <= state.round:
            state = yield EffectEnded(figure, name)
    return state


def jolt(state: State, hurt: FigureId) -> Resolving[State]:
    """Ends what damage ends, such as sleep."""
    figure = state.figures[hurt]
    for effect in figure.effects:
        if effect.ends_on_damage:
            state = yield EffectEnded(hurt, effect.name)
    return state


def own_conditions(
    state: State, attacker: Figure, attack: Attack, modifier: Callable[[int], int]
) -> list[Modifier]:
    """What the attacker's conditions and changed scores do to an attack.

    `modifier` is the rule set's for an ability score.
    """
    if not (attacker.conditions or attacker.effects):
        return []
    rows = modifiers_of(attacker.conditions, state.rules)
    return [
        *(Modifier(name, row.shots if attack.is_ranged else row.melee) for name, row in rows),
        *(Modifier(name, row.damage, "damage") for name, row in rows_of(attacker.conditions)),
        *changed_aim(attacker, attack, modifier),
        Modifier("negative levels", -attacker.negative_levels),
    ]


def as_target_of(state: State, attacker: Figure, target: Figure) -> Figure:
    """It is on its guard against one that it wrestles, and does not resist one that lures it."""
    if not target.conditions:
        return target
    conditions = set(target.conditions)
    for effect in target.effects:
        is_wrestling = effect.condition in ("grappled", "pinned") and effect.name != holds.ATTACHED
        if is_wrestling and effect.source == attacker.id and effect.condition:
            conditions.discard(effect.condition)
    is_lured = any(lure.id == attacker.id for lure in sources(state, target, "captivated"))
    if is_lured and space_of(state).in_range(attacker, target, CELL_FEET):
        conditions.add("defenceless")
    return replace(target, conditions=frozenset(conditions))


def attack_modifiers(attacker: Figure, target: Figure) -> Iterator[Modifier]:
    for effect in attacker.effects:
        if not effect.against or target.id in effect.against:
            yield Modifier(effect.name, effect.attack)
            yield Modifier(effect.name, effect.damage, "damage")
    for effect in target.effects:
        if not effect.against or attacker.id in effect.against:
            yield Modifier(f"target {effect.name}", effect.ac, "ac")


def save_bonus(figure: Figure, attribute: Attribute) -> int:
    """From effects and conditions, beyond what they do to the score."""
    rows = (row for _, row in rows_of(figure.conditions))
    by_conditions = sum(row.saves + row.dex_saves * (attribute == "dex") for row in rows)
    return sum(effect.saves - effect.levels for effect in figure.effects) + by_conditions


def check_bonus(figure: Figure) -> int:
    return sum(row.checks for _, row in rows_of(figure.conditions)) - figure.negative_levels
