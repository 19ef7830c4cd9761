"""The app's routes. Each screen is imported when it is asked for, to launch sooner."""

from collections.abc import Callable
from pathlib import Path

from game.battle.model.events import TerrainChanged
from game.battle.model.house_rules import HouseRules
from game.files.maps.game_map import GameMap
from game.files.opening import Setup, open_file, open_scenario
from game.files.saves import SavedBattle, Seat
from game.ui.shell.app import App
from game.ui.shell.waiting import opening_sign


class AppRoutes:
    def __init__(self, app: App) -> None:
        self._app = app

    def open_file(self, file: Path | str) -> None:
        with opening_sign(self._app):
            from game.ui.routes import opening

            opening.open_in_window(self._app, file)

    def fight(
        self,
        scenario: Path,
        rules: str | None,
        house: HouseRules | None,
        seat: Callable[[int], Seat],
        gm: bool,
    ) -> None:
        with opening_sign(self._app, "the battle"):
            from game.ui.routes import opening

            setup = open_scenario(scenario, rules, house)
            seats = {
                side.name: seat(index) for index, side in enumerate(setup.scenario.setup.sides)
            }
            opening.fight(self._app, setup, seats, gm)

    def edit(self, scenario: Path | None) -> None:
        with opening_sign(self._app, "the editor"):
            from game.ui.routes import opening

            setup = open_file(scenario) if scenario else None
            opening.edit(self._app, setup if isinstance(setup, Setup) else None)

    def generate_map(self, on_saved: Callable[[Path], object]) -> None:
        with opening_sign(self._app, "a new map"):
            from game.files.maps.generated.maps import add_to_users_maps
            from game.ui.forms.generate_map import GenerateDialog

            verb = "Add to my maps"
            self._app.push(GenerateDialog(verb, lambda recipe: on_saved(add_to_users_maps(recipe))))

    def bands(self) -> None:
        with opening_sign(self._app, "War bands"):
            from game.ui.routes import opening

            opening.choose_band(self._app)

    def campaigns(self) -> None:
        with opening_sign(self._app, "Campaigns"):
            from game.ui.screens.campaign.screen import CampaignsScreen

            self._app.push(CampaignsScreen())

    def skirmish(self) -> None:
        with opening_sign(self._app, "Skirmish"):
            from game.ui.screens.skirmish.screen import open_skirmish

            open_skirmish(self._app)

    def practice(self) -> None:
        with opening_sign(self._app, "Practice"):
            from game.ui.screens.practice.screen import open_practice

            open_practice(self._app)

    def drills(self) -> None:
        with opening_sign(self._app, "Drills"):
            from game.ui.screens.drills.screen import open_drills

            open_drills(self._app)

    def edit_terrain(
        self,
        saved: SavedBattle,
        on_done: Callable[[TerrainChanged], str | None],
        on_edit: Callable[[TerrainChanged | None], object],
    ) -> None:
        from game.ui.screens.editor.map_editor import TerrainEditor

        self._app.push(TerrainEditor(self._app, saved, on_done, on_edit))

    def choose_map(
        self,
        verb: str,
        read: Callable[[Path], Setup | GameMap],
        on_chosen: Callable[[Setup | GameMap], object],
    ) -> None:
        from game.ui.forms.picture_grids import once_grid_is_found
        from game.ui.screens.editor.screen import open_editor
        from game.ui.screens.start.next_map import NextMapScreen

        def edit(path: Path | None) -> None:
            open_editor(self._app, open_scenario(path) if path else None, on_chosen, verb)

        def choose(path: Path) -> None:
            once_grid_is_found(self._app, path, lambda: on_chosen(read(path)))

        self._app.push(NextMapScreen(verb, choose, edit))

    def line_up(self, bare: GameMap, on_done: Callable[[GameMap], object]) -> None:
        from game.ui.screens.editor.screen import line_up

        line_up(self._app, bare, on_done)
