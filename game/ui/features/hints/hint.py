"""The veteran's choice for a person's turn, with its reason."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.ai.coach import advise
from game.ai.computer_view import Advice, ComputerView, view_for
from game.battle.model.state import State
from game.draw.figures.tokens import centre_of
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.rules.commands import EndTurn
from game.ui.battle.advice_marks import ADVICE, advice_marks
from game.ui.battle.context import BattleContext
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.shell.background import BackgroundTask

_WIDEST = 760


class Hint:
    def __init__(self, context: BattleContext) -> None:
        self._context, self._match = context, context.match
        self._about: State | None = None
        self._task: BackgroundTask[tuple[Advice, list[Mark]]] | None = None
        self._found: tuple[Advice, list[Mark]] | None = None
        self._agreed = False

    @property
    def why_not(self) -> str | None:
        match = self._match
        if match.battle.pending:
            return "A roll or a choice is waiting. Ask for a hint after that."
        if match.awaits_computer:
            return "Ask for a hint once the computer has played."
        return None if match.awaits_person else "A hint is for a turn of a fight."

    @property
    def on(self) -> bool:
        """It lasts until anything happens."""
        return self._about is self._match.state and self._match.awaits_person

    @property
    def is_working(self) -> bool:
        return self.on and self._found is None

    @property
    def marks(self) -> Sequence[Mark]:
        return self._found[1] if self._found and self.on and not self._context.tool else ()

    def toggle(self) -> None:
        if self.on:
            self._about = None
        elif self._match.is_contest and not self._agreed:
            self._ask_the_others()
        else:
            self._think()

    def _ask_the_others(self) -> None:
        def always() -> None:
            self._agreed = True
            self._think()

        answers = [
            Answer("Allow hints", always),
            Answer("Just this once", self._think),
            Answer("No hint", None, "primary"),
        ]
        message = "People are playing each other, so every player must agree to the veteran's help."
        self._context.app.push(Confirm("Ask the veteran?", message, answers))

    def _think(self) -> None:
        state = self._match.state
        self._about, self._found = state, None
        self._match.hinted.add((state.round, state.current()[0].id))
        self._task = BackgroundTask(partial(_advised, view_for(self._match.battle)))

    def update(self) -> None:
        if not self.on:
            self._about = None
        elif self._task and self._found is None:
            self._found = self._task.answer(on_fault=self.toggle)
            if self._found:
                self._context.app.redraw()

    def draw(self, gui: Gui, area: Rect) -> None:
        """Takes its room from the edge of the area that is further from the acting figure."""
        if not self.on or self._context.tool:
            return
        state, camera = self._match.state, self._context.map_view.camera
        _, y = camera.to_screen(centre_of(state, state.current()[0]))
        row = (cut_top if y > area.centery else cut_bottom)(area, gui.px(52), gui.gap)
        panel = centred(row, min(row.width, gui.px(_WIDEST)), row.height)
        gui.panel(panel, border=ADVICE)
        inside = padded(panel, gui.px(10), gui.gap)
        gui.icon("hint", cut_left(inside, gui.px(24), gui.gap).center, 22, ADVICE)
        close = cut_right(inside, inside.height, gui.px(4))
        gui.button(close, "Put the hint away", self.toggle, icon="close", style="quiet", key="Esc")
        if self._found is None:
            gui.text(inside, "The veteran is thinking…", colour=theme.MUTED)
            return
        advice = self._found[0]
        do_it = partial(self._context.give, *(advice.commands or (EndTurn(),)))
        button = cut_right(inside, gui.button_width("Do it", "check"), gui.px(12))
        gui.button(button, "Do it", do_it, icon="check", key="Enter")
        words, inside = advice.reason or "End the turn.", inside.inflate(0, gui.gap)
        height = min(inside.height, gui.paragraph_height(words, inside.width))
        gui.paragraph(centred(inside, inside.width, height), words)


def _advised(ai_view: ComputerView) -> tuple[Advice, list[Mark]]:
    advice = advise(ai_view)
    return advice, advice_marks(ai_view.rules, ai_view.view, advice)
