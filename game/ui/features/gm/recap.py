"""The card that tells the story so far, and the form that adjusts what the party has won."""

from functools import partial
from typing import Any

from pygame import Rect

from game.battle.model.events import FightStopped, MapEntered, Marched
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.gm.awards import Award
from game.rules.log.recap import Recap, recap
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.form import Form, Number
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.util.words import sentence

_WIDTH = 400
_MOST_WON = 999_999_999


def adjust_winnings(context: BattleContext) -> None:
    def submit(values: dict[str, Any]) -> str | None:
        award = Award(values["experience"] - state.experience, values["gold"] - state.gold)
        if award == Award(0, 0):
            return None
        if not (why_not := refusal(context, award)):
            overrule(context, award)
        return why_not

    state = context.match.state
    fields = [
        Number("experience", "Experience each", state.experience, 0, _MOST_WON),
        Number("gold", "Gold in all", state.gold, 0, _MOST_WON),
    ]
    context.app.push(Form("Won in this game", fields, submit))


class RecapCard:
    """The recap that comes up when a game with a past is opened, until the next thing is done."""

    def __init__(self, context: BattleContext) -> None:
        self._context, self._scroll = context, Scroll()
        self._told: tuple[State, Recap] | None = None
        past = (event for _, events in context.match.battle.past() for event in events)
        has_story = context.match.gm or context.match.is_solo
        if has_story and any(isinstance(e, FightStopped | MapEntered | Marched) for e in past):
            self.show()

    def show(self) -> None:
        match = self._context.match
        self._told = match.state, recap(match.battle, match.saved.name)

    def draw(self, gui: Gui, area: Rect) -> None:
        if self._told is None or self._told[0] is not self._context.match.state:
            self._told = None
            return
        story, pad = self._told[1], gui.px(14)
        lines = [(sentence(story.place), theme.TEXT)]
        for heading, words in (("The party", story.party), ("The last fights", story.fights)):
            lines += [(heading, theme.ACCENT)] * bool(words) + [(w, theme.TEXT) for w in words]
        width = min(area.width, gui.px(_WIDTH))
        room = width - 2 * pad - gui.px(BAR)
        heights = [
            gui.paragraph_height(words, room) + gui.px(12 if colour == theme.ACCENT else 2)
            for words, colour in lines
        ]
        height = min(area.height, sum(heights) + 2 * (gui.row + gui.gap + pad))
        panel = Rect(area.left, area.top, width, height)
        gui.panel(panel, shadow=12)
        inside = padded(panel, pad)
        top, foot = cut_top(inside, gui.row, gui.gap), cut_bottom(inside, gui.row, gui.gap)
        close = partial(setattr, self, "_told", None)
        gui.button(cut_right(top, top.height), "Close", close, icon="close", style="quiet")
        gui.text(top, "The story so far", theme.LARGE, bold=True)
        if self._context.match.gm:
            place = cut_right(foot, gui.button_width("Adjust…"), gui.gap)
            gui.button(place, "Adjust…", partial(adjust_winnings, self._context))
        gui.text(foot, story.won, bold=True)

        def line(index: int, rect: Rect) -> None:
            words, colour = lines[index]
            cut_top(rect, gui.px(10) * (colour == theme.ACCENT))
            rect.width = room
            gui.paragraph(rect, words, colour=colour)

        gui.scroll_list(inside, self._scroll, heights, line)
