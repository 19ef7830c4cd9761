"""What can be tested: a scenario as it stands, a skirmish, or a band against a chosen enemy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.objectives import GOALS, MATCH_VALUE, Goal
from game.draw.primitives import theme
from game.files.band_files import bundled_bands, read_band
from game.files.skirmish_plan import TO_THE_LAST, Entrant, Fight, Plan, usual_objective
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left
from game.warbands.armoury import Armoury
from game.warbands.band import Band, band_value

_OBJECTIVES: dict[Goal | None, str] = {None: "To the last figure, no limit"} | {
    goal: f"{about.title}, {about.usual_rounds} rounds" for goal, about in GOALS.items()
}


class Matchup:
    """The enemy, map and objective for a band. Keep one, so a changed band meets the same test."""

    def __init__(self, band: Band, armoury: Armoury) -> None:
        self.band, self._armoury = band, armoury
        self._enemy = min(map(read_band, bundled_bands()), key=self._mismatch)
        self._goal: Goal | None = None
        self._worth = ""
        self._changed: Callable[[], object] = lambda: None
        self._maps = MapPanel(lambda: self._changed())

    def _mismatch(self, other: Band) -> tuple[float, bool]:
        bands = self.band, replace(other, rules=self.band.rules, house=self.band.house)
        mine, theirs = (band_value(band, self._armoury, MATCH_VALUE) for band in bands)
        # Under a point apart is even enough, and then another band is more telling than itself.
        return int(abs(mine - theirs)), other.name == self.band.name

    def fight(self) -> Fight:
        """Raises NoRoom."""
        band, game_map = self.band, self._maps.map
        entrants = tuple(Entrant(each) for each in (band, self._enemy))
        objective = usual_objective(self._goal, game_map.terrain) if self._goal else TO_THE_LAST
        plan = Plan(game_map.terrain, entrants, band.rules, band.house, objective, self._armoury)
        self._worth = plan.valuer.text(plan.value(entrants[1]))
        return plan.fight(game_map.art)

    def draw(self, gui: Gui, row: Rect, changed: Callable[[], object]) -> None:
        self._changed = changed
        enemy, place, goal = columns(row, (9, 10, 8), gui.px(20))
        for rect, label in ((enemy, "Against"), (place, "Map"), (goal, "Objective")):
            at = cut_left(rect, gui.text_width(label), gui.px(10))
            gui.text(at, label, colour=theme.MUTED)
        picker = partial(BandPicker, self._face, rules=self.band.rules, title="Choose the enemy")
        gui.button(
            enemy, f"{self._enemy.name}, worth {self._worth}", lambda: gui.app.push(picker()),
            icon="flag", tooltip="Choose another band to fight (B).",
        )  # fmt: skip
        gui.bind("B", lambda: gui.app.push(picker()), "Choose the enemy")
        self._maps.draw_choice(gui, place, gui.app)
        gui.dropdown(goal, _OBJECTIVES, self._goal, self._fight_for)

    def _face(self, enemy: Band, _: Path) -> None:
        self._enemy = enemy
        self._changed()

    def _fight_for(self, goal: Goal | None) -> None:
        self._goal = goal
        self._changed()
