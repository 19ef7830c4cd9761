"""Places as players name them."""

from game.battle.figure import Position
from game.battle.state import State


def place_name(state: State, at: Position) -> str:
    return str(at)


def walk_text(state: State, feet: int) -> str:
    """The acting figure's move, which has just ended."""
    return f"moves {feet} ft to {place_name(state, state.current()[0].at)}"
