"""A turn under the siege rules: a half move and an attack, or a full move."""

from collections.abc import Sequence

from game.battle.model.commands import Command
from game.battle.model.plans import ChargeTerms, MovePlan
from game.battle.model.state import State
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.grid.cells import Feet
from game.rules.commands import Charge
from game.rules.siege.turn import attacks_left
from game.rules.spaces.words import words_of
from game.ui.kit.cards import Row
from game.ui.presenters.spaces import space_presenter


class SiegeTurn:
    provokes = "gives a free attack"
    haste = "rush"

    def chips(self, state: State) -> list[tuple[str, str, bool]]:
        return []

    def why_no_attack(self, state: State) -> str:
        has_acted = state.current()[1].has_acted
        return "has already attacked this turn" if has_acted else "has moved too far to attack"

    def attacks_left_text(self, state: State, attack: int, made: int) -> str:
        count = state.current()[0].stats.attacks[attack].count
        return f"{count - made} of {count} left"

    def blows(self, state: State, attack: int) -> int:
        attacks = state.current()[0].stats.attacks
        routine = attacks[attack].routine
        return (
            sum(a.count for a in attacks if routine and a.routine == routine)
            or attacks[attack].count
        )

    def charge_text(self, terms: ChargeTerms) -> list[str]:
        return [
            f"A straight run of {terms.least} to {terms.most} ft",
            f"{terms.bonus.value:+d} damage",
        ]

    def chore_cost(self, state: State, feet: Feet) -> str:
        return words_of(state).distance(state.current()[0], feet)

    door_note = chore_cost

    def cost_rows(
        self, state: State, commands: Sequence[Command], move: MovePlan | None
    ) -> list[Row]:
        if move is None:
            return []
        if isinstance(commands[-1], Charge):
            guard = Row("Until its next turn", f"{state.house.charge_ac:+d} AC", theme.WARNING)
            return [Row("Runs first", f"{move.feet} ft", theme.TEXT), guard, *_risk_rows(move)]
        rows = space_presenter(state).walk_rows(move, commands[-1])
        if not move.may_attack and attacks_left(state):
            begun = state.current()[1].attacks
            loss = (
                "Moving gives up its other attacks" if begun else "A full move: no attack after it"
            )
            rows.append(Row(loss, colour=theme.ACCENT))
        return rows + _risk_rows(move)


def _risk_rows(move: MovePlan) -> list[Row]:
    if (save := move.save) is None:
        return []
    odds = f"needs {save.needs}+ · {percent(save.chance)}"
    title = f"{save.title} ({save.difficulty})"
    return [Row(title, odds, theme.WARNING), Row("A failure leaves it prone there")]
