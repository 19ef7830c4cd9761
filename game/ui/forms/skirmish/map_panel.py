"""The choice of map for a skirmish, with a picture of where everyone would start."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.battle.model.state import State
from game.draw.overlays.objectives import ground_marks, home_mark
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import Recipe, recipe_named
from game.files.maps.open_map import MAP_SUFFIXES, open_map
from game.files.names import in_words
from game.files.skirmish_plan import USUAL_MAP
from game.ui.forms.file_entries import entries
from game.ui.forms.generate_map import GenerateDialog
from game.ui.forms.map_picture import MapPicture
from game.ui.forms.picture_grids import once_grid_is_found
from game.ui.kit.dialogs import warn_of
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top
from game.ui.kit.screen import ScreenHost


class MapPanel:
    """A map and its `path`. That of a generated one is its name alone, since it has no file."""

    def __init__(self, on_change: Callable[[], object], first: Path | None = None) -> None:
        """Raises FileError."""
        self._on_change = on_change
        self._names = {entry.path: entry.name for entry in entries("maps")}
        self._load(first or next(path for path in self._names if path.stem == USUAL_MAP))

    @property
    def name(self) -> str:
        return self._names[self.path]

    def _load(self, path: Path) -> None:
        recipe = recipe_named(str(path))
        self.map, self.path = generated_map(*recipe) if recipe else open_map(path), path
        self._names.setdefault(path, recipe.name if recipe else in_words(path.stem))
        self._picture = MapPicture(self.map)

    def choose(self, app: ScreenHost, path: Path) -> None:
        """Raises FileError."""
        once_grid_is_found(app, path, partial(self._show, app, path))

    def _generate(self, app: ScreenHost) -> None:
        def take(recipe: Recipe) -> None:
            self._show(app, Path(recipe.name))

        app.push(GenerateDialog("Use this map", take, self.map.terrain.grid.is_hex))

    def _show(self, app: ScreenHost, path: Path) -> None:
        self._load(path)
        self._on_change()
        notes = list(self.map.warnings)
        if self.map.grid_guessed and notes:
            notes.append("Open it from the start screen to line it up.")
        warn_of(app, notes)

    def draw(self, gui: Gui, rect: Rect, app: ScreenHost, state: State | None) -> None:
        """With no state, there is just the map."""
        self.draw_choice(gui, cut_top(rect, gui.row, gui.gap), app)
        homes = [home_mark(state, side.name, 0.4) for side in state.sides] if state else []
        self._picture.draw(gui, rect, state, [*homes, *(ground_marks(state) if state else ())])

    def draw_choice(self, gui: Gui, row: Rect, app: ScreenHost) -> None:
        choose, paths = partial(self.choose, app), list(self._names)
        browser = partial(FileBrowser, "Open a map", choose, suffixes=sorted(MAP_SUFFIXES))
        is_roomy = row.width > gui.px(520)
        for label, icon, key, action in (
            ("Open…", "open", "Ctrl+O", lambda: app.push(browser())),
            ("Generate…", "dice", "G", partial(self._generate, app)),
        ):
            place = cut_right(row, gui.button_width(label * is_roomy, icon), gui.gap)
            gui.button(place, label, action, icon=icon, key=key)
        for cut, label, key, by in (
            (cut_left, "Previous map", "Left", -1),
            (cut_right, "Next map", "Right", 1),
        ):
            step = partial(choose, paths[(paths.index(self.path) + by) % len(paths)])
            gui.button(
                cut(row, row.height, gui.px(4)), label, step, icon=f"chevron-{key.lower()}", key=key
            )
        grid = self.map.terrain.grid
        size = f"{grid.width} × {grid.height} {'hexes' if grid.is_hex else 'squares'}"
        shown = f"{self.name} · {size}" if self.map.source else self.name
        gui.dropdown(row, self._names | {self.path: shown}, self.path, choose)
