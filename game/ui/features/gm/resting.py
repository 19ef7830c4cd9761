"""Time between fights: the rest dialog, and the fallen who will not stay down."""

from functools import partial

from pygame import Rect

from game.battle.model.effects import WEAKENED
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.gm.between_fights import RESTS, Length, Rest, RestPlan, plan_rest
from game.rules.key.computer_gm import RATIONS, Camp
from game.rules.log.gm import duration
from game.rules.traits.defences.regeneration import regenerates
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import change, overrule
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll

_ROW = 24


def what_it_does(state: State, plan: RestPlan) -> list[str]:
    lines = []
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
    return lines or ["No one is the better for it."]


class RestDialog(Dialog):
    def __init__(self, context: BattleContext) -> None:
        self._context, self._scroll = context, Scroll()
        match, rules = context.match, context.match.battle.rules
        self._gm = match.state.computer_gm if match.is_solo else None
        self._names = {k: rest.name for k, rest in RESTS.items() if not self._gm or k in RATIONS}
        state = match.shown(match.state)
        self._lines: dict[Length, list[str]] = {}
        for length in self._names:
            plan = plan_rest(rules, state, length)
            about = " ".join(RESTS[length]) + ".", self._cost(length, plan.minutes)
            self._lines[length] = [*about, *what_it_does(state, plan)]
        self._length: Length = "short" if self._gm else "night"

    def _cost(self, length: Length, minutes: int) -> str:
        if self._gm is None or not RATIONS[length]:
            return f"It takes {duration(minutes)}."
        left = f"The party has {self._gm.rations or 'none'} left"
        return f"It takes {duration(minutes)} and a ration. {left}."

    def draw(self, gui: Gui) -> None:
        lines, choose = self._lines[self._length], partial(setattr, self, "_length")
        height = gui.row + gui.px(14 + _ROW * max(map(len, self._lines.values())))
        rest = partial(overrule, self._context, (Camp if self._gm else Rest)(self._length))
        answers = [Answer("Cancel"), self.closing(Answer("Rest", rest, "primary"))]
        body = self.frame(gui, "Rest", (gui.px(520), height), answers)
        gui.segmented(cut_top(body, gui.row, gui.px(14)), self._names, self._length, choose)
        for digit, length in enumerate(self._names, 1):
            gui.bind(str(digit), partial(choose, length))

        def line(index: int, row: Rect) -> None:
            gui.text(row, lines[index], colour=theme.MUTED if index < 2 else theme.TEXT)

        gui.scroll_list(body, self._scroll, [gui.px(_ROW)] * len(lines), line)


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
