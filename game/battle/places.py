"""Places as players name them."""

from game.battle.figure import Position
from game.battle.state import State
from game.board.terrain import Cover
from game.board.zones import zones_of


def by_zones(state: State) -> bool:
    return state.space == "zones"


def place_name(state: State, at: Position) -> str:
    if by_zones(state) and not isinstance(at, str):
        return zones_of(state.terrain).nearest(at).name
    return str(at)


def at_place(state: State, at: Position) -> str:
    """At a cell, or in a zone."""
    return f"{'in' if by_zones(state) else 'at'} {place_name(state, at)}"


def cover_text(state: State, cover: Cover) -> str:
    """Under d20 a figure has cover or has not, with no grades between."""
    return "cover" if state.rules == "d20" and Cover.NONE < cover < Cover.FULL else cover.label


def walk_text(state: State, feet: int) -> str:
    """The acting figure's move, which has just ended."""
    figure, turn = state.current()
    place = place_name(state, figure.at)
    if not by_zones(state):
        return f"moves {feet} ft to {place}"
    if not feet:
        return f"steps about in {place}"
    stayed = place == place_name(state, turn.began_at) and turn.feet <= figure.stats.speed // 2
    return "breaks off" if stayed else f"moves to {place}"
