"""The skirmish screen, where a match is agreed, and the way on to its battle and rematch."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from pygame import Rect

from game.battle.engine.history import Battle
from game.battle.model.objectives import MATCH_VALUE
from game.battle.model.state import State
from game.draw.primitives import theme
from game.files.autosaves.documents import Choices, choices_document
from game.files.autosaves.store import Autosave
from game.files.band_files import bundled_bands, read_band
from game.files.saves import SavedBattle, Seat, Terms
from game.files.scenarios.drafts import MOST_BUDGET
from game.files.settings import SkirmishSettings
from game.files.skirmish_plan import Entrant, Plan, swapped, usual_objective
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment_areas import NoRoom
from game.ui.battle.match import Match
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.seats import usual_seat
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, rows
from game.ui.kit.menu_item import Action
from game.ui.kit.pages import cut_bar, draw_back, draw_go, draw_title, page_of
from game.ui.kit.replacing import WAY_BACK
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle import menus
from game.ui.screens.battle.controller import BattleController, ResultAnswers
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.skirmish.deploying import DeployScreen
from game.ui.screens.skirmish.panels import (
    SideCard,
    draw_objective_rows,
    draw_rule_rows,
    walks_text,
)
from game.ui.screens.skirmish.remembered_choices import (
    RememberedSkirmish,
    last_map,
    seat_of,
    settings_of,
)
from game.ui.screens.trials.screen import TrialScreen
from game.ui.shell.app import App, AppScreen
from game.ui.shell.autosaver import Autosaver
from game.ui.shell.waiting import opening_sign
from game.warbands.band import Band
from game.warbands.measures import MEASURES

_MOST_SIDES = 4
_USUAL_TOTAL = 20
_FIRST_BANDS = ("iron-company", "red-tusk-raiders")


def open_skirmish(app: App, band: Band | None = None) -> None:
    """A `band` takes the first side, and cannot be changed here. Raises FileError."""
    last = None if band else app.settings.values.skirmish
    app.push(SkirmishScreen(band, last))


class SkirmishScreen(AppScreen):
    def __init__(
        self,
        band: Band | None = None,
        last: SkirmishSettings | None = None,
        recovered: tuple[Choices, Autosave] | None = None,
    ) -> None:
        choices = recovered[0] if recovered else None
        self._taken_up = recovered[1] if recovered else None
        self._fixed = choices.is_first_fixed if choices else band is not None
        last = choices.settings if choices else last or SkirmishSettings()
        recall = RememberedSkirmish(last)
        self._notes = recall.notes
        self._maps = last_map(last.map, self._map_changed, self._notes)
        self.total = last.total if 1 <= last.total <= MOST_BUDGET else _USUAL_TOTAL
        self.terms = Terms(last.blind, last.free_undo)
        terrain, rules = self._maps.map.terrain, band.rules if band else last.rules
        self.plan = Plan(
            terrain, (Entrant(band, None, usual_seat(0)),) if band else (),
            rules if rules in RULE_SETS else next(iter(RULE_SETS)),
            band.house if band else recall.house(), recall.objective(terrain), load_armoury(),
            band.measure if band else last.total_in if last.total else MATCH_VALUE,
        )  # fmt: skip
        for index, side in enumerate(last.sides[:_MOST_SIDES]):
            entrant = (
                recall.entrant_with(choices.bands[index], side) if choices else recall.entrant(side)
            )
            self._enter(entrant or replace(self._newcomer(), seat=seat_of(side)))
        while len(self.plan.entrants) < 2:
            self._enter(self._newcomer())
        if band:
            self.total = band.budget or math.ceil(self.plan.value(self.plan.entrants[0]))
        self._change()
        self._settled: object = None if choices else self._choices
        """The choices of last time or of the battle, with which leaving would lose nothing."""

    def update(self, seconds: float) -> None:
        if self._choices == self._settled:
            self._autosaver.close(keep=False)
            return
        plan = self.plan
        settings = settings_of(plan, self._maps.path, self.total, self.terms)
        choices = Choices(settings, tuple(each.band for each in plan.entrants), self._fixed)
        self._autosaver.keep(choices_document(plan.name, choices), seconds)

    def closed(self) -> None:
        self._autosaver.close(keep=self._choices != self._settled)

    def opened(self) -> None:
        self._autosaver = Autosaver(self.app, "skirmish", self._taken_up)
        for note in self._notes:
            self.app.toast(note, "warning")

    def _enter(self, entrant: Entrant) -> None:
        self.plan = replace(self.plan, entrants=(*self.plan.entrants, entrant))

    @property
    def _choices(self) -> object:
        plan = self.plan
        rules = plan.rules, plan.house, plan.objective, plan.measure, self.total, self.terms
        return self._maps.path, plan.entrants, rules

    def confirm_quit(self, proceed: Action) -> None:
        if self._choices == self._settled:
            proceed()
            return
        answers = [Answer("Leave", proceed, "danger"), Answer("Stay", style="primary")]
        message = f"The bands, map and rules that you have chosen here are not saved. {WAY_BACK}"
        self.app.push(Confirm("Leave the skirmish?", message, answers))

    def _change(self, **changes: Any) -> None:
        plan = self.plan = replace(self.plan, map_title=self._maps.name, **changes)
        self._troops = [plan.troops(entrant) for entrant in plan.entrants]
        self._state: State | None = None
        empty = [side for side, troops in zip(plan.sides, self._troops, strict=True) if not troops]
        self._problem = f"{empty[0]} has no figures." if empty else None
        try:
            self._state = plan.before_deployment()
        except NoRoom as error:
            self._problem = str(error)
        self._walks = walks_text(self._state) if self._state else ""
        self._lopsided = plan.lopsided()

    def _map_changed(self) -> None:
        terrain, old = self._maps.map.terrain, self.plan.objective
        objective = structs.replace(usual_objective(old.kind, terrain), rounds=old.rounds)
        self._change(terrain=terrain, objective=objective)

    def file_dropped(self, path: Path) -> None:
        self._maps.choose(self.app, path)

    # Sides

    def _newcomer(self) -> Entrant:
        """A ready-made band that is not on the field yet.

        Two friends play the first two, unless a band was brought here. The computer has the rest.
        """
        taken = [entrant.path for entrant in self.plan.entrants]
        path = min(bundled_bands(), key=lambda p: (p in taken, p.stem not in _FIRST_BANDS, p.stem))
        for_a_friend = len(taken) < 2 and not self._fixed
        return Entrant(read_band(path), path, Seat() if for_a_friend else usual_seat(len(taken)))

    def _set(self, index: int, *entrant: Entrant) -> None:
        """With no entrant, the side is taken out."""
        entrants = self.plan.entrants
        self._change(entrants=(*entrants[:index], *entrant, *entrants[index + 1 :]))

    def _take_out(self, index: int) -> None:
        answers = [
            Answer("Take it out", partial(self._set, index), "danger"),
            Answer("Keep it", style="primary"),
        ]
        is_saved = self.plan.entrants[index].path is not None
        fate = "Its band stays on file." if is_saved else "Its band is not saved, and will be lost."
        self.app.push(Confirm(f"Take {self.plan.sides[index]} out?", fate, answers))

    def _set_band(self, index: int, band: Band, path: Path | None) -> None:
        self._set(index, replace(self.plan.entrants[index], band=band, path=path))
        (budget, measure), *others = {(e.band.budget, e.band.measure) for e in self.plan.entrants}
        # Bands that were all built to one total have agreed it, unless another has been set here.
        if budget and not others and self.total == _USUAL_TOTAL != budget:
            self.total = budget
            self._change(measure=measure)

    def _pick(self, index: int) -> None:
        take, new = partial(self._set_band, index), partial(self._build, index, None, None)
        plan = self.plan
        picker = BandPicker(
            take, rules=plan.rules, budget=self.total, measure=plan.measure, on_new=new,
            in_use=plan.entrants[index].path,
        )  # fmt: skip
        self.app.push(picker)

    def _build(self, index: int, band: Band | None, path: Path | None) -> None:
        done = partial(self._set_band, index)
        self.app.push(
            Builder(band, path, self.plan.rules, self.total, done, measure=self.plan.measure)
        )

    # Fighting

    def _fight(self) -> None:
        plan = self.plan
        over = [
            s for s, e in zip(plan.sides, plan.entrants, strict=True) if plan.value(e) > self.total
        ]
        if not over:
            self._deploy()
            return
        message = f"Worth more than the agreed {self.total}: {', '.join(over)}."
        answers = [Answer("Go back"), Answer("Fight anyway", self._deploy, "primary")]
        self.app.push(Confirm("Over the total", message, answers, tone="warning"))

    def _deploy(self) -> None:
        assert self._state is not None
        self.open_deployment(self.plan.saved_battle(self._state, self._maps.map.art, self.terms))

    def open_deployment(self, saved: SavedBattle) -> None:
        self.update(0)
        screen = deployment(self.app, saved, self._begun)
        screen.set_up = self._autosaver.name
        self.app.push(screen)

    def _begun(self) -> None:
        self._settled = self._choices
        # A battle holds only a band's figures, which the builder cannot open.
        self._autosaver.close(keep=any(each.path is None for each in self.plan.entrants))
        if not self._fixed:
            last = settings_of(self.plan, self._maps.path, self.total, self.terms)
            self.app.change_settings(skirmish=last)

    def _test(self) -> None:
        try:
            with opening_sign(self.app, "the test"):
                self.app.push(TrialScreen(self.plan.fight(self._maps.map.art)))
        except NoRoom:
            self.app.toast("These bands do not fit in each other's places.", "warning")

    # Drawing

    def draw(self, gui: Gui) -> None:
        page = page_of(gui)
        self._draw_bar(gui, cut_bar(gui, page))
        right = cut_right(page, page.width * 53 // 100, gui.px(20))
        objective = cut_bottom(page, gui.px(150), gui.px(12))
        self._maps.draw(gui, page, self.app, self._state)
        draw_objective_rows(gui, objective, self.plan, self._state, self._walks, self._change)
        agree = partial(setattr, self, "terms")
        rules = cut_bottom(right, gui.px(150), gui.px(12))
        draw_rule_rows(gui, rules, self.app, self.plan, self.terms, self._change, agree)
        self._draw_sides(gui, right)

    def _draw_bar(self, gui: Gui, rect: Rect) -> None:
        draw_back(gui, rect, partial(self.confirm_quit, self.close))
        draw_go(gui, rect, "Fight", "sword", self._fight, self._problem)
        label = "Test this fight"
        gui.button(
            cut_right(rect, gui.button_width(label, "scales"), gui.px(16)), label, self._test,
            icon="scales", key="Ctrl+T", disabled=self._problem,
        )  # fmt: skip
        draw_title(gui, rect, "Skirmish", problem=self._problem)

    def _draw_sides(self, gui: Gui, rect: Rect) -> None:
        entrants = self.plan.entrants
        row = cut_top(rect, gui.row, gui.gap)
        gui.button(
            cut_right(row, gui.button_width("Add a side", "plus")), "Add a side",
            lambda: self._set(len(entrants), self._newcomer()), icon="plus",
            disabled="Four sides is the most." if len(entrants) == _MOST_SIDES else None,
        )  # fmt: skip
        gui.text(cut_left(row, gui.px(98)), "Agreed total", colour=theme.MUTED)
        agree = partial(setattr, self, "total")
        gui.stepper(cut_left(row, gui.px(130), gui.gap), self.total, agree, low=1, high=MOST_BUDGET)
        gui.dropdown(
            cut_left(row, gui.px(150)), MEASURES, self.plan.measure,
            lambda measure: self._change(measure=measure),
            tooltip="Match value goes by what a figure can do. Unit Value is the rulebook's price.",
        )  # fmt: skip
        if self._lopsided:
            line = cut_bottom(rect, gui.px(20), gui.px(4))
            gui.icon("scales", cut_left(line, gui.px(20), gui.px(6)).center, 16, theme.WARNING)
            gui.text(line, self._lopsided, theme.SMALL, theme.WARNING)
        places = rows(rect, len(entrants), gui.gap)
        for index, entrant in enumerate(entrants):
            free = index > 0 or not self._fixed
            card = SideCard(
                self.plan, index, self._troops[index], self.total, partial(self._set, index),
                partial(self._pick, index) if free else None,
                partial(self._build, index, entrant.band, entrant.path) if free else None,
                partial(self._take_out, index) if free and len(entrants) > 2 else None,
            )  # fmt: skip
            card.draw(gui, places[index])


def deployment(
    app: App,
    skirmish: SavedBattle,
    on_begun: Callable[[], object] = lambda: None,
    answers: ResultAnswers | None = None,
) -> DeployScreen:
    """The screen that places the figures of the battle's first state, and then opens the fight."""

    def fight(state: State) -> None:
        battle = Battle(skirmish.battle.rules, structs.replace(state, seed=menus.new_seed()))
        match = Match(replace(skirmish, battle=battle, seats=dict(skirmish.seats)))
        match.unsaved = True
        # In this order, so that no kill finds it in neither autosave.
        app.push(BattleScreen(match, answers or with_a_rematch))
        screen.close()
        on_begun()

    screen = DeployScreen(skirmish, fight)
    return screen


def with_a_rematch(screen: BattleController) -> list[Answer]:
    """The usual buttons, with a rematch in place of the same fight again."""
    *usual, _ = menus.result_answers(screen)
    return [*usual, menus.answer_again(screen, "Rematch, sides swapped", partial(_rematch, screen))]


def _rematch(screen: BattleController) -> None:
    old = screen.match.battle
    try:
        first = swapped(old.states[0])
    except NoRoom:
        screen.app.toast("These bands do not fit in each other's places.", "warning")
        return
    battle, seats = Battle(old.rules, first), screen.match.seats_again()
    skirmish = replace(screen.match.saved, battle=battle, seats=seats, templates=())
    screen.app.replace(deployment(screen.app, skirmish))
