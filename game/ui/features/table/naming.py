"""The GM's controls for what the players call a figure."""

from functools import partial
from typing import Any

from game.battle.model.figure import Figure
from game.files.toml.values import LONGEST_NAME
from game.rules.gm.players_side import NameFigure, alike, is_identified, public_name
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.form import Check, Field, Form, Text
from game.ui.kit.menu_item import MenuItem

_ADVICE = "The table calls it this until you reveal its name."


def naming_items(context: BattleContext, figure: Figure) -> list[MenuItem]:
    state = context.match.state
    if figure.side == state.party:
        return []
    ask = partial(_ask, context, figure)
    if is_identified(state, figure):
        return [MenuItem("Keep its name from the players…", ask, "eye-off")]
    reveal = partial(overrule, context, NameFigure(figure.id, None))
    return [
        MenuItem(f"Players see: {public_name(state, figure)}…", ask, "edit"),
        MenuItem("Reveal its name", reveal, "eye"),
    ]


def _ask(context: BattleContext, figure: Figure) -> None:
    state = context.match.state

    def submit(values: dict[str, Any]) -> str | None:
        if state.names_on_sight and not values["name"]:
            return "Say what they see, since true names are shown on sight."
        command = NameFigure(figure.id, values["name"], alone=not values.get("all", True))
        if not (why_not := refusal(context, command)):
            overrule(context, command)
        return why_not

    fields: list[Field] = [
        Text("name", "Players see", figure.seen_as, "Winged thing", LONGEST_NAME)
    ]
    if (count := len(alike(state, figure))) > 1:
        fields.append(Check("all", f"All {count} of its kind", True))
    context.app.push(Form(figure.name, fields, submit, message=_ADVICE))
