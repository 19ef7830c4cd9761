import pytest

from game.ui.kit.budget import Budget


def test_the_table_waits_out_a_slow_frame_but_never_two():
    budget = Budget()
    waits = [budget.lets_sides_wait(now) for now in (0.005, 0.02, 0.02, 0.02, 0.005)]
    assert waits == [False, True, False, True, False]


def test_chores_fill_a_quick_frame_and_still_get_on_where_every_frame_is_slow():
    budget = Budget()
    ends = [budget.chores_end(now) for now in (0.004, *[0.02] * 5)]
    assert ends == pytest.approx([0.0115, 0.021, 0.021, 0.021, 0.021, 0.028])
