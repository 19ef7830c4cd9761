"""Asking for a name."""

from collections.abc import Callable
from typing import Any

from game.files.toml import values
from game.ui.kit.form import Form, Text
from game.ui.screens.editor.model.draft import EditError


def name_form(title: str, name: str, on_name: Callable[[str], str | None]) -> Form:
    """`on_name` refuses by returning the reason, or by raising it as an EditError."""

    def submit(typed: dict[str, Any]) -> str | None:
        try:
            return on_name(parsed("Name", values.name, typed["name"]))
        except EditError as error:
            return str(error)

    return Form(title, [Text("name", "Name", name)], submit)


def parsed(label: str, parse: Callable[[object], str], typed: str) -> str:
    try:
        return parse(typed)
    except ValueError as error:
        raise EditError(f"{label}: {error}.") from None
