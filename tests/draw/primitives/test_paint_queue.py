from itertools import count

from game.draw.primitives.paint_queue import LONG_STEP, JobSlot, PaintQueue


def job(done, name, *pauses):
    yield from pauses
    done.append(name)


def test_a_long_step_waits_for_the_start_of_a_frame_and_holds_up_no_other_job():
    done, queue = [], PaintQueue(count().__next__)
    queue.add(slow := job(done, "slow", None, LONG_STEP))
    queue.add(job(done, "quick", *[None] * 5))
    queue.work_until(99, long_steps_end=0)
    assert done == ["quick"]
    queue.clear()
    queue.add(slow)
    queue.take_long_steps(0)
    assert done == ["quick"]
    queue.take_long_steps(999)
    assert done == ["quick", "slow"]
    assert queue.is_empty
    assert queue.is_worth_a_frame


def test_a_long_step_that_is_met_early_is_taken_at_once():
    done, queue = [], PaintQueue(count().__next__)
    queue.add(job(done, "slow", LONG_STEP, LONG_STEP))
    queue.work_until(99, long_steps_end=50)
    assert done == ["slow"]


def test_a_slot_does_its_job_once_for_each_key():
    done, queue, slot = [], PaintQueue(count().__next__), JobSlot()

    def frame(key):
        is_due = slot.ask(queue, key, lambda: job(done, key, None))
        queue.work_until(999)
        return is_due

    assert [frame(key) for key in "aabb"] == [True, False, True, False]
    assert done == ["a", "b"]
