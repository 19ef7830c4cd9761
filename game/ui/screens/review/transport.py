"""The buttons that move the replay."""

from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right
from game.ui.kit.menu_item import Action
from game.ui.screens.review.replay import Replay
from game.ui.screens.review.words import when


def draw_replay_controls(gui: Gui, rect: Rect, replay: Replay) -> None:
    def button(label: str, icon: str, key: str, action: Action) -> None:
        place = cut_left(row, gui.px(38), gui.px(2))
        gui.button(place, label, action, icon=icon, key=key, style="quiet", repeat=True)

    row = centred(rect, gui.px(6 * 40 + 56), rect.height)
    button("To the start", "first", "Home", partial(replay.go, 0))
    button("A round back", "chevrons-left", "Up", replay.previous_round)
    button("A turn back", "chevron-left", "Left", lambda: replay.go(replay.at - 1))
    label, icon = ("Pause", "pause") if replay.playing else ("Play", "play")
    place = cut_left(row, gui.px(54), gui.px(2))
    gui.button(place, label, replay.toggle, icon=icon, key="Space")
    button("A turn on", "chevron-right", "Right", lambda: replay.go(replay.at + 1))
    button("A round on", "chevrons-right", "Down", replay.next_round)
    button("To the end", "last", "End", partial(replay.go, replay.last))

    rest = rect.copy()
    speed = cut_right(rest, gui.button_width("Speed 4×"))
    gui.button(speed, f"Speed {replay.speed}×", replay.change_speed, style="quiet", key="S")
    gui.bind("S", replay.change_speed, "Change the speed")
    cut_left(rest, gui.text(rest, when(replay.step.state), bold=True).width, gui.px(10))
    gui.text(rest, _place(replay), theme.SMALL, theme.MUTED)


def _place(replay: Replay) -> str:
    turns = [index for index, step in enumerate(replay.timeline.steps) if step.figure]
    return f"Turn {turns.index(replay.at) + 1} of {len(turns)}" if replay.step.figure else ""
