"""The panel from which the GM calls for a check or a save."""

from functools import partial

from pygame import Rect

from game.battle.model.commands import Command
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import CheckPlan
from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.features.asides.roller import KEY, Roller
from game.ui.kit.dialogs import Popover
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters.sheet import Scale
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

_WIDTH, _WIDEST = 560, 760
_FEW_KINDS = 6
_NAMES_WIDTH = 196
_ROW = 28
_MOST_ROWS = 12
_ABOVE_AND_BELOW = 156


class RollPanel(Popover):
    """A table of what each figure would need. A click on a kind of roll makes it."""

    def __init__(self, context: BattleContext, beside: Rect, only: Figure | None = None) -> None:
        super().__init__(beside)
        self._context, self._scroll = context, Scroll()
        state = self._state = context.match.state
        self._sheet = sheet_of(state)
        self._calling = self._sheet.calling(state.house)
        self._width = _WIDTH if len(self._calling.kinds) <= _FEW_KINDS else _WIDEST
        self._difficulty, self._option = self._calling.usual, False
        living = [figure for figure in state.figures.values() if figure.is_living]
        self._sides = {s.name: [f for f in living if f.side == s.name] for s in state.sides}
        self._rows: list[str | Figure] = []
        for side, members in self._sides.items():
            self._rows += [side, *members] if members else []
        party = [figure for figure in state.standing() if figure.side == state.party]
        self._chosen = {figure.id for figure in ([only] if only else party)}
        if only in self._rows:
            self._scroll.reveal(self._rows.index(only or ""))

    def _call(self, kind: str, figures: set[FigureId]) -> Command:
        who = tuple(sorted(figures))
        return self._sheet.call(self._state.house, who, kind, self._difficulty, self._option)

    def _roll(self, call: Command) -> None:
        if overrule(self._context, call):
            self.close()

    def _open_roller(self) -> None:
        self.close()
        self.app.push(Roller(self._context))

    def draw(self, gui: Gui) -> None:
        rows = min(_MOST_ROWS, len(self._rows))
        inside = self.frame(gui, self._width, _ABOVE_AND_BELOW + _ROW * rows)
        gui.bind("Shift+C", self.close)
        self._draw_title(gui, cut_top(inside, gui.px(26), gui.gap))
        self._draw_difficulty(gui, cut_top(inside, gui.px(38), gui.px(12)))
        note = f"{self._calling.prompt} Under it is the d20 that each figure needs."
        gui.text(cut_bottom(inside, gui.px(20), gui.gap), note, theme.SMALL, theme.MUTED)
        self._draw_kinds(gui, cut_top(inside, gui.px(38), gui.px(4)))
        heights = [gui.px(_ROW)] * len(self._rows)
        gui.scroll_list(inside, self._scroll, heights, partial(self._draw_row, gui))

    def _draw_title(self, gui: Gui, rect: Rect) -> None:
        label = "Any dice…"
        gui.button(
            cut_right(rect, gui.button_width(label, "dice"), gui.gap), label, self._open_roller,
            icon="dice", style="quiet", key=KEY,
        )  # fmt: skip
        if option := self._calling.option:
            place = cut_right(rect, gui.text_width(option.name) + gui.px(34))
            tick = partial(setattr, self, "_option")
            gui.checkbox(place, option.name, self._option, tick, tooltip=option.detail)
        gui.text(rect, self._calling.title, theme.LARGE, bold=True)

    def _draw_difficulty(self, gui: Gui, rect: Rect) -> None:
        change = partial(setattr, self, "_difficulty")
        if isinstance(scale := self._calling.difficulties, Scale):
            gui.text(cut_left(rect, gui.px(_NAMES_WIDTH)), scale.label)
            place = cut_left(rect, gui.px(130))
            gui.stepper(place, self._difficulty, change, low=scale.low, high=scale.high)
        else:
            gui.segmented(rect, scale, self._difficulty, change)

    def _columns(self, gui: Gui, row: Rect) -> list[tuple[str, Rect]]:
        """They line up whether or not a scroll bar has narrowed the row."""
        width = gui.px(self._width - _NAMES_WIDTH - BAR * (len(self._rows) > _MOST_ROWS))
        table = Rect(row.left + gui.px(_NAMES_WIDTH), row.top, width, row.height)
        kinds = self._calling.kinds
        shares = [len(kind) + 4 for kind in kinds]
        return list(zip(kinds, columns(table, shares, gui.px(4)), strict=True))

    def _draw_kinds(self, gui: Gui, rect: Rect) -> None:
        gui.text(rect, f"Who rolls ({len(self._chosen)})", colour=theme.MUTED)
        for number, (kind, place) in enumerate(self._columns(gui, rect), 1):
            call = self._call(kind, self._chosen)
            gui.button(
                place, kind.capitalize(), partial(self._roll, call), style="primary",
                key=str(number), disabled=refusal(self._context, call),
            )  # fmt: skip

    def _draw_row(self, gui: Gui, index: int, rect: Rect) -> None:
        row = self._rows[index]
        name = cut_left(rect.copy(), gui.px(_NAMES_WIDTH))
        if isinstance(row, str):
            keys = {figure.id for figure in self._sides[row]}
            gui.checkbox(name, sentence(row), keys <= self._chosen, partial(self._choose, keys))
            return
        cut_left(name, gui.px(18))
        chosen = row.id in self._chosen
        gui.checkbox(name, row.name, chosen, partial(self._choose, {row.id}))
        for kind, cell in self._columns(gui, rect):
            plan = self._sheet.plan_call(self._state, self._call(kind, {row.id}))[row.id]
            if isinstance(plan, CheckPlan):
                gui.area(cell, tooltip=f"{row.name} has a {percent(plan.chance)} chance.")
                colour = theme.TEXT if chosen else theme.FAINT
                gui.text(
                    cell, str(plan.needs - plan.bonus), colour=colour, bold=chosen, align="centre"
                )
            else:
                gui.area(cell, tooltip=plan.reason)
                gui.text(cell, "–", colour=theme.FAINT, align="centre")

    def _choose(self, keys: set[FigureId], on: bool) -> None:
        self._chosen = self._chosen | keys if on else self._chosen - keys
