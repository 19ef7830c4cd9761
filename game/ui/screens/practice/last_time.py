"""The choices for a practice fight, which are kept in the settings for the next."""

from collections.abc import Callable
from pathlib import Path

from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.objectives import GOALS
from game.board.terrain import Terrain
from game.files.band_files import bundled_bands, read_band
from game.files.errors import FileError
from game.files.opening import bundled_maps
from game.files.settings import PracticeSettings
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_SETS
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.practice.bout import ODDS, PracticeSetup
from game.ui.screens.skirmish.remembered_choices import last_map, path_named, stored_name
from game.warbands.band import Band

CUSTOM = "custom"
_FIRST_BAND = "lantern-fellowship"


class RememberedPractice:
    def __init__(self, last: PracticeSettings) -> None:
        self._last = last
        self.notes: list[str] = []
        """What could not be as it was."""

    def map_panel(self, on_change: Callable[[], object]) -> MapPanel:
        return last_map(self._last.map, on_change, self.notes)

    def setup(self, terrain: Terrain) -> PracticeSetup:
        last = self._last
        return PracticeSetup(
            load_armoury(), *self._band(last.band), terrain,
            last.rules if last.rules in RULE_SETS else next(iter(RULE_SETS)),
            next((goal for goal in GOALS if goal == last.goal), "last-band-standing"),
            last.level if last.level in LEVEL_NAMES else DEFAULT_LEVEL,
            last.odds if last.odds in (*ODDS, CUSTOM) else "even",
            last.value, new_seed(),
        )  # fmt: skip

    def _band(self, name: str) -> tuple[Band, Path]:
        path = path_named(name or _FIRST_BAND, bundled_bands())
        try:
            return read_band(path), path
        except FileError as error:
            if not name:
                raise
            self.notes.append(f"Last time's band was not opened: {error}")
            return self._band("")


def settings_of(setup: PracticeSetup, mat: Path) -> PracticeSettings:
    files = stored_name(setup.band_path, bundled_bands()), stored_name(mat, bundled_maps())
    return PracticeSettings(
        *files, setup.rules, setup.goal, setup.level, setup.odds, setup.custom_value
    )
