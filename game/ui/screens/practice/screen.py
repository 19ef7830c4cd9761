"""Practice: a fight against the computer that is ready as soon as the screen opens."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from game.battle.model.objectives import GOALS, MATCH_VALUE
from game.battle.model.state import State
from game.draw.primitives import theme
from game.files.drills import lessons
from game.files.record_file import read_record
from game.files.skirmish_plan import Plan
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.seats import LEVEL_NAMES, LEVEL_WAYS
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.kit.dialogs import Answer
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.pages import cut_bar, draw_back, draw_go, draw_title, page_of
from game.ui.presenters.objectives import task
from game.ui.presenters.record import in_ten
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.controller import BattleController
from game.ui.screens.battle.menus import new_seed, result_answers
from game.ui.screens.drills.screen import open_drills
from game.ui.screens.practice.record import draw_rating_panel
from game.ui.screens.practice.setup import (
    CUSTOM,
    MATCHED,
    MOST_VALUE,
    PRESETS,
    PracticeSetup,
    RememberedPractice,
    SetupTask,
    fresh_map,
    settings_of,
)
from game.ui.screens.skirmish.panels import TroopList
from game.ui.screens.skirmish.screen import deployment
from game.ui.shell.app import App, AppScreen
from game.ui.shell.background import LOOK_AGAIN_SECONDS
from game.util.words import counted
from game.warbands.band import Band
from game.warbands.difficulty import chance_against, enemy_rating

_LABEL = 84
_STRENGTHS = {
    MATCHED: "It follows your rating.",
    "easy": "Weaker than your band.",
    "even": "As strong as your band.",
    "hard": "Stronger than your band.",
    CUSTOM: "A band of this value.",
}


def open_practice(app: App) -> None:
    """Raises FileError."""
    last = RememberedPractice(app.settings.values.practice)
    app.push(PracticeScreen(last))
    for note in last.notes:
        app.toast(note, "warning")


class PracticeScreen(AppScreen):
    def __init__(self, last: RememberedPractice) -> None:
        self._drills = [lesson.key for lesson in lessons()]
        self._maps = last.map_panel(self._map_changed)
        self._reading = read_record()
        self._task = SetupTask(last.setup(self._maps.map, self._reading.record.rating))
        self._fight_when_ready = self._has_fought = False

    @property
    def setup(self) -> PracticeSetup:
        return self._task.setup

    @property
    def plan(self) -> Plan:
        return self._task.plan

    def update(self, seconds: float) -> None:
        if self._has_fought:
            self._has_fought, self._reading = False, read_record()
            self._change(rating=self._reading.record.rating)
            self._another()
        if self._task.update():
            self.app.redraw()
        if self._fight_when_ready and self._task.is_ready:
            self._fight()

    def wake_in(self) -> float | None:
        return None if self._task.is_ready else LOOK_AGAIN_SECONDS

    def interrupt(self) -> None:
        self._fight_when_ready = False

    def _change(self, **changes: Any) -> None:
        self._task.setup = replace(self.setup, **changes)

    def _map_changed(self) -> None:
        self._change(map=self._maps.map)

    def file_dropped(self, path: Path) -> None:
        self._maps.choose(self.app, path)

    def _take(self, band: Band, path: Path | None) -> None:
        self._change(band=band, band_path=path or self.setup.band_path)

    def _pick(self) -> None:
        app, rules = self.app, self.setup.rules
        build = partial(Builder, rules=rules, on_done=self._take)
        path = self.setup.band_path
        app.push(BandPicker(self._take, rules=rules, on_new=lambda: app.push(build()), in_use=path))

    def _set_value(self, value: int) -> None:
        self._change(odds=CUSTOM, custom_value=value, custom_in=self.setup.measure)

    def _another(self) -> None:
        """Another kind of band, and in place of a generated map another of those."""
        if (name := fresh_map(str(self._maps.path))) != str(self._maps.path):
            self._maps = MapPanel(self._map_changed, Path(name))
        enemy = self.plan.entrants[-1].band.name
        self._change(map=self._maps.map, seed=new_seed(), last_enemy=enemy)

    def _remember(self) -> None:
        choices = settings_of(self.setup, self._maps.path)
        if choices != self.app.settings.values.practice:
            self.app.change_settings(practice=choices)

    def _leave(self) -> None:
        self._remember()
        self.close()

    def _fight(self) -> None:
        plan, field = self.plan, self._task.field
        self._fight_when_ready = not self._task.is_ready
        if self._fight_when_ready or not isinstance(field, State):
            return
        self._remember()
        saved = plan.saved_battle(field, self._maps.map.art)
        begun = partial(setattr, self, "_has_fought", True)
        self.app.push(deployment(self.app, saved, begun, _result_answers))

    # Drawing

    def draw(self, gui: Gui) -> None:
        page = page_of(gui)
        self._draw_bar(gui, cut_bar(gui, page))
        right = cut_right(page, page.width * 53 // 100, gui.px(20))
        self._draw_drills(gui, cut_bottom(page, gui.px(92), gui.px(12)))
        self._draw_rules(gui, cut_bottom(page, gui.row, gui.gap))
        field = self._task.field if self.plan.terrain is self.setup.map.terrain else None
        self._maps.draw(gui, page, self.app, field if isinstance(field, State) else None)
        draw_rating_panel(gui, cut_bottom(right, gui.px(92), gui.px(12)), self._reading)
        own = cut_top(right, (right.height - gui.px(136)) // 2, gui.px(12))
        self._draw_band(gui, own, 0, ("Change band", "shield", "B", self._pick))
        rest = self._draw_band(gui, right, 1, ("Another", "dice", "A", self._another), gui.px(158))
        self._draw_opposition(gui, rest)

    def _draw_bar(self, gui: Gui, rect: Rect) -> None:
        field = self._task.field
        problem = field if self._task.is_ready and isinstance(field, str) else None
        draw_back(gui, rect, self._leave)
        draw_go(gui, rect, "Fight", "sword", self._fight, problem)
        words = "Your band against the computer, with hints, threats and rewinding to hand."
        draw_title(gui, rect, "Practice", words, problem)

    def _draw_drills(self, gui: Gui, rect: Rect) -> None:
        passed = len(set(self._drills) & set(self.app.settings.values.drills_passed))
        gui.panel(rect, border=theme.BORDER if passed else theme.ACCENT, shadow=0)
        inside = padded(rect, gui.px(14), gui.px(12))
        gui.icon("target", cut_left(inside, gui.px(40), gui.px(12)).center, 36, theme.ACCENT)
        button = cut_right(inside, gui.button_width("Drills", "play"), gui.px(12))
        gui.button(
            centred(button, button.width, gui.px(44)), "Drills", partial(open_drills, self.app),
            icon="play", key="D",
        )  # fmt: skip
        title = f"{passed} of {len(self._drills)} drills passed" if passed else "Learn to play"
        gui.text(cut_top(inside, gui.px(26), gui.px(2)), title, theme.LARGE, bold=True)
        words = (
            "Short drills, one for each tactic. Each is judged on your decision, not on the dice."
        )
        gui.paragraph(inside, words, colour=theme.MUTED)

    def _draw_rules(self, gui: Gui, row: Rect) -> None:
        setup, goals = self.setup, {goal: about.title for goal, about in GOALS.items()}
        place = cut_right(row, gui.px(170), gui.gap)
        gui.segmented(place, RULE_NAMES, setup.rules, lambda rules: self._change(rules=rules))
        gui.text(cut_left(row, gui.px(76)), "Objective", colour=theme.MUTED)
        tip = task(self.plan.objective)
        gui.dropdown(row, goals, setup.goal, lambda goal: self._change(goal=goal), tooltip=tip)

    def _draw_band(
        self, gui: Gui, rect: Rect, side: int, button: tuple[str, str, str, Action], foot: int = 0
    ) -> Rect:
        """Returns so much of the panel's foot, which it leaves clear."""
        label, icon, key, action = button
        gui.panel(rect, shadow=0)
        inside = padded(rect, gui.px(14), gui.px(12))
        rest, title = cut_bottom(inside, foot), cut_top(inside, gui.row, gui.px(6))
        place = cut_right(title, gui.button_width(label, icon), gui.px(12))
        gui.button(place, label, action, icon=icon, key=key)
        if side and (self._task.field is None or self._task.is_slow):
            gui.text(title, "Raising a band…", theme.LARGE, theme.MUTED, bold=True)
            return rest
        troops = self._task.troops[side]
        value = self.plan.valuer.total_text(*troops)
        worth = f"{counted(len(troops), 'figure')} · match value {value}"
        gui.box(cut_left(title, gui.px(5), gui.px(10)), theme.side_colour(side), radius=2)
        gui.text(cut_right(title, gui.text_width(worth), gui.gap), worth, colour=theme.MUTED)
        gui.text(title, self.plan.sides[side], theme.LARGE, bold=True)
        about = self.plan.entrants[side].band.description
        gui.text(cut_top(inside, gui.px(20), gui.px(6)), about, colour=theme.MUTED)
        TroopList(self.plan, side, troops).draw(gui, inside)
        return rest

    def _draw_opposition(self, gui: Gui, rect: Rect) -> None:
        setup, raised = self.setup, self.plan.entrants[-1].band.budget or 1
        value = setup.custom_value if setup.odds == CUSTOM else raised
        cut_top(rect, gui.gap)
        gui.box(cut_top(rect, 1, gui.px(14)), theme.BORDER, radius=0)
        row = cut_top(rect, gui.row, gui.px(4))
        gui.text(cut_left(row, gui.px(_LABEL)), "Strength", colour=theme.MUTED)
        place = cut_right(row, gui.px(130), gui.gap)
        gui.stepper(place, value, self._set_value, low=1, high=MOST_VALUE)
        label = "Value" if setup.measure == MATCH_VALUE else setup.measure
        place = cut_right(row, gui.text_width(label) + gui.gap, gui.gap)
        gui.text(place, label, colour=theme.MUTED, align="right")
        presets = {odds: odds.capitalize() for odds in PRESETS}
        gui.segmented(row, presets, setup.odds, lambda odds: self._change(odds=odds))
        _draw_note(gui, cut_top(rect, gui.px(22), gui.gap), self._outlook())
        row = cut_top(rect, gui.row, gui.px(4))
        gui.text(cut_left(row, gui.px(_LABEL)), "Played by", colour=theme.MUTED)
        gui.segmented(row, LEVEL_NAMES, setup.level, lambda level: self._change(level=level))
        _draw_note(gui, cut_top(rect, gui.px(22)), LEVEL_WAYS[setup.level])

    def _outlook(self) -> str:
        setup, words = self.setup, _STRENGTHS[self.setup.odds]
        values = [self.plan.valuer.total(troops) for troops in self._task.troops]
        if len(values) < 2 or not all(values) or setup.goal == "survive":
            return words
        enemy = enemy_rating(setup.level, float(values[1] / values[0]))
        return f"{words} You might win {in_ten(chance_against(setup.rating, enemy))}."


def _result_answers(screen: BattleController) -> list[Answer]:
    """Leaving the battle shows the next one."""
    *usual, leave, again = result_answers(screen)
    onward = replace(leave, label="Next fight", style="primary", key="Enter")
    return [*usual, Answer(again.label, again.action), onward]


def _draw_note(gui: Gui, row: Rect, words: str) -> None:
    cut_left(row, gui.px(_LABEL))
    gui.text(row, words, colour=theme.MUTED)
