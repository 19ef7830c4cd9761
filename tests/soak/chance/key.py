"""Random pins, traps and searches."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.events import TerrainChanged
from game.battle.model.state import State
from game.board.markers import Note, Trap
from game.rules.gm.changes import ChangeTerrain
from game.rules.gm.overrides import Overrule
from game.rules.key.rulings import RevealDoor, SetTrap, ShowPicture, TakeTreasure
from game.rules.key.searching import Disarm, Search, TellHeard

_HARMS = ("", "1d6, Reflex DC 15 for half, prone", "10 ft burst, 1d4 fire")
_CHANGES = get_args(SetTrap.__annotations__["change"])


def about_the_key(rng: Random, state: State) -> Command:
    """First lays a pin under a figure, and a found or unfound trap beside it."""
    markers, figures = state.terrain.markers, list(state.figures.values())
    one, other = state.acting or rng.choice(figures), rng.choice(figures)
    if not markers.traps:
        near = state.terrain.grid.neighbours(one.cell)
        trap = Trap(rng.choice([*near]), harm=rng.choice(_HARMS), repeats=rng.random() < 0.5)
        trap = replace(trap, calls=other.group)
        markers = replace(markers, traps=(trap,), notes=(Note(one.cell, "1", gold=5),))
        return ChangeTerrain(TerrainChanged(markers=markers))
    cell = markers.traps[0].cell
    secret = [key for key, door in state.terrain.doors().items() if door.secret]
    if state.discoveries.of(cell).found and rng.random() < 0.6:
        around = state.terrain.grid.neighbours(cell)
        if one.at not in around and rng.random() < 0.7:
            return Overrule(replace(one, at=rng.choice([*around])))
        return Disarm(rng.choice([one, one, other]).id, cell)
    return rng.choice(
        [
            *[SetTrap(cell, "reveal")] * 3,
            SetTrap(cell, rng.choice(_CHANGES)),
            RevealDoor(rng.choice(secret or [-1])),
            ShowPicture(rng.choice(["", "lost"])),
            Search((one.id,), rng.choice(["search", "listen"]), rng.random() < 0.5),
            TakeTreasure(markers.notes[0].cell if markers.notes else cell),
            TellHeard(one.id, other.id),
        ]
    )
