"""Undo, which between the players of a skirmish stops at the last die unless they agree."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.battle.engine.history import Abandoned
from game.ui.battle.context import BattleContext
from game.ui.kit.dialogs import Answer, Confirm


def undo(context: BattleContext) -> None:
    _go_back(context, context.match.undo, context.match.undo_needs_agreement)


def rewind(context: BattleContext, cursor: int, then: Callable[[], None] = lambda: None) -> None:
    """To any place in the history, once the players agree if they have to."""
    match = context.match

    def step() -> None:
        match.rewind(cursor)
        then()

    _go_back(context, step, match.rewind_needs_agreement(cursor))


def return_to(context: BattleContext, line: Abandoned) -> None:
    """In a contest, it takes dice back as an undo does, or brings back some that were."""
    _go_back(context, partial(context.match.return_to, line), context.match.is_contest)


def _go_back(context: BattleContext, step: Callable[[], None], needs_agreement: bool) -> None:
    match = context.match
    once = partial(context.travel, step)
    if not needs_agreement:
        once()
        return

    def always() -> None:
        match.saved.terms = match.saved.terms and replace(match.saved.terms, free_undo=True)
        once()

    answers = [
        Answer("Always allow it", always),
        Answer("We agree", once),
        Answer("Let it stand", None, "primary"),
    ]
    message = "That takes back a roll or an opponent's choice, so every player must agree."
    context.app.push(Confirm("Undo past the dice?", message, answers))
