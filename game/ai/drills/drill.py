"""A drill as plain data, and the battle that it is played in."""

from functools import reduce
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.model.data import Data
from game.battle.model.events import LostInTheDark
from game.battle.model.figure import FigureId
from game.battle.model.questions import Answer, Roll
from game.battle.model.state import Slot, State
from game.grid.cells import Cell
from game.rules.combat.darkness import look_round
from game.rules.rule_sets import rules_of

AimKind: TypeAlias = Literal[
    "attack", "no-free-attack", "break-away", "best-odds", "no-stray", "shelter", "out-of-reach",
    "watch", "catch", "spare", "spread", "close-in", "hold", "bring-down", "light", "draw",
    "flank",
]  # fmt: skip


class Aim(Data):
    """One thing that the turn must do as well as the model answer does."""

    kind: AimKind
    text: str
    targets: tuple[str, ...] = ()
    """The enemies that it is about, by name. With none, all of them."""
    cells: tuple[Cell, ...] = ()
    """The ground that must be lit, or that the enemy runs for past a watch."""


class DrillTurn(Data):
    figure: FigureId
    """Whom the player moves."""
    story: str
    controls: tuple[str, ...]
    aims: tuple[Aim, ...]
    answers: tuple[tuple[str, ...], ...]
    """The model answer's deeds, and others for positions that an earlier turn may lead to."""
    why: str
    """What makes the answer right."""
    reply: tuple[str, ...]
    """What the enemy does before the next."""


class Drill(Data):
    key: str
    title: str
    rule: str
    turns: tuple[DrillTurn, ...]
    view: tuple[Cell, Cell]
    """Opposite corners of the part of the map that matters."""
    setup: State
    """Its figures are in the order of their turns."""

    @property
    def has_fixed_dice(self) -> bool:
        """Or else a roll in one turn would decide what the next can do."""
        return len(self.turns) > 1


class AverageDice(Battle):
    """A battle in which every roll shows its average, rounded up: 11 on a d20."""

    def __init__(self, first: State) -> None:
        super().__init__(rules_of(first), first)

    def answer(self, answer: Answer | None = None) -> None:
        if answer is None and isinstance(roll := self.question, Roll):
            faces = roll.dice.naturals
            answer = roll.showing(faces[len(faces) // 2])
        super().answer(answer)


def opening(drill: Drill) -> State:
    """The start of the first turn. No initiative is rolled."""
    figures = drill.setup.figures
    order = tuple(Slot(key, len(figures) - place) for place, key in enumerate(figures))
    state = replace(drill.setup, round=1, order=order)
    state = reduce(apply, (e for e in look_round(state) if isinstance(e, LostInTheDark)), state)
    return rules_of(state).fresh_turn(state, state.figures[drill.turns[0].figure])
