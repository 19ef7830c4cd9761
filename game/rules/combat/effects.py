"""Conditions and bonuses that last some rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.conditions import modifiers_of
from game.battle.model.effects import Effect
from game.battle.model.events import EffectEnded, EffectSet, RoundCounted
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving, happen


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
    return EffectSet(to, replace(effect, clock=clock, since=max(1, state.round)))


def give(state: State, to: FigureId, effect: Effect) -> Resolving[State]:
    return (yield from happen(given(state, to, effect)))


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


def own_conditions(state: State, attacker: Figure, attack: Attack) -> list[Modifier]:
    """What the attacker's conditions do to its roll."""
    rows = modifiers_of(attacker.conditions, state.rules) if attacker.conditions else ()
    return [Modifier(name, row.shots if attack.is_ranged else row.melee) for name, row in rows]


def miss_chance(state: State, attacker: Figure) -> int:
    rows = modifiers_of(attacker.conditions, state.rules) if attacker.conditions else ()
    return max((row.miss_chance for _, row in rows), default=0)


def attack_modifiers(attacker: Figure, target: Figure) -> Iterator[Modifier]:
    for effect in attacker.effects:
        if not effect.against or target.id in effect.against:
            yield Modifier(effect.name, effect.attack)
            yield Modifier(effect.name, effect.damage, "damage")
    for effect in target.effects:
        if not effect.against or attacker.id in effect.against:
            yield Modifier(f"target {effect.name}", effect.ac, "ac")


def save_bonus(figure: Figure) -> int:
    return sum(effect.saves for effect in figure.effects)
