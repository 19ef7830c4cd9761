"""The bottom bar while a roll or a choice waits for a person, or an attack's dice are typed."""

import re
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
from game.battle.model.state import State
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.rules.combat.blows import roll_to_hit
from game.rules.commands import EndTurn
from game.ui.battle.intents import Intent
from game.ui.battle.orders import Orders
from game.ui.battle.typed_attacks import is_damage, reading
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.menu_item import Action
from game.util.words import sentence

DIGITS = frozenset("0123456789")
_GAPS = frozenset(" ,./*")
"""Between two numbers. A number pad has no space."""
_LINE = re.compile(r"-?(\d{1,3}[ +]){0,7}\d{0,3}")
"""Or the start of one."""


class QuestionBar:
    """Takes a typed roll, a verdict or a choice, and keeps what has been typed so far.

    An attack's line has its d20 and then its damage, and may be typed before it is ordered.
    """

    def __init__(
        self, orders: Orders, answer: Callable[[Answer | None], object], give: Callable[..., bool]
    ) -> None:
        self._orders, self._match, self._send, self._give = orders, orders.match, answer, give
        self._typed = ""
        self.totals = True
        """A typed number includes the roller's own bonus, as players shout it."""
        self._asked: Question | None = None
        self._aim: tuple[State, Intent] | None = None
        self._doubted = False
        """The number was entered though the dice cannot give it, and waits to be confirmed."""

    # An attack that is yet to be ordered

    @property
    def aim(self) -> Intent | None:
        """The attack that is being typed for. Nothing is done until its line is entered."""
        stands = self._aim and self._aim[0] is self._match.state and self._match.awaits_person
        return self._aim[1] if self._aim and stands else None

    def aim_at(self, intent: Intent) -> None:
        assert intent.attack is not None
        self.wipe()
        self._aim = self._match.state, intent
        self._asked = roll_to_hit(self._match.state, intent.attack, "attack")

    @property
    def weapon(self) -> int | None:
        """The one whose digit is all of the line, and which a click is therefore to use."""
        match = self._match
        left = match.battle.rules.attacks_left(match.state) if self.aim else []
        return next((index for index in left if str(index + 1) == self._typed), None)

    def draw_aim(self, gui: Gui, rect: Rect) -> None:
        assert self._roll is not None
        self._draw_roll(gui, rect, self._roll, self.wipe)

    def _order(self, aim: Intent, to_hit: Answer | None, damage: list[int], ends: bool) -> None:
        figure, dice = self._match.state.current()[0], self._orders.dice
        if self._give(*aim.commands, *[EndTurn()] * ends):
            dice.expect(figure.id, aim.commands[-1], to_hit, damage, self.totals)
            dice.spend()

    # The line

    def _follow(self, question: Question) -> None:
        """A new question starts afresh, or with damage that was typed ahead and is in doubt."""
        if question is not self._asked:
            doubted = " ".join(map(str, self._orders.dice.take_back(question)))
            self._asked, self._aim = question, None
            self._typed, self._doubted = doubted, bool(doubted)

    @property
    def _roll(self) -> Roll | None:
        """What digits are for, if anything."""
        if isinstance(question := self._match.battle.question, Roll):
            self._follow(question)
            return question
        return self._asked if self.aim and isinstance(self._asked, Roll) else None

    def takes(self, character: str) -> bool:
        """On an empty line the signs are left to zoom the map, and Space to roll."""
        if (roll := self._roll) is None:
            return False
        if self._typed:
            return character in DIGITS or character in _GAPS or character in ("+", "-")
        is_signed = roll.called or roll.showing(roll.dice.naturals[0]).total < 0
        return character in DIGITS or (character == "-" and is_signed)

    def type(self, character: str) -> None:
        """A digit replaces a number that is in doubt."""
        line = "" if self._doubted and character in DIGITS else self._typed
        line += " " if character in _GAPS else character
        if _LINE.fullmatch(line):
            self._typed, self._doubted = line, False

    def wipe(self) -> None:
        self._typed, self._doubted, self._aim = "", False, None

    def _erase(self) -> None:
        self._typed, self._doubted = self._typed[:-1], False
        if not self._typed:
            self.wipe()

    def _count_as(self, totals: bool) -> None:
        self.totals, self._doubted = totals, False

    @property
    def _numbers(self) -> list[int]:
        """A plus adds two dice up."""
        words = self._typed.split()
        return [sum(map(int, re.findall(r"-?\d+", word))) for word in words if word != "-"]

    def _rolled(self, roll: Roll) -> Rolled | None:
        return reading(roll, self._numbers[0], self.totals) if self._numbers else None

    def _objection(self, roll: Roll) -> str | None:
        if self._numbers[1:] and not _leads_to_damage(roll):
            return "This roll takes one number."
        return roll.objection(rolled) if (rolled := self._rolled(roll)) else None

    def _as_called(self, roll: Roll) -> Rolled | None:
        """A number that the dice cannot give, as a bare total. A d20's face cannot be one."""
        rolled = self._rolled(roll)
        is_face = not self.totals and roll.dice.bonus and roll.kind != "damage"
        if not (rolled and roll.objection(rolled) and roll.takes_any_total) or is_face:
            return None
        is_alone, total = _leads_to_damage(roll) or not self._numbers[1:], Rolled(rolled.total)
        return total if is_alone and not roll.objection(total) else None

    def enter(self, *, ends_turn: bool = False) -> None:
        """A number that is refused is wiped, ready for the right one."""
        if (roll := self._roll) is None or (rolled := self._rolled(roll)) is None:
            return
        word = self._as_called(roll)
        if word and not self._doubted:
            self._doubted = True
        elif word or not self._objection(roll):
            self._answer(word or rolled, ends_turn)
        elif self.aim or not roll.objection(rolled):
            self._doubted = True
        else:
            self.wipe()
            self._send(rolled)

    def _answer(self, answer: Answer | None, ends_turn: bool = False) -> None:
        roll, aim = self._roll, self.aim
        damage = self._numbers[1:] if isinstance(answer, Rolled) else []
        self.wipe()
        if aim:
            self._order(aim, answer, damage, ends_turn)
            return
        if damage and roll and roll.figure is not None:
            self._orders.dice.keep(roll.figure, damage, self.totals)
        self._send(answer)

    # Drawing

    def draw(self, gui: Gui, rect: Rect, question: Question, cancel: Action | None) -> None:
        if isinstance(question, Choice):
            self._draw_choice(gui, rect, question)
        else:
            self._follow(question)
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
        gui.icon("dice", cut_left(title, gui.px(22), gui.gap).center, 20, theme.ACCENT)
        if roll.side not in roll.prompt:
            whose = gui.text(title, sentence(roll.side), theme.LARGE, theme.ACCENT, bold=True)
            cut_left(title, whose.width + gui.px(10))
        prompt = sentence(roll.prompt) if roll.amount else roll.prompt
        said = gui.text(title, prompt, theme.LARGE, bold=True)
        cut_left(title, said.width + gui.px(14))
        advice, colour = self._advice(roll)
        gui.text(title, advice, colour=colour)

        row = cut_bottom(rect, gui.px(38))
        self._draw_number(gui, cut_left(row, gui.px(150), gui.gap), roll)
        label = "Use it" if self._doubted and self._as_called(roll) else "Enter"
        why_not = None if self._numbers else "Type a number first."
        gui.button(
            cut_left(row, gui.px(76), gui.gap), label, self.enter,
            style="primary", key="Enter", disabled=why_not,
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
        for label, letter, answer in answers:
            place = cut_left(row, gui.px(76), gui.gap)
            gui.button(place, label, partial(self._answer, answer), key=letter)
        label, icon, key = "Roll it for me", "computer", None if self._typed else "Space"
        action, tip = partial(self._answer, None), f"The computer rolls {roll.dice}."
        if self.aim:
            label, icon, key = "Enter and end turn", "end-turn", "Ctrl+Enter"
            action, tip = partial(self.enter, ends_turn=True), "It does not move afterwards."
        else:
            gui.bind("Ctrl+Enter", self.enter)  # Typed out of habit, as at a cleave.
        place = cut_right(row, gui.button_width(label, icon))
        gui.button(place, label, action, icon=icon, key=key, tooltip=tip)
        if key and row.width >= gui.key_cap_width(key) + gui.gap:
            gui.key_cap(row.move(-gui.gap, 0), key)

    def _draw_number(self, gui: Gui, box: Rect, roll: Roll) -> None:
        gui.box(box, theme.WELL, theme.ACCENT)
        if self._typed:
            line, room = self._typed.replace(" ", "  "), box.width - gui.px(16)
            size = gui.size_to_fit(line, room, theme.TITLE, theme.BODY, theme.SMALL, bold=True)
            shown = gui.text(box, line, size, bold=True, align="centre")
            caret = centred(box, gui.px(2), gui.px(22)).move_to(left=shown.right + gui.px(2))
            gui.box(caret, theme.ACCENT, radius=0)
            gui.bind("Esc", self.wipe)
        else:
            dice = roll.dice if self.totals else Dice(roll.dice.sides)
            wanted = "the total" if roll.called and dice == roll.dice else dice
            gui.text(box, f"Type {wanted}", colour=theme.MUTED, align="centre")
        # Some keyboards type digits with Shift, which is then still held.
        for shift in ("", "Shift+"):
            gui.bind(f"{shift}Backspace", self._erase, repeat=True)
        gui.bind("Shift+Enter", self.enter)

    def _advice(self, roll: Roll) -> tuple[str, Colour]:
        word, objection = self._as_called(roll), self._objection(roll)
        if (weapon := self.weapon) is not None:
            name = self._match.state.current()[0].stats.attacks[weapon].name
            return f"Type on, or click to use the {name}", theme.MUTED
        if word and self._doubted:
            return f"{objection} Enter again to use {word.total}, or type another.", theme.WARNING
        if objection:
            return objection, theme.WARNING if word else theme.BAD
        damage = [*self._orders.dice.damage_of(roll.figure), *self._numbers[1:]]
        return _advice(roll, self._rolled(roll), self.totals, damage), theme.MUTED


def _leads_to_damage(roll: Roll) -> bool:
    return roll.kind in ("attack", "confirm") or is_damage(roll)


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


def _advice(roll: Roll, rolled: Rolled | None, as_total: bool, damage: list[int]) -> str:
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
    if damage:
        parts.append(f"then {' and '.join(map(str, damage))} for damage")
    elif roll.kind == "attack" and rolled:
        parts.append("Space, then the damage")
    if roll.added:
        terms = ", ".join(f"{value:+d} {rule}" for rule, value in roll.added)
        parts.append(f"the referee adds {terms}")
    if roll.kind == "initiative" and roll.figure is None:
        parts.append("one d20 for the side: the referee adds each figure's modifier")
    if roll.kind == "tie":
        parts.append("figures of two sides came out level, and the higher roll goes first")
    return sentence(" · ".join(parts))
