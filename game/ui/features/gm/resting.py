"""Time between fights: the rest dialog, and the fallen who will not stay down."""

from functools import partial
from typing import cast

from pygame import Rect

from game.battle.model.effects import WEAKENED
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.gm.between_fights import Length, Rest, RestPlan, plan_rest
from game.rules.log.gm import duration
from game.rules.traits.defences.regeneration import regenerates
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import change, overrule
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll

_LENGTHS = {"short": "An hour", "night": "A night", "full": "Until all are well"}
_ROW = 24


def what_it_does(state: State, plan: RestPlan) -> list[str]:
    lines = [f"It takes {duration(plan.minutes)}."]
    for figure in (each for each in state.figures.values() if each.is_living):
        changes = []
        if gain := plan.healed.get(figure.id):
            changes += [f"{figure.hp} to {figure.hp + gain} of {figure.most_hp} hp"]
            changes += ["gets up"] * (not figure.is_standing)
        if plan.sleeps and state.is_tended(figure):
            changes += ["powers come back"] * (figure.used != figure.used_for_good)
            changes += ["ability damage heals"] * bool(figure.effect(WEAKENED))
        if figure.flame and figure.flame.until <= state.minutes + plan.minutes:
            changes += ["its light burns out"] * state.is_tended(figure)
        lines += [f"{figure.name}: {', '.join(changes)}"] * bool(changes)
    return lines if len(lines) > 1 else [*lines, "No one is the better for it."]


class RestDialog(Dialog):
    def __init__(self, context: BattleContext) -> None:
        self._context, self._scroll = context, Scroll()
        state, rules = context.match.state, context.match.battle.rules
        plans = {each: plan_rest(rules, state, cast(Length, each)) for each in _LENGTHS}
        self._lines = {length: what_it_does(state, plan) for length, plan in plans.items()}
        self._length = "night"

    def draw(self, gui: Gui) -> None:
        lines, choose = self._lines[self._length], partial(setattr, self, "_length")
        height = gui.row + gui.px(14 + _ROW * max(map(len, self._lines.values())))
        rest = partial(overrule, self._context, Rest(cast(Length, self._length)))
        answers = [Answer("Cancel"), self.closing(Answer("Rest", rest, "primary"))]
        body = self.frame(gui, "Rest", (gui.px(520), height), answers)
        gui.segmented(cut_top(body, gui.row, gui.px(14)), _LENGTHS, self._length, choose)
        for digit, length in enumerate(_LENGTHS, 1):
            gui.bind(str(digit), partial(choose, length))
        heights = [gui.px(_ROW)] * len(lines)
        gui.scroll_list(body, self._scroll, heights, lambda i, row: gui.text(row, lines[i]))


def left_to_rise(state: State) -> list[Figure]:
    """Between fights, the foes who are knocked out but regenerating."""
    down = (f for f in state.figures.values() if f.status == "unconscious" and regenerates(f))
    return [] if state.round else [figure for figure in down if not state.is_tended(figure)]


def draw_rising(context: BattleContext, gui: Gui, rect: Rect, figure: Figure) -> None:
    gui.panel(rect, theme.mix(theme.PANEL, theme.WARNING, 0.16), theme.WARNING)
    inside, label = padded(rect, gui.px(3)), "Finish it off"
    finish = partial(change, context, figure, status="dead")
    gui.button(cut_right(inside, gui.button_width(label, "skull")), label, finish, icon="skull")
    gui.icon("warning", cut_left(inside, gui.px(32)).center, 18, theme.WARNING)
    gui.text(inside, f"{figure.name} is only knocked out, and will rise as time passes.")
