"""Has the veteran go through a battle's turns, off the main thread."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from game.ai.review.decisions import Judgement, judge
from game.ai.review.timeline import Timeline


class JudgingTask:
    def __init__(self, timeline: Timeline, steps: Sequence[int]) -> None:
        self._worker = ThreadPoolExecutor(1)
        self.waiting = deque(self._worker.submit(judge, timeline, index) for index in steps)
        self.turns = len(self.waiting)
        self.judgements: dict[int, Judgement] = {}
        """By step, so far."""

    @property
    def left(self) -> int:
        return len(self.waiting)

    def collect(self) -> None:
        """Takes in what is ready, and raises any fault that the worker met."""
        while self.waiting and self.waiting[0].done():
            if judgement := self.waiting.popleft().result():
                self.judgements[judgement.step] = judgement

    def stop(self) -> None:
        self.waiting.clear()
        self._worker.shutdown(wait=False, cancel_futures=True)
