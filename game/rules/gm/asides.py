"""The pen and the dice roller: commands that have no bearing on play."""

from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice, Throw
from game.battle.model.events import DiceThrown, Sketched
from game.battle.model.sketch import Stroke, sketch_fault
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.rulebook import ruling
from game.util.words import sentence


class Draw(Command):
    stroke: Stroke


class Erase(Command):
    strokes: tuple[int, ...]
    """Places in the map's sketch."""


class ThrowDice(Command):
    dice: Dice
    secret: bool = False


Aside = Draw | Erase | ThrowDice


def _check_draw(state: State, command: Draw) -> Refusal | None:
    fault = sketch_fault(state.sketch, state.terrain.grid, (command.stroke,))
    return Refusal("no ink", f"{sentence(fault)}.") if fault else None


def _draw(state: State, command: Draw) -> Resolving[State]:
    return happen(Sketched(drawn=(command.stroke,)))


def _check_erase(state: State, command: Erase) -> Refusal | None:
    is_there = command.strokes and all(0 <= place < len(state.sketch) for place in command.strokes)
    return None if is_there else Refusal("no stroke", "There is nothing there to erase.")


def _erase(state: State, command: Erase) -> Resolving[State]:
    return happen(Sketched(erased=command.strokes))


def _check_throw(state: State, command: ThrowDice) -> Refusal | None:
    return None if command.dice.sides else Refusal("no dice", "Name some dice, as in 3d6+2.")


def _throw(state: State, command: ThrowDice) -> Resolving[State]:
    """Shown throws, secret ones and the rules' rolls are three series, and none moves another."""
    shown = state.last_throw.number if state.last_throw else 0
    number = 1 + (state.secret_throws if command.secret else shown)
    faces = command.dice.faces(state.seed, f"{'secret' if command.secret else 'shown'} {number}")
    return happen(DiceThrown(Throw(command.dice, faces, number), command.secret))


RULES = (
    ruling(Draw, _check_draw, _draw),
    ruling(Erase, _check_erase, _erase),
    ruling(ThrowDice, _check_throw, _throw),
)
