"""A practice fight's set-up: the choices, which are remembered, and the deployed bands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msgspec import structs

from game.battle.model.figure import Figure
from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.objectives import GOALS, Goal
from game.battle.model.state import State
from game.board.terrain import Terrain
from game.files.band_files import bundled_bands, read_band
from game.files.errors import FileError
from game.files.opening import bundled_maps
from game.files.saves import Seat
from game.files.settings import PracticeSettings
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.files.units.armoury import load_armoury
from game.grid.footprints import Size, span
from game.rules.rounds.objectives import deployment_area
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment import deploy_the_rest, unplaced
from game.rules.setup.deployment_areas import NoRoom
from game.rules.spaces.registry import space_of
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.skirmish.remembered_choices import last_map, path_named, stored_name
from game.ui.shell.background import BackgroundTask
from game.warbands.armoury import Armoury
from game.warbands.band import Band
from game.warbands.opponents import MOST_VALUE, opposing_band

ODDS = {"easy": 0.75, "even": 1.0, "hard": 1.2}
"""The opposing band's match value, against the player's."""
_CORRECTIONS, _DAMPING = 5, 0.7
_SIZES: tuple[Size, ...] = ("gargantuan", "large", "medium")
_ROUNDS_TO_THE_LAST = 30
CUSTOM = "custom"
_FIRST_BAND = "lantern-fellowship"


@dataclass(frozen=True)
class PracticeSetup:
    armoury: Armoury
    band: Band
    band_path: Path
    terrain: Terrain
    rules: str
    goal: Goal
    level: str
    odds: str
    """A key of `ODDS`, or else `custom_value` holds."""
    custom_value: int
    seed: int

    @property
    def alone(self) -> Plan:
        """Without the opposing band."""
        objective = usual_objective(self.goal, self.terrain)
        if self.goal == "last-band-standing":
            objective = structs.replace(objective, rounds=_ROUNDS_TO_THE_LAST)
        own = Entrant(self.band, self.band_path, Seat())
        return Plan(self.terrain, (own,), self.rules, self.band.house, objective, self.armoury)

    def set_out(self) -> tuple[Plan, State | str]:
        """With both sides deployed, or else why they cannot be."""
        alone = self.alone
        (own,) = alone.entrants
        biggest = span(_SIZES[0]) + 1
        for size in _SIZES:
            if span(size) >= biggest:
                continue
            band = self._opponent(alone, size)
            plan = replace(alone, entrants=(own, Entrant(band, None, Seat(self.level))))
            state = _deployed(plan)
            biggest = max((span(stats.size) for stats in plan.troops(plan.entrants[1])), default=1)
            if isinstance(state, State) and all(
                map(partial(_gets_across, state), state.standing())
            ):
                break
        return plan, state

    def against_another(self, kind: str, seeds: Iterable[int]) -> "PracticeSetup":
        """With the first seed that gives a band of another name, or else the last."""
        setup = self
        for seed in seeds:
            setup = replace(self, seed=seed)
            if setup._opponent(self.alone, _SIZES[0]).name != kind:
                break
        return setup

    def _opponent(self, alone: Plan, largest: Size) -> Band:
        def of_value(value: float) -> Band:
            value = max(1, min(MOST_VALUE, round(value)))
            return opposing_band(self.armoury, self.rules, alone.house, value, self.seed, largest)

        ours = float(alone.value(alone.entrants[0]))
        if self.odds not in ODDS or not ours:
            return of_value(self.custom_value)
        # Bands of one value differ a good deal, so the value is corrected by how each measures up.
        wanted, tried = ours * ODDS[self.odds], []
        value = wanted
        for _ in range(_CORRECTIONS):
            share = float(alone.value(Entrant(band := of_value(value)))) / wanted or 1
            tried.append((abs(share - 1), band))
            value /= share**_DAMPING
        return min(tried, key=lambda each: each[0])[1]


def _deployed(plan: Plan) -> State | str:
    for side, entrant in zip(plan.sides, plan.entrants, strict=True):
        if not entrant.band.units:
            return f"{side} has no figures."
    try:
        state = plan.before_deployment()
    except NoRoom as error:
        return str(error)
    for side in plan.sides:
        state = deploy_the_rest(state, side)
        if left := unplaced(state, side):
            return f"There is no room for {left[0].name} on this map."
    return state


def _gets_across(state: State, figure: Figure) -> bool:
    """A big enemy that no door lets through would sit the fight out."""
    players = state.sides[0].name
    if figure.side == players or span(figure.stats.size) == 1:
        return True
    alone = structs.replace(
        state, figures={figure.id: figure}, open_doors=frozenset(state.terrain.doors())
    )
    reached = space_of(alone).paths(figure, False, {}, limit=None)
    return not deployment_area(state, players).isdisjoint(reached)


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
