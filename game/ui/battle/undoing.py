"""Undo, which between the players of a skirmish stops at the last die unless they agree."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.battle.history import Abandoned
from game.ui.kit.dialogs import Answer, Confirm

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def undo(screen: "BattleScreen") -> None:
    _go_back(screen, screen.match.undo, screen.match.undo_needs_agreement)


def rewind(screen: "BattleScreen", cursor: int, then: Callable[[], None] = lambda: None) -> None:
    """To any place in the history, once the players agree if they have to."""
    match = screen.match

    def step() -> None:
        match.rewind(cursor)
        then()

    _go_back(screen, step, match.rewind_needs_agreement(cursor))


def return_to(screen: "BattleScreen", line: Abandoned) -> None:
    """In a contest, it takes dice back as an undo does, or brings back some that were."""
    _go_back(screen, partial(screen.match.return_to, line), screen.match.is_contest)


def _go_back(screen: "BattleScreen", step: Callable[[], None], needs_agreement: bool) -> None:
    match = screen.match
    once = partial(screen.travel, step)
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
    message = "Dice have been rolled since then, so every player must agree to take it back."
    screen.app.push(Confirm("Undo past the dice?", message, answers))
