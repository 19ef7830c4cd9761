"""The steps of a move that changes a figure's height."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, Position
from game.battle.protocols.space import Space
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Feet
from game.rules.commands import Fly


def no_flight(space: Space, mover: Figure, command: Fly) -> Refusal | None:
    """Anyone who is up in the air may come straight down, but only a flyer does more."""
    if not space.has_cells:
        return Refusal("no height", "By zones, height is not counted.")
    if command.height % CELL_FEET or not 0 <= command.height <= MOST_HEIGHT:
        return Refusal("no height", f"A height is a multiple of 5 ft, from 0 to {MOST_HEIGHT}.")
    stays = command.path == (mover.at,)
    if stays and space.elevation(replace(mover, height=command.height)) == space.elevation(mover):
        where = "at that height" if space.is_aloft(mover) else "on the ground"
        return Refusal("no change", f"{mover.name} is {where} already.")
    if mover.can_fly or (stays and command.height < mover.height):
        return None
    return Refusal("cannot fly", f"{mover.name} cannot fly.")


def flight_path(space: Space, mover: Figure, command: Fly) -> Iterator[tuple[Position, Feet, Feet]]:
    """Each step's place, the height after it, and how far it rises.

    A flyer climbs as early as it can and descends as late, by 5 ft with each step.
    """
    places = [] if command.path == (mover.at,) else list(command.path)
    end = replace(mover, at=command.path[-1], height=0)
    ground = space.elevation(end)
    if command.height > mover.height:
        start = min(command.height, space.elevation(mover))
        rises = [CELL_FEET] * ((command.height - start) // CELL_FEET)
        places = [mover.at] * (len(rises) - len(places)) + places
        rises += [0] * (len(places) - len(rises))
    else:
        start = mover.height
        rises = [-CELL_FEET] * ((start - max(command.height, ground)) // CELL_FEET)
        places += [end.at] * (len(rises) - len(places))
        rises = [0] * (len(places) - len(rises)) + rises
    for count, (to, rise) in enumerate(zip(places, rises, strict=True), 1):
        start += rise
        yield to, 0 if count == len(places) and start <= ground else start, rise
