"""The bottom bar while a roll or a choice waits for a person."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.questions import Answer, Choice, Chosen, Question, Roll, Rolled, Verdict
from game.draw import theme
from game.ui.battle.words import sentence
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top

_MOST_DIGITS = 3


class QuestionBar:
    def __init__(self, answer: Callable[[Answer | None], object]) -> None:
        self._answer = answer
        self._typed = ""
        self._totals = True
        """A typed number includes the roller's own bonus, as players shout it."""
        self._asked: Question | None = None

    def draw(self, gui: Gui, rect: Rect, question: Question) -> None:
        if question is not self._asked:
            self._asked, self._typed = question, ""
        if isinstance(question, Choice):
            self._draw_choice(gui, rect, question)
        else:
            self._draw_roll(gui, rect, question)

    def _draw_choice(self, gui: Gui, rect: Rect, choice: Choice) -> None:
        gui.text(cut_top(rect, gui.px(26), gui.px(4)), choice.prompt, theme.LARGE, bold=True)
        row = cut_top(rect, gui.row)
        widest = row.width // len(choice.options) - gui.gap
        for index, option in enumerate(map(sentence, choice.options)):
            gui.button(
                cut_left(row, min(widest, gui.button_width(option)), gui.gap), option,
                partial(self._answer, Chosen(index)), style="normal" if index else "primary",
                key=str(index + 1) if index < 9 else None,
            )  # fmt: skip
        gui.bind("Space", partial(self._answer, Chosen(0)))

    def _draw_roll(self, gui: Gui, rect: Rect, roll: Roll) -> None:
        title = cut_top(rect, gui.px(24), gui.px(6))
        rolled = self._rolled(roll)
        objection = roll.objection(rolled) if rolled else None
        gui.icon("dice", cut_left(title, gui.px(22), gui.gap).center, 20, theme.ACCENT)
        said = gui.text(title, roll.prompt, theme.LARGE, bold=True)
        cut_left(title, said.width + gui.px(14))
        advice = objection or self._advice(roll, rolled)
        gui.text(title, advice, colour=theme.BAD if objection else theme.MUTED)

        row = cut_bottom(rect, gui.px(38))
        self._draw_number(gui, cut_left(row, gui.px(130), gui.gap))
        if roll.dice.bonus or (roll.called and roll.needs is not None):
            ways = cut_left(row, gui.px(190), gui.gap)
            gui.segmented(ways, {True: "Total", False: "Dice only"}, self._totals, self._count_as)
            gui.bind("Tab", partial(self._count_as, not self._totals), "Type totals, or just dice")
        gui.button(
            cut_left(row, gui.px(84), gui.px(24)), "Enter", partial(self._answer, rolled),
            style="primary", key="Enter", disabled=objection if rolled else "Type a number first.",
        )  # fmt: skip
        if roll.needs is not None:
            for label, success in (("Hit", True), ("Miss", False)):
                verdict = partial(self._answer, Verdict(success))
                gui.button(cut_left(row, gui.px(72), gui.gap), label, verdict, key=label[0])
        label = "Roll it for me"
        button = cut_right(row, gui.button_width(label, "computer"))
        gui.button(button, label, partial(self._answer, None), icon="computer", key="Space")

    def _draw_number(self, gui: Gui, box: Rect) -> None:
        gui.box(box, theme.WELL, theme.ACCENT)
        if self._typed:
            shown = gui.text(box, self._typed, theme.TITLE, bold=True, align="centre")
            caret = centred(box, gui.px(2), gui.px(22)).move_to(left=shown.right + gui.px(2))
            gui.box(caret, theme.ACCENT, radius=0)
        else:
            gui.text(box, "Type the roll", colour=theme.FAINT, align="centre")
        for digit in "0123456789-":
            gui.bind(digit, partial(self._type, digit))
        gui.bind("Backspace", self._erase, repeat=True)

    def _rolled(self, roll: Roll) -> Rolled | None:
        if not self._typed.strip("-"):
            return None
        number = int(self._typed)
        as_total = self._totals or (roll.called and roll.needs is None)
        return roll.totalling(number) if as_total else roll.showing(number)

    def _advice(self, roll: Roll, rolled: Rolled | None) -> str:
        parts = ["Call the total" if roll.called else f"Roll {roll.dice}"]
        if rolled and rolled.natural is not None and roll.dice.bonus:
            parts = [f"{rolled.natural} {roll.dice.bonus:+d} = {rolled.total}"]
        if roll.needs is not None:
            parts.append(f"a total of {roll.needs} hits")
        return ": ".join(parts)

    def _type(self, key: str) -> None:
        if len(self._typed) < _MOST_DIGITS and (key != "-" or not self._typed):
            self._typed += key

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def _count_as(self, totals: bool) -> None:
        self._totals = totals
