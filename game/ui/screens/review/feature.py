"""The ways into the review, and the way back from it into the battle."""

from functools import partial

from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.match import Match
from game.ui.battle.undoing import rewind
from game.ui.kit.menu_item import MenuItem
from game.ui.screens.review.screen import ReviewScreen


class ReviewFeature(BattleFeature):
    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        label = "Review the battle" if match.state.outcome else "Review the battle so far"
        return [
            MenuItem(label, partial(open_review, self.context), "review", disabled=_why_not(match))
        ]


def _why_not(match: Match) -> str | None:
    if not any(state.turn for state in match.battle.states[: match.battle.cursor]):
        return "No turn has been played yet."
    if len(match.people()) > 1 and not (match.state.outcome or match.gm):
        return "Between two people, the review waits until the battle is over."
    return None


def open_review(context: BattleContext) -> None:
    context.app.push(ReviewScreen(context.match, context.scene, partial(_play_on, context)))


def _play_on(context: BattleContext, cursor: int) -> None:
    def return_to_the_battle() -> None:
        while context.app.top is not context:
            context.app.top.close()

    rewind(context, cursor, return_to_the_battle)
