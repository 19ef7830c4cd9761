"""The page about the play: the turns where the veteran differs most."""

from functools import partial

from pygame import Rect

from game.ai.review.decisions import Judgement, SideSummary
from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred
from game.ui.screens.review.blocks import Page
from game.ui.screens.review.chart import draw_rank
from game.ui.screens.review.model import LISTED, ReviewModel
from game.ui.screens.review.words import signed, when
from game.util.words import counted


def decisions_page(page: Page, model: ReviewModel) -> None:
    judging, summary = model.judging, model.side_summary()
    if judging.left:
        done = judging.turns - judging.left
        page.words("The veteran is studying the battle", theme.LARGE, bold=True, after=2)
        page.words(f"Turn {done + 1} of {judging.turns}", colour=theme.MUTED)
        page.add(page.gui.px(14), partial(_draw_bar, page.gui, done / judging.turns, theme.ACCENT))
    else:
        _summary(page, model, summary)
    if summary.worst:
        page.heading("Where the veteran differs most")
    for rank, judgement in enumerate(summary.worst[:LISTED], 1):
        _entry(page, model, rank, judgement)


def _summary(page: Page, model: ReviewModel, summary: SideSummary) -> None:
    judged, as_good = summary.judged, summary.as_good
    if not judged:
        page.words("No turn to judge", theme.LARGE, bold=True, after=2)
    else:
        headline = f"{as_good} of {counted(judged, 'turn')} matched the veteran"
        page.words(headline, theme.LARGE, bold=True)
        page.add(page.gui.px(14), partial(_draw_bar, page.gui, as_good / judged, theme.GOOD))
        page.words("Judged on the odds, before the dice.", colour=theme.MUTED, after=0)
    if skipped := model.turns_played() - judged:
        why = "unfinished, put off, changed by the GM, or beyond the veteran"
        page.words(f"Not judged: {counted(skipped, 'turn')} ({why}).", theme.SMALL, theme.MUTED)
    if handed_over := model.turns_handed_over():
        words = f"Left out: {counted(handed_over, 'turn')} that the computer played for you."
        page.words(words, theme.SMALL, theme.MUTED)


def _draw_bar(gui: Gui, share: float, colour: theme.Colour, rect: Rect) -> None:
    rect.height = gui.px(6)
    gui.box(rect, theme.RAISED, radius=3)
    if (width := round(rect.width * share)) >= rect.height:
        gui.box(Rect(rect.topleft, (width, rect.height)), colour, radius=3)


def _entry(page: Page, model: ReviewModel, rank: int, judgement: Judgement) -> None:
    view = judgement.ai_view.view
    page.entry(
        f"{when(view)} · {view.current()[0].name}",
        f"Better: {judgement.best.reason}",
        (f"{signed(-judgement.loss)} hp", theme.WARNING),
        lambda rect: draw_rank(page.gui, centred(rect, rect.width, rect.width), rank),
        partial(model.compare, judgement),
        selected=judgement.step == model.replay.at,
    )
