"""Fog of war on the GM's screen: its menu, and a veil over what the players cannot see."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.fog import FogRules
from game.battle.state import State
from game.draw.marks import distance
from game.draw.table.fog import FOR_THE_GM, Shroud
from game.rules.common.fog_of_war import SetFog, fogged
from game.ui.kit.gui import Gui
from game.ui.kit.menu import MenuItem
from game.ui.table.fog_brush import FogBrush
from game.ui.table.table import table_of

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_EYES = {
    "party": "What the party sees",
    "acting": "What the acting figure sees",
    "nobody": "Only what the brush reveals",
}
_RANGES = (15, 30, 60, 120)


class FogControls:
    def __init__(self, screen: "BattleScreen") -> None:
        self._screen = screen
        self._veil: tuple[State, Shroud] | None = None

    def _is_on(self, state: State) -> bool:
        """The table keeps the usual fog after an undo to before it fell."""
        on_table = table_of(self._screen.app).shows(self._screen)
        return state.fog.rules is not None or (on_table and state.fog.is_untouched)

    def veil(self, state: State) -> Shroud | None:
        if not self._is_on(state):
            return None
        if self._veil is None or self._veil[0] is not state:
            self._veil = state, Shroud.over(fogged(state), FOR_THE_GM)
        return self._veil[1]

    def draw_button(self, gui: Gui, rect: Rect) -> None:
        on = self._is_on(self._screen.match.state)
        menu = gui.menu(rect, self._items())
        gui.button(rect, "Fog of war", menu, icon="fog", style="quiet", selected=on)

    @property
    def _rules(self) -> FogRules | None:
        state = self._screen.match.state
        return state.fog.rules or (FogRules() if self._is_on(state) else None)

    def _items(self) -> list[MenuItem | None]:
        rules = self._rules
        metres = self._screen.app.settings.values.table.units == "metres"
        ranges = {None: "Sight without limit"} | {
            feet: f"Sight up to {distance(feet, metres)}" for feet in _RANGES
        }
        return [
            MenuItem("Fog brush", self._toggle_brush, "brush", "V"),
            None,
            MenuItem("No fog", partial(self._set, None), checked=rules is None),
            *(self._choice(label, "eyes", eyes) for eyes, label in _EYES.items()),
            None,
            *(self._choice(label, "sight", feet) for feet, label in ranges.items()),
        ]

    def _choice(self, label: str, name: str, value: Any) -> MenuItem:
        now = self._rules
        wanted = replace(now or FogRules(), **{name: value})
        return MenuItem(label, partial(self._set, wanted), checked=wanted == now)

    def _set(self, rules: FogRules | None) -> None:
        fog = self._screen.match.state.fog
        if rules != fog.rules or fog.is_untouched:
            self._screen.give(SetFog(rules))

    def _toggle_brush(self) -> None:
        screen = self._screen
        if isinstance(screen.tool, FogBrush):
            screen.use(None)
        elif screen.match.state.fog.rules or screen.give(SetFog(FogRules())):
            screen.use(FogBrush(screen))
