"""The bar along the bottom, which shows whatever the battle is waiting for."""

from functools import partial

from pygame import Rect

from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.commands import RollInitiative
from game.rules.log.narration import outcome_text
from game.ui.battle.context import Tool
from game.ui.battle.intents import Intent
from game.ui.battle.undoing import undo
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.screens.battle.action_bar import CARD_WIDTH, draw_actions, draw_figure_card
from game.ui.screens.battle.controller import BattleController


def draw_bottom_bar(
    screen: BattleController, gui: Gui, inside: Rect, state: State
) -> Intent | None:
    """Returns what the button under the pointer would do, if the map can show it."""
    question = screen.match.question
    if screen.tool:
        _draw_tool(screen, gui, inside, screen.tool)
    elif question and not screen.playback.state:
        cancel = partial(undo, screen) if screen.match.is_only_declared else None
        screen.question_bar.draw(gui, inside, question, cancel)
    elif screen.question_bar.aim:
        screen.question_bar.draw_aim(gui, inside)
    elif state.acting is None:
        _draw_idle(screen, gui, inside, state)
    else:
        card = cut_left(inside, gui.px(CARD_WIDTH), gui.px(20))
        draw_figure_card(gui, card, screen.scene, state, state.acting)
        options = screen.orders.options
        if options and state.acting.id == options.figure.id:
            return draw_actions(gui, inside, screen, options)
        if not screen.match.is_person(state.acting):
            _draw_computer(screen, gui, inside, state)
    return None


def _draw_tool(screen: BattleController, gui: Gui, rect: Rect, tool: Tool) -> None:
    done = cut_right(rect, gui.button_width(tool.way_out), gui.px(16))
    gui.button(
        centred(done, done.width, gui.px(48)), tool.way_out, partial(screen.use, None), key="Esc"
    )
    title = cut_top(rect, gui.px(24))
    cut_left(title, gui.text(title, tool.name, theme.LARGE, bold=True).width + gui.px(14))
    gui.text(title, tool.hint, colour=theme.MUTED)
    tool.draw_options(gui, cut_bottom(rect, gui.px(36)))


def _draw_idle(screen: BattleController, gui: Gui, rect: Rect, state: State) -> None:
    if any(feature.draw_idle_bar(gui, rect) for feature in screen.features):
        return
    if state.outcome:
        _draw_notice(gui, rect, outcome_text(state.outcome), "Result", "crown", screen.show_result)
    elif not state.round:
        begin = partial(screen.give, RollInitiative())
        _draw_notice(gui, rect, "Before the fight", "Roll initiative", "dice", begin)
    else:
        _draw_computer(screen, gui, rect, state)


def _draw_computer(screen: BattleController, gui: Gui, rect: Rect, state: State) -> None:
    match, reason = screen.match, screen.match.reason(state)
    doing = (
        "thinking…" if screen.pacing.is_thinking_long and not screen.playback.busy else "playing"
    )
    words = f"The computer is {doing}"
    toggle = partial(setattr, match, "paused", not match.paused)
    if match.paused:
        _draw_notice(gui, rect, "The computer is waiting", "Play on", "play", toggle)
        return
    if match.handed_over:
        _draw_button(
            gui, rect, "Take over", "person", partial(setattr, match, "handed_over", False)
        )
    elif match.gm or not match.people():
        _draw_button(gui, rect, "Pause", "pause", toggle)
    else:
        words += f"{'.' * (doing == 'playing')} Press any key to skip ahead."
    if reason:
        gui.text(cut_bottom(rect, gui.px(18), gui.px(2)), words, theme.SMALL, theme.MUTED)
        height = min(rect.height, gui.paragraph_height(reason, rect.width, theme.LARGE))
        gui.paragraph(centred(rect, rect.width, height), reason, theme.LARGE)
    else:
        gui.text(rect, words, colour=theme.MUTED)


def _draw_button(gui: Gui, rect: Rect, label: str, icon: str, action: Action) -> None:
    button = cut_right(rect, gui.button_width(label, icon), gui.gap)
    button = centred(button, button.width, gui.px(48))
    gui.button(button, label, action, icon=icon, style="primary", key="Space")


def _draw_notice(gui: Gui, rect: Rect, words: str, label: str, icon: str, action: Action) -> None:
    _draw_button(gui, rect, label, icon, action)
    gui.text(padded(rect, gui.gap, 0), words, theme.LARGE, theme.MUTED)
