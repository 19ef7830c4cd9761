"""The choice of map for a skirmish, with a picture of where everyone would start."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.overlays.objectives import ground_marks, home_mark
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.files.maps.open_map import MAP_SUFFIXES, open_map
from game.files.names import in_words
from game.files.opening import state_of
from game.files.skirmish_plan import USUAL_MAP
from game.ui.forms.file_entries import entries
from game.ui.forms.picture_grids import once_grid_is_found
from game.ui.kit.dialogs import warn_of
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.screen import ScreenHost


class MapPanel:
    def __init__(self, on_change: Callable[[], object], first: Path | None = None) -> None:
        """Raises FileError."""
        self._on_change = on_change
        self._names = {entry.path: entry.name for entry in entries("maps")}
        self._load(first or next(path for path in self._names if path.stem == USUAL_MAP))

    @property
    def name(self) -> str:
        return self._names[self.path]

    def _load(self, path: Path) -> None:
        self.map, self.path = open_map(path), path
        self._names.setdefault(path, in_words(path.stem))
        self._scene = Scene(self.map.art, self.map.terrain.grid, {}, self.map.terrain)

    def choose(self, app: ScreenHost, path: Path) -> None:
        """Raises FileError."""
        once_grid_is_found(app, path, partial(self._show, app, path))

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
        gui.box(rect, theme.BACKDROP, theme.BORDER)
        self._draw_picture(gui, padded(rect, gui.px(4)).clip(gui.rect), state)

    def draw_choice(self, gui: Gui, row: Rect, app: ScreenHost) -> None:
        choose, paths = partial(self.choose, app), list(self._names)
        browser = partial(FileBrowser, "Open a map", choose, suffixes=sorted(MAP_SUFFIXES))
        place = cut_right(row, gui.button_width("Open…", "open"), gui.gap)
        gui.button(place, "Open…", lambda: app.push(browser()), icon="open", key="Ctrl+O")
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
        gui.dropdown(row, self._names | {self.path: f"{self.name} · {size}"}, self.path, choose)

    def _draw_picture(self, gui: Gui, rect: Rect, state: State | None) -> None:
        if rect.width < 1 or rect.height < 1:
            return
        surface, (across, down) = gui.surface.subsurface(rect), self.map.terrain.grid.extent
        scale = min(rect.width / across, rect.height / down)
        camera = Camera(scale, scale).placing((across / 2, down / 2), surface.get_rect().center)
        self._scene.draw_map(surface, camera, state or state_of(self.map), False, grid_lines=False)
        if state:
            previews = Previews(surface, camera, state, gui.scale)
            for mark in (
                *(home_mark(state, s.name, 0.4) for s in state.sides),
                *ground_marks(state),
            ):
                mark.draw(previews)
            self._scene.draw_figures(surface, camera, state)
