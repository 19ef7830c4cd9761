"""A drill on the battle screen, with its lesson where the log would be."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.ai.drills.judge import Judge
from game.battle.model.state import State
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.files.drills import Lesson, OpenDrill, open_drill
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Intent
from game.ui.features.actions.feature import ActionsFeature
from game.ui.features.light import LightFeature
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.powers.feature import PowersFeature
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.drills import card
from game.ui.screens.drills.mat import (
    DrillView,
    NamesMark,
    answer_marks,
    ground_mark,
    mistake_marks,
)
from game.ui.screens.drills.match import DrillMatch

_CARD_WIDTH = 316
_BESIDE_THE_STEPS = 240
_REPLY_PAUSE = 0.5
_ROLLS_SHOWN = 3
_GESTURES = (
    ("Click", "Move or attack"),
    ("Shift+click", "Set a waypoint"),
    ("Drag", "Pan (or use the arrow keys)"),
    ("Wheel", "Zoom"),
)


class _DrillFeature(BattleFeature):
    """A drill's marks on the mat."""

    context: "DrillScreen"

    def marks(self) -> Sequence[Mark]:
        match = self.context.match
        if match.verdict:
            said = " ".join(passage.words for passage in self.context.passages())
            return [*mistake_marks(match.decision), NamesMark(said)]
        shown = self.context.answer_shown and not match.is_settled
        return answer_marks(match.judge.model, match.decision) if shown else ()

    def draw_under_figures(self, gui: Gui, camera: Camera) -> None:
        previews = Previews(gui.surface, camera, self.context.shown, gui.scale)
        for aim in self.context.judge.turn.aims:
            if aim.cells:
                ground_mark(aim.cells, theme.WHITE).draw(previews)


class _DrillLight(LightFeature):
    """To stay in the dark may be the lesson, so no one is urged to light a torch."""

    @property
    def has_banner(self) -> bool:
        return False


class DrillScreen(BattleScreen):
    match: DrillMatch
    autosave_kind = None

    def __init__(
        self,
        course: Sequence[Lesson],
        index: int,
        turn: OpenDrill | None = None,
        *,
        answer_shown: bool = False,
    ) -> None:
        """At the drill's first turn, unless given another. Raises FileError."""
        turn = turn or open_drill(course[index])
        super().__init__(DrillMatch(turn.judge, turn.art))
        self.judge, self.drill, self.answer_shown = turn.judge, turn.judge.drill, answer_shown
        self._course, self._index = course, index
        self.map_view = DrillView(self.drill)
        self.looks.ground_marks = any(aim.kind == "out-of-reach" for aim in self.judge.turn.aims)
        self._scroll = Scroll()
        self._idle = 0.0

    def opened(self) -> None:
        features = ObjectiveFeature, ActionsFeature, PowersFeature, _DrillLight, _DrillFeature
        self.features = [feature(self) for feature in features]

    def _open(self, index: int) -> None:
        self.app.replace(DrillScreen(self._course, index))

    def _play(self, judge: Judge, *, answer_shown: bool = False) -> None:
        """A turn of this drill, with the mat left as it is."""
        turn = OpenDrill(judge, self.match.saved.art)
        screen = DrillScreen(self._course, self._index, turn, answer_shown=answer_shown)
        screen.scene, screen.map_view, screen.looks = self.scene, self.map_view, self.looks
        self.app.replace(screen)

    def _next_turn(self) -> None:
        self._play(self.judge.following(self.match.decision))

    def _cancel(self) -> None:
        if not self.orders.cancel():
            self.close()

    # Time

    def wake_in(self) -> float | None:
        match = self.match
        due = match.reply_is_due or (match.is_settled and not match.verdict)
        return 0 if due else super().wake_in()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        match = self.match
        self._idle = 0 if self.playback.busy else self._idle + seconds
        if match.is_settled and not match.verdict and not self.playback.state:
            self._pronounce()
        elif match.reply_is_due and self._idle >= _REPLY_PAUSE:
            match.play_reply()

    def _pronounce(self) -> None:
        passed = self.app.settings.values.drills_passed
        self._scroll, self._idle = Scroll(), 0
        if self.match.pronounce().passed and self.judge.is_last and self.drill.key not in passed:
            self.app.change_settings(drills_passed=(*passed, self.drill.key))
        self.app.redraw()

    def show_result(self) -> None:
        """The verdict stands in for it."""
        self.pacing.result_shown = self.match.state

    # Drawing

    @property
    def _side_width(self) -> int:
        return _CARD_WIDTH

    def _draw_top_bar(self, gui: Gui, inside: Rect, state: State) -> None:
        inside = padded(inside, 0, gui.px(3))
        width = min(len(self._course) * gui.px(40), inside.width - 2 * gui.px(_BESIDE_THE_STEPS))
        steps = centred(inside, width, inside.height)
        back = cut_left(inside, gui.button_width("All drills", "chevron-left"), gui.px(12))
        gui.button(back, "All drills", self.close, icon="chevron-left", style="quiet", key="Esc")
        gui.bind("Esc", self._cancel, "Cancel, or leave the drill")
        count = f"Drill {self._index + 1} of {len(self._course)}"
        gui.text(inside, count, colour=theme.MUTED, bold=True)
        self._draw_steps(gui, steps)
        self._draw_view_buttons(gui, inside)

    def _draw_steps(self, gui: Gui, rect: Rect) -> None:
        passed = self.app.settings.values.drills_passed
        for index, step in enumerate(columns(rect, len(self._course), gui.px(4))):
            lesson, here = self._course[index], index == self._index
            done = lesson.key in passed
            tip = lesson.title + "\nPassed" * done
            hovered = gui.area(step, partial(self._open, index), tooltip=tip)
            border = theme.ACCENT if here else None
            gui.box(step, theme.HOVER if hovered else theme.RAISED, border)
            if done:
                gui.icon("check", step.center, 18, theme.GOOD)
            else:
                colour = theme.ACCENT if here else theme.MUTED
                gui.text(step, str(index + 1), colour=colour, bold=True, align="centre")

    def _draw_view_buttons(self, gui: Gui, row: Rect) -> None:
        def button(label: str, action: Callable[[], object], icon: str, key: str, on: bool) -> None:
            rect = cut_right(row, gui.px(36), gui.px(2))
            gui.button(rect, label, action, icon=icon, style="quiet", key=key, selected=on)

        button("Keys", partial(self.app.show_keys, _GESTURES), "help", "?", False)
        self.map_view.bind_keys(gui)
        button("Fit the drill", self.map_view.fit, "fit", "F", False)
        for label, look, icon, key in (
            ("Mark cover and difficult ground", "ground_marks", "terrain", "C"),
            ("Cell names", "cell_names", "grid", "N"),
        ):
            on = getattr(self.looks, look)
            button(label, partial(setattr, self.looks, look, not on), icon, key, on)

    def _draw_side(self, gui: Gui, rect: Rect, state: State) -> None:
        gui.panel(rect)
        inside, match = padded(rect, gui.px(14)), self.match
        self._draw_buttons(gui, inside)
        if not match.is_settled and (step := card.next_step(self.judge, match.decision)):
            self._draw_prompt(gui, inside, step)
        card.draw_passages(gui, inside, self._scroll, self.passages())

    def passages(self) -> list[card.Passage]:
        if verdict := self.match.verdict:
            return card.judgement(self.judge, verdict)
        return card.lesson(self.judge, self.answer_shown)

    def _draw_prompt(self, gui: Gui, inside: Rect, words: str) -> None:
        margin = gui.px(10)
        height = gui.paragraph_height(words, inside.width - 2 * margin, bold=True)
        box = cut_bottom(inside, height + 2 * margin, gui.gap)
        gui.box(box, theme.mix(theme.PANEL, theme.ACCENT, 0.14), theme.ACCENT)
        gui.paragraph(padded(box, margin), words, colour=theme.ACCENT, bold=True)

    def _draw_buttons(self, gui: Gui, inside: Rect) -> None:
        verdict, again = self.match.verdict, partial(self._play, self.judge)
        if verdict:
            onward = self._onward() if verdict.passed else ("Try again", again, "rotate")
            if verdict.passed and not self.judge.is_last:
                onward = "Next turn", self._next_turn, "chevron-right"
            label, action, icon = onward
            main = cut_bottom(inside, gui.px(48), gui.gap)
            gui.button(main, label, action, icon=icon, style="primary", key="Enter")
        left, right = columns(cut_bottom(inside, gui.px(38), gui.px(10)), 2, gui.gap)
        gui.bind("Ctrl+Z", again)
        gui.bind("R", again, "Try again")
        if verdict and not verdict.passed:
            label, action, icon = self._onward()
            gui.button(left, label, action, icon=icon)
        else:
            gui.button(left, "Try again", again, icon="rotate", key="R")
        gui.button(right, "Show me", partial(again, answer_shown=True), icon="eye", key="S")

    def _onward(self) -> tuple[str, Callable[[], object], str]:
        if self._index + 1 == len(self._course):
            return "Finish", self.close, "flag"
        return "Next drill", partial(self._open, self._index + 1), "chevron-right"

    def _draw_bottom_bar(self, gui: Gui, inside: Rect, state: State) -> Intent | None:
        match = self.match
        if not match.is_settled or (match.battle.question and not self.playback.state):
            return super()._draw_bottom_bar(gui, inside, state)
        inside = padded(inside, gui.px(4), 0)
        gui.icon("dice", cut_left(inside, gui.px(28), gui.px(14)).center, 26, theme.MUTED)
        told = [line for line in self._log() if line.tone not in ("heading", "quiet")]
        lines = [line.text for line in told[-_ROLLS_SHOWN:]]
        if match.verdict and not lines:
            lines = ["No dice were rolled."]
        inside = centred(inside, inside.width, len(lines) * gui.px(22))
        for line in lines:
            gui.text(cut_top(inside, gui.px(22)), line, colour=theme.MUTED)
        return None
