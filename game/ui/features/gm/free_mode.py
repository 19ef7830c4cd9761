"""The bottom bar between fights."""

from functools import partial

from pygame import Rect

from game.battle.model.state import Outcome
from game.draw.primitives import theme
from game.rules.commands import RollInitiative
from game.rules.gm.between_fights import Rest
from game.rules.gm.overrides import SetSurprise
from game.rules.log.gm import duration
from game.rules.log.narration import outcome_text
from game.rules.rounds.groups import has_groups
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import end_fight, overrule, refusal
from game.ui.features.gm.adding import add_character, add_figures
from game.ui.features.gm.groups import ready
from game.ui.features.gm.resting import RestDialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence

_HINT = "Drag figures anywhere, right-click for more. T opens the table screen."
_TICK = 42
"""A checkbox's room beyond its label."""


def _big_button(gui: Gui, rect: Rect, label: str, icon: str) -> Rect:
    place = cut_right(rect, gui.button_width(label, icon), gui.px(12))
    return centred(place, place.width, gui.px(48))


def draw_aftermath(context: BattleContext, gui: Gui, rect: Rect, outcome: Outcome) -> None:
    label = "End the fight"
    gui.button(
        _big_button(gui, rect, label, "map"), label, partial(end_fight, context),
        icon="map", style="primary", key="Space",
        tooltip="Back to free mode, with wounds, places and fog kept.",
    )  # fmt: skip
    gui.button(
        _big_button(gui, rect, "Result", "crown"), "Result", context.show_result, icon="crown"
    )
    gui.text(padded(rect, gui.gap, 0), outcome_text(outcome), theme.LARGE, theme.MUTED)


class FreeBar:
    def __init__(self, context: BattleContext) -> None:
        self._context = context

    def draw(self, gui: Gui, rect: Rect) -> None:
        context, label, state = self._context, "Roll initiative", self._context.match.state
        begin = RollInitiative(() if has_groups(state) else None)
        gui.button(
            _big_button(gui, rect, label, "dice"), label, partial(context.give, begin),
            icon="dice", style="primary", key="Space", disabled=refusal(context, begin),
        )  # fmt: skip
        title = cut_top(rect, gui.px(24))
        cut_left(title, gui.text(title, "Free mode", theme.LARGE, bold=True).width + gui.px(14))
        self._draw_clock(gui, title)
        if names := ready(state):
            is_roused = any(figure.alert and figure.group for figure in state.standing())
            deed = "noticed" if is_roused else "could see"
            words = f"{sentence(', '.join(names))} {deed} the party. Space starts the fight."
            gui.text(title, words, colour=theme.WARNING, bold=True)
        else:
            gui.text(title, _HINT, colour=theme.MUTED)
        row = cut_bottom(rect, gui.px(36))
        for label, icon, add in (
            ("Add figures", "plus", add_figures),
            ("Quick character", "person", add_character),
        ):
            place = cut_left(row, gui.button_width(label, icon), gui.gap)
            gui.button(place, label, partial(add, context), icon=icon)
        gui.button(
            cut_left(row, gui.button_width("Rest", "sleep"), gui.gap), "Rest",
            lambda: context.app.push(RestDialog(context)), icon="sleep", key="Z",
            tooltip="For an hour, a night or longer. It says first what that will do.",
            disabled=refusal(context, Rest()),
        )  # fmt: skip
        cut_left(row, gui.gap)
        label = "Party together"
        gui.checkbox(
            cut_left(row, gui.text_width(label) + gui.px(_TICK)), label,
            context.app.settings.values.party_together,
            lambda ticked: context.app.change_settings(party_together=ticked),
            tooltip="Dragging one of the party takes them all. Shift+drag does the opposite.",
        )  # fmt: skip
        self._draw_surprise(gui, row)

    def _draw_clock(self, gui: Gui, row: Rect) -> None:
        context, label = self._context, "+10 min"
        gui.button(
            cut_right(row, gui.button_width(label, "hourglass")), label,
            partial(overrule, context, Rest("pause")), icon="hourglass", style="quiet",
            key="Shift+Z", tooltip="Ten minutes pass, and lights burn down.",
        )  # fmt: skip
        if minutes := context.match.state.minutes:
            words = duration(minutes)
            gui.text(cut_right(row, gui.text_width(words), gui.gap), words, colour=theme.MUTED)

    def _draw_surprise(self, gui: Gui, row: Rect) -> None:
        state = self._context.match.state
        standing = state.standing()
        sides = [side for side in state.sides if any(f.side == side.name for f in standing)]
        widths = [gui.text_width(sentence(side.name)) + gui.px(_TICK) for side in sides]
        caption = gui.text_width("Surprised:") + gui.px(10)
        if len(sides) < 2:
            return
        if caption + sum(widths) > row.width:
            items = [
                MenuItem(sentence(s.name), partial(self._surprise, s.name), checked=s.surprised)
                for s in sides
            ]
            place = cut_right(row, gui.button_width("Surprise…"))
            chosen = any(side.surprised for side in sides)
            gui.button(place, "Surprise…", gui.menu(place, items), selected=chosen)
            return
        row = cut_right(row, caption + sum(widths))
        gui.text(cut_left(row, caption), "Surprised:", colour=theme.MUTED)
        for side, width in zip(sides, widths, strict=True):
            gui.checkbox(
                cut_left(row, width), sentence(side.name), side.surprised,
                partial(self._surprise, side.name), tooltip="A surprised side loses a round.",
            )  # fmt: skip

    def _surprise(self, name: str, *_: bool) -> None:
        sides = self._context.match.state.sides
        names = (side.name for side in sides if side.surprised != (side.name == name))
        overrule(self._context, SetSurprise(tuple(names)))
