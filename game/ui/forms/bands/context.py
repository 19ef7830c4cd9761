"""What every part of the builder works with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE, Measure
from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, rows
from game.warbands.armoury import Armoury
from game.warbands.band import Unit, fielded
from game.warbands.measures import Valuer

CHOSEN = theme.mix(theme.PANEL, theme.ACCENT, 0.14)
_SHORT = {MATCH_VALUE: "Match", UNIT_VALUE: "UV"}
_ROOMY = 280
"""In a narrower row a measure goes by its short name."""


@dataclass
class BandContext:
    armoury: Armoury
    rules: str
    house: HouseRules = field(default_factory=HouseRules)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Every token picture that has been in use, so that undo can bring one back."""
    measure: Measure = MATCH_VALUE

    @property
    def valuer(self) -> Valuer:
        return Valuer(self.measure, self.rules, self.house)

    def stats(self, unit: Unit) -> StatBlock:
        return fielded(unit, self.armoury, self.rules, self.house)

    def value(self, unit: Unit) -> Fraction:
        """That of all its figures."""
        return unit.count * self.valuer.of(self.stats(unit))

    def draw_value(
        self, gui: Gui, rect: Rect, units: Sequence[Unit], ink: theme.Colour = theme.ACCENT
    ) -> None:
        """In both measures, the one that counts on top. It is cut from the right of the rect."""
        blocks = [stats for unit in units for stats in [self.stats(unit)] * unit.count]
        value, other = self.valuer.total_text(*blocks), self.valuer.other
        name = other.title if rect.width >= gui.px(_ROOMY) else _SHORT[other.measure]
        aside = f"{name} {other.total_text(*blocks)}"
        width = max(gui.text_width(value, bold=True), gui.text_width(aside, theme.SMALL))
        top, bottom = rows(cut_right(rect, width, gui.gap), 2)
        gui.text(top, value, colour=ink, bold=True, align="right")
        gui.text(bottom, aside, theme.SMALL, theme.FAINT, align="right")

    def draw_token(self, gui: Gui, rect: Rect, stats: StatBlock) -> None:
        """At the left of the rect, which shrinks to what is beside it."""
        place = cut_left(rect, rect.height, gui.px(10))
        token = token_of(stats, 0, self.armoury.pictures | self.pictures)
        draw_token(gui.surface, token, place.center, place.height - gui.px(2))
