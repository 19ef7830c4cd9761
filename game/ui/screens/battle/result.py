"""The result screen: who won, and what became of everyone."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.ai.review.summary import summary
from game.ai.review.timeline import as_it_stands
from game.battle.engine.history import Battle
from game.battle.engine.tally import tallies
from game.battle.model.events import Awarded
from game.battle.model.figure import Figure
from game.battle.model.state import Outcome
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.log.gm import duration, winnings
from game.ui.features.objective import draw_scores
from game.ui.kit.dialogs import Answer
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters.objectives import DUNGEON_WON, how_it_ended, how_it_was_lost
from game.ui.presenters.stat_cards import health_text
from game.ui.screens.review.summary_box import draw_summary, summary_height
from game.ui.shell.app import AppScreen
from game.ui.shell.background import LOOK_AGAIN_SECONDS, BackgroundTask
from game.util.words import sentence

_ROW = 36
_FIELD = "See the field"


class ResultScreen(AppScreen):
    overlay = True
    note = ""
    """A line above the buttons."""

    def __init__(
        self,
        battle: Battle,
        outcome: Outcome,
        scene: Scene,
        answers: Sequence[Answer],
        review: Action,
        own: str | None,
        won: Awarded | None = None,
    ) -> None:
        """`own` is the side of someone who plays alone, and `won` is for a GM to hand out."""
        self._won = won
        self._is_dungeon = bool(battle.state.computer_gm) or not battle.state.round
        is_draw = outcome.winner is None and (battle.state.round or not self._is_dungeon)
        self._is_defeat = own is not None and outcome.winner != own and not is_draw
        self._state, self._outcome, self._scene = battle.state, outcome, scene
        self._tallies = tallies(battle)
        self._answers, self._review = answers, review
        maps = self._state, *self._state.elsewhere
        known = {side.name: side for each in maps for side in each.sides}
        self._state, sides = replace(self._state, sides=tuple(known.values())), list(known)
        figures = [
            f for f in self._state.figures.values() if f.status != "removed" and not f.is_waiting
        ]
        if self._is_dungeon:
            figures = self._met_in_the_dungeon()
            self._state = replace(self._state, objective=None)
        # The winner has the left column, and everyone else the right.
        first = outcome.winner or sides[0]
        others = sorted((f for f in figures if f.side != first), key=lambda f: sides.index(f.side))
        self._columns = [[f for f in figures if f.side == first], others]
        self._scrolls = [Scroll(), Scroll()]
        self._summary = ""
        why = partial(summary, as_it_stands(battle), own)
        self._summing_up = None if self._is_dungeon else BackgroundTask(why)

    def wake_in(self) -> float | None:
        return LOOK_AGAIN_SECONDS if self._summing_up else None

    def update(self, seconds: float) -> None:
        give_up = partial(setattr, self, "_summing_up", None)
        if self._summing_up and (words := self._summing_up.answer(give_up)) is not None:
            self._summary, self._summing_up = words, None
            self.app.redraw()

    def _met_in_the_dungeon(self) -> list[Figure]:
        """The party, those that it overcame on any map, and those that it saw in its last fight."""
        return [
            figure
            for each in (self._state, *self._state.elsewhere)
            for figure in each.figures.values()
            if figure.side == self._state.party
            or figure.id in each.overcome
            or (figure.alert and not figure.is_unknown)
        ]

    def draw(self, gui: Gui) -> None:
        gui.box(gui.rect, theme.faded(theme.BLACK, 0.55), radius=0)
        gui.area(gui.rect)
        gui.bind("Esc", self.close)
        labels = [(_FIELD, "map"), ("Review", "review"), *((a.label, None) for a in self._answers)]
        width = sum(gui.button_width(*label) + gui.gap for label in labels) + gui.px(72)
        width = max(width, gui.px(860))
        # Its room is kept while it is worked out, so that the buttons stay where they are.
        why = summary_height(gui, self._summary, width - gui.px(56), lines=3) + gui.px(14)
        why *= bool(self._summary or self._summing_up)
        rows = max(map(len, self._columns))
        height = why + gui.px(250 + 50 * bool(self._state.objective) + _ROW * rows)
        height += gui.px(30) * bool(self.note)
        panel = centred(gui.rect, width, min(height, gui.rect.height - gui.px(48)))
        gui.panel(panel, shadow=24)
        inside = padded(panel, gui.px(28), gui.px(24))
        self._draw_headline(gui, inside)
        if objective := self._state.objective:
            row = cut_top(inside, gui.row, gui.px(16))
            width = min(row.width, gui.px(280) * len(self._state.sides))
            draw_scores(
                gui, centred(row, width, row.height), self._state, objective, self._outcome.winner
            )
        if why:
            draw_summary(gui, cut_top(inside, why - gui.px(14), gui.px(14)), self._summary)
        buttons = cut_bottom(inside, gui.px(40), gui.px(16))
        if self.note:
            row = cut_bottom(inside, gui.px(20), gui.px(10))
            gui.text(row, self.note, colour=theme.ACCENT, align="centre")
        gui.button(
            cut_left(buttons, gui.button_width(_FIELD, "map"), gui.gap),
            _FIELD,
            self.close,
            icon="map",
            style="quiet",
            key="Esc",
        )
        gui.button(
            cut_left(buttons, gui.button_width("Review", "review")), "Review", self._review,
            icon="review", key="R", tooltip="The replay, the luck, and the veteran's opinion.",
        )  # fmt: skip
        for answer in reversed(self._answers):
            rect = cut_right(buttons, gui.button_width(answer.label), gui.gap)
            action = partial(self._leave, answer.action)
            gui.button(rect, answer.label, action, style=answer.style, key=answer.key)
        for index, column in enumerate(columns(inside, 2, gui.px(28))):
            self._draw_column(gui, column, index)

    def _leave(self, action: Action | None) -> None:
        self.close()
        if action:
            action()

    def _draw_headline(self, gui: Gui, inside: Rect) -> None:
        winner, rounds = self._outcome.winner, self._state.round
        headline = f"Victory for {winner}" if winner else "A draw"
        colour, how = theme.ACCENT, how_it_ended(self._outcome)
        if self._is_defeat:
            headline, colour = f"Defeated by {winner}" if winner else "Defeat", theme.BAD
            how = how_it_was_lost(self._outcome)
        size = gui.size_to_fit(headline, inside.width, theme.HUGE, theme.TITLE, bold=True)
        top = cut_top(inside, gui.px(54))
        gui.text(top, headline, size, colour, bold=True, align="centre")
        after = f"{how}, after {rounds} round{'s' * (rounds != 1)}"
        if self._is_dungeon:
            state = self._state
            how = DUNGEON_WON[self._outcome.how] if winner == state.party else how
            after = f"{how}, after {duration(state.minutes)}" if state.minutes else how
            after += f"  ·  {winnings(state.experience, state.gold)}"
        elif self._won:
            after += f"  ·  {winnings(self._won.experience, self._won.gold)}"
        gui.text(
            cut_top(inside, gui.px(24), gui.px(18)), after, theme.LARGE, theme.MUTED, align="centre"
        )

    def _draw_column(self, gui: Gui, rect: Rect, index: int) -> None:
        figures = self._columns[index]
        heading = cut_top(rect, gui.px(28), gui.px(6))
        rule = Rect(heading.left, heading.bottom, heading.width, gui.px(2))
        sides = list(dict.fromkeys(figure.side for figure in figures))
        colour = (
            theme.side_colour(self._state.side_index(sides[0])) if len(sides) == 1 else theme.BORDER
        )
        gui.box(rule, colour, radius=0)
        heights = [gui.px(_ROW)] * len(figures)
        if sum(heights) > rect.height:
            cut_right(heading, gui.px(BAR))
        cut_right(heading, gui.px(4))
        _draw_figures(gui, heading, ("Hits", "Damage", "Fate"), theme.MUTED, theme.MUTED)
        gui.text(heading, sentence(", ".join(sides)), bold=True)
        gui.scroll_list(
            rect, self._scrolls[index], heights, lambda i, row: self._draw_row(gui, row, figures[i])
        )

    def _draw_row(self, gui: Gui, row: Rect, figure: Figure) -> None:
        row, tally = row.copy(), self._tallies[figure.id]
        cut_right(row, gui.px(4))
        base = cut_left(row, gui.px(34), gui.px(6))
        draw_token(gui.surface, self._scene.token_for(self._state, figure), base.center, gui.px(27))
        fate = health_text(figure) if figure.is_standing else sentence(figure.status)
        hits = f"{tally.hits} of {tally.attacks}" if tally.attacks else "–"
        values = (hits, str(tally.damage or "–"), fate)
        _draw_figures(
            gui, row, values, theme.TEXT, theme.GOOD if figure.is_standing else theme.MUTED
        )
        gui.text(row, figure.name)


def _draw_figures(
    gui: Gui, row: Rect, values: tuple[str, str, str], colour: theme.Colour, last: theme.Colour
) -> None:
    for value, width, ink in zip(values[::-1], (92, 62, 62), (last, colour, colour), strict=True):
        gui.text(cut_right(row, gui.px(width)), value, theme.SMALL, ink, align="right")
