"""Experience and treasure for what the party has overcome."""

from fractions import Fraction

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Awarded
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving, happen

EXPERIENCE_A_RATING = 300
"""Shared among the party. Four of them then gain a campaign's level in 13 even fights."""
GOLD_A_RATING = 100
_PENNILESS = ("animal", "construct", "ooze", "plant", "vermin")
_DULLEST_HOARDER = 5
"""The Intelligence of an ogre. Beasts and the walking dead have less, or none."""


class Award(Command):
    """The GM adds to what the party has won, or takes from it."""

    experience: int
    gold: int


def _rating(stats: StatBlock) -> Fraction:
    return Fraction(stats.cr or stats.level)


def _keeps_treasure(stats: StatBlock) -> bool:
    return stats.type not in _PENNILESS and stats.abilities.get("int", 10) >= _DULLEST_HOARDER


def earned(state: State) -> Awarded | None:
    """For the foes who are out of the fight and have not been counted, if any of the party stands.

    The fled take their treasure along, and a map whose notes hold gold has no other.
    """
    party = [f for f in state.figures.values() if f.side == state.party and f.is_living]
    uncounted = (f for f in state.figures.values() if f.id not in state.overcome)
    foes = (figure for figure in uncounted if figure.side != state.party)
    beaten = [figure for figure in foes if figure.status not in ("standing", "removed")]
    if not (beaten and any(figure.is_standing for figure in party)):
        return None
    shares = sum(not figure.stats.is_monster for figure in party) or len(party)
    experience = EXPERIENCE_A_RATING * sum(_rating(figure.stats) for figure in beaten) // shares
    robbed = (f.stats for f in beaten if f.status != "fled" and _keeps_treasure(f.stats))
    is_stocked = any(note.gold for note in state.terrain.markers.notes)
    gold = 0 if is_stocked else int(GOLD_A_RATING * sum(map(_rating, robbed)))
    return Awarded(experience, gold, tuple(figure.id for figure in beaten))


def check_award(state: State, command: Award) -> Refusal | None:
    if min(state.experience + command.experience, state.gold + command.gold) < 0:
        return Refusal("too much", "The party has not won so much.")
    return (
        None
        if command.experience or command.gold
        else Refusal("no change", "That changes nothing.")
    )


def award(state: State, command: Award) -> Resolving[State]:
    return (yield from happen(Awarded(command.experience, command.gold)))
