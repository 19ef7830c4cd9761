"""How much a computer player cares about each thing. Scores are in hit points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    caution: float = 0.75
    """For each hit point that its side is likely to lose before its next turn."""
    foresight: float = 0.03
    """For each that it could deal in melee on its next turn."""
    aim: float = 0.35
    """For each that it could deal by shooting on its next turn."""
    urge: float = 0.3
    """The share of an attack that it gives to be a turn's walk nearer the enemy."""
    impatience: float = 0.3
    """How much foresight and urge grow with each round of a lull."""
    archer_urge: float = 0.25
    """An archer's urge, as a share of the usual."""
    cohesion: float = 2.4
    """The share of an attack that it gives not to be a turn's walk ahead of its line."""
    company: float = 1.2
    """The share of an attack that it gives not to be a turn's walk astray of its band."""
    lead: int = 25
    """The feet that it may be ahead of its line for nothing, since the others move too."""
    patience: float = 0.4
    """The share of an attack that it gives to let the enemy come through a narrow way first."""
    longest_wait: float = 2.0
    """The lull after which it goes through itself."""
    charge_fear: float = 0.5
    """The chance that an enemy who could charge it does."""
    contact_fear: float = 0.05
    """What it counts an enemy who could come up to it, but not attack yet."""
    mob_fear: float = 0.35
    """How much worse each further attacker makes every blow."""
    support: float = 0.3
    """For each ally whose blows it helps by joining a melee."""
    trap_odds: float = 0.6
    """The chance that an enemy walks through the ground that it covers."""
    spacing: float = 0.8
    """For each hit point more that an enemy's area is likely to take."""
    spell_fear: float = 0.4
    """What a power that could be used on it counts for, beside a shot."""
    loneliness: float = 1.0
    """The share of an attack that it gives for each attacker more than it has friends at hand."""
    pressure: float = 1.3
    """How much its urge follows which side is the stronger from a distance."""
    thrift: float = 0.25
    """How dearly it holds a blast or a boon for later."""
    tactics: bool = True
    """It charges, dodges, covers ground, and moves after attacking."""
    looks: int = 8
    """How many of its most promising attacks it has the rule set work out in full."""


VETERAN = Style()
REGULAR = Style(
    caution=0.0,
    foresight=0.0,
    cohesion=0.0,
    company=0.0,
    urge=0.45,
    support=0.0,
    spacing=0.0,
    spell_fear=0.0,
    loneliness=0.0,
    pressure=0.0,
    patience=0.0,
    tactics=False,
    looks=3,
)
