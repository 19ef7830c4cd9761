"""The card at the right of a drill: its lesson, and then the verdict."""

from dataclasses import dataclass

from pygame import Rect

from game.ai.drills.decision import Decision
from game.ai.drills.judge import Judge, Verdict
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_top
from game.ui.kit.scroll import BAR, Scroll

_INDENT = 26
_FIXED_DICE = "The dice are fixed at their average: a d20 shows 11."
_RESET = "This turn follows the model answer, which differs a little from yours. "


@dataclass(frozen=True)
class Passage:
    """A paragraph of the card."""

    words: str
    colour: Colour = theme.TEXT
    size: int = theme.BODY
    bold: bool = False
    icon: str | None = None
    """An empty one only indents."""
    above: int = 6


def _heading(words: str) -> Passage:
    return Passage(words.upper(), theme.ACCENT, theme.SMALL, bold=True, above=16)


def _of_the_turns(judge: Judge) -> str:
    return f"Turn {judge.number + 1} of {len(judge.drill.turns)}"


def lesson(judge: Judge, answer_shown: bool) -> list[Passage]:
    drill, turn = judge.drill, judge.turn
    passages = [
        Passage(drill.title, size=theme.TITLE, bold=True, above=0),
        Passage(drill.rule),
        _heading(_of_the_turns(judge) if drill.has_fixed_dice else "Your task"),
        Passage(_RESET * judge.is_reset + turn.story, theme.MUTED, above=4),
        *(Passage(aim.text, bold=True, icon="target") for aim in turn.aims),
    ]
    if answer_shown:
        answer = f"{turn.why} Now play it."
        passages += [_heading("The answer"), Passage(answer, theme.GOOD, above=4)]
    passages.append(_heading("Controls"))
    passages += (Passage(words, theme.MUTED, icon="pointer") for words in turn.controls)
    return passages + [Passage(_FIXED_DICE, theme.MUTED, icon="dice")] * drill.has_fixed_dice


def judgement(judge: Judge, verdict: Verdict) -> list[Passage]:
    title, colour = ("Well played", theme.GOOD) if verdict.passed else ("Not quite", theme.BAD)
    note = "Your decision is judged, not your dice."
    if judge.drill.has_fixed_dice:
        is_done = verdict.passed and judge.is_last
        note = _of_the_turns(judge) + (": the drill is passed." if is_done else "")
    passages = [
        Passage(title, colour, theme.TITLE, bold=True, above=0),
        Passage(note, theme.MUTED, above=2),
    ]
    for finding in verdict.findings:
        icon, colour = ("check", theme.GOOD) if finding.met else ("close", theme.BAD)
        passages.append(Passage(finding.aim.text, colour, bold=True, icon=icon, above=14))
        passages.append(Passage(finding.words, icon="", above=2))
    heading = "Why it works" if verdict.passed else "The rule"
    words = judge.turn.why if verdict.passed else judge.drill.rule
    return [*passages, _heading(heading), Passage(words, theme.MUTED, above=4)]


def next_step(judge: Judge, decision: Decision) -> str:
    """What to do now, in a turn that has begun."""
    turn, allowance = decision.end.current()[1], decision.rules.allowance(decision.end)
    if turn.is_fresh:
        return ""
    if decision.hero.watch or not (allowance.full or allowance.with_attack is not None):
        return "Press Space to end the turn."
    if allowance.with_attack is None:
        return f"Move up to {allowance.full} ft, or press Space to end the turn."
    if judge.model.casting:
        return "Now choose from Powers, or press Space to end the turn."
    if judge.model.blow:
        return "Now click an enemy to attack it, or press Space to end the turn."
    return "Press Space when the turn is done."


def draw_passages(gui: Gui, rect: Rect, scroll: Scroll, passages: list[Passage]) -> None:
    def width(passage: Passage) -> int:
        return rect.width - gui.px(BAR) - gui.px(_INDENT) * (passage.icon is not None)

    def draw(index: int, row: Rect) -> None:
        passage = passages[index]
        cut_top(row, gui.px(passage.above))
        if passage.icon is not None:
            mark = cut_left(row, gui.px(_INDENT))
            if passage.icon:
                centre = mark.left + gui.px(9), mark.top + gui.line_height(passage.size) // 2
                gui.icon(passage.icon, centre, 16, passage.colour)
        row.size = width(passage), row.height + 1
        gui.paragraph(row, passage.words, passage.size, passage.colour, bold=passage.bold)

    heights = [
        gui.px(p.above) + gui.paragraph_height(p.words, width(p), p.size, p.bold) for p in passages
    ]
    gui.scroll_list(rect, scroll, heights, draw)
