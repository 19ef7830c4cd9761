"""The review's side panels: the pages on decisions and luck, and the card of the turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from pygame import Rect

from game.ai.review.decisions import Judgement, SideSummary
from game.ai.review.luck import Kind, Throw
from game.battle.model.events import Attacked, Checked
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.rules.log.narration import Line, outcome_text
from game.ui.battle.log_panel import LogPanel
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters.stat_cards import health_text
from game.ui.screens.review.chart import draw_rank
from game.ui.screens.review.model import LISTED, ReviewModel
from game.ui.screens.review.wording import luck_colour, signed, throw_text, verdict, when
from game.util.words import counted, sentence

_MOMENTS = 3
_SIDES_ABREAST = 3


class Page:
    """A scrolling column of blocks. They leave room for the bar, so it shifts nothing."""

    def __init__(self, gui: Gui, rect: Rect) -> None:
        self.gui, self._rect = gui, rect
        self.width = rect.width - gui.px(BAR)
        self._blocks: list[tuple[int, Callable[[Rect], object]]] = []

    def add(self, height: int, draw: Callable[[Rect], object]) -> None:
        self._blocks.append((height, draw))

    def words(
        self,
        words: str,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        after: int = 6,
    ) -> None:
        gui = self.gui
        height = gui.paragraph_height(words, self.width, size, bold) + gui.px(after)
        self.add(height, lambda rect: gui.paragraph(rect, words, size, colour, bold=bold))

    def heading(self, words: str) -> None:
        gui = self.gui

        def draw(rect: Rect) -> None:
            gui.text(cut_bottom(rect, gui.px(24)), words, theme.SMALL, theme.MUTED, bold=True)

        self.add(gui.px(32), draw)

    def entry(
        self,
        title: str,
        detail: str,
        value: tuple[str, Colour],
        badge: Callable[[Rect], object],
        on_click: Action,
        *,
        selected: bool,
    ) -> None:
        """A row to click: a badge, a title over small print, and a figure at the right."""
        gui = self.gui
        lead = gui.px(20) + gui.px(10)
        small_print = gui.paragraph_height(detail, self.width - lead - 2 * gui.gap, theme.SMALL)

        def draw(rect: Rect) -> None:
            rect.height -= gui.px(2)
            hovered = gui.area(rect, on_click, label=title)
            if selected or hovered:
                gui.box(rect, theme.RAISED, theme.ACCENT if selected else None)
            inside = padded(rect, gui.gap, gui.px(4))
            badge(cut_left(inside, gui.px(20), gui.px(10)))
            row = cut_top(inside, gui.px(19))
            room = cut_right(row, gui.text_width(value[0], bold=True), gui.gap)
            gui.text(room, value[0], colour=value[1], bold=True)
            gui.text(row, title)
            gui.paragraph(inside, detail, theme.SMALL, theme.MUTED)

        self.add(gui.px(31) + small_print, draw)

    def draw(self, scroll: Scroll) -> None:
        heights, draws = zip(*self._blocks, strict=True)

        def draw_block(index: int, row: Rect) -> None:
            draws[index](Rect(row.topleft, (self.width, row.height)))

        self.gui.scroll_list(self._rect, scroll, heights, draw_block)


def decisions_page(page: Page, model: ReviewModel) -> None:
    judging, summary = model.judging, model.side_summary()
    if judging.waiting:
        done = judging.turns - len(judging.waiting)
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


def luck_page(page: Page, model: ReviewModel) -> None:
    luck = model.luck
    headline, detail = verdict(luck, model.end)
    page.words(headline, theme.LARGE, bold=True, after=2)
    page.words(detail, colour=theme.MUTED, after=10)
    sides = model.timeline.sides if luck.throws else []
    for first in range(0, len(sides), _SIDES_ABREAST):
        _table(page, model, sides[first : first + _SIDES_ABREAST])
    best, worst = luck.moments(model.side, _MOMENTS)
    for title, throws in (("Luckiest", best), ("Unluckiest", worst)):
        if throws:
            page.heading(f"{title} for {model.side}")
        for throw in throws:
            _moment(page, model, throw)
    if luck.called:
        left_out = counted(luck.called, "attack")
        page.words(f"Left out: {left_out} that a player called.", theme.SMALL, theme.MUTED)


def _table(page: Page, model: ReviewModel, sides: Sequence[str]) -> None:
    luck, gui = model.luck, page.gui

    def row(label: str, cells: Sequence[tuple[str, Colour]], *, bold: bool = False) -> None:
        def draw(rect: Rect) -> None:
            if bold:
                gui.box(Rect(rect.topleft, (rect.width, 1)), theme.BORDER, radius=0)
            ink = theme.TEXT if bold else theme.MUTED
            gui.text(cut_left(rect, gui.px(112)), label, theme.SMALL, ink, bold=bold)
            for cell, (words, colour) in zip(columns(rect, len(cells)), cells, strict=True):
                gui.text(cell, words, theme.SMALL, colour, bold=bold, align="right")

        page.add(gui.px(24 if bold else 20), draw)

    def hp(value: float | None) -> tuple[str, Colour]:
        return ("–", theme.FAINT) if value is None else (signed(value), luck_colour(value))

    names = ("You" if side == model.own_side else sentence(side) for side in sides)
    row("Own dice", [(name, theme.TEXT) for name in names], bold=True)
    for label, event in (("Hits", Attacked), ("Saves made", Checked)):
        counts = [luck.count(side, event) for side in sides]
        if any(count.tries for count in counts):
            row(label, [(f"{each.successes} of {each.tries}", theme.TEXT) for each in counts])
            row("   expected", [(f"{each.expected:.1f}", theme.MUTED) for each in counts])
    row("Luck in hit points", [hp(luck.own(side)) for side in sides], bold=True)
    for kind in get_args(Kind):
        values = [luck.own(side, kind) for side in sides]
        if any(value is not None for value in values):
            row(f"   {kind}", [hp(value) for value in values])


def _moment(page: Page, model: ReviewModel, throw: Throw) -> None:
    step, luck = model.timeline.step_of(throw.record), throw.luck_for(model.side)
    page.entry(
        when(throw.state),
        throw_text(throw),
        (f"{signed(luck)} hp", luck_colour(luck)),
        lambda rect: page.gui.icon("dice", rect.center, 20, model.colour(throw.side)),
        partial(model.replay.go, step),
        selected=step == model.replay.at,
    )


class TurnCard:
    def __init__(self, model: ReviewModel, scene: Scene) -> None:
        self._model, self._scene = model, scene
        self._told: tuple[int, list[Line], LogPanel] | None = None

    def draw(self, gui: Gui, rect: Rect) -> None:
        model = self._model
        gui.panel(rect)
        inside = padded(rect, gui.px(14), gui.px(10))
        self._draw_heading(gui, cut_top(inside, gui.px(38), gui.px(4)))
        if model.replay.step.figure:
            self._draw_merit(gui, cut_bottom(inside, gui.px(30), gui.px(4)))
        if self._told is None or self._told[0] != model.replay.at:
            self._told = model.replay.at, model.lines(), LogPanel(follow_end=False)
        _, lines, log = self._told
        if lines:
            log.draw_lines(gui, inside, lines, model.end)
        elif figure := model.replay.step.figure:
            gui.paragraph(inside, f"{figure.name} does nothing.", theme.SMALL, theme.MUTED)

    def _draw_heading(self, gui: Gui, rect: Rect) -> None:
        model, replay = self._model, self._model.replay
        state, figure = replay.step.state, replay.step.figure
        if figure is None:
            title = {0: "Before the fight", replay.last: "As it stands"}.get(replay.at, "Free mode")
            title = outcome_text(state.outcome) if state.outcome else title
            gui.text(rect, title, theme.LARGE, theme.ACCENT, bold=True)
            return
        base = cut_left(rect, gui.px(36), gui.px(10))
        draw_token(gui.surface, self._scene.token_for(state, figure), base.center, gui.px(32))
        if luck := round(model.luck.by_step[model.side][replay.at], 1):
            whose = "your luck" if model.own_side else f"luck for {model.side}"
            width = max(gui.px(64), min(gui.text_width(whose, theme.SMALL), gui.px(170)))
            place = cut_right(rect, width, gui.gap)
            words, colour = f"{signed(luck)} hp", luck_colour(luck)
            gui.text(cut_top(place, gui.px(21)), words, colour=colour, bold=True, align="right")
            gui.text(place, whose, theme.SMALL, theme.MUTED, align="right")
        gui.text(cut_top(rect, gui.px(21)), figure.name, theme.LARGE, bold=True)
        wounds = health_text(figure)
        about = f"{sentence(figure.side)} · {wounds}"
        about = about if gui.text_width(about, theme.SMALL) <= rect.width else wounds
        gui.text(rect, about, theme.SMALL, theme.MUTED)

    def _draw_merit(self, gui: Gui, rect: Rect) -> None:
        model = self._model
        if model.replay.at in model.handed_over:
            gui.text(rect, "The computer played this turn for you", theme.SMALL, theme.MUTED)
        if not (judgement := model.judgement):
            return
        gui.button(
            cut_right(rect, gui.button_width("Compare"), gui.gap), "Compare",
            model.toggle_comparison, key="V", selected=model.comparing is not None,
            tooltip="This turn beside the veteran's choice.",
        )  # fmt: skip
        icon, words, colour = "check", "As good as the veteran", theme.GOOD
        if judgement.differs:
            icon, colour = "warning", theme.WARNING
            words = f"{judgement.loss:.1f} hp short of the veteran"
        gui.icon(icon, cut_left(rect, gui.px(16), gui.px(6)).center, 16, colour)
        gui.text(rect, words, theme.SMALL, colour, bold=True)
