"""The quick prompt that hurts or heals a figure."""

import re

from pygame import Rect

from game.battle.model.figure import Figure
from game.draw.figures.tokens import base_width, centre_of
from game.draw.primitives import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import change
from game.ui.kit.dialogs import Popover
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top
from game.ui.presenters.stat_cards import health_text
from game.util.words import counted

_HOW = "7 hurts, +7 heals, =7 sets"


def hit_points_after(figure: Figure, typed: str) -> int | None:
    """None if the text is no such number. Healing stops at full health, but setting does not."""
    found = re.fullmatch(r"(|-|\+|=|=-)([0-9]{1,4})", typed.replace(" ", ""))
    if found is None:
        return None
    sign, number = found[1], int(found[2])
    if sign == "+":
        return max(figure.hp, min(figure.most_hp, figure.hp + number))
    return {"=": number, "=-": -number}.get(sign, figure.hp - number)


class WoundPrompt(Popover):
    def __init__(self, context: BattleContext, figure: Figure) -> None:
        state, camera = context.match.state, context.map_view.camera
        across = base_width(state.terrain.grid, figure.stats.size) * camera.scale
        centre = camera.to_screen(centre_of(state, figure))
        super().__init__(Rect(0, 0, across, across).move_to(center=centre))
        self._context, self._figure = context, figure
        self._field = self.focus = TextField(placeholder="Damage", is_number=True, signs="+")

    def draw(self, gui: Gui) -> None:
        figure, inside = self._figure, self.frame(gui, 260, 92)
        title, now = cut_top(inside, gui.px(22), gui.gap), health_text(figure)
        gui.text(cut_right(title, gui.text_width(now), gui.gap), now, colour=theme.MUTED)
        gui.text(title, figure.name, bold=True)
        row, typed = cut_top(inside, gui.row, gui.gap), self._field.value
        after = hit_points_after(figure, typed)
        gui.button(
            cut_right(row, gui.px(72), gui.gap), "Apply", lambda: self._apply(after),
            style="primary", key="Enter", disabled=f"{_HOW}." if after is None else None,
        )  # fmt: skip
        gui.field(row, self._field)
        if after is None:
            gui.text(inside, _HOW, colour=theme.BAD if typed.strip("+-= ") else theme.MUTED)
        else:
            colour = theme.BAD if after < figure.hp else theme.GOOD
            gui.text(
                inside, f"Leaves {after} of {counted(figure.most_hp, 'hit point')}", colour=colour
            )

    def _apply(self, hp: int | None) -> None:
        if hp == self._figure.hp or change(self._context, self._figure, hp=hp):
            self.close()
