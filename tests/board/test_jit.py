import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.board.board import board_for
from game.board.jit import kernel
from game.board.safe_routes import safe_routes
from game.board.warm_up import warm_up
from tests.board.random_maps import LAYOUTS, random_map


def answers():
    found = []
    for seed, layout in enumerate(LAYOUTS * 2):
        rng = random.Random(seed)
        board = board_for(*random_map(rng, layout, side=9))
        cells = list(board.grid.cells())
        start = rng.choice([cell for cell in cells if board.can_stand(cell)])
        rules = {"odd": True, "diagonals": "5-10-5", "blocked": cells[:2], "limit": 40}
        threats = {cell: 1 << rng.randrange(100) for cell in rng.sample(cells, 8)}
        found += [
            board.field_of_view(start).tolist(),
            board.sight_lines(board.nodes.of_cells[0], board.nodes.of_cells[-1]).tolist(),
            board.routes(start, "medium", **rules).path_to(rng.choice(cells)),
            [(board.cover(start, cell), board.doors_beside([cell])) for cell in cells],
            board.routes(start, "medium", **rules).reached(),
            safe_routes(board, start, "medium", **rules, threats=threats),
            safe_routes(board, start, "medium", **rules, threats=threats, goal=rng.choice(cells)),
        ]
    return repr(found)


def test_plain_python_gives_the_same_answers_without_importing_numba():
    program = "import sys, tests.board.test_jit as t; print(t.answers(), 'numba' in sys.modules)"
    plain = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=os.environ | {"BATTLEMAT_NO_NUMBA": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert plain.stdout == f"{answers()} False\n", plain.stderr


def test_a_kernel_runs_where_no_cache_can_be_kept():
    names = {}
    exec("def double(x): return 2 * x", names)  # With no file, numba finds no place for a cache.
    assert kernel(names["double"])(21) == 42


def test_the_board_can_be_used_while_another_thread_warms_it_up():
    with ThreadPoolExecutor() as pool:
        warming, meanwhile = pool.submit(warm_up), answers()
        warming.result()
    assert meanwhile == answers()
