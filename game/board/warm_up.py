"""Getting the kernels ready before a player waits for them."""

from game.board.board import Board, board_for
from game.board.safe_routes import safe_routes
from game.board.terrain import Barrier, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid

_A, _B = Cell(1, 0), Cell(1, 2)


def warm_up() -> None:
    """Compile or load every kernel. Other threads may use boards meanwhile."""
    warm_up_movement()
    warm_up_sight()


def warm_up_movement() -> None:
    board = _small_board()
    routes = board.routes(_A, "medium", odd=False, diagonals="5", blocked=(), limit=None)
    routes.nearest([_B])
    routes.path_to(_B)
    routes.feet_at(board.nodes.of_cells)
    safe_routes(board, _A, "medium", odd=False, diagonals="5", blocked=(), limit=None, threats={})


def warm_up_sight() -> None:
    board = _small_board()
    board.sees(_A, _B)
    board.sight_lines(board.nodes.of_cells[0], board.nodes.of_cells[2])
    board.cover(_A, _B)
    board.covers(board.nodes.of_cells[0], board.nodes.of_cells[2])
    board.doors_beside([_A])
    board.field_of_view(_A)
    board.lit(board.terrain.ground_array(), [(_A, 5)])


def _small_board() -> Board:
    door = Barrier("door", ((512, 0), (512, 256)))
    return board_for(Terrain(Grid("square", 3, 3), bytes(9), (door,)))
