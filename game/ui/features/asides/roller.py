"""The dice roller's panel."""

from functools import partial

from pygame import Rect

from game.battle.model.dice import REAL_DICE, Dice, Throw, parse_dice
from game.battle.model.events import DiceThrown
from game.draw.primitives import theme
from game.rules.gm.asides import ThrowDice
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.dialogs import Popover
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.util.words import sentence

KEY = "Ctrl+D"
_WIDTH, _HEIGHT = 400, 184


class Roller(Popover):
    """Dice are typed, or clicked together. It keeps them for the next time."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(Rect())
        self._context = context
        self._field = self.focus = TextField(
            "1d20", placeholder="3d6+2", on_change=self._typed, on_enter=lambda _: self._roll(),
            is_number=True,
        )  # fmt: skip
        self._secret = False
        self._is_spent = True
        """The next die that is clicked begins a new handful."""
        self._result: Throw | str = ""

    def opened(self) -> None:
        self._is_spent, self._result = True, ""
        self._field.select_all()

    def _typed(self, _: str) -> None:
        self._is_spent = False

    def _add(self, more: Dice) -> None:
        try:
            is_new = (self._is_spent and more.sides) or not self._field.value.strip()
            dice = Dice(()) if is_new else parse_dice(self._field.value)
            self._field.value = str(Dice(dice.sides + more.sides, dice.bonus + more.bonus))
            self._is_spent = False
        except ValueError as error:
            self._result = f"{sentence(str(error))}."

    def _roll(self) -> None:
        context, battle = self._context, self._context.match.battle
        try:
            command = ThrowDice(parse_dice(self._field.value), self._secret and context.match.gm)
        except ValueError as error:
            self._result = f"{sentence(str(error))}."
            return
        self._result, cursor = refusal(context, command) or "", battle.cursor
        if not self._result and overrule(context, command):
            events = battle.records[cursor].events
            self._result = next(each.throw for each in events if isinstance(each, DiceThrown))
            context.playback.skip()  # The battle stands still under this panel.
            self._is_spent = True
            self._field.select_all()

    def draw(self, gui: Gui) -> None:
        self._beside = Rect(gui.px(44), gui.px(182), 0, 0)
        inside, self.focus = self.frame(gui, _WIDTH, _HEIGHT), self._field
        title = cut_top(inside, gui.px(26), gui.gap)
        if self._context.match.gm:
            flip = partial(setattr, self, "_secret")
            gui.checkbox(
                cut_right(title, gui.text_width("Secret") + gui.px(32)), "Secret", self._secret,
                flip, tooltip="Only you see it. Tab switches this.",
            )  # fmt: skip
            gui.bind("Tab", partial(flip, not self._secret))
        gui.text(title, "Roll dice", theme.LARGE, bold=True)
        names = [f"d{sides}" for sides in REAL_DICE]
        places = columns(cut_top(inside, gui.row, gui.gap), [len(n) + 4 for n in names], gui.px(4))
        for sides, name, place in zip(REAL_DICE, names, places, strict=True):
            gui.button(place, name, partial(self._add, Dice((sides,))))
        row = cut_top(inside, gui.row, gui.px(12))
        gui.button(cut_right(row, gui.px(84), gui.gap), "Roll", self._roll, style="primary")
        for bonus, label in ((1, "+1"), (-1, "−1")):
            add = partial(self._add, Dice((), bonus))
            gui.button(cut_right(row, gui.px(44), gui.px(4)), label, add)
        gui.field(row, self._field)
        self._draw_result(gui, inside)

    def _draw_result(self, gui: Gui, rect: Rect) -> None:
        gui.box(rect, theme.WELL)
        rect, result = padded(rect, gui.px(14), 0), self._result
        if not isinstance(result, Throw):
            words = result or "Type dice, or click them together, and press Enter."
            gui.text(rect, words, colour=theme.WARNING if result else theme.MUTED)
            return
        total = str(result.total)
        place = cut_left(rect, gui.text_width(total, theme.HUGE, True), gui.px(16))
        gui.text(place, total, theme.HUGE, theme.ACCENT, bold=True)
        height = min(rect.height, gui.paragraph_height(str(result), rect.width))
        gui.paragraph(centred(rect, rect.width, height), str(result), colour=theme.MUTED)
