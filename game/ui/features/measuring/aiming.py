"""Pointing a burst, a cone or a line, for the template tool and for powers."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.templates import Shape, Template, nearest_corner
from game.draw.overlays.measuring import Spot, TemplateMark, area_of, distance, figures_caught
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.grid.cells import Cell, Feet, Point
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import players_see
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.picking import figure_at
from game.ui.kit.cards import Part, Row
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.map_view import Click

_SHARE = "Show on the table"
_MOST_NAMES = 12


class MeasuringTool(Tool):
    shared = True
    """The table screen shows its marks."""

    @property
    def metric(self) -> bool:
        return self.context.app.settings.values.table.units == "metres"

    def distance(self, feet: float) -> str:
        return distance(feet, self.metric)

    def cell_at(self, point: Point) -> Cell:
        return self.context.shown.terrain.grid.cell_at(point)

    def spot_at(self, point: Point) -> Spot | None:
        """None off the map."""
        state, cell = self.context.shown, self.cell_at(point)
        figure = figure_at(state, point)
        return Spot(cell, figure.id if figure else None) if cell in state.terrain.grid else None

    def is_secret(self, point: Point) -> bool:
        """Whether a figure stands there that the table screen does not show."""
        state = self.context.shown
        figure = figure_at(state, point)
        return figure is not None and not players_see(state, figure)

    def draw_sharing(self, gui: Gui, row: Rect) -> None:
        """Lets a GM measure in secret. It takes its room from the right of the row."""
        if self.context.match.gm:
            rect = cut_right(row, gui.text_width(_SHARE) + gui.px(34), gui.gap)
            gui.checkbox(rect, _SHARE, self.shared, partial(setattr, self, "shared"))


class AimingTool(MeasuringTool):
    """A shape that follows the pointer, until a click hands it to `on_place`.

    A cone or a line comes from the caster if there is one, and else a first click sets its origin.
    A power sets `name` and `hint`, and may override `why_not`.
    """

    def __init__(
        self,
        context: BattleContext,
        shape: Shape,
        feet: Feet,
        on_place: Callable[[Template], object],
        caster: Figure | None = None,
    ) -> None:
        super().__init__(context)
        self.shape, self.feet = shape, feet
        self._on_place = on_place
        self._caster = Spot(caster.cell, caster.id) if caster else None
        self.source = self._caster
        """Where a cone or a line comes from."""

    def why_not(self, template: Template) -> str:
        """Why it cannot be put there, or nothing."""
        return "" if area_of(self.context.shown, template) else "There is no room for it there."

    def template_at(self, point: Point) -> Template | None:
        state, cell = self.context.shown, self.cell_at(point)
        grid = state.terrain.grid
        if self.shape == "burst":
            burst = space_of(state).burst(self.feet, cell, nearest_corner(grid, point))
            return burst if cell in grid else None
        source = self.source or self.spot_at(point)
        if source is None:
            return None
        cells = source.cells(state)
        if cell in cells:
            # It has not been aimed yet, and is shown pointing to the right.
            origin = max(cells, key=grid.centre)
            return Template(self.shape, self.feet, origin, grid.moved(origin, (1, 0)))
        origin = min(cells, key=lambda own: math.dist(grid.centre(own), grid.centre(cell)))
        return Template(self.shape, self.feet, origin, cell)

    def click(self, click: Click) -> None:
        template = self.template_at(click.point)
        if template is None:
            return
        if template.aim is not None and self.source is None:
            self.source = self.spot_at(click.point)
        elif template.aim is not None and template.aim != self.cell_at(click.point):
            self.source = self._caster
        elif why_not := self.why_not(template):
            self.context.app.toast(why_not, "warning")
        else:
            self.source = self._caster
            self._on_place(template)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        template = self.template_at(point) if point else None
        if template is None:
            return ()
        # Until its origin is chosen, the pointer may be on its way to a hidden figure.
        started = template.aim is None or self.source is not None
        return TemplateMark(template, shared=started and self.shares(template)).with_fogged_part()

    def shares(self, template: Template) -> bool:
        """Whether the table may show it. A cone or a line points back at whoever it comes from."""
        origin = self.context.shown.terrain.grid.centre(template.origin)
        return self.shared and (template.aim is None or not self.is_secret(origin))

    def card(self, point: Point) -> list[Part]:
        template = self.template_at(point)
        if template is None or (template.aim is not None and self.source is None):
            return []
        if why_not := self.why_not(template):
            return [Row(why_not, colour=theme.WARNING)]
        return caught_card(self.context.shown, template, self.metric)


def template_name(template: Template, metric: bool) -> str:
    return f"{distance(template.feet, metric)} {template.shape}"


def caught_card(state: State, template: Template, metric: bool) -> list[Part]:
    """Who is caught, side by side."""
    caught = sorted(figures_caught(state, template), key=lambda f: state.side_index(f.side))
    count = f"catches {len(caught) or 'no one'}"
    title = Row(template_name(template, metric), count, theme.TEXT, True)
    rows = [_caught_row(state, figure) for figure in caught[:_MOST_NAMES]]
    if len(caught) > _MOST_NAMES:
        rows.append(Row(f"and {len(caught) - _MOST_NAMES} more"))
    return [title, None, *rows] if rows else [title]


def _caught_row(state: State, figure: Figure) -> Row:
    colour = theme.mix(theme.side_colour(state.side_index(figure.side)), theme.WHITE, 0.45)
    notes = [figure.side, *["hidden"] * figure.hidden, *["down"] * (not figure.is_standing)]
    return Row(figure.name, ", ".join(notes), colour)
