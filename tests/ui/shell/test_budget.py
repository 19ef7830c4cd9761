import pytest

from game.ui.shell.schedule import Budget


def queue_ends(*frames):
    budget, ends = Budget(), []
    for now in frames:
        budget.main_took(now)
        ends.append(budget.queue_end(now))
    return ends


def test_queued_jobs_fill_a_quick_frame_and_get_a_fair_share_where_every_frame_is_late():
    ends = queue_ends(0.004, *[0.02] * 5, 0.004)
    assert ends == pytest.approx([0.0115, 0.02, 0.02, 0.02, 0.02, 0.028, 0.0115])


def test_queued_jobs_creep_on_in_frames_that_are_only_just_in_time():
    assert queue_ends(*[0.014] * 6)[3:] == pytest.approx([0.014, 0.0143, 0.0143])


def test_a_whole_4k_picture_is_not_handed_over_late_in_a_frame_but_a_token_is():
    budget = Budget()
    assert budget.has_time_to_present(0.001, 3840 * 2160)
    assert not budget.has_time_to_present(0.009, 3840 * 2160)
    assert budget.has_time_to_present(0.009, 256 * 256)


def test_the_table_waits_out_a_slow_frame_but_never_two():
    budget = Budget()
    waits = [budget.lets_sides_wait(now) for now in (0.005, 0.02, 0.02, 0.02, 0.005)]
    assert waits == [False, True, False, True, False]


def test_the_table_waits_longer_rather_than_make_a_full_frame_late():
    budget = Budget()
    assert [budget.lets_sides_wait(0.014) for _ in range(6)] == [True] * 4 + [False, True]


@pytest.mark.parametrize(("now", "waited"), [(0.004, 0), (0.0085, 0), (0.01, 4), (0.014, 12)])
def test_a_long_step_waits_for_a_light_frame_but_not_for_ever(now, waited):
    budget, allowed = Budget(), []
    for _ in range(20):
        budget.main_took(now)
        allowed.append(budget.long_steps_end > now)
    assert allowed.index(True) == waited


def test_among_full_frames_it_is_the_lighter_that_do_the_least_work():
    ends = queue_ends(*[0.012, 0.015] * 4)
    assert ends[-2:] == pytest.approx([0.0123, 0.015])
