"""What the computer players say of their own moves."""

import re
from collections.abc import Iterable

from game.ai.computer_view import Advice
from game.ai.rehearsal import rehearsed
from game.battle.engine.view import knows_of
from game.battle.model.commands import Command
from game.battle.model.figure import FigureId
from game.battle.model.plans import PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn
from game.rules.log.narration import Line

_ODDS = re.compile(r" \(\d+%[^)]*\)")
"""The bar gives them. In the log, the roll is on the next line."""


class Reasons:
    """The computer's reasons, by their commands' places in the history. They are not saved."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._lines: dict[int, Line] = {}
        self._plans: dict[int, Line] = {}
        """The same reasons, at every command of their plans."""
        self._next: tuple[int, FigureId, Command] | None = None

    def forget_from(self, index: int) -> None:
        # They are noted in order, so the latest is the last.
        for lines in (self._lines, self._plans):
            while lines and next(reversed(lines)) >= index:
                lines.popitem()

    def note(self, index: int, state: State, advice: Advice, command: Command) -> None:
        """A plan is explained once, and the end of a turn only if that was all of it."""
        figure, turn = state.current()
        chosen = advice.commands or (EndTurn(),)
        as_planned = self._next == (index, figure.id, command)
        self._next = (index + 1, figure.id, chosen[1]) if len(chosen) > 1 else None
        is_news = not as_planned and (turn.is_fresh or command != EndTurn())
        if advice.reason and command == chosen[0] and is_news:
            for_gm = names_a_secret(state, advice.reason)
            for_gm = for_gm or _catches_a_secret(self._rules, state, chosen)
            self._lines[index] = self._plans[index] = Line(advice.reason, "quiet", figure, for_gm)
        elif as_planned and index - 1 in self._plans:
            self._plans[index] = self._plans[index - 1]

    def at(self, index: int) -> list[Line]:
        return [self._lines[index]] if index in self._lines else []

    def woven_into(self, index: int, told: Iterable[Line]) -> list[Line]:
        """A command's lines after its reason, which takes in the walk and whatever it has said."""
        reason = self._plans.get(index)
        if (
            reason is None
            or reason.figure is None
            or reason.for_gm
            or not knows_of(None, reason.figure)
        ):
            return [*self.at(index), *told]
        lines = [line for line in told if not _repeats(line.text, reason.text, reason.figure.name)]
        if index not in self._lines:
            return lines
        gist = _ODDS.sub("", reason.text).rstrip(".")
        name = re.escape(reason.figure.name)
        blow = re.fullmatch(rf"{name} (?:attacks|shoots) (.+)", gist)
        if blow and lines and f" on {blow[1]}:" in lines[0].text:
            return lines
        walk = rf"{name} moves (?:\d+ ft )?(to .+)"
        if lines and (way := re.fullmatch(walk, lines[0].text)):
            return [reason._replace(text=f"{gist} ({way[1]})"), *lines[1:]]
        return [reason._replace(text=gist), *lines]


def _repeats(line: str, reason: str, name: str) -> bool:
    line = line.replace(f"{name} casts ", f"{name} uses ", 1)
    deed = re.match(rf"{re.escape(name)} (opens|dodges|charges)\b", line)
    return f" {deed[1]}" in reason if deed else bool(re.match(rf"{re.escape(line)}\b", reason))


def _catches_a_secret(rules: RuleSet, state: State, commands: tuple[Command, ...]) -> bool:
    """A reason for a power may count those in its area."""
    hidden = {figure.id for figure in state.figures.values() if figure.hidden}
    if not hidden or not any(isinstance(command, UsePower) for command in commands):
        return False
    for command in commands:
        if state.turn is None or rules.check(state, command):
            return True
        if isinstance(command, UsePower):
            plan = rules.plan_power(state, command)
            return not (isinstance(plan, PowerPlan) and hidden.isdisjoint(plan.targets))
        state = rehearsed(rules, state, command)
    return False


def names_a_secret(state: State, words: str) -> bool:
    """Whether they name a figure that is hidden, in the dark or yet to arrive."""
    secret = {f.name for f in state.figures.values() if f.hidden or f.lost_to or f.is_due}
    # The longest first, so that "Goblin archer 2" is not taken for a hidden "Goblin".
    names = sorted({figure.name for figure in state.figures.values()}, key=len, reverse=True)
    named = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", words)
    return not secret.isdisjoint(named)
