"""Getting the kernels ready before a player waits for them."""

from game.board.board import board_for
from game.board.safe_routes import safe_routes
from game.board.terrain import Barrier, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid


def warm_up() -> None:
    """Compile or load every kernel. Other threads may use boards meanwhile."""
    door = Barrier("door", ((512, 0), (512, 256)))
    board = board_for(Terrain(Grid("square", 3, 3), bytes(9), (door,)))
    a, b = Cell(1, 0), Cell(1, 2)
    routes = board.routes(a, "medium", odd=False, diagonals="5", blocked=(), limit=None)
    routes.nearest([b])
    routes.path_to(b)
    routes.feet_at(board.nodes.of_cells)
    board.sees(a, b)
    board.sight_lines(board.nodes.of_cells[0], board.nodes.of_cells[2])
    board.cover(a, b)
    board.covers(board.nodes.of_cells[0], board.nodes.of_cells[2])
    board.doors_beside([a])
    safe_routes(board, a, "medium", odd=False, diagonals="5", blocked=(), limit=None, threats={})
    board.field_of_view(a)
