"""A practice fight's set-up: the choices, which are remembered, and the deployed bands."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.objectives import GOALS, MATCH_VALUE, Goal, Measure
from game.battle.model.state import State
from game.files.band_files import bundled_bands, read_band
from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.maps.generated.recipe import KINDS, Recipe, fresh_seed, recipe_named
from game.files.names import in_words
from game.files.opening import bundled_maps
from game.files.opposition import opposed
from game.files.saves import Seat
from game.files.settings import PracticeSettings
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_SETS
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.skirmish.remembered_choices import last_map, path_named, stored_name
from game.ui.shell.background import BackgroundTask
from game.warbands.armoury import Armoury
from game.warbands.band import Band, members
from game.warbands.difficulty import FIRST_RATING, RATIOS, ratio_to_match
from game.warbands.opponents import Order

MATCHED, CUSTOM = "matched", "custom"
PRESETS = (MATCHED, *RATIOS)
MOST_VALUE = 100
USUAL_GOAL: Goal = "hold-ground"
"""It brings both sides to one place, and ends before the last of the beaten is hunted down."""
_ROUNDS_TO_THE_LAST = 30
FIRST_BAND = "lantern-fellowship"


@dataclass(frozen=True)
class PracticeSetup:
    armoury: Armoury
    band: Band
    band_path: Path
    map: GameMap
    rules: str
    seed: int
    goal: Goal = USUAL_GOAL
    level: str = DEFAULT_LEVEL
    odds: str = MATCHED
    """One of `PRESETS`, or else `custom_value` holds."""
    custom_value: int = 0
    custom_in: Measure = MATCH_VALUE
    rating: int = FIRST_RATING
    last_enemy: str = ""
    """The name of the kind of band that is not to come again."""

    @property
    def measure(self) -> Measure:
        return self.custom_in if self.odds == CUSTOM else MATCH_VALUE

    @property
    def alone(self) -> Plan:
        """Without the opposing band."""
        terrain = self.map.terrain
        objective = usual_objective(self.goal, terrain)
        if self.goal == "last-band-standing":
            objective = structs.replace(objective, rounds=_ROUNDS_TO_THE_LAST)
        own = Entrant(self.band, self.band_path, Seat())
        return Plan(
            terrain, (own,), self.rules, self.band.house, objective, self.armoury,
            map_title=in_words(self.map.name),
        )  # fmt: skip

    def set_out(self) -> tuple[Plan, State | str]:
        """With both sides deployed, or else why they cannot be."""
        alone = self.alone
        value = float(max(1, min(MOST_VALUE, self.custom_value)))
        if self.odds != CUSTOM:
            ratio = RATIOS.get(self.odds) or ratio_to_match(self.rating, self.level)
            value = ratio * float(alone.value(alone.entrants[0]) or 1)
        order = Order(value, len(members(self.band)) or 1, self.seed, [self.last_enemy])
        return opposed(alone, order, self.level, self.measure)


def fresh_map(like: str) -> str:
    """In place of no map or a generated one, the name of a new one on the same kind of grid."""
    last, seed = recipe_named(like), fresh_seed()
    if like and last is None:
        return like
    return Recipe(KINDS[seed % len(KINDS)], seed, last is not None and last.hexes).name


class SetupTask:
    """Builds and deploys the bands in the background, catching up whenever `setup` is changed."""

    def __init__(self, setup: PracticeSetup) -> None:
        self.setup = setup
        self._done: PracticeSetup | None = None
        self._work: tuple[PracticeSetup, BackgroundTask[tuple[Plan, State | str]]] | None = None
        self._take(setup.alone, None)

    def _take(self, plan: Plan, field: State | str | None) -> None:
        self.plan = plan
        self.field = field
        """Both sides deployed, or why they cannot be. None until there is an opposing band."""
        self.troops = [plan.troops(entrant) for entrant in plan.entrants]

    @property
    def is_ready(self) -> bool:
        return self._done is self.setup

    @property
    def is_slow(self) -> bool:
        return self._work is not None and self._work[1].is_long

    def update(self) -> bool:
        """Whether there is anything new to show."""
        if self.is_ready:
            return False
        # One at a time, so that a run of clicks costs two searches and not one each.
        setup, task = self._work = self._work or (self.setup, BackgroundTask(self.setup.set_out))
        if answer := task.answer(self._give_up):
            self._done, self._work = setup, None
            self._take(*answer)
        return answer is not None

    def _give_up(self) -> None:
        self._done, self._work = self.setup, None
        self._take(self.setup.alone, None)


class RememberedPractice:
    def __init__(self, last: PracticeSettings) -> None:
        self._last = last
        self.notes: list[str] = []
        """What could not be as it was."""

    def map_panel(self, on_change: Callable[[], object]) -> MapPanel:
        return last_map(fresh_map(self._last.map), on_change, self.notes)

    def setup(self, game_map: GameMap, rating: int) -> PracticeSetup:
        last = self._last
        return PracticeSetup(
            load_armoury(), *self._band(last.band), game_map,
            last.rules if last.rules in RULE_SETS else next(iter(RULE_SETS)), new_seed(),
            next((goal for goal in GOALS if goal == last.goal), USUAL_GOAL),
            last.level if last.level in LEVEL_NAMES else DEFAULT_LEVEL,
            last.odds if last.odds in (*PRESETS, CUSTOM) else MATCHED,
            last.value, last.value_in, rating,
        )  # fmt: skip

    def _band(self, name: str) -> tuple[Band, Path]:
        path = path_named(name or FIRST_BAND, bundled_bands())
        try:
            return read_band(path), path
        except FileError as error:
            if not name:
                raise
            self.notes.append(f"Last time's band was not opened: {error}")
            return self._band("")


def settings_of(setup: PracticeSetup, mat: Path) -> PracticeSettings:
    return PracticeSettings(
        stored_name(setup.band_path, bundled_bands()), stored_name(mat, bundled_maps()),
        setup.rules, setup.goal, setup.level, setup.odds, setup.custom_value, setup.custom_in,
    )  # fmt: skip
