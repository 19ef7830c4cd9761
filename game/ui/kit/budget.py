"""Shares a frame's time between the main window, the other windows and the chores."""

_PANELS_UNTIL = 0.007
_SIDES_UNTIL = 0.009
_CHORES_UNTIL = 0.0115
"""Seconds into a frame, which leaves time for the last piece of work to overrun."""
_PRESENT_BY = 0.014
_PRESENTING_A_PIXEL = 1e-9
_MOST_LATE_FRAMES = 4
_SHARE_OF_A_LATE_FRAME = 0.4


class Budget:
    """Times are seconds since the frame began.

    The main window never waits. Where it alone is late frame after frame, the rest get a share
    on top, or they would never be done.
    """

    def __init__(self) -> None:
        self._late_frames = 0

    def main_took(self, now: float) -> None:
        self._late_frames = self._late_frames + 1 if now > _CHORES_UNTIL else 0

    def has_time_for_a_panel(self, now: float) -> bool:
        return now < _PANELS_UNTIL

    def sides_end(self, now: float) -> float:
        return max(_SIDES_UNTIL, now * self._stretch)

    def chores_end(self, now: float) -> float:
        return max(_CHORES_UNTIL, now * self._stretch)

    def has_time_to_present(self, now: float, pixels: int) -> bool:
        return now + pixels * _PRESENTING_A_PIXEL <= max(_PRESENT_BY, now * self._stretch)

    @property
    def _stretch(self) -> float:
        return 1 + _SHARE_OF_A_LATE_FRAME * (self._late_frames > _MOST_LATE_FRAMES)
