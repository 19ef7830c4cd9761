"""The turn that the replay is at: who acted, its lines of the log, its luck and its merit."""

from pygame import Rect

from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.log.narration import Line, outcome_text
from game.ui.battle.log_panel import LogPanel
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.screens.review.model import ReviewModel
from game.ui.screens.review.wording import luck_colour, signed
from game.util.words import sentence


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
        wounds = f"{figure.hp} / {figure.stats.hp} hp"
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
