"""The bottom bar while a roll or a choice waits for a person."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.dice import Dice
from game.battle.model.questions import (
    Answer,
    Choice,
    Chosen,
    Question,
    Roll,
    Rolled,
    Verdict,
    Waived,
)
from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.menu_item import Action
from game.util.words import sentence

_MOST_DIGITS = 3


class QuestionBar:
    """Takes a typed roll, a verdict or a choice, and keeps what has been typed so far."""

    def __init__(self, answer: Callable[[Answer | None], object]) -> None:
        self._answer = answer
        self._typed = ""
        self.totals = True
        """A typed number includes the roller's own bonus, as players shout it."""
        self._asked: Question | None = None
        self._doubted = False
        """The number was entered though the dice cannot give it, and waits to be confirmed."""

    def draw(self, gui: Gui, rect: Rect, question: Question, cancel: Action | None) -> None:
        if question is not self._asked:
            self._asked, self._typed, self._doubted = question, "", False
        if isinstance(question, Choice):
            self._draw_choice(gui, rect, question)
        else:
            self._draw_roll(gui, rect, question, cancel)

    def _draw_choice(self, gui: Gui, rect: Rect, choice: Choice) -> None:
        gui.text(cut_top(rect, gui.px(26), gui.px(4)), choice.prompt, theme.LARGE, bold=True)
        row = cut_top(rect, gui.row)
        options = list(map(sentence, choice.options))
        widest = _widest(sorted(map(gui.button_width, options)), row.width, gui.gap)
        for index, option in enumerate(options):
            gui.button(
                cut_left(row, min(widest, gui.button_width(option)), gui.gap), option,
                partial(self._answer, Chosen(index)), style="normal" if index else "primary",
                key=str(index + 1) if index < 9 else None,
                tooltip=option if gui.button_width(option) > widest else "",
            )  # fmt: skip
        gui.bind("Space", partial(self._answer, Chosen(0)))

    def _draw_roll(self, gui: Gui, rect: Rect, roll: Roll, cancel: Action | None) -> None:
        title = cut_top(rect, gui.px(24), gui.px(6))
        if cancel:
            place = cut_right(title, gui.button_width("Cancel"), gui.gap)
            gui.button(place, "Cancel", cancel, style="quiet", key="Esc")
        rolled = self._rolled(roll)
        objection = roll.objection(rolled) if rolled else None
        gui.icon("dice", cut_left(title, gui.px(22), gui.gap).center, 20, theme.ACCENT)
        if roll.side not in roll.prompt:
            whose = gui.text(title, sentence(roll.side), theme.LARGE, theme.ACCENT, bold=True)
            cut_left(title, whose.width + gui.px(10))
        prompt = sentence(roll.prompt) if roll.amount else roll.prompt
        said = gui.text(title, prompt, theme.LARGE, bold=True)
        cut_left(title, said.width + gui.px(14))
        word = self._as_called(roll, rolled) if objection else None
        advice, colour = objection or _advice(roll, rolled, self.totals), theme.MUTED
        if objection:
            colour = theme.WARNING if word else theme.BAD
        if word and self._doubted:
            advice = f"{advice} Enter again to use {word.total}, or type another."
        gui.text(title, advice, colour=colour)

        row = cut_bottom(rect, gui.px(38))
        self._draw_number(gui, cut_left(row, gui.px(150), gui.gap), roll)
        label, enter = "Enter", partial(self._enter, rolled)
        if word and self._doubted:
            label, enter = "Use it", partial(self._enter, word)
        elif word:
            enter = partial(setattr, self, "_doubted", True)
        gui.button(
            cut_left(row, gui.px(76), gui.gap), label, enter,
            style="primary", key="Enter", disabled=None if rolled else "Type a number first.",
        )  # fmt: skip
        if roll.dice.bonus:
            ways = cut_left(row, gui.px(170), gui.gap)
            gui.segmented(ways, {True: "Total", False: "Dice only"}, self.totals, self._count_as)
            gui.bind("Tab", partial(self._count_as, not self.totals), "Type totals, or just dice")
        cut_left(row, gui.px(16))
        self._draw_other_answers(gui, row, roll)

    def _draw_other_answers(self, gui: Gui, row: Rect, roll: Roll) -> None:
        answers: list[tuple[str, str, Answer]] = []
        if roll.needs is not None:
            yes, no = ("Pass", "Fail") if roll.kind == "check" else ("Hit", "Miss")
            answers += [(yes, "H", Verdict(True)), (no, "M", Verdict(False))]
        if roll.waivable:
            answers.append(("Waive", "W", Waived()))
        for label, key, answer in answers:
            place = cut_left(row, gui.px(76), gui.gap)
            gui.button(place, label, partial(self._answer, answer), key=key)
        label = "Roll it for me"
        gui.button(
            cut_right(row, gui.button_width(label, "computer")), label, partial(self._answer, None),
            icon="computer", key="Space", tooltip=f"The computer rolls {roll.dice}.",
        )  # fmt: skip
        if row.width >= gui.key_cap_width("Space") + gui.gap:
            gui.key_cap(row.move(-gui.gap, 0), "Space")

    def _draw_number(self, gui: Gui, box: Rect, roll: Roll) -> None:
        gui.box(box, theme.WELL, theme.ACCENT)
        if self._typed:
            shown = gui.text(box, self._typed, theme.TITLE, bold=True, align="centre")
            caret = centred(box, gui.px(2), gui.px(22)).move_to(left=shown.right + gui.px(2))
            gui.box(caret, theme.ACCENT, radius=0)
            gui.bind("Esc", partial(self._show, ""))
        else:
            dice = roll.dice if self.totals else Dice(roll.dice.sides)
            wanted = "the total" if roll.called and dice == roll.dice else dice
            gui.text(box, f"Type {wanted}", colour=theme.MUTED, align="centre")
        # Minus is left to zoom the map, unless a total may need it.
        signed = roll.called or roll.showing(roll.dice.naturals[0]).total < 0
        for digit in "0123456789" + "-" * signed:
            gui.bind(digit, partial(self._type, digit))
        gui.bind("Backspace", self._erase, repeat=True)

    def _rolled(self, roll: Roll) -> Rolled | None:
        if not self._typed.strip("-"):
            return None
        number = int(self._typed)
        as_total = self.totals or not roll.dice.bonus
        return roll.totalling(number) if as_total else roll.showing(number)

    def _as_called(self, roll: Roll, rolled: Rolled | None) -> Rolled | None:
        """A number that the dice cannot give, as a bare total. A d20's face cannot be one."""
        is_face = not self.totals and roll.dice.bonus and roll.kind != "damage"
        return Rolled(rolled.total) if rolled and roll.takes_any_total and not is_face else None

    def _show(self, typed: str) -> None:
        self._typed, self._doubted = typed, False

    def _enter(self, rolled: Rolled | None) -> None:
        """A number that is refused is wiped too, ready for the right one."""
        self._show("")
        self._answer(rolled)

    def _type(self, key: str) -> None:
        typed = "" if self._doubted else self._typed
        if len(typed) < _MOST_DIGITS and (key != "-" or not typed):
            self._show(typed + key)

    def _erase(self) -> None:
        self._show(self._typed[:-1])

    def _count_as(self, totals: bool) -> None:
        self.totals, self._doubted = totals, False


def _widest(widths: list[int], room: int, gap: int) -> int:
    """What the widest of some buttons, narrowest first, are cut to so that all fit in a row.

    >>> _widest([20, 50, 90], 130, 10)
    40
    """
    for index, width in enumerate(widths):
        if width > (share := room // (len(widths) - index) - gap):
            return share
        room -= width + gap
    return widths[-1]


def _advice(roll: Roll, rolled: Rolled | None, as_total: bool) -> str:
    """What the referee makes of the roll."""
    parts = ["the attack lands"] if roll.kind == "damage" and not roll.amount else []
    if rolled and rolled.natural is not None and roll.dice.bonus:
        parts.append(f"{rolled.natural} {roll.dice.bonus:+d} = {rolled.total}")
    if roll.kind == "check" and not (roll.dice.bonus or roll.called or roll.needs is None):
        parts.append(f"needs {roll.needs} on the die, with nothing added")
    elif roll.needs is not None:
        does = {"check": "succeeds", "confirm": "confirms it"}.get(roll.kind, "hits")
        on_the_die = f"{roll.needs - roll.dice.bonus} on the die"
        needs = f"a total of {roll.needs}" if as_total or not roll.dice.bonus else on_the_die
        parts.append(f"{needs} {does}")
    if roll.added:
        terms = ", ".join(f"{value:+d} {rule}" for rule, value in roll.added)
        parts.append(f"the referee adds {terms}")
    if roll.kind == "initiative" and roll.figure is None:
        parts.append("one d20 for the side: the referee adds each figure's modifier")
    return sentence(" · ".join(parts))
