import pytest

from game.ui.kit.budget import Budget


def test_chores_fill_a_quick_frame_and_still_get_on_where_every_frame_is_slow():
    budget, ends = Budget(), []
    for now in (0.004, *[0.02] * 5, 0.004):
        budget.main_took(now)
        ends.append(budget.chores_end(now))
    assert ends == pytest.approx([0.0115, 0.02, 0.02, 0.02, 0.02, 0.028, 0.0115])


def test_a_whole_4k_picture_is_not_handed_over_late_in_a_frame_but_a_token_is():
    budget = Budget()
    assert budget.has_time_to_present(0.001, 3840 * 2160)
    assert not budget.has_time_to_present(0.009, 3840 * 2160)
    assert budget.has_time_to_present(0.009, 256 * 256)
