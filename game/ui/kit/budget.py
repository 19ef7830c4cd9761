"""Shares a frame's time between the main window, the other windows and the paint queue."""

_PANELS_UNTIL = 0.007
_SIDES_UNTIL = 0.009
_QUEUE_UNTIL = 0.0115
"""Seconds into a frame, which leaves time for the last piece of work to overrun."""
_PRESENT_BY = 0.014
_FRAME = 0.016
_LEAST_FOR_SIDES, _LEAST_FOR_QUEUE = 0.001, 0.0003
_PRESENTING_A_PIXEL = 1e-9
_MOST_IN_A_ROW = 4
_SHARE_OF_A_LATE_FRAME = 0.4


class Budget:
    """Times are seconds since the frame began.

    The main window never waits. Where it leaves no time frame after frame, the rest get a little
    all the same. Where it alone is too slow, no frame is to be saved, and they get a fair share.
    """

    def __init__(self) -> None:
        self._late_frames = 0
        self._frames_without_jobs = 0
        self._sides_waited = False

    def main_took(self, now: float) -> None:
        self._late_frames = self._late_frames + 1 if now > _FRAME else 0

    def has_time_for_a_panel(self, now: float) -> bool:
        return now < _PANELS_UNTIL

    def lets_sides_wait(self, now: float) -> bool:
        self._sides_waited = now > _QUEUE_UNTIL and not self._sides_waited
        return self._sides_waited

    def sides_end(self, now: float) -> float:
        return max(_SIDES_UNTIL, now + _LEAST_FOR_SIDES, now * self._stretch)

    def queue_end(self, now: float) -> float:
        self._frames_without_jobs = self._frames_without_jobs + 1 if now > _QUEUE_UNTIL else 0
        least = _LEAST_FOR_QUEUE * (self._frames_without_jobs > _MOST_IN_A_ROW)
        return max(_QUEUE_UNTIL, now + least, now * self._stretch)

    def has_time_to_present(self, now: float, pixels: int) -> bool:
        return now + pixels * _PRESENTING_A_PIXEL <= max(_PRESENT_BY, self.sides_end(now))

    @property
    def _stretch(self) -> float:
        return 1 + _SHARE_OF_A_LATE_FRAME * (self._late_frames > _MOST_IN_A_ROW)
