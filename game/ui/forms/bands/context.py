"""What every part of the builder works with."""

from dataclasses import dataclass, field
from fractions import Fraction

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.warbands.armoury import Armoury
from game.warbands.band import Unit, fielded
from game.warbands.unit_value import unit_value

CHOSEN = theme.mix(theme.PANEL, theme.ACCENT, 0.14)


@dataclass
class BandContext:
    armoury: Armoury
    rules: str
    house: HouseRules = field(default_factory=HouseRules)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Every token picture that has been in use, so that undo can bring one back."""

    def stats(self, unit: Unit) -> StatBlock:
        return fielded(unit, self.armoury, self.rules, self.house)

    def value(self, unit: Unit) -> Fraction:
        """That of all its figures."""
        return unit.count * unit_value(self.house, self.stats(unit))

    def draw_token(self, gui: Gui, rect: Rect, stats: StatBlock) -> None:
        """At the left of the rect, which shrinks to what is beside it."""
        place = cut_left(rect, rect.height, gui.px(10))
        token = token_of(stats, 0, self.armoury.pictures | self.pictures)
        draw_token(gui.surface, token, place.center, place.height - gui.px(2))
