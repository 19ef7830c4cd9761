"""The dialog in which a new map is generated, looked at and taken."""

from collections.abc import Callable
from functools import partial
from random import choice
from typing import Any

from pygame import Rect

from game.draw.overlays.objectives import GroundMark
from game.draw.primitives import theme
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import KINDS, Kind, Recipe, fresh_seed
from game.ui.forms.map_picture import MapPicture
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.form import Form, Number
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top

_KINDS: dict[Kind | None, str] = {None: "Any", **{kind: kind.capitalize() for kind in KINDS}}
_GRIDS = {False: "Squares", True: "Hexes"}
_MOST_SEED = 999_999


class GenerateDialog(Dialog):
    def __init__(
        self, verb: str, on_chosen: Callable[[Recipe], object], hexes: bool = False
    ) -> None:
        self._verb, self._on_chosen = verb, on_chosen
        self._kind: Kind | None = None
        self._seen: list[Recipe] = []
        """The last is on show."""
        self._show(Recipe(choice(KINDS), fresh_seed(), hexes))

    @property
    def recipe(self) -> Recipe:
        return self._seen[-1]

    def _show(self, recipe: Recipe) -> None:
        self._picture = MapPicture(generated_map(*recipe))
        self._seen.append(recipe)

    def _another(self) -> None:
        kind = self._kind or choice([each for each in KINDS if each != self.recipe.kind])
        self._show(Recipe(kind, fresh_seed(), self.recipe.hexes))

    def _back(self) -> None:
        self._seen.pop()
        self._show(self._seen.pop())
        self._kind = self._kind and self.recipe.kind

    def _choose_kind(self, kind: Kind | None) -> None:
        self._kind = kind
        self._another()

    def _choose_grid(self, hexes: bool) -> None:
        self._show(self.recipe._replace(hexes=hexes))

    def _ask_for_a_seed(self) -> None:
        def show(typed: dict[str, Any]) -> None:
            self._show(self.recipe._replace(seed=typed["seed"]))

        field = Number("seed", "Seed", self.recipe.seed, 0, _MOST_SEED)
        self.app.push(Form(f"{_KINDS[self.recipe.kind]} by its seed", [field], show, submit="Show"))

    def draw(self, gui: Gui) -> None:
        take = Answer(self._verb, partial(self._on_chosen, self.recipe), "primary")
        size = gui.px(860), gui.px(660)
        body = self.frame(gui, "Generate a map", size, [Answer("Cancel"), self.closing(take)])
        self._draw_choices(gui, cut_top(body, gui.row, gui.px(12)))
        self._picture.draw(gui, body, marks=self._areas())
        foot = Rect(body.left, body.bottom + gui.px(20), body.width - gui.px(280), gui.row)
        gui.button(
            cut_left(foot, gui.row, gui.px(4)), "The one before", self._back, icon="chevron-left",
            key="Left", disabled=None if self._seen[1:] else "This is the first",
        )  # fmt: skip
        place = cut_left(foot, gui.button_width("Another", "dice"), gui.px(4))
        gui.button(place, "Another", self._another, icon="dice", key="G")
        gui.bind("Right", self._another)
        place = cut_left(foot, gui.button_width("Seed…"), gui.px(14))
        tip = "The same kind and seed make the same map."
        gui.button(place, "Seed…", self._ask_for_a_seed, tooltip=tip)
        grid = self._picture.map.terrain.grid
        gui.text(foot, f"{self.recipe.name} · {grid.width} × {grid.height}", colour=theme.MUTED)

    def _draw_choices(self, gui: Gui, row: Rect) -> None:
        grids, icons = cut_right(row, gui.px(240), gui.px(20)), {False: "grid", True: "hex"}
        gui.segmented(grids, _GRIDS, self.recipe.hexes, self._choose_grid, icons=icons)
        gui.segmented(cut_left(row, gui.px(440)), _KINDS, self._kind, self._choose_kind)

    def _areas(self) -> list[GroundMark]:
        homes = [area for area in self._picture.map.terrain.areas if area.kind == "deploy"]
        return [GroundMark(area.cells, theme.side_colour(n)) for n, area in enumerate(homes)]
