"""Asks how far the party sees, before the fog first lifts."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.fog import FogRules
from game.draw.overlays.measuring import distance
from game.rules.gm.players_side import NameOnSight, SetPlayers
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.form import Check, Choice, Field, Form
from game.ui.kit.menu_item import Action
from game.util.words import sentence

RANGES = (15, 30, 60, 120)
_TORCHLIGHT = 30
_NO_FOG = 0
_ADVICE = "The table stays dark until this is set. What the party sees stays explored."


def ask_for_fog(
    context: BattleContext,
    then: Action = lambda: None,
    rules: FogRules = FogRules(),  # noqa: B008
) -> None:
    state, metres = context.match.state, context.app.settings.values.table.units == "metres"
    ranges: dict[int | None, str] = {feet: distance(feet, metres) for feet in RANGES}
    sides = {side.name: sentence(side.name) for side in state.sides} | {"": "No one yet"}
    fields: list[Field] = [
        Choice(
            "sight", "The party sees", ranges | {None: "No limit", _NO_FOG: "No fog"}, _TORCHLIGHT
        ),
        Choice("side", "The players' side", sides, state.party or ""),
        Check("names", "Show true names on sight", state.names_on_sight),
    ]
    submit = partial(_set_up, context, rules, then)
    context.app.push(Form("Fog of war", fields, submit, submit="Show", message=_ADVICE))


def _set_up(
    context: BattleContext, rules: FogRules, then: Action, values: dict[str, Any]
) -> str | None:
    fog = SetFog(None if values["sight"] == _NO_FOG else replace(rules, sight=values["sight"]))
    if why_not := refusal(context, fog):
        return why_not
    # The fog comes last, so that no undo shows the table what another side sees.
    commands: list[Command] = [SetPlayers(values["side"]), NameOnSight(values["names"]), fog]
    for command in commands:
        if not refusal(context, command):
            overrule(context, command)
    then()
    return None
