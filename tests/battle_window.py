"""A window on a battle, driven by cell names."""

import pygame

from game.draw.figures.tokens import centre_of
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat
from game.grid.cells import parse_cell
from game.ui.battle.match import Match
from game.ui.screens.battle.screen import BattleScreen
from tests.window import HALF_SIZE, Window


class BattleWindow(Window):
    """A target may also be a figure, or "@B2" for a cell."""

    def __init__(self, screen, size=HALF_SIZE, **options):
        super().__init__(screen, size, **options)

    @classmethod
    def on(cls, battle, computer=(), size=HALF_SIZE, **seats):
        seats |= {side: Seat("rookie") for side in computer}
        return cls(BattleScreen(Match(SavedBattle("Test", battle, MapArt(), {}, seats))), size)

    @property
    def screen(self):
        return next(s for s in reversed(self.app.screens) if isinstance(s, BattleScreen))

    @property
    def match(self):
        return self.screen.match

    @property
    def state(self):
        return self.match.state

    def pixel(self, point):
        return tuple(map(round, self.screen.map_view.camera.to_screen(point)))

    def find(self, target):
        if hasattr(target, "stats"):
            return self.pixel(centre_of(self.state, target))
        if isinstance(target, str) and target.startswith("@"):
            return self.pixel(self.state.terrain.grid.centre(parse_cell(target[1:])))
        return super().find(target)

    def shift_click(self, target):
        pygame.key.set_mods(pygame.KMOD_LSHIFT)
        self.click(target)
        pygame.key.set_mods(0)

    def settle(self):
        """Waits until nothing more happens by itself."""
        for _ in range(2000):
            if self.app.top.wake_in() is None:
                return
            self.wait(5)
        raise AssertionError("the screen never came to rest")
