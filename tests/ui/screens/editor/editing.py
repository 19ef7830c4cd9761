"""The editor in a window, worked by points of the mat."""

import pygame

from game.files.maps.game_map import blank_map
from game.grid.cells import parse_cell
from game.grid.grid import Grid
from game.ui.kit.screen import Screen
from game.ui.screens.editor.map_editor import MapEditor
from game.ui.screens.editor.screen import open_editor
from tests.window import HALF_SIZE, Window


class Editing(Window):
    def __init__(self):
        super().__init__(Screen(), HALF_SIZE)
        self.fights = []

    def open(self, subject):
        open_editor(self.app, subject, self.fights.append)
        self.send()
        return self

    def blank(self, layout="square"):
        return self.open(blank_map(Grid(layout, 10, 8)))

    @property
    def context(self):
        return next(s for s in reversed(self.app.screens) if isinstance(s, MapEditor)).context

    @property
    def terrain(self):
        return self.context.terrain

    def at(self, place):
        """The pixel of a point, or of a named cell's centre."""
        point = self.terrain.grid.centre(parse_cell(place)) if isinstance(place, str) else place
        return self.context.camera.to_screen(point)

    def tap(self, *places, button=pygame.BUTTON_LEFT):
        for place in places:
            self.wait(1)
            self.click(self.at(place), button)

    def stroke(self, *places):
        self.wait(1)
        self.drag(*map(self.at, places))

    def type(self, text):
        """In one event, as a paste is, since the editor is drawn again for each."""
        self.send(self.event(pygame.TEXTINPUT, text=text))

    def enter(self, text):
        self.type(text)
        self.key("Enter")

    def place(self, unit, *cells):
        self.key("M")
        self.key("B")
        self.enter(unit)
        self.tap(*cells)

    def add_hero(self, name, cell):
        self.key("M")
        self.key("C")
        for text in (name, "20", "15"):
            self.type(text)
            self.key("Tab")
        self.key("Enter")
        self.tap(cell)

    def lines(self):
        grid = self.terrain.grid
        return [(b.kind, [grid.to_point(p) for p in b.points]) for b in self.terrain.barriers]

    def roster(self):
        return [(f.name, f.side, str(f.at)) for f in self.context.state.figures.values()]
