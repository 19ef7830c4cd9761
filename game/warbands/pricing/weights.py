"""The numbers of the formula that are fitted to battles."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each default is the sensible guess that a fit starts from, and is pulled back towards.

    With any that are above 0, and the `SHARES` below 1, nothing better is ever cheaper.
    """

    offence: float = 0.5
    """Harm's share of a soldier's price. The rest is for staying power."""
    blend: float = 0.4
    """Near 0 the two multiply, and at 1 they add."""
    growth: float = 1.15
    """Twice the harm and twice the staying power cost 2 to this power."""
    body: float = 0.04
    """For standing in the way, in soldiers."""
    ranks: float = 0.8
    """What each rank of the panel counts for beside the one below."""
    magic: float = 0.25
    """The spells that it faces, for each round of blows."""
    regeneration: float = 1.5
    """The rounds of it that count as hit points."""
    morale: float = 0.3
    """The staying power lost by one that is sure to run."""
    later_turns: float = 0.65
    """What each turn counts for beside the one before."""
    later_blows: float = 0.75
    """What a round's attacks count for after the best, since a move may forfeit them."""
    reach: float = 0.1
    shots: float = 0.7
    """Beside blows, once the sides have met."""
    range: float = 0.4
    """For what is done before they meet."""
    spells: float = 1.0
    control: float = 0.8
    """A power's effects beside its damage."""
    area: float = 1.0
    support: float = 0.6
    """Healing and boons."""
    tricks: float = 0.08
    speed: float = 0.2
    flight: float = 0.15
    initiative: float = 0.01
    bulk: float = 0.1
    """Against a big figure, which more can get at, and which fewer ways will take."""


SHARES = ("offence", "morale", "later_turns", "later_blows")
