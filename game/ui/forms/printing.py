"""The dialog that shows how a map falls on pages, and saves them as a PDF."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import platformdirs
import pygame
from pygame import Rect

from game.battle.model.state import State
from game.board.terrain import Terrain
from game.draw.map.map_art import MapPainter
from game.draw.paper.layout import DPI, OVERLAP, PAPERS, Layout, TooManyPagesError, usual_paper
from game.draw.paper.pages import printing
from game.draw.paper.printed_map import PrintedMap, finding_dark_cells
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.files.disk import write_atomically
from game.files.maps.game_map import MapArt
from game.files.names import file_stem
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top
from game.ui.shell.background import BackgroundTask, while_patient

_ABOUT = "Each cell is one inch. Figures, pins, traps and secret doors are left out"
_SECRET_ROOMS = ", and so is what lies behind those doors"
_PREVIEW = 500, 380


class PrintDialog(Dialog):
    """`painted` is the terrain that the art shows."""

    def __init__(
        self, name: str, state: State, art: MapArt, painter: MapPainter, painted: Terrain
    ) -> None:
        self._name, self._paper = name, usual_paper()
        self._printed: PrintedMap | None = None
        self._layout: Layout | None = None
        self._preview: tuple[pygame.Surface, Camera] | None = None
        self._problem, self._page = "", 0
        self._job: Iterator[None] | None = self._preparing(state, art, painter, painted)

    def _preparing(
        self, state: State, art: MapArt, painter: MapPainter, painted: Terrain
    ) -> Iterator[None]:
        dark = yield from finding_dark_cells(art, painter, painted.grid)
        task = BackgroundTask(partial(PrintedMap, state, art, painter, painted, dark))
        while (printed := task.answer(self.close)) is None:
            yield
        self._printed = printed
        yield from self._laying_out(printed)

    def _laying_out(self, printed: PrintedMap) -> Iterator[None]:
        try:
            layout, self._problem = printed.layout(self._paper), ""
        except TooManyPagesError as error:
            self._problem = f"It cannot be printed: {error}."
            return
        whole = Rect(layout.part(layout.places[0])).unionall([*map(layout.part, layout.places)])
        size = whole.fit((0, 0), [side * self.app.scale for side in _PREVIEW]).size
        scale = size[0] / whole.width
        camera = Camera(DPI * scale, DPI * scale, (-whole.left * scale, -whole.top * scale))
        yield from printed.painting(picture := pygame.Surface(size, 0, 32), camera)
        self._layout, self._preview = layout, (picture, camera)

    def _saving(self, printed: PrintedMap, layout: Layout, path: Path) -> Iterator[None]:
        try:
            on_page = partial(setattr, self, "_page")
            write_atomically(path, (yield from printing(printed, layout, self._name, on_page)))
        finally:
            self._page = 0
        self.close()
        self.app.toast(f"Saved {path.name}. Print it at 100%, and check by its ruler.")

    def update(self, seconds: float) -> None:
        job, self._job, is_patient = self._job, None, while_patient()
        for _ in job or ():
            if not is_patient():
                self._job = job
                return

    def wake_in(self) -> float | None:
        return 0 if self._job else None

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        if self._printed:
            self._layout, self._job = None, self._laying_out(self._printed)

    def _browse(self, printed: PrintedMap, layout: Layout) -> None:
        def save(path: Path) -> None:
            self._job = self._saving(printed, layout, path)

        self.app.push(
            FileBrowser(
                "Save the pages", save, suffixes=[".pdf"], save_as=f"{file_stem(self._name)}.pdf",
                folder=platformdirs.user_documents_path(), purpose="printing",
            )
        )  # fmt: skip

    def draw(self, gui: Gui) -> None:
        printed, layout, answers = self._printed, self._layout, [Answer("Cancel")]
        if printed and layout and not self._page:
            answers.append(
                Answer("Save as PDF…", partial(self._browse, printed, layout), "primary")
            )
        size = gui.px(_PREVIEW[0] + 24 + 240), gui.px(_PREVIEW[1] + 24)
        body = self.frame(gui, "Print the map", size, answers)
        side = cut_right(body, gui.px(220), gui.px(20))
        gui.box(body, theme.WELL)
        if not self._page:
            papers = {paper: paper.title() for paper in PAPERS}
            gui.segmented(
                cut_top(side, gui.row, gui.px(14)), papers, self._paper, self._choose_paper
            )
        if self._problem:
            gui.paragraph(side, self._problem, colour=theme.WARNING)
        elif printed and layout:
            self._draw_pages(gui, body, layout)
            self._draw_facts(gui, side, printed, layout)
        else:
            gui.text(body, "Laying out the pages…", colour=theme.MUTED, align="centre")

    def _draw_facts(self, gui: Gui, side: Rect, printed: PrintedMap, layout: Layout) -> None:
        gui.text(cut_top(side, gui.px(24), gui.gap), str(layout), bold=True)
        about = f"{_ABOUT}{_SECRET_ROOMS * printed.has_secret_rooms}."
        gui.paragraph(side, about, colour=theme.MUTED)
        if self._page:
            bar, count = cut_bottom(side, gui.px(8), gui.gap), len(layout.places)
            gui.box(bar, theme.WELL, radius=4)
            gui.box(bar.move_to(width=bar.width * self._page // count), theme.ACCENT, radius=4)
            gui.text(cut_bottom(side, gui.px(22)), f"Drawing page {self._page} of {count}…")

    def _draw_pages(self, gui: Gui, rect: Rect, layout: Layout) -> None:
        assert self._preview
        picture, camera = self._preview
        camera = camera.panned(*picture.get_rect(center=rect.center).topleft)
        with gui.clipped(rect):
            for number, place in enumerate(layout.places, 1):
                part = layout.part(place).inflate(-OVERLAP, -OVERLAP)
                corners = ((x / DPI, y / DPI) for x, y in (part.topleft, part.bottomright))
                page = camera.rect(*corners)
                with gui.clipped(page):
                    gui.surface.blit(picture, picture.get_rect(center=rect.center))
                gui.box(page, None, theme.ACCENT, radius=0)
                if page.width > gui.px(40):
                    at = page.left + gui.px(4), page.top + gui.px(4)
                    shapes.pill(gui.surface, str(number), at, gui.px(11), anchor="topleft")
