"""From an agreed skirmish to its deployment, its battle and its rematch."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec import structs

from game.battle.engine.history import Battle
from game.battle.model.state import State
from game.files.saves import SavedBattle
from game.rules.setup.deployment_areas import NoRoom
from game.ui.battle.match import Match
from game.ui.forms.skirmish.plan import swapped
from game.ui.kit.dialogs import Answer
from game.ui.screens.battle import menus
from game.ui.screens.battle.controller import BattleController, ResultAnswers
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.skirmish.deploying import DeployScreen
from game.ui.shell.app import App


def deployment(
    app: App,
    skirmish: SavedBattle,
    result_answers: ResultAnswers,
    on_begun: Callable[[], object] = lambda: None,
) -> DeployScreen:
    """The screen that places the figures of the battle's first state, and then opens the fight."""

    def fight(state: State) -> None:
        battle = Battle(skirmish.battle.rules, structs.replace(state, seed=menus.new_seed()))
        match = Match(replace(skirmish, battle=battle, seats=dict(skirmish.seats)))
        match.unsaved = True
        # In this order, so that no kill finds it in neither autosave.
        app.push(BattleScreen(match, result_answers))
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
    screen.app.replace(deployment(screen.app, skirmish, with_a_rematch))
