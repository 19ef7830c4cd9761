"""A drill as plain data, and the battle that it is played in."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Command
from game.battle.model.data import Data
from game.battle.model.state import Slot, State
from game.grid.cells import Cell
from game.rules.rule_sets import RULE_SETS

AimKind: TypeAlias = Literal[
    "attack", "no-free-attack", "break-away", "best-odds", "no-stray", "shelter", "out-of-reach",
    "watch",
]  # fmt: skip


class Aim(Data):
    """One thing that the turn must do as well as the model answer does."""

    kind: AimKind
    text: str
    targets: tuple[str, ...] = ()
    """The enemies whom an attack counts against, by name. With none, all of them."""
    cells: tuple[Cell, ...] = ()
    """The ground that the enemy runs for, past a watch."""


class Drill(Data):
    key: str
    title: str
    rule: str
    story: str
    controls: tuple[str, ...]
    aims: tuple[Aim, ...]
    answer: tuple[Command, ...]
    why: str
    """What makes the answer right."""
    view: tuple[Cell, Cell]
    """Opposite corners of the part of the map that matters."""
    setup: State
    """The first figure is the player's."""


def begin(setup: State, seed: int) -> Battle:
    """The first figure's turn, with its enemies to follow. No initiative is rolled."""
    rules, hero = RULE_SETS[setup.rules], next(iter(setup.figures.values()))
    others = [figure for figure in setup.figures.values() if figure is not hero]
    figures = [hero, *sorted(others, key=lambda figure: figure.side == hero.side)]
    order = tuple(Slot(figure.id, len(figures) - place) for place, figure in enumerate(figures))
    return Battle(rules, rules.fresh_turn(replace(setup, seed=seed, round=1, order=order), hero))


def played(setup: State, commands: Sequence[Command], seed: int = 0) -> Battle:
    """Raises Refused."""
    battle = begin(setup, seed)
    for command in commands:
        battle.play(command)
    return battle
