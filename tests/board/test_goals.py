import random

import pytest

from game.board.board import board_for
from tests.board.random_maps import LAYOUTS, random_map


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_search_that_stops_at_its_goals_finds_the_same_way_to_the_nearest(layout):
    rng, shortened = random.Random(layout), 0
    for _ in range(4):
        board = board_for(*random_map(rng, layout, side=9))
        floor = [cell for cell in board.grid.cells() if board.can_stand(cell)]
        start, *goals = rng.sample(floor, 6)
        rules = {"odd": True, "diagonals": "5-10-5", "blocked": goals[:1], "limit": None}
        whole = board.routes(start, "medium", **rules)
        short = board.routes(start, "medium", **rules, goals=goals)
        goal = whole.nearest(goals)
        assert short.nearest_goal() == goal
        assert goal is None or short.path_to(goal) == whole.path_to(goal)
        shortened += len(short.reached()) < len(whole.reached())
    assert shortened
