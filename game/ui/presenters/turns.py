"""What a turn has left and what each deed costs: the protocol, and each rule set's presenter."""

from collections.abc import Sequence
from typing import Protocol

from game.battle.model.commands import Command
from game.battle.model.plans import ChargeTerms, MovePlan
from game.battle.model.state import State
from game.grid.cells import Feet
from game.ui.kit.cards import Row
from game.ui.presenters.d20.turn import D20Turn
from game.ui.presenters.siege.turn import SiegeTurn


class TurnPresenter(Protocol):
    """The acting figure's turn as a rule set shows it. An `attack` is an index into its attacks."""

    provokes: str
    """What a risky move does."""
    haste: str
    """The name of the switch, among the rule set's actions, that carries a figure further."""

    def chips(self, state: State) -> list[tuple[str, str, bool]]:
        """Each kind of action that a turn has: its name, its uses, and whether it is left."""

    def why_no_attack(self, state: State) -> str:
        """It follows the figure's name."""

    def attacks_left_text(self, state: State, attack: int, made: int) -> str: ...

    def blows(self, state: State, attack: int) -> int:
        """How many attacks the next one is counted among."""

    def charge_text(self, terms: ChargeTerms) -> list[str]: ...

    def chore_cost(self, state: State, feet: Feet) -> str:
        """Of working a door or leaving the map."""

    def door_note(self, state: State, feet: Feet) -> str:
        """Beside the title of a door's card."""

    def cost_rows(
        self, state: State, commands: Sequence[Command], move: MovePlan | None
    ) -> list[Row]:
        """For the card of a click that gives these commands."""


TURNS: dict[str, TurnPresenter] = {"siege": SiegeTurn(), "d20": D20Turn()}


def turn_presenter(state: State) -> TurnPresenter:
    return TURNS[state.rules]
