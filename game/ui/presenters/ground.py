"""The ground that a move ends on, for its card."""

from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.board.terrain import Ground
from game.grid.cells import Cell
from game.rules.rule_sets import rules_of
from game.ui.kit.cards import Row


def ground_rows(state: State, move: MovePlan) -> list[Row]:
    """What the acting figure's move ends on, unless that is open floor."""
    if not move.path or not isinstance(end := move.path[-1], Cell):
        return []
    ground, rushing = state.terrain.ground_at(end), state.current()[1].rush is not None
    cost = "full speed" if rushing and ground != Ground.WINDOW else "double cost"
    if ground.cover:
        kind = "Window" if ground == Ground.WINDOW else "Low obstacle"
        return [Row(f"{kind}: {rules_of(state).cover_text(ground.cover)}, {cost}")]
    return [Row(f"Difficult ground: {cost}")] if ground.is_difficult else []
