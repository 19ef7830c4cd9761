"""The GM sets how high a figure is."""

from typing import Any

from game.battle.model.figure import Figure
from game.files.toml import values
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import change
from game.ui.kit import form
from game.ui.kit.menu_item import MenuItem


def height_item(context: BattleContext, figure: Figure) -> MenuItem:
    def submit(typed: dict[str, Any]) -> str | None:
        try:
            height = values.height(typed["height"] or 0)
        except ValueError as error:
            return f"Height: {error}."
        if height != figure.height:
            change(context, figure, height=height)
        return None

    def ask() -> None:
        feet = str(figure.height or "")
        field = form.Text("height", "Feet above the floor", feet, "0", is_number=True)
        message = "0 is on the ground. One with no wings stays where you put it."
        context.app.push(form.Form(figure.name, [field], submit, message=message))

    counts = space_of(context.match.state).has_cells
    why_not = None if counts else "By zones, height is not counted."
    return MenuItem("Height…", ask, "chevron-up", disabled=why_not)
