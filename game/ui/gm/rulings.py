"""The GM's ruling on the next attack: its cover, and a modifier."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.gm_log import ruling_text
from game.battle.state import Ruling
from game.board.terrain import Cover
from game.draw import theme
from game.rules.common.overrides import SetRuling
from game.ui.battle.words import sentence
from game.ui.d20.words import is_d20
from game.ui.gm.overruling import overrule
from game.ui.gm.popover import Popover
from game.ui.kit.form import Form, Number
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_COVERS = {
    None: "As seen",
    Cover.NONE: "None",
    Cover.QUARTER: "1/4",
    Cover.HALF: "1/2",
    Cover.THREE_QUARTERS: "3/4",
    Cover.FULL: "Full",
}
_UNGRADED = {None: "As seen", Cover.NONE: "None", Cover.HALF: "Cover", Cover.FULL: "Full"}
_MODIFIERS = {value: f"{value:+d}" if value else "0" for value in range(-4, 5)}


def ruling_now(screen: "BattleScreen") -> Ruling:
    """An attack that waits for its dice is still under the ruling that it began with."""
    battle = screen.match.battle
    return battle.states[battle.cursor].ruling


def rule(screen: "BattleScreen", **changes: Any) -> None:
    if (ruling := replace(ruling_now(screen), **changes)) != ruling_now(screen):
        overrule(screen, SetRuling(ruling))


def draw_chip(screen: "BattleScreen", gui: Gui, beside: Rect) -> None:
    if (ruling := ruling_now(screen)) == Ruling():
        return
    words = sentence(ruling_text(screen.match.state, ruling).removeprefix("GM: "))
    width = min(gui.button_width(words, "close"), gui.rect.width // 2)
    chip = Rect(beside.right + gui.px(12), beside.top, width, beside.height)
    gui.panel(chip)
    clear = partial(overrule, screen, SetRuling(Ruling()))
    gui.button(chip, words, clear, icon="close", selected=True, tooltip="Clear the ruling")


class RulingPanel(Popover):
    """One click rules and closes it."""

    def __init__(self, screen: "BattleScreen", beside: Rect) -> None:
        super().__init__(beside)
        self._screen = screen

    def draw(self, gui: Gui) -> None:
        inside, ruling = self.frame(gui, 470, 154), ruling_now(self._screen)
        title = f"{self._screen.match.state.current()[0].name}'s next attack"
        gui.text(cut_top(inside, gui.px(22), gui.px(4)), title, theme.LARGE, bold=True)
        covers = _UNGRADED if is_d20(self._screen.match.state) else _COVERS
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
        rule(self._screen, cover=cover)

    def _set_modifier(self, modifier: int) -> None:
        self.close()
        rule(self._screen, modifier=modifier)

    def _ask(self) -> None:
        self.close()
        screen = self._screen
        field = Number("modifier", "Modifier", ruling_now(screen).modifier, low=-99, high=99)
        self.app.push(Form("The next attack", [field], lambda values: rule(screen, **values)))
