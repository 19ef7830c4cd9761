"""The template tool: choose a shape and a size, and leave it lying on the mat."""

from functools import partial

from pygame import Rect

from game.board.templates import Shape, Template
from game.draw.overlays.measuring import TemplateMark
from game.draw.primitives import theme
from game.grid.cells import CELL_FEET, Feet
from game.ui.battle.context import BattleContext
from game.ui.features.measuring.aiming import AimingTool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded

_LABELS: dict[Shape, str] = {"burst": "Burst", "cone": "Cone", "line": "Line"}
_USUAL_FEET: dict[Shape, Feet] = {"burst": 20, "cone": 15, "line": 60}
_LARGEST: Feet = 300


class TemplateTool(AimingTool):
    name = "Template"

    def __init__(self, context: BattleContext, lying: list[TemplateMark]) -> None:
        super().__init__(context, "burst", _USUAL_FEET["burst"], self._lay)
        self._lying = lying
        self._sizes = dict(_USUAL_FEET)

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self.shape != "burst" and self.source is None:
            return "Click the figure or the cell that it comes from."
        return f"{'Click' if self.shape == 'burst' else 'Aim, then click'} to leave it on the mat."

    def _lay(self, template: Template) -> None:
        mark = TemplateMark(template, lying=True, shared=self.shares(template))
        if mark not in self._lying:
            self._lying.append(mark)

    def _choose(self, shape: Shape) -> None:
        self.shape, self.feet = shape, self._sizes[shape]
        if shape == "burst":
            self.source = None

    def _resize(self, feet: Feet) -> None:
        self.feet = self._sizes[self.shape] = max(CELL_FEET, min(_LARGEST, feet))

    def _take_back(self) -> None:
        if self.source:
            self.source = None
        else:
            del self._lying[-1:]

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_sharing(gui, rect)
        width = sum(gui.button_width(label, shape) for shape, label in _LABELS.items())
        icons: dict[Shape, str] = {shape: shape for shape in _LABELS}
        gui.segmented(
            cut_left(rect, width, gui.gap), _LABELS, self.shape, self._choose, icons=icons
        )
        self._draw_size(gui, cut_left(rect, gui.px(128), gui.gap))
        gui.button(
            cut_left(rect, gui.button_width("Clear all", "eraser")), "Clear all", self._lying.clear,
            icon="eraser", key="Shift+K", tooltip="Take every template off the mat",
            disabled=None if self._lying else "No template is lying on the mat.",
        )  # fmt: skip
        shapes = list(_LABELS)
        following = shapes[(shapes.index(self.shape) + 1) % len(shapes)]
        gui.bind("Tab", partial(self._choose, following), "The next shape")
        gui.bind("Backspace", self._take_back, "Take back the last template")

    def _draw_size(self, gui: Gui, rect: Rect) -> None:
        """The kit's stepper shows whole numbers only, and metres come in halves."""
        gui.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, gui.px(3))
        for cut, label, icon, key, change in (
            (cut_left, "Smaller", "minus", "[", -CELL_FEET),
            (cut_right, "Larger", "plus", "]", CELL_FEET),
        ):
            gui.button(
                cut(inside, inside.height), label, partial(self._resize, self.feet + change),
                icon=icon, style="quiet", key=key, repeat=True,
            )  # fmt: skip
        gui.text(inside, self.distance(self.feet), bold=True, align="centre")
