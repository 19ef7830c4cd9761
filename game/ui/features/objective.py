"""The objective and the score, always in view."""

from collections.abc import Sequence

from pygame import Rect

from game.battle.model.objectives import GOALS, Objective
from game.battle.model.state import State
from game.draw.overlays.objectives import battle_marks
from game.draw.overlays.previews import Mark
from game.draw.primitives import shapes, theme
from game.rules.rounds.objectives import holder
from game.ui.battle.feature import BattleFeature
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, padded
from game.ui.presenters import objectives as words
from game.util.words import sentence

ICONS = {
    "hold-ground": "flag",
    "last-band-standing": "sword",
    "slay-the-leader": "crown",
    "break-through": "flee",
    "survive": "shield",
}
_WIDEST_SCORE = 280


class ObjectiveFeature(BattleFeature):
    @property
    def _state(self) -> State:
        """In step with the animation, and whole: a view would mistake a hidden leader."""
        return self.context.playback.state or self.context.match.state

    @property
    def has_banner(self) -> bool:
        return self._state.objective is not None

    def marks(self) -> Sequence[Mark]:
        return battle_marks(self._state, self.context.playback.motion().places)

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        state = self._state
        objective = state.objective
        assert objective is not None
        title, left = GOALS[objective.kind].title, objective.rounds - state.round
        gui.panel(rect)
        if not self.context.match.is_solo:
            gui.area(rect, tooltip=f"{title}\n{words.task(objective)}")
        inside = padded(rect, gui.px(10), gui.px(4))
        gui.icon(
            ICONS[objective.kind], cut_left(inside, gui.px(18), gui.gap).center, 17, theme.ACCENT
        )
        cut_left(inside, gui.text(inside, title, colour=theme.ACCENT, bold=True).width + gui.px(12))
        if self.context.match.is_solo:
            # The scores would count enemies that the party has yet to meet.
            gui.text(inside, words.aim_in_a_dungeon(objective), colour=theme.MUTED)
            return
        clock = f"Round {state.round} of {objective.rounds}" if left else "Last round"
        ink = theme.MUTED if left else theme.WARNING
        gui.text(cut_left(inside, gui.px(104)), clock if state.round else "", colour=ink)
        room = min(inside.width, len(state.sides) * gui.px(_WIDEST_SCORE))
        draw_scores(gui, cut_right(inside, room), state, objective)


def draw_scores(
    gui: Gui, rect: Rect, state: State, objective: Objective, first: str | None = None
) -> None:
    """A chip for each side. The one that would score if the round ended now has a flag."""
    playing = objective.kind == "hold-ground" and not state.outcome
    holding = holder(state, objective) if playing else None
    sides = sorted((side.name for side in state.sides), key=lambda side: side != first)
    for side, chip in zip(sides, columns(rect, len(sides), gui.px(6)), strict=True):
        colour = theme.side_colour(state.side_index(side))
        holds, score = side == holding, words.score(state, objective, side)
        gui.box(chip, theme.mix(theme.PANEL, colour, 0.18), colour if holds else None)
        scores = "\nWill score if the round ends like this." * holds
        gui.area(chip, tooltip=f"{sentence(side)}: {score}{scores}")
        inside = padded(chip, gui.gap, 0)
        shapes.disc(gui.surface, cut_left(inside, gui.px(10), gui.px(6)).center, gui.px(5), colour)
        gui.text(cut_right(inside, gui.text_width(score, bold=True), gui.gap), score, bold=True)
        if holds:
            gui.icon("flag", cut_right(inside, gui.px(14), gui.px(4)).center, 14, theme.ACCENT)
        if inside.width > gui.px(48):
            gui.text(inside, sentence(side), theme.SMALL)
