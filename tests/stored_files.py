"""Bands and scenarios written in one call, as the builder and the editor write them in steps."""

from collections.abc import Mapping
from pathlib import Path

from game.battle.model.scenario import Scenario
from game.files.band_files import band_content, band_original
from game.files.scenarios.original import original_at
from game.files.scenarios.writing import scenario_content
from game.files.user_files import write_user_file
from game.warbands.band import Band


def write_band(path: Path, band: Band) -> None:
    """Edits whatever band is there."""
    write_user_file(path, band_content(path, band, band_original(path, band)))


def write_scenario(
    path: Path, scenario: Scenario, map_path: Path, pictures: Mapping[str, bytes]
) -> None:
    """Edits whatever scenario is there, whose figures are matched by name."""
    names = [figure.stats.name for figure in scenario.setup.figures.values()]
    original = original_at(path, names, is_scenario=True)
    write_user_file(path, scenario_content(path, scenario, map_path, pictures, original))
