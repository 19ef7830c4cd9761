"""The GM's controls for what the players call a figure."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game.battle.figure import Figure
from game.files.scenarios.values import LONGEST_NAME
from game.rules.common.players_side import NameFigure, alike, is_identified, public_name
from game.ui.gm.overruling import overrule, refusal
from game.ui.kit.form import Check, Field, Form, Text
from game.ui.kit.menu import MenuItem

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_ADVICE = "The table calls it this until you reveal its name."


def naming_items(screen: "BattleScreen", figure: Figure) -> list[MenuItem]:
    state = screen.match.state
    if figure.side == state.party:
        return []
    ask = partial(_ask, screen, figure)
    if is_identified(state, figure):
        return [MenuItem("Keep its name from the players…", ask, "eye-off")]
    reveal = partial(overrule, screen, NameFigure(figure.id, None))
    return [
        MenuItem(f"Players see: {public_name(state, figure)}…", ask, "edit"),
        MenuItem("Reveal its name", reveal, "eye"),
    ]


def _ask(screen: "BattleScreen", figure: Figure) -> None:
    state = screen.match.state

    def submit(values: dict[str, Any]) -> str | None:
        if state.names_on_sight and not values["name"]:
            return "Say what they see, since true names are shown on sight."
        command = NameFigure(figure.id, values["name"], alone=not values.get("all", True))
        if not (why_not := refusal(screen, command)):
            overrule(screen, command)
        return why_not

    fields: list[Field] = [
        Text("name", "Players see", figure.seen_as, "Winged thing", LONGEST_NAME)
    ]
    if (count := len(alike(state, figure))) > 1:
        fields.append(Check("all", f"All {count} of its kind", True))
    screen.app.push(Form(figure.name, fields, submit, message=_ADVICE))
