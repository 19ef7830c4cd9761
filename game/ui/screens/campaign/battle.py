"""A campaign's battle screens: forming up, and the fight, which is saved in the campaign's file."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_changes
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.state import State
from game.draw.primitives import theme
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import AutosaveDocument
from game.files.campaigns.autosaved_battle import forget_battle, latest_battle
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.saves import SavedBattle
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.key.computer_gm import is_dungeon
from game.rules.setup.deployment_areas import with_areas
from game.ui.battle.match import Match
from game.ui.battle.overruling import result_answer
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.kit.dialogs import Answer, Confirm, warn_of
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import once_unchanged
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.skirmish.deploying import DeployScreen
from game.ui.shell.app import App
from game.ui.shell.waiting import opening_sign


def enemy_level(app: App) -> str:
    chosen = app.settings.values.campaign_level
    return chosen if chosen in LEVEL_NAMES else DEFAULT_LEVEL


def open_battle(app: App, store: CampaignStore, on_home: Action) -> None:
    """The one in progress, or else the next. Raises Refused or FileError."""
    store.need_unchanged()
    saved, chapter = store.battle(new_seed(), enemy_level(app)), store.campaign.chapter
    assert chapter

    def begin(formed: SavedBattle) -> None:
        store.keep(formed)
        app.push(CampaignBattle(Match(formed), store, on_home))

    if store.is_fighting:
        saved, autosave = latest_battle(store, saved)
        screen = CampaignBattle(Match(saved), store, on_home)
        screen.taken_up, screen.match.unsaved = autosave, autosave is not None
        app.push(screen)
    elif is_dungeon(saved.battle.state):
        begin(saved)  # Forming up would show the whole map.
    else:
        forming_up = FormingUp(saved, chapter.deploy, begin)
        forming_up.campaign = store.path
        app.push(forming_up)
    warn_of(app, saved.warnings)


class CampaignBattle(BattleScreen):
    autosave_kind = "campaign"

    def __init__(self, match: Match, store: CampaignStore, on_home: Action) -> None:
        super().__init__(match)
        self._store, self._on_home = store, on_home
        match.keep = self._keep
        self.result_answers = lambda _: self._answers()

    def _answers(self) -> list[Answer]:
        """A GM ends a dungeon's fights one by one, and goes home when it is time."""
        match, home = self.match, partial(self._keep, self._go_home)
        undo = Answer("Undo", partial(self.travel, match.undo), key="Ctrl+Z")
        if is_dungeon(match.battle.states[0]) and (explore := result_answer(self)):
            return [undo, Answer("Back to camp", home), explore]
        return [undo, Answer("Back to camp", home, "primary", "Enter")]

    def work(self) -> AutosaveDocument:
        return battle_document(self.match.saved, self._store.path, self._store.battle_key)

    def closed(self) -> None:
        super().closed()
        if not self.match.unsaved:
            forget_battle(self._store, self.match.battle)

    def _keep(self, proceed: Action) -> None:
        store = self._store

        def in_a_copy(saved: SavedBattle) -> None:
            store.keep_in_a_copy(saved)
            self.app.toast(f"This campaign goes on in {store.path.name}")

        over = partial(self._write, partial(store.keep, over_changes=True), proceed)
        copy = partial(self._write, in_a_copy, proceed)
        once_unchanged(self.app, {store.path: store.as_read}, over, copy)

    def _write(self, write: Callable[[SavedBattle], None], proceed: Action) -> None:
        try:
            write(self.match.saved)
        except FileError as error:
            answers = [Answer("Go on unsaved", proceed, "danger"), Answer("Stay", style="primary")]
            self.app.push(Confirm("The battle was not saved", str(error), answers, tone="warning"))
        else:
            self.match.unsaved = False
            proceed()

    def _go_home(self) -> None:
        """The battle has just been stored, so the version that this replaces has all of it."""
        with opening_sign(self.app, "the camp"):
            self._store.settle(self.match.battle)
        self.match.unsaved = False
        self.close()
        self._on_home()


class FormingUp(DeployScreen):
    """The band's deployment. It shows only what the band knows; `on_done` gets the whole battle."""

    def __init__(
        self, saved: SavedBattle, area: Sequence[Cell], on_done: Callable[[SavedBattle], object]
    ) -> None:
        self._saved, self._on_formed, first = saved, on_done, saved.battle.state
        side, grid = first.sides[0].name, first.terrain.grid
        own = (figure for figure in first.figures.values() if figure.side == side)
        # A big band spills out of its area, and the scenario's friends may stand anywhere.
        cells = {*area, *(cell for f in own for cell in footprint(grid, f.cell, f.stats.size))}
        known = with_areas(view(first, side), [sorted(cells), *([] for _ in first.sides[1:])])
        battle, seats = Battle(saved.battle.rules, known), {side: saved.seats[side]}
        super().__init__(with_changes(saved, battle=battle, seats=seats), self._formed)

    def _formed(self, state: State) -> None:
        first = self._saved.battle.state
        moved = (replace(first.figures[key], at=f.at) for key, f in state.figures.items())
        battle = Battle(self._saved.battle.rules, first.with_figures(moved))
        try:
            self._on_formed(with_changes(self._saved, battle=battle))
        except FileError:
            self._waiting = [first.sides[0].name]  # The places stay, for another try.
            raise
        self.close()

    def _draw_banner(self, gui: Gui, rect: Rect) -> None:
        super()._draw_banner(gui, rect)
        if self.state.objective is None:
            gui.text(rect, f"{self._saved.name}: form up", theme.LARGE, bold=True, align="centre")
