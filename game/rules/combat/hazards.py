"""Hazards: whom they catch, burning them away, and clearing them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import EffectEnded, HazardCleared
from game.battle.model.figure import Figure, Position
from game.battle.model.hazards import Due, Hazard
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import Cell, Feet
from game.rules.combat.power_hurdles import is_immune
from game.rules.spaces.registry import space_of

BURNING = Power("the burning web", kind="fire", damage=Dice((4, 4)))


class ClearHazard(Command):
    """The GM takes it away."""

    hazard: int


def check_clear(state: State, command: ClearHazard) -> Refusal | None:
    if any(hazard.id == command.hazard for hazard in state.hazards):
        return None
    return Refusal("no hazard", "There is nothing there to clear.")


def clear_by_gm(state: State, command: ClearHazard) -> Resolving[State]:
    hazard = next(each for each in state.hazards if each.id == command.hazard)
    return (yield from clear(state, hazard))


def clear(state: State, hazard: Hazard, burnt: frozenset[Cell] | None = None) -> Resolving[State]:
    """Whoever it held, and nothing like it still holds, is free."""
    held = [figure for figure in state.figures.values() if _stands_in(state, figure, hazard)]
    state = yield from happen(HazardCleared(hazard.id, burnt))
    effect = hazard.power.effect
    for figure in held if effect and hazard.rules.holds else ():
        alike = (each for each in state.hazards if each.covering == hazard.covering)
        still_held = any(_stands_in(state, figure, each) for each in alike)
        if effect and figure.effect(effect.name) and not still_held:
            state = yield EffectEnded(figure.id, effect.name)
    return state


def burnt_by(
    state: State, power: Power, cells: frozenset[Cell]
) -> list[tuple[Hazard, frozenset[Cell]]]:
    if not state.hazards or power.kind != "fire":
        return []
    return [(h, h.cells & cells) for h in state.hazards if h.rules.burns and h.cells & cells]


def due_after(state: State, rounds: int) -> Due:
    """As with an effect, just before a later turn of whoever is acting."""
    return Due(max(1, state.round) + rounds, state.turn.figure if state.turn else None)


def rounds_left(state: State, hazard: Hazard) -> int:
    return max(1, hazard.ends.round - max(1, state.round))


def _stands_in(state: State, figure: Figure, hazard: Hazard) -> bool:
    return not hazard.cells.isdisjoint(space_of(state).cells(figure))


def flies_over(state: State, figure: Figure, height: Feet) -> bool:
    if not figure.height:
        return False
    return figure.height > space_of(state).elevation(replace(figure, height=0)) + height


def _would_strike(state: State, hazard: Hazard, figure: Figure) -> bool:
    """Each strikes a figure once a round at most."""
    return figure.tallies.get(struck_in_round(hazard)) != state.round and endangers(
        state, hazard, figure
    )


def endangers(state: State, hazard: Hazard, figure: Figure) -> bool:
    """Whether it has anything to do to this figure."""
    power = hazard.power
    if not power.does_something:
        return False
    is_choosy = power.affects != "all" and hazard.side is not None
    if is_choosy and (figure.side == hazard.side) != (power.affects == "allies"):
        return False
    if flies_over(state, figure, hazard.rules.height):
        return False
    if all(is_immune(figure, p) for p in power.parts()):
        return False
    return not power.adds_nothing_to(figure.effects)


def struck_in_round(hazard: Hazard) -> str:
    """The name of a figure's tally."""
    return f"hazard {hazard.id} struck in round"


def striking(state: State, figure: Figure) -> Iterator[Hazard]:
    """Those that would strike it where it is."""
    for hazard in state.hazards:
        if _stands_in(state, figure, hazard) and _would_strike(state, hazard, figure):
            yield hazard


def places_to_avoid(state: State) -> list[Sequence[Position]]:
    """For each hazard that would harm the acting figure, where. Every way leaves its own place."""
    if not state.hazards:
        return []
    (mover, _), space = state.current(), space_of(state)
    return [
        [at for at in space.overlapping(mover, hazard.cells) if at != mover.at]
        for hazard in state.hazards
        if hazard.power.is_harmful and _would_strike(state, hazard, mover)
    ]
