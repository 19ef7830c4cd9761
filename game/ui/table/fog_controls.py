"""Fog of war on the GM's screen: its menu, and a veil over what the players cannot see."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.fog import FogRules
from game.battle.state import State
from game.draw.marks import distance
from game.draw.table.fog import FOR_THE_GM, Shroud
from game.rules.common.fog_of_war import SetFog
from game.rules.common.players_side import NameOnSight, SetPlayers
from game.ui.gm.overruling import overrule
from game.ui.kit.gui import Gui
from game.ui.kit.menu import MenuItem
from game.ui.table.fog_brush import FogBrush
from game.ui.table.fog_form import RANGES, ask_for_fog

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_EYES = {
    "party": "What the party sees",
    "acting": "What the acting figure sees",
    "nobody": "Only what the brush reveals",
}


class FogControls:
    def __init__(self, screen: "BattleScreen") -> None:
        self._screen = screen
        self._veil: tuple[State, Shroud] | None = None

    def veil(self, state: State) -> Shroud | None:
        if state.fog.rules is None:
            return None
        if self._veil is None or self._veil[0] is not state:
            self._veil = state, Shroud.over(state, FOR_THE_GM)
        return self._veil[1]

    def draw_button(self, gui: Gui, rect: Rect) -> None:
        menu, on = gui.menu(rect, self._items()), self._rules is not None
        gui.button(rect, "Fog of war", menu, icon="fog", style="quiet", selected=on)

    @property
    def _rules(self) -> FogRules | None:
        return self._screen.match.state.fog.rules

    def _items(self) -> list[MenuItem | None]:
        rules = self._rules
        on_sight = self._screen.match.state.names_on_sight
        toggle_names = partial(overrule, self._screen, NameOnSight(not on_sight))
        metres = self._screen.app.settings.values.table.units == "metres"
        ranges = {None: "Sight without limit"} | {
            feet: f"Sight up to {distance(feet, metres)}" for feet in RANGES
        }
        return [
            MenuItem("Fog brush", self._toggle_brush, "brush", "V"),
            None,
            MenuItem("No fog", partial(self._set, None), checked=rules is None),
            *(self._choice(label, "eyes", eyes) for eyes, label in _EYES.items()),
            None,
            *(self._choice(label, "sight", feet) for feet, label in ranges.items()),
            None,
            *self._sides(),
            None,
            MenuItem("Show true names on sight", toggle_names, checked=on_sight),
        ]

    def _sides(self) -> list[MenuItem]:
        state = self._screen.match.state
        return [
            MenuItem(
                f"The players are {side.name}", partial(self._choose_side, side.name),
                checked=side.name == state.party,
            )
            for side in state.sides
        ]  # fmt: skip

    def _choose_side(self, side: str) -> None:
        if side != self._screen.match.state.party:
            overrule(self._screen, SetPlayers(side))

    def _choice(self, label: str, name: str, value: Any) -> MenuItem:
        now = self._rules
        wanted = replace(now or FogRules(), **{name: value})
        if now is None and name != "sight":
            return MenuItem(label, partial(ask_for_fog, self._screen, rules=wanted))
        return MenuItem(label, partial(self._set, wanted), checked=wanted == now)

    def _set(self, rules: FogRules | None) -> None:
        fog = self._screen.match.state.fog
        if rules != fog.rules or fog.is_untouched:
            self._screen.give(SetFog(rules))

    def _toggle_brush(self) -> None:
        screen = self._screen
        if isinstance(screen.tool, FogBrush):
            screen.use(None)
        elif self._rules:
            screen.use(FogBrush(screen))
        else:
            ask_for_fog(screen, lambda: screen.use(FogBrush(screen) if self._rules else None))
