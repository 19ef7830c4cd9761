"""How the latest check came out. It is read from the history, so undo and redo carry it along."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.battle.engine.history import Battle
from game.battle.model.events import Checked
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import CheckPlan
from game.battle.model.questions import Rolled
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Pixel
from game.rules.players.view import PlayersView
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

_WIDTH = 396
_ROW = 30
_MOST_ROWS = 10
_CLEAR_OF_THE_LOG = 0.78


class Attempt(NamedTuple):
    figure: Figure
    plan: CheckPlan | None
    """None for one who may not try."""
    result: Checked | None

    @property
    def die(self) -> str:
        roll = self.result.roll if self.result else None
        return str(roll.total) if isinstance(roll, Rolled) else ""

    @property
    def verdict(self) -> str:
        if self.result is None:
            return "To roll" if self.plan else "May not try"
        if hardest := self.result.hardest:
            verb = "Meets" if self.result.success else "Only"
            return f"{verb} {hardest.removeprefix('challenge ')}"
        return "Succeeds" if self.result.success else "Fails"


def latest_attempts(battle: Battle) -> list[Attempt]:
    """Empty unless the last thing done, or the thing being done, is a called check."""
    last = battle.pending or (battle.records[battle.cursor - 1] if battle.cursor else None)
    if last is None:
        return []
    plans = sheet_of(battle.state).plan_call(battle.state, last.command)
    results = {event.plan.figure: event for event in last.events if isinstance(event, Checked)}
    figures = battle.state.figures
    return [
        Attempt(figures[key], plan if isinstance(plan, CheckPlan) else None, results.get(key))
        for key, plan in plans.items()
    ]


def results_place(gui: Gui, corner: Pixel, rollers: list[Pixel], others: list[Pixel]) -> Rect:
    """Along the map's foot, where it covers the fewest who rolled, and then the fewest others."""
    rows = min(_MOST_ROWS, len(rollers))
    panel = Rect(0, 0, gui.px(_WIDTH), gui.px(_ROW) * rows + gui.px(74))
    panel = panel.move_to(bottomleft=corner)
    spots = (panel.move(panel.width * step // 8, 0) for step in range(13))
    near = [
        spot for spot in spots if spot == panel or spot.right < _CLEAR_OF_THE_LOG * gui.rect.width
    ]

    def covered(spot: Rect) -> list[int]:
        under = spot.inflate(gui.row, gui.row).collidepoint
        return [sum(map(under, figures)) for figures in (rollers, others)]

    return min(near, key=covered)


def draw_results(
    gui: Gui, panel: Rect, attempts: list[Attempt], scroll: Scroll, put_away: Callable[[], object]
) -> None:
    plan = next((attempt.plan for attempt in attempts if attempt.plan), None)
    if plan is None:
        return
    gui.panel(panel)
    inside = padded(panel, gui.px(14), gui.px(10))
    title = cut_top(inside, gui.px(28))
    cross = cut_right(title, title.height).move(gui.px(6), 0)
    gui.button(cross, "Put the results away", put_away, icon="close", style="quiet", key="Esc")
    gui.text(title, plan.title, theme.LARGE, bold=True)
    tally = cut_top(inside, gui.px(18), gui.gap)
    gui.text(tally, f"{sentence(plan.difficulty)} · {_tally(attempts)}", theme.SMALL, theme.MUTED)
    heights = [gui.px(_ROW)] * len(attempts)
    gui.scroll_list(inside, scroll, heights, partial(_draw_attempt, gui, attempts))


def _tally(attempts: list[Attempt]) -> str:
    if waiting := sum(bool(each.plan and not each.result) for each in attempts):
        return f"{waiting} still to roll"
    passed = sum(bool(each.result and each.result.success) for each in attempts)
    return f"{passed} of {len(attempts)} succeeded"


def _draw_attempt(gui: Gui, attempts: list[Attempt], index: int, rect: Rect) -> None:
    attempt = attempts[index]
    result, colour = attempt.result, theme.MUTED
    verdict = cut_right(rect, gui.px(160), gui.gap)
    mark = cut_left(verdict, gui.px(16), gui.px(6)).center
    if result:
        colour = theme.GOOD if result.success else theme.BAD
        gui.icon("check" if result.success else "close", mark, 16, colour)
    gui.text(verdict, attempt.verdict, colour=colour, bold=bool(result))
    needs, die = cut_right(rect, gui.px(56), gui.gap), cut_right(rect, gui.px(32), gui.gap)
    if attempt.plan:
        gui.text(needs, f"needs {attempt.plan.needs}", theme.SMALL, theme.MUTED)
        gui.box(centred(die, die.width, gui.px(24)), theme.WELL, theme.BORDER)
        gui.text(die, attempt.die, bold=True, align="centre")
    gui.text(rect, attempt.figure.name)


@dataclass(frozen=True)
class RollMark:
    """A figure's roll, on its token."""

    figure: FigureId
    die: str
    success: bool

    def for_players(self, view: PlayersView) -> "RollMark | None":
        """Only the party's own rolls."""
        figure = view.state.figures.get(self.figure)
        return self if figure and figure.side == view.state.party else None

    def draw(self, previews: Previews) -> None:
        if figure := previews.state.figures.get(self.figure):
            x, y = previews.pixel(figure)
            shapes.pill(
                previews.surface, self.die, (x, y + previews.radius(figure) * 0.3),
                previews.text_size, theme.INK, theme.GOOD if self.success else theme.BAD,
                anchor="midtop", icon="check" if self.success else "close",
            )  # fmt: skip
