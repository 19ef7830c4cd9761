"""The list of drills, with a tick on each that has been passed."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.engine.view import view
from game.draw.compositor.scene import Scene
from game.draw.fog.layer import FogLayer
from game.draw.primitives import shapes, theme
from game.files.drills import Lesson, lessons, open_drill
from game.rules.visibility.light import has_darkness
from game.ui.forms.thumbnails import cropped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_right, rows
from game.ui.kit.pages import cut_bar, draw_back, draw_card, draw_go, draw_title, page_of
from game.ui.screens.drills.mat import framed
from game.ui.screens.drills.playing import DrillScreen
from game.ui.shell.app import App, AppScreen

_COLUMNS, _ON_A_PAGE = 4, 8
_PAGES = {
    "First steps": "One turn each, judged on your decision and never on the dice.",
    "Tactics": "Several turns each, and the enemy replies.",
}
_PICTURE = (350, 310)
"""In units: as large as a card ever is."""


def open_drills(app: App) -> None:
    """Raises FileError."""
    app.push(DrillsScreen())


def _picture_of(lesson: Lesson, scale: float) -> pygame.Surface:
    opened = open_drill(lesson)
    size = [round(units * scale) for units in _PICTURE]
    drill, surface = opened.judge.drill, pygame.Surface(size, 0, 32)
    side = opened.judge.start.current()[0].side
    state = replace(view(opened.judge.start, side), turn=None)
    scene, camera = Scene(opened.art, state.terrain.grid, {}), framed(drill, surface.get_rect())
    dark = FogLayer.of_light(state, side) if has_darkness(state.terrain) else None
    scene.draw_map(surface, camera, state, grid_lines=False, fog=dark)
    scene.draw_figures(surface, camera, state)
    return surface


class DrillsScreen(AppScreen):
    def __init__(self) -> None:
        self._lessons = lessons()
        self._pictures: dict[int, pygame.Surface] = {}
        self._fitted: dict[int, pygame.Surface] = {}
        self._chosen: int | None = None
        """None follows the first that is yet to be passed."""

    def _is_passed(self, lesson: Lesson) -> bool:
        return lesson.key in self.app.settings.values.drills_passed

    def _current(self) -> int:
        waiting = (i for i, lesson in enumerate(self._lessons) if not self._is_passed(lesson))
        return next(waiting, 0) if self._chosen is None else self._chosen

    def _step(self, by: int) -> None:
        self._chosen = min(len(self._lessons) - 1, max(0, self._current() + by))

    def _play(self, index: int) -> None:
        self._chosen = None
        self.app.push(DrillScreen(self._lessons, index))

    def _on_this_page(self) -> range:
        first = self._current() // _ON_A_PAGE * _ON_A_PAGE
        return range(first, min(first + _ON_A_PAGE, len(self._lessons)))

    def _turn_to(self, page: int) -> None:
        there = range(page * _ON_A_PAGE, len(self._lessons))[:_ON_A_PAGE]
        self._chosen = next((i for i in there if not self._is_passed(self._lessons[i])), there[0])

    def _unpainted(self) -> int | None:
        return next((index for index in self._on_this_page() if index not in self._pictures), None)

    def wake_in(self) -> float | None:
        return None if self._unpainted() is None else 0

    def update(self, seconds: float) -> None:
        """One picture a frame, so that the list is up at once."""
        if seconds and (index := self._unpainted()) is not None:
            self._pictures[index] = _picture_of(self._lessons[index], self.app.scale)
            self.app.redraw()

    def draw(self, gui: Gui) -> None:
        page, gap = page_of(gui), gui.px(14)
        self._draw_head(gui, cut_bar(gui, page))
        lines = rows(page, _ON_A_PAGE // _COLUMNS, gap)
        cards = [card for line in lines for card in columns(line, _COLUMNS, gap)]
        for index, card in zip(self._on_this_page(), cards, strict=False):
            self._draw_card(gui, card, index)
        for key, by in (("Left", -1), ("Right", 1), ("Up", -_COLUMNS), ("Down", _COLUMNS)):
            gui.bind(key, partial(self._step, by), repeat=True)

    def _draw_head(self, gui: Gui, rect: Rect) -> None:
        draw_back(gui, rect, self.close)
        current, passed = self._current(), sum(map(self._is_passed, self._lessons))
        draw_go(gui, rect, f"Play drill {current + 1}", "play", partial(self._play, current))
        done = passed == len(self._lessons)
        count = "All passed" if done else f"{passed} of {len(self._lessons)} passed"
        colour = theme.GOOD if done else theme.MUTED
        gui.text(cut_right(rect, gui.px(140), gui.px(20)), count, theme.LARGE, colour, bold=True)
        page, tabs = current // _ON_A_PAGE, cut_right(rect, gui.px(220), gui.gap)
        tabs = centred(tabs, tabs.width, gui.row)
        gui.segmented(tabs, dict(enumerate(_PAGES)), page, self._turn_to)
        gui.bind("Tab", partial(self._turn_to, (page + 1) % len(_PAGES)), "The other drills")
        draw_title(gui, rect, "Drills", list(_PAGES.values())[page])

    def _draw_card(self, gui: Gui, card: Rect, index: int) -> None:
        lesson, chosen = self._lessons[index], index == self._current()
        hovered = gui.area(card, partial(self._play, index), label=lesson.title)
        title = f"{index + 1}. {lesson.title}"
        inside, caption = draw_card(gui, card, title, chosen=chosen, hovered=hovered)
        self._draw_picture(gui, inside, index)
        gui.text(caption, lesson.summary, theme.SMALL, theme.MUTED)
        if self._is_passed(lesson):
            corner = inside.right - gui.gap, inside.top + gui.gap
            shapes.pill(
                gui.surface, "Passed", corner, gui.px(theme.BODY), theme.GOOD, anchor="topright",
                icon="check",
            )  # fmt: skip

    def _draw_picture(self, gui: Gui, rect: Rect, index: int) -> None:
        if index not in self._pictures or not all(rect.size):
            gui.box(rect, theme.WELL)
            return
        if index not in self._fitted or self._fitted[index].size != rect.size:
            self._fitted[index] = cropped(self._pictures[index], rect.size, gui.px(6))
        gui.surface.blit(self._fitted[index], rect)
