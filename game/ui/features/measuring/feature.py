"""The measuring tools' buttons and keys, and the pings and templates that outlast a tool."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.draw.overlays.measuring import PING_SECONDS, PingMark, TemplateMark, area_of
from game.draw.overlays.previews import Mark
from game.files.saves import PlacedTemplate
from game.grid.cells import Point
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.feature import BattleFeature
from game.ui.features.measuring.aiming import template_name
from game.ui.features.measuring.sight import SightTool
from game.ui.features.measuring.tape import TapeTool
from game.ui.features.measuring.templates import TemplateTool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem


class MeasuringFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._pings: list[PingMark] = []
        self._lying: list[TemplateMark] = []
        self._templates = TemplateTool(context, self._lying)
        self.map_changed()

    def map_changed(self) -> None:
        match = self.context.match
        self._map = match.state.map.file
        kept = (each for each in match.saved.templates if each.map == self._map)
        self._lying[:] = (TemplateMark(t.template, lying=True, shared=t.public) for t in kept)
        self._pings.clear()

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        tools: tuple[tuple[type[Tool], Callable[[], Tool], str, str, str], ...] = (
            (TapeTool, partial(TapeTool, self.context), "ruler", "U", "How far is it?"),
            (SightTool, partial(SightTool, self.context), "eye", "S", "Who sees what?"),
            (TemplateTool, self._template_tool, "cone", "K", "A burst, a cone or a line"),
        )
        for kind, make, icon, key, tooltip in tools:
            in_use = isinstance(self.context.tool, kind)
            gui.button(
                cut_top(rail, rail.width, gui.px(2)), kind.name,
                partial(self._toggle, None if in_use else make),
                icon=icon, style="quiet", selected=in_use, key=key, tooltip=tooltip,
            )  # fmt: skip
        gui.bind("P", self._ping_at_pointer, "Ping at the pointer")
        if self._lying:
            gui.bind("Shift+K", self._lying.clear, "Clear all")

    def _toggle(self, make: Callable[[], Tool] | None) -> None:
        self.context.use(make() if make else None)

    def _template_tool(self) -> Tool:
        """The same one each time, so that it keeps its shape and sizes."""
        self._templates.source = None
        return self._templates

    def _ping_at_pointer(self) -> None:
        if self.context.point:
            self._ping(self.context.point)
        else:
            self.context.app.toast("Point at the map to ping it.")

    def _ping(self, point: Point) -> None:
        self._pings.append(PingMark(point))

    def map_items(self, click: Click) -> list[MenuItem]:
        state = self.context.shown
        cell = state.terrain.grid.cell_at(click.point)
        items = [MenuItem("Ping here", partial(self._ping, click.point), "ping", "P")]
        for mark in self._lying:
            template = mark.template
            if cell == template.origin or cell in area_of(state, template):
                label = f"Remove the {template_name(template, self._templates.metric)}"
                items.append(MenuItem(label, partial(self._lying.remove, mark), "eraser"))
        return items

    def marks(self) -> Sequence[Mark]:
        return [*(part for mark in self._lying for part in mark.with_fogged_part()), *self._pings]

    def update(self, seconds: float) -> None:
        older = (replace(ping, age=ping.age + seconds) for ping in self._pings)
        self._pings = [ping for ping in older if ping.age < PING_SECONDS]
        match, kept = self.context.match, self.context.match.saved.templates
        lying = [PlacedTemplate(m.template, m.shared, self._map) for m in self._lying]
        if lying != [each for each in kept if each.map == self._map]:
            others = (each for each in kept if each.map != self._map)
            match.saved.templates, match.unsaved = (*others, *lying), True

    def wake_in(self) -> float | None:
        return 0 if self._pings else None
