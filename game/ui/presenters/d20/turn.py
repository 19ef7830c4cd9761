"""A turn under the d20 rules: which actions are left, and which each deed takes."""

from collections.abc import Iterator, Sequence

from game.battle.model.commands import Command
from game.battle.model.plans import ChargeTerms, MovePlan
from game.battle.model.state import State
from game.draw.primitives import theme
from game.grid.cells import Feet
from game.rules.commands import Charge, Move, Strike, UseDoor
from game.rules.d20 import charge, turn
from game.rules.d20.full_attack import attacks_after, routine_of, times_a_round
from game.rules.d20.movement import is_crawl, is_step
from game.rules.d20.weapons import Load, loading
from game.ui.kit.cards import Row
from game.ui.presenters.d20.sheet import bonuses_text
from game.ui.presenters.grid import ground_rows

_ACTIONS = (
    ("Move", "Walk up to its speed, stand up, crawl, load, or work a door."),
    ("Standard", "Attack, use a power, ready, take total defence, or move again."),
    ("Full-round", "In place of both: a full attack, a charge, a run or a withdrawal."),
    ("Free", "Drop prone."),
    ("Non-action", "A 5-ft step, in a turn with no other movement."),
)


class D20Turn:
    provokes = "provokes"
    haste = "run"

    def chips(self, state: State) -> list[tuple[str, str, bool]]:
        return [(*kind, left) for kind, left in zip(_ACTIONS, turn.left(state), strict=True)]

    def why_no_attack(self, state: State) -> str:
        return "has no action left for that attack"

    def attacks_left_text(self, state: State, attack: int, made: int) -> str:
        return f"{bonuses_text(state.current()[0].stats, attack, made)} left"

    def blows(self, state: State, attack: int) -> int:
        """The first stands alone, since the figure has yet to choose a full attack."""
        figure, now = state.current()
        routine = routine_of(figure.stats, attack)
        return sum(times_a_round(figure.stats, each) for each in routine) if now.attacks else 1

    def charge_text(self, terms: ChargeTerms) -> list[str]:
        run = f"The full round: a straight, clear run of {terms.least} to {terms.most} ft"
        return [run, f"{terms.bonus.value:+d} to hit"]

    def chore_cost(self, state: State, feet: Feet) -> str:
        return f"{feet} ft" if feet else "a move action"

    def door_note(self, state: State, feet: Feet) -> str:
        return ""

    def cost_rows(
        self, state: State, commands: Sequence[Command], move: MovePlan | None
    ) -> list[Row]:
        taken = _costs(state, commands, move.feet if move else 0)
        rows = [Row(action, brief, theme.TEXT) for action, brief in taken]
        if move is None:
            return rows
        if not isinstance(commands[-1], Strike | Charge):
            rows += ground_rows(state, move)
        if state.current()[1].gait == "run":
            rows.append(Row("No Dex bonus to AC until its next turn", colour=theme.WARNING))
        elif not move.may_attack and turn.attacks_left(state):
            rows.append(Row("No attack after it", colour=theme.ACCENT))
        return rows


def _costs(state: State, commands: Sequence[Command], feet: Feet) -> Iterator[tuple[str, str]]:
    """For each part of what a click would do, the action that it takes and what follows."""
    figure, now = state.current()
    may_go_on = turn.left(state).full_round
    for command in commands:
        if is_step(state, command):
            yield "5-ft step", "no other movement"
        elif is_crawl(state, command):
            yield "Crawls", "a move action"
        elif isinstance(command, Load):
            yield "Loads first", f"a {loading(figure.stats.attacks[command.attack])} action"
        elif isinstance(command, Move):
            yield _walk_text(state, feet), f"{feet} ft"
            may_go_on = False
        elif isinstance(command, UseDoor):
            yield "The door", "a move action"
        elif isinstance(command, Charge):
            yield "Runs first, for the full round", f"{feet} ft"
            yield "Until its next turn", f"{charge.TO_AC:+d} AC"
        elif isinstance(command, Strike) and now.attacks:
            yield "Full attack", "the full round"
        elif isinstance(command, Strike):
            more = may_go_on and attacks_after(figure.stats, [command.attack])
            yield "Standard action", "a full attack may follow" if more else ""


def _walk_text(state: State, feet: int) -> str:
    figure, now = state.current()
    if now.gait:
        return f"{now.gait.capitalize()}, for the full round"
    return "Two move actions" if now.feet + feet > turn.speed_of(figure) else "Move action"
