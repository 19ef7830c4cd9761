"""The jobs are built-in functions, so that a worker has next to nothing to import."""

import math
import multiprocessing
import os
import subprocess
import sys
import threading
import time

import pytest

from game.ai.trials.workers import WorkerLost, in_processes


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    assert multiprocessing.active_children() == []


def test_a_dead_worker_is_reported():
    with pytest.raises(WorkerLost, match=r"died \(exit status 7\)"):
        list(in_processes(os._exit, range(7, 8), 1))


def test_a_fault_in_a_worker_is_raised_with_its_job():
    with pytest.raises(ValueError, match="In job -1"):
        list(in_processes(math.sqrt, range(-1, 0), 1))


def test_stopping_does_not_wait_for_a_busy_worker():
    stop = threading.Event()
    results = in_processes(time.sleep, range(0, 9000, 8000), 1, stop)
    next(results)
    stop.set()
    assert list(results) == []


def test_a_worker_ends_with_a_parent_that_is_killed():
    program = (
        "import os, time; from game.ai.trials.workers import in_processes\n"
        "for _ in in_processes(time.sleep, range(0, 300, 200), 1): os._exit(3)"
    )
    # The worker shares the output pipe, which stays open for as long as it lives.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=100)
    assert (ended.returncode, ended.stderr) == (3, b"")
