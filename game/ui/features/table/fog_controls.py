"""Fog of war on the GM's screen: its form, its menu, and a veil over what players cannot see."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.commands import Command
from game.battle.model.events import TerrainChanged
from game.battle.model.fog import FogRules
from game.battle.model.state import State
from game.board.markers import Brightness
from game.draw.fog.layer import FOR_THE_GM, FogLayer
from game.draw.overlays.measuring import distance
from game.grid.cells import Feet
from game.rules.gm.changes import ChangeTerrain
from game.rules.gm.players_side import NameOnSight, SetPlayers
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.features.table.fog_brush import FogBrush
from game.ui.kit.form import Check, Choice, Field, Form
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import Action, MenuItem
from game.util.caching import remembers_last
from game.util.words import sentence

_EYES = {
    "party": "What the party sees",
    "acting": "What the acting figure sees",
    "nobody": "Only what the brush reveals",
}
RANGES = (15, 30, 60, 120)
_SHADES: dict[Brightness, str] = {"dim": "Dim", "dark": "Dark: only lights and darkvision"}
_USUAL_RANGE = 30
_BY_LIGHT = -1
_NO_FOG = 0
_ADVICE = "The table stays dark until this is set. What the party sees stays explored."


class FogControls:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._veil = remembers_last(partial(FogLayer.over, look=FOR_THE_GM))

    def veil(self, state: State) -> FogLayer | None:
        return None if state.fog.rules is None else self._veil(state)

    def draw_button(self, gui: Gui, rect: Rect) -> None:
        menu, on = gui.menu(rect, self._items()), self._rules is not None
        gui.button(rect, "Fog of war", menu, icon="fog", style="quiet", selected=on)

    @property
    def _rules(self) -> FogRules | None:
        return self._context.match.state.fog.rules

    def _items(self) -> list[MenuItem | None]:
        rules = self._rules
        on_sight = self._context.match.state.names_on_sight
        toggle_names = partial(overrule, self._context, NameOnSight(not on_sight))
        metres = self._context.app.settings.values.table.units == "metres"
        ranges = {None: "Bright"} | {
            feet: f"Bright, seen to {distance(feet, metres)}" for feet in RANGES
        }
        return [
            MenuItem("Reveal or hide ground", self._toggle_brush, "brush", "V"),
            None,
            MenuItem("No fog", partial(self._set, None), checked=rules is None),
            *(self._eyes(label, eyes) for eyes, label in _EYES.items()),
            None,
            *(self._bright(label, feet) for feet, label in ranges.items()),
            *(self._shaded(label, light) for light, label in _SHADES.items()),
            None,
            *self._sides(),
            None,
            MenuItem("Show true names on sight", toggle_names, checked=on_sight),
        ]

    def _sides(self) -> list[MenuItem]:
        state = self._context.match.state
        return [
            MenuItem(
                f"The players are {side.name}", partial(self._choose_side, side.name),
                checked=side.name == state.party,
            )
            for side in state.sides
        ]  # fmt: skip

    def _choose_side(self, side: str) -> None:
        if side != self._context.match.state.party:
            overrule(self._context, SetPlayers(side))

    def _bright(self, label: str, feet: Feet | None) -> MenuItem:
        """A limit needs the fog, and so switches it on."""
        context, now = self._context, self._rules
        is_bright = context.match.state.terrain.markers.light == "bright"

        def choose() -> None:
            if now or feet:
                self._set(replace(now or FogRules(), sight=feet))
            _set_light(context, "bright")

        return MenuItem(label, choose, checked=is_bright and feet == (now and now.sight))

    def _shaded(self, label: str, light: Brightness) -> MenuItem:
        is_so = self._context.match.state.terrain.markers.light == light
        return MenuItem(label, partial(_set_light, self._context, light), checked=is_so)

    def _eyes(self, label: str, eyes: Any) -> MenuItem:
        now = self._rules
        wanted = replace(now or FogRules(), eyes=eyes)
        if now is None:
            return MenuItem(label, partial(ask_for_fog, self._context, rules=wanted))
        return MenuItem(label, partial(self._set, wanted), checked=wanted == now)

    def _set(self, rules: FogRules | None) -> None:
        fog = self._context.match.state.fog
        if rules != fog.rules or fog.is_untouched:
            self._context.give(SetFog(rules))

    def _toggle_brush(self) -> None:
        context = self._context
        if isinstance(context.tool, FogBrush):
            context.use(None)
        elif self._rules:
            context.use(FogBrush(context))
        else:
            ask_for_fog(context, lambda: context.use(FogBrush(context) if self._rules else None))


def _set_light(context: BattleContext, light: Brightness) -> None:
    markers = context.match.state.terrain.markers
    if light != markers.light:
        overrule(context, ChangeTerrain(TerrainChanged(markers=replace(markers, light=light))))


def ask_for_fog(
    context: BattleContext,
    then: Action = lambda: None,
    rules: FogRules = FogRules(),  # noqa: B008
) -> None:
    """Asks how far the party sees, before the fog first lifts."""
    state, metres = context.match.state, context.app.settings.values.table.units == "metres"
    ranges: dict[int | None, str] = {feet: distance(feet, metres) for feet in RANGES}
    usual: int | None
    ranges, usual = ranges | {None: "No limit", _BY_LIGHT: "By torchlight"}, _USUAL_RANGE
    if state.terrain.markers.light != "bright":
        ranges, usual = {None: "What is lit, and by darkvision"}, None
    sides = {side.name: sentence(side.name) for side in state.sides} | {"": "No one yet"}
    fields: list[Field] = [
        Choice("sight", "The party sees", ranges | {_NO_FOG: "No fog"}, usual),
        Choice("side", "The players' side", sides, state.party or ""),
        Check("names", "Show true names on sight", state.names_on_sight),
    ]
    submit = partial(_set_up, context, rules, then)
    context.app.push(Form("Fog of war", fields, submit, submit="Show", message=_ADVICE))


def _set_up(
    context: BattleContext, rules: FogRules, then: Action, values: dict[str, Any]
) -> str | None:
    sight = values["sight"]
    rules = replace(rules, sight=None if sight == _BY_LIGHT else sight)
    fog = SetFog(None if sight == _NO_FOG else rules)
    if why_not := refusal(context, fog):
        return why_not
    if sight == _BY_LIGHT:
        _set_light(context, "dark")
    # The fog comes last, so that no undo shows the table what another side sees.
    commands: list[Command] = [SetPlayers(values["side"]), NameOnSight(values["names"]), fog]
    for command in commands:
        if not refusal(context, command):
            overrule(context, command)
    then()
    return None
