"""The GM gives a figure a condition or a bonus for some rounds, or lifts one."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.conditions import CONDITIONS
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.draw.figures.tokens import base_width, centre_of
from game.draw.primitives import theme
from game.files.units.powers import Powers
from game.rules.combat.effects import LayEffect
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.features.powers.typed_effects import read_effect
from game.ui.kit.dialogs import Popover
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, cut_top
from game.ui.presenters.powers import effect_text
from game.util.words import sentence

_USUAL = ("asleep", "held", "afraid", "poisoned", "blessed", "warded")
_ACROSS = 5
_HOW = 'Pick one, or type anything, such as "hasted +1 to hit", "drained -3 Con" or "torch".'
_MOST_ROUNDS = 999


class EffectPrompt(Popover):
    def __init__(self, context: BattleContext, figure: Figure, known: Powers) -> None:
        state, camera = context.match.state, context.map_view.camera
        across = base_width(state.terrain.grid, figure.stats.size) * camera.scale
        centre = camera.to_screen(centre_of(state, figure))
        super().__init__(Rect(0, 0, across, across).move_to(center=centre))
        self._context, self._figure, self._known = context, figure, known
        self._field = self.focus = TextField(
            placeholder="Condition, bonus or reminder", on_change=self._read
        )
        self._effect: Effect | None = None
        self._fault = ""
        self._rounds, self._timed = 3, True

    def _read(self, typed: str) -> None:
        """Rounds that are typed go to the counter."""
        self._effect, self._fault = None, ""
        if not typed.strip():
            return
        try:
            figures = self._context.match.state.figures.values()
            self._effect, rounds = read_effect(typed, self._known, figures)
        except ValueError as error:
            self._fault = sentence(str(error))
        else:
            if rounds:
                self._rounds, self._timed = rounds, True

    def _pick(self, name: str) -> None:
        self._field.value = name
        self._read(name)

    def draw(self, gui: Gui) -> None:
        names = sorted({*_USUAL, *CONDITIONS})
        starts = range(0, len(names), _ACROSS)
        inside = self.frame(gui, 560, 176 + 38 * len(starts))
        gui.text(cut_top(inside, gui.px(22), gui.gap), f"{self._figure.name} is…", bold=True)
        for start in starts:
            places = columns(cut_top(inside, gui.row, gui.px(4)), _ACROSS, gui.px(4))
            for place, name in zip(places, names[start:], strict=False):
                chosen = self._effect is not None and self._effect.name == name
                gui.button(place, sentence(name), partial(self._pick, name), selected=chosen)
        cut_top(inside, gui.px(4))
        gui.field(cut_top(inside, gui.row, gui.gap), self._field)
        self._draw_time(gui, cut_top(inside, gui.row, gui.gap))
        if self._effect:
            colour = theme.TEXT if self._effect.is_reminder else theme.GOOD
            gui.paragraph(inside, self._meaning(self._effect), colour=colour)
        else:
            colour = theme.WARNING if self._fault else theme.MUTED
            gui.paragraph(inside, self._fault or _HOW, colour=colour)

    def _meaning(self, effect: Effect) -> str:
        lasting = Dice((), self._rounds) if self._timed and effect.lasting_part else None
        words = sentence(effect_text(effect, lasting))
        if effect.is_reminder:
            return f"{words}, as a reminder only."
        return f"{words}. {CONDITIONS[effect.condition].meaning if effect.condition else ''}"

    def _draw_time(self, gui: Gui, row: Rect) -> None:
        gui.button(
            cut_right(row, gui.px(72), gui.gap), "Give", self._give, style="primary", key="Enter",
            disabled=None if self._effect else self._fault or _HOW,
        )  # fmt: skip
        if self._effect and not self._effect.lasting_part:
            return
        counter = cut_left(row, gui.px(160), gui.px(12))
        unit = "round" + "s" * (self._rounds != 1)
        if self._timed:
            count = partial(setattr, self, "_rounds")
            gui.stepper(counter, self._rounds, count, low=1, high=_MOST_ROUNDS, unit=unit)
        gui.checkbox(
            row, "Until lifted", not self._timed, lambda on: setattr(self, "_timed", not on)
        )

    def _give(self) -> None:
        assert self._effect is not None
        effect = replace(self._effect, rounds=self._rounds if self._timed else None)
        if overrule(self._context, LayEffect(self._figure.id, effect)):
            self.close()
