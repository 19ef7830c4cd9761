"""A campaign's battle in the window. It is saved in the campaign's file, never in a save."""

from collections.abc import Callable
from functools import partial

from game.battle.model.levels import DEFAULT_LEVEL
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import AutosaveDocument
from game.files.campaigns.autosaved_battle import forget_battle, latest_battle
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.saves import SavedBattle
from game.ui.battle.match import Match
from game.ui.forms.seats import LEVEL_NAMES
from game.ui.kit.dialogs import Answer, Confirm, Message
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import once_unchanged
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.forming_up import FormingUp
from game.ui.shell.app import App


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
    else:
        forming_up = FormingUp(saved, chapter.deploy, begin)
        forming_up.campaign = store.path
        app.push(forming_up)
    if saved.warnings:
        app.push(Message("It opened, with a problem", "\n".join(saved.warnings), tone="warning"))


class CampaignBattle(BattleScreen):
    autosave_kind = "campaign"

    def __init__(self, match: Match, store: CampaignStore, on_home: Action) -> None:
        super().__init__(match)
        self._store, self._on_home = store, on_home
        match.keep = self._keep
        self.result_answers = lambda _: [
            Answer("Undo", partial(self.travel, match.undo), key="Ctrl+Z"),
            Answer("Back to camp", partial(self._keep, self._go_home), "primary", "Enter"),
        ]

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
        self._store.settle(self.match.battle)
        self.match.unsaved = False
        self.close()
        self._on_home()
