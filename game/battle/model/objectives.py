"""What a battle is fought for."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from game.battle.model.data import Data

Goal: TypeAlias = Literal[
    "hold-ground", "last-band-standing", "slay-the-leader", "break-through", "survive"
]

Measure: TypeAlias = Literal["match value", "Unit Value"]
"""Of what a figure is worth. Whatever is stored without one is in Unit Value."""
MATCH_VALUE: Measure = "match value"
UNIT_VALUE: Measure = "Unit Value"

MOST_ROUNDS = 100


class Objective(Data):
    """Whatever it is, the last side standing wins too."""

    kind: Goal
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    """The battle is scored when this round ends."""
    needs: Annotated[int, Meta(ge=1)] | None = None
    """The points that hold the ground, or the figures that must break through. None for half."""
    side: str | None = None
    """Who must survive or break through, or whose leader is hunted. None for every side."""
    area: str | None = None
    """The name of the area of the map to hold or to reach. None for the usual one."""
    scored_in: Measure | None = None
    must_keep: Annotated[int, Meta(ge=0, le=100)] = 0
    """The percentage of its value that a side must have on the ground to have survived."""

    @property
    def measure(self) -> Measure:
        return self.scored_in or UNIT_VALUE


class About(NamedTuple):
    title: str
    usual_rounds: int


GOALS: dict[Goal, About] = {
    "hold-ground": About("Hold the ground", 10),
    "last-band-standing": About("Last band standing", 10),
    "slay-the-leader": About("Slay the leader", 20),
    "break-through": About("Break through", 10),
    "survive": About("Survive", 6),
}
