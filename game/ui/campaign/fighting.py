"""A campaign's battle in the window. It is kept in the campaign's file, never in a save."""

from functools import partial

from game.files.campaigns.keeper import Keeper
from game.files.errors import FileError
from game.files.saves import SavedBattle
from game.ui.app import App
from game.ui.battle.match import Match
from game.ui.battle.menus import new_seed
from game.ui.battle.screen import BattleScreen
from game.ui.campaign.forming_up import FormingUp
from game.ui.kit.dialogs import Answer, Confirm, Message
from game.ui.kit.frame import Action


def open_battle(app: App, keeper: Keeper, on_home: Action) -> None:
    """The one in progress, or else the next. Raises Refused or FileError."""
    saved, chapter = keeper.battle(new_seed()), keeper.campaign.chapter
    assert chapter

    def begin(formed: SavedBattle) -> None:
        keeper.keep(formed)
        app.push(CampaignBattle(Match(formed), keeper, on_home))

    if keeper.is_fighting:
        app.push(CampaignBattle(Match(saved), keeper, on_home))
    else:
        app.push(FormingUp(saved, chapter.deploy, begin))
    if saved.warnings:
        app.push(Message("It opened, with a problem", "\n".join(saved.warnings), tone="warning"))


class CampaignBattle(BattleScreen):
    def __init__(self, match: Match, keeper: Keeper, on_home: Action) -> None:
        super().__init__(match)
        self._keeper, self._on_home = keeper, on_home
        self._kept_round = match.state.round
        match.keep = self._keep
        match.result_answers = lambda _: [
            Answer("Undo", partial(self.travel, match.undo), key="Ctrl+Z"),
            Answer("Back to camp", self._go_home, "primary", "Enter"),
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        # So that a crash or a flat battery loses a round at most.
        if self.match.state.round != self._kept_round:
            self._kept_round = self.match.state.round
            try:
                self._keeper.keep(self.match.saved)
            except FileError as error:
                self.app.toast(f"The campaign was not saved: {error.problem}", "warning")

    def _keep(self, proceed: Action) -> None:
        try:
            self._keeper.keep(self.match.saved)
        except FileError as error:
            answers = [Answer("Go on unsaved", proceed, "danger"), Answer("Stay", style="primary")]
            self.app.push(Confirm("The battle was not saved", str(error), answers, tone="warning"))
        else:
            proceed()

    def _go_home(self) -> None:
        self._keeper.settle(self.match.battle)
        self.close()
        self._on_home()
