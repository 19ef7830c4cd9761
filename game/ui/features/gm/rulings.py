"""The GM's ruling on the next attack: its cover, and a modifier."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.state import Ruling
from game.board.terrain import Cover
from game.draw.primitives import theme
from game.rules.gm.overrides import SetRuling
from game.rules.log.gm import ruling_text
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.kit.dialogs import Popover
from game.ui.kit.form import Form, Number
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top
from game.util.words import sentence

_GRADES = {Cover.QUARTER: "1/4", Cover.HALF: "1/2", Cover.THREE_QUARTERS: "3/4"}
_MODIFIERS = {value: f"{value:+d}" if value else "0" for value in range(-4, 5)}


def ruling_now(context: BattleContext) -> Ruling:
    """An attack that waits for its dice is still under the ruling that it began with."""
    battle = context.match.battle
    return battle.states[battle.cursor].ruling


def rule(context: BattleContext, **changes: Any) -> None:
    if (ruling := replace(ruling_now(context), **changes)) != ruling_now(context):
        overrule(context, SetRuling(ruling))


def draw_chip(context: BattleContext, gui: Gui, beside: Rect) -> None:
    if (ruling := ruling_now(context)) == Ruling():
        return
    words = sentence(ruling_text(context.match.state, ruling).removeprefix("GM: "))
    width = min(gui.button_width(words, "close"), gui.rect.width // 2)
    chip = Rect(beside.right + gui.px(12), beside.top, width, beside.height)
    gui.panel(chip)
    clear = partial(overrule, context, SetRuling(Ruling()))
    gui.button(chip, words, clear, icon="close", selected=True, tooltip="Clear the ruling")


class RulingPanel(Popover):
    """The panel of rulings. One click rules and closes it."""

    def __init__(self, context: BattleContext, beside: Rect) -> None:
        super().__init__(beside)
        self._context = context

    def draw(self, gui: Gui) -> None:
        inside, ruling = self.frame(gui, 470, 154), ruling_now(self._context)
        title = f"{self._context.match.state.current()[0].name}'s next attack"
        gui.text(cut_top(inside, gui.px(22), gui.px(4)), title, theme.LARGE, bold=True)
        # A rule set with one name for every grade has no grades.
        names = set(map(self._context.match.battle.rules.cover_text, _GRADES))
        grades = _GRADES if len(names) > 1 else {Cover.HALF: sentence(*names)}
        covers = {None: "As seen", Cover.NONE: "None"} | grades | {Cover.FULL: "Full"}
        gui.segmented(self._row(gui, inside, "Cover"), covers, ruling.cover, self._set_cover)
        row = self._row(gui, inside, "Modifier to hit")
        other = cut_right(row, gui.button_width("Other…"), gui.gap)
        gui.button(other, "Other…", self._ask, selected=ruling.modifier not in _MODIFIERS)
        gui.segmented(row, _MODIFIERS, ruling.modifier, self._set_modifier)
        gui.bind("O", self.close)

    def _row(self, gui: Gui, inside: Rect, caption: str) -> Rect:
        gui.text(cut_top(inside, gui.px(24)), caption, theme.SMALL, theme.MUTED)
        return cut_top(inside, gui.px(38), gui.px(4))

    def _set_cover(self, cover: Cover | None) -> None:
        self.close()
        rule(self._context, cover=cover)

    def _set_modifier(self, modifier: int) -> None:
        self.close()
        rule(self._context, modifier=modifier)

    def _ask(self) -> None:
        self.close()
        context = self._context
        field = Number("modifier", "Modifier", ruling_now(context).modifier, low=-99, high=99)
        self.app.push(Form("The next attack", [field], lambda values: rule(context, **values)))
