"""The question asked before a file is replaced, to which Enter answers with a copy."""

from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.menu_item import Action
from game.ui.kit.screen import ScreenHost


def ask_to_replace(
    app: ScreenHost, title: str, message: str, write: Action, save_copy: Action, *others: Answer
) -> None:
    answers = [
        Answer("Cancel"),
        *others,
        Answer("Replace", write, "danger"),
        Answer("Save a copy…", save_copy, "primary"),
    ]
    app.push(Confirm(title, message, answers, tone="warning"))
