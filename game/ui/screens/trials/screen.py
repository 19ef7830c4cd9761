"""The screen that tests a fight, and the battles that it plays in the background."""

import threading
from collections.abc import Mapping
from contextlib import closing

import pygame
from pygame import Rect

from game.ai.trials.series import Series
from game.ai.trials.stopping import stands
from game.ai.trials.tally import Tally
from game.ai.trials.workers import WorkerLost, in_processes, usable_cores
from game.battle.model.levels import DEFAULT_LEVEL
from game.draw.primitives import theme
from game.files.skirmish_plan import Fight
from game.rules.commands import RollInitiative
from game.rules.rounds.groups import waiting
from game.rules.rule_sets import rules_of
from game.rules.setup.deployment_areas import NoRoom
from game.ui.kit.dialogs import Message
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.pages import draw_back, draw_title
from game.ui.kit.scroll import Scroll
from game.ui.screens.trials.fall_map import FallMap
from game.ui.screens.trials.report import Report
from game.ui.screens.trials.subjects import Matchup
from game.ui.shell import faults
from game.ui.shell.app import AppScreen
from game.util.words import sentence

BATTLES = 200
"""Enough to know a chance within 7 points either way."""
_REFRESH_SECONDS = 0.25


class Run:
    """A background job that carries a tally on until it holds `goal` battles.

    They are played in other processes even on one core, where a thread would slow the window.
    """

    def __init__(self, tally: Tally, goal: int) -> None:
        self.tally, self.goal = tally, goal
        self.stood = False
        """It stopped early, since its verdict stands. Only the first goal is cut short."""
        self._may_stop = goal <= BATTLES
        self.error: Exception | None = None
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    @property
    def is_going(self) -> bool:
        return not self._over.is_set()

    def stop(self) -> None:
        self._over.set()

    def _play(self) -> None:
        numbers = range(self.tally.battles + 1, self.goal + 1)
        results = in_processes(self.tally.series.play, numbers, usable_cores(), self._over)
        try:
            with closing(results):
                for result in results:
                    if not self.is_going:
                        break
                    self.tally = self.tally.plus(result)
                    if self._may_stop and stands(self.tally):
                        self.stood, self.goal = True, self.tally.battles
                        break
        except Exception as error:
            self.error = error
        finally:
            self._over.set()


class TrialScreen(AppScreen):
    def __init__(self, subject: Fight | Matchup) -> None:
        self._subject = subject
        self._levels: Mapping[int, str] = {}
        """By the side's place in the list, which outlasts a change of enemy."""
        self._groups = list(waiting(subject.layouts[0].setup)) if isinstance(subject, Fight) else []
        self._group = ""
        self._run: Run | None = None
        self._problem = ""
        self._scrolls = Scroll(), Scroll()
        self._shown_going, self._wait = False, _REFRESH_SECONDS

    def opened(self) -> None:
        self._set_up()

    def closed(self) -> None:
        if self._run:
            self._run.stop()

    def _set_up(self) -> None:
        self.closed()
        subject, self._run = self._subject, None
        try:
            self._fight = subject if isinstance(subject, Fight) else subject.fight()
        except NoRoom as error:
            self._problem = str(error)
            return
        if self._group:
            self._fight = self._fight.against(self._group)
        first = self._fight.layouts[0].setup
        if refusal := rules_of(first).check(first, RollInitiative()):
            self._problem = refusal.reason
            return
        self._map = FallMap(self._fight)
        self._begin()

    def _begin(self) -> None:
        sides = enumerate(self._fight.layouts[0].setup.sides)
        levels = {side.name: self._levels.get(index, DEFAULT_LEVEL) for index, side in sides}
        self._play(Tally(Series(self._fight.layouts, chosen_levels=levels)), BATTLES)

    def _play(self, tally: Tally, goal: int) -> None:
        self.closed()
        self._run = Run(tally, goal)

    def _set_level(self, side: str, level: str) -> None:
        index = self._fight.layouts[0].setup.side_index(side)
        if level != self._levels.get(index, DEFAULT_LEVEL):
            self._levels = {**self._levels, index: level}
            self._begin()

    def wake_in(self) -> float | None:
        if self._run and self._run.error:
            return 0
        return self._wait if self._shown_going else None

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            self._wait = _REFRESH_SECONDS
        if self._run and (error := self._run.error):
            self._run.error = None
            if isinstance(error, WorkerLost):
                words = (
                    f"{sentence(str(error))}. The results so far are kept, and you can carry on."
                )
                self.app.push(Message("The test has stopped", words, tone="bad"))
            else:
                self.app.push(faults.explain(error))

    def handle(self, event: pygame.Event) -> None:
        if self._run:
            self._map.view.handle(event)

    def draw(self, gui: Gui) -> None:
        page, run = padded(gui.rect, gui.px(14), gui.px(12)), self._run
        # In this order, so that the frame that shows a run as over has all its battles.
        self._shown_going = bool(run and run.is_going)
        tally = run.tally if run else None
        bar = cut_top(page, gui.px(38), gui.px(10))
        if run and tally:
            self._draw_progress(gui, bar, run, tally)
        self._draw_title(gui, bar)
        if not isinstance(self._subject, Fight):
            self._subject.draw(gui, cut_top(page, gui.row, gui.px(12)), self._set_up)
        elif len(self._groups) > 1:
            self._draw_groups(gui, cut_top(page, gui.row, gui.px(12)))
        if not tally:
            gui.text(page, self._problem, theme.LARGE, theme.WARNING, align="centre")
            return
        report = Report(gui, tally, self._map, self._set_level)
        odds, figures = (
            min(gui.px(units), page.width * most // 100) for units, most in ((356, 36), (244, 24))
        )
        report.draw_odds(cut_left(page, odds, gui.px(12)), self._scrolls[0])
        report.draw_figures(cut_right(page, figures, gui.px(12)), self._scrolls[1])
        self._map.draw(gui, page, tally)

    def _draw_groups(self, gui: Gui, row: Rect) -> None:
        label = cut_left(row, gui.text_width("Against"), gui.px(10))
        gui.text(label, "Against", colour=theme.MUTED)
        options = {"": "Every group in turn, with no rest"} | {g: sentence(g) for g in self._groups}
        gui.dropdown(cut_left(row, gui.px(300)), options, self._group, self._face)

    def _face(self, group: str) -> None:
        self._group = group
        self._set_up()

    def _draw_title(self, gui: Gui, bar: Rect) -> None:
        draw_back(gui, bar, self.close)
        draw_title(
            gui, bar, "Is this fight fair?", self._fight.layouts[0].name if self._run else ""
        )

    def _draw_progress(self, gui: Gui, bar: Rect, run: Run, tally: Tally) -> None:
        done, more = tally.battles, f"Play {BATTLES} more"
        place = cut_right(bar, gui.button_width(more, "play"), gui.px(14))
        if self._shown_going:
            gui.button(
                place, "Stop", run.stop, icon="pause", key="Space",
                tooltip="The results so far are kept.",
            )  # fmt: skip
        else:
            label, goal = ("Carry on", run.goal) if done < run.goal else (more, done + BATTLES)
            gui.button(
                place, label, lambda: self._play(tally, goal), icon="play", key="Space",
                tooltip="More battles narrow the margins.",
            )  # fmt: skip
        meter = cut_right(bar, gui.px(200), gui.px(14))
        if done == run.goal:
            words = f"Settled in {done:,} battles" if run.stood else f"{done:,} battles"
            gui.text(meter, words, colour=theme.MUTED, align="right")
            return
        track = centred(cut_bottom(meter, gui.px(14)), meter.width, gui.px(6))
        gui.box(track, theme.RAISED, radius=3)
        if filled := track.width * done // run.goal:
            colour = theme.ACCENT if self._shown_going else theme.FAINT
            gui.box(cut_left(track, filled), colour, radius=3)
        words = f"{done:,} of {run.goal:,} battles"
        if not self._shown_going:
            words = f"Stopped at {words}"
        elif not done:
            words = "Getting ready…"
        gui.text(meter, words, colour=theme.MUTED)
