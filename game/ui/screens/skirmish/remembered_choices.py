"""The choices for a skirmish, which are kept in the settings for the next."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import (
    GOALS,
    MOST_ROUNDS,
    Goal,
    Objective,
)
from game.board.terrain import Terrain
from game.files.band_files import bundled_bands, read_band
from game.files.errors import FileError
from game.files.house_rule_sets import house_rule_keys
from game.files.maps.generated.recipe import recipe_named
from game.files.opening import bundled_maps
from game.files.saves import Seat, Terms
from game.files.settings import EntrantSettings, SkirmishSettings
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.rules.rounds.objectives import MIDDLE
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.forms.skirmish.map_panel import MapPanel
from game.warbands.band import Band


class RememberedSkirmish:
    def __init__(self, last: SkirmishSettings) -> None:
        self._last = last
        self.notes: list[str] = []
        """What could not be as it was."""

    def entrant(self, side: EntrantSettings) -> Entrant | None:
        if not side.band:
            self.notes.append("One of last time's bands was never saved.")
            return None
        path = path_named(side.band, bundled_bands())
        try:
            return Entrant(read_band(path), path, seat_of(side))
        except FileError as error:
            self.notes.append(f"Last time's band was not opened: {error}")
            return None

    def entrant_with(self, band: Band, side: EntrantSettings) -> Entrant:
        """For a band from an autosave, which is its file's only if that still holds the same."""
        filed = self.entrant(side) if side.band else None
        return filed if filed and filed.band == band else Entrant(band, None, seat_of(side))

    def house(self) -> HouseRules:
        try:
            return msgspec.convert(self._last.house_rules, HouseRules)
        except ValueError as error:
            self.notes.append(f"Last time's house rules are not used: {error}")
            return HouseRules()

    def objective(self, terrain: Terrain) -> Objective:
        last = self._last
        goal: Goal = next((goal for goal in GOALS if goal == last.goal), "hold-ground")
        objective = usual_objective(goal, terrain)
        if 1 <= last.rounds <= MOST_ROUNDS:
            objective = replace(objective, rounds=last.rounds)
        if last.goal and last.area in ("", MIDDLE, *(area.name for area in terrain.areas)):
            objective = replace(objective, area=last.area or None)
        return objective


def seat_of(side: EntrantSettings) -> Seat:
    return Seat(side.computer if side.computer in LEVEL_NAMES else None, side.real_dice)


def settings_of(plan: Plan, mat: Path, total: int, terms: Terms) -> SkirmishSettings:
    sides = tuple(
        EntrantSettings(
            stored_name(each.path, bundled_bands()) if each.path else "",
            each.seat.computer or "",
            each.seat.real_dice,
        )
        for each in plan.entrants
    )
    objective = plan.objective
    return SkirmishSettings(
        sides, stored_name(mat, bundled_maps()), total, plan.rules, house_rule_keys(plan.house),
        objective.kind, objective.rounds, objective.area or "", terms.blind, terms.free_undo,
        plan.measure,
    )  # fmt: skip


def last_map(name: str, on_change: Callable[[], object], notes: list[str]) -> MapPanel:
    try:
        return MapPanel(on_change, path_named(name, bundled_maps()) if name else None)
    except FileError as error:
        notes.append(f"Last time's map was not opened: {error}")
        return MapPanel(on_change)


def path_named(name: str, bundled: list[Path]) -> Path:
    return next((path for path in bundled if path.stem == name), Path(name))


def stored_name(path: Path, bundled: list[Path]) -> str:
    """What is bundled goes by its name, since it moves with the installation."""
    return path.stem if path in bundled or recipe_named(str(path)) else str(path.absolute())
