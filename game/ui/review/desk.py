"""The ways into the review, and the way back from it into the battle."""

from functools import partial
from typing import TYPE_CHECKING

from game.ui.battle.match import Match
from game.ui.battle.tools import Desk
from game.ui.battle.undoing import rewind
from game.ui.kit.menu import MenuItem
from game.ui.review.screen import ReviewScreen

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


class ReviewDesk(Desk):
    def menu_items(self) -> list[MenuItem]:
        match = self.screen.match
        label = "Review the battle" if match.state.outcome else "Review the battle so far"
        return [
            MenuItem(label, partial(open_review, self.screen), "review", disabled=_why_not(match))
        ]


def _why_not(match: Match) -> str | None:
    if not any(state.turn for state in match.battle.states[: match.battle.cursor]):
        return "No turn has been played yet."
    if len(match.people()) > 1 and not (match.state.outcome or match.gm):
        return "Between two people, the review waits until the battle is over."
    return None


def open_review(screen: "BattleScreen") -> None:
    screen.app.push(ReviewScreen(screen.match, screen.scene, partial(_play_on, screen)))


def _play_on(screen: "BattleScreen", cursor: int) -> None:
    def return_to_the_battle() -> None:
        while screen.app.top is not screen:
            screen.app.top.close()

    rewind(screen, cursor, return_to_the_battle)
