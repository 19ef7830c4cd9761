"""The hooks by which a feature plugs into the battle screen."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Rect

from game.battle.model.figure import Figure
from game.draw.fog.layer import FogLayer
from game.draw.overlays.previews import Mark
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob
from game.grid.cells import Point
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.intents import Intent, Options
from game.ui.kit.cards import Part
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem


class BattleFeature:
    """A group of features that lasts as long as the screen, such as the GM's overrides."""

    def __init__(self, context: BattleContext) -> None:
        self.context = context

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        """Square buttons, cut from the top of the rail at the left."""

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        """Whatever goes with those buttons, but lies over the map."""

    def menu_items(self) -> list[MenuItem]:
        """For the main menu."""
        return []

    def map_items(self, click: Click) -> list[MenuItem]:
        """For the menu that a right click on the map opens."""
        return []

    def draw_turn_buttons(self, gui: Gui, row: Rect, options: Options) -> None:
        """Buttons for the acting figure, cut from the right of the action bar."""

    def tool_for_drag(self, figure: Figure, grip: Point) -> Tool | None:
        """The tool that takes over when a figure is dragged with no tool in hand."""
        return None

    def clicked(self, click: Click) -> None:
        """A left click on the map with no tool in hand, while it is no one's turn."""

    def getting_ready(self) -> PaintJob[None]:
        """Works out, a piece at a time, what `revised` would wait for in a new turn."""
        yield from ()

    def revised(self, intent: Intent, point: Point) -> Intent:
        """What a click at this point is to do instead."""
        return intent

    def lets_play_out(self, figure: Figure) -> bool:
        """False if what the figure does must take no time."""
        return True

    def marks(self) -> Sequence[Mark]:
        return ()

    def card_parts(self, figure: Figure) -> list[Part]:
        """For the foot of the card beside the pointer, while that is on this figure."""
        return []

    def veil(self) -> FogLayer | None:
        """Fog to lay on the map, in this window alone."""
        return None

    def draw_under_figures(self, gui: Gui, camera: Camera) -> None:
        """Anything for this window alone."""

    def draw_over_map(self, gui: Gui, area: Rect) -> None:
        """Panels that float over the map, cut from the edges of the area."""

    def draw_beside_map(self, gui: Gui, side: Rect | None, area: Rect) -> None:
        """Panels cut from the top of the log's column, which is None while that is folded away."""

    def takes_file(self, path: Path) -> bool:
        """A file has been dropped on the window. True if it is this feature's."""
        return False

    @property
    def has_banner(self) -> bool:
        return False

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        """One line above the map."""

    def draw_idle_bar(self, gui: Gui, rect: Rect) -> bool:
        """The bottom bar while it is no one's turn. True if it drew it."""
        return False

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def map_changed(self) -> None:
        """The game is on another map, so any cells or figures that it remembers are gone."""

    def result_note(self) -> str:
        """A line for the result screen."""
        return ""

    def closed(self) -> None:
        """The battle has been left."""

    def wake_in(self) -> float | None:
        """As for a screen."""
        return None
