"""The points on which rule sets read the same squares or hexes differently."""

from typing import NamedTuple


class GridRules(NamedTuple):
    """One rule set's answers to them. Each is False by default."""

    past_pits: bool = False
    """A step may cut the corner of an impassable cell, though never of a wall."""
    slowest_cell: bool = False
    """A big figure pays for the worst ground that it occupies, and not only for what it enters."""
    low_cover_near_target: bool = False
    """A low obstacle counts near the target, and not wherever the attacker cannot lean over it."""
    bursts_from_crossings: bool = False
    """On squares, a burst is centred where grid lines cross."""


USUAL = GridRules()
