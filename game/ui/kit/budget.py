"""Shares a frame's time between the main window, the other windows and the chores."""

_WORK_UNTIL = 0.0115
"""Seconds into a frame, which leaves time for the last piece of work to overrun."""
_USUAL_FOR_SIDES = 0.003
_MOST_LATE_FRAMES = 4
_SHARES = 0.05, 0.4
"""What chores add to a late frame: seldom much, but enough to get on where every frame is late."""


class Budget:
    """Times are seconds since the frame began."""

    def __init__(self) -> None:
        self._sides_take = 0.0
        self._sides_waited = False
        self._late_frames = 0

    def lets_sides_wait(self, now: float) -> bool:
        """A new turn is slow to work out for both windows, so they may take a frame each."""
        is_late = now + max(_USUAL_FOR_SIDES, self._sides_take) > _WORK_UNTIL
        self._sides_waited = is_late and not self._sides_waited
        return self._sides_waited

    def sides_took(self, seconds: float) -> None:
        self._sides_take = max(seconds, 0.8 * self._sides_take)

    def chores_end(self, now: float) -> float:
        self._late_frames = self._late_frames + 1 if now > _WORK_UNTIL else 0
        return max(_WORK_UNTIL, now * (1 + _SHARES[self._late_frames > _MOST_LATE_FRAMES]))
