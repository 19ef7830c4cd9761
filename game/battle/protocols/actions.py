"""What a rule set offers the acting figure, for menus, keys, the computer and random play."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import Effect
from game.battle.model.figure import FigureId

Role: TypeAlias = Literal[
    "charge", "cover", "gait", "rush", "parry", "guard", "stand", "drop", "load", "aid", "wait",
    "finish", "manoeuvre", "free", "obey", "fly", "jump", "boost", "ready",
]  # fmt: skip
"""What an action is for, which is all that a computer player knows of it.

A `parry` guards against melee, and a `guard` against everything. A `manoeuvre` is weighed by its
consequences. `aid` is for a fallen ally, and `finish` for a fallen enemy. To get `free` is to
break a bond, and to `obey` is to make a compelled move. A `boost` takes no action, and is weighed
by the plan of the attack that follows. To `ready` is to hold an attack, and its choices are named
for their triggers, such as "reach".
"""


@dataclass(frozen=True)
class Action:
    """Anything beyond a plain move, attack or power."""

    label: str
    command: Command | None = None
    """None for one that is given by way of its `choices`, or of an area."""
    cost: str = ""
    """As in "A move action"."""
    icon: str | None = None
    key: str | None = None
    targeting: Literal["none", "list", "figure", "area"] = "none"
    """How the player says which: from a list, or by pointing at the mat."""
    choices: tuple["Action", ...] = ()
    target: FigureId | None = None
    attack: int | None = None
    """The weapon that it is about, as an index into the stat block's attacks."""
    name: str = ""
    """Tells apart those with one role. In a computer's reason it follows the figure's name."""
    on: bool | None = None
    """For a switch: whether it is on now, so that the command turns it off."""
    button: str = ""
    """A short label, when the moment calls for a button of its own."""
    tip: str = ""
    """That button's tooltip, if not the label."""
    role: Role | None = None
    refusal: Refusal | None = None
    """The referee fills these two in. A choice of figure may need a walk first, so has neither."""

    @property
    def title(self) -> str:
        """The label without its terms or its dots."""
        return self.label.partition(":")[0].removesuffix("…")

    def commands(self) -> Iterator[Command]:
        """Its own, or those of its choices."""
        if self.command:
            yield self.command
        for choice in self.choices:
            yield from choice.commands()


class Consequence(NamedTuple):
    """Something that a manoeuvre, or an attack beyond its own damage, may do to a figure."""

    words: str
    """As in "to trip it"."""
    chance: float
    figure: FigureId
    effect: Effect | None = None
    damage: float = 0
    """On average. What the figure is spared is negative."""
    ends: bool = False
    """The figure is rid of the effect."""
