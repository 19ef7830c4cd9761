"""The page on which a new campaign is given its adventure, band and rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.draw.primitives import theme
from game.files.band_files import bundled_bands, read_band
from game.files.campaigns.store import CampaignStore
from game.files.names import file_stem
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.bands.picker import BandPicker
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, padded, rows
from game.ui.kit.screen import ScreenHost
from game.ui.screens.bands.builder import open_builder
from game.ui.screens.bands.filing import NEW_BAND
from game.ui.screens.campaign.choosing import AdventureChooser, draw_label
from game.warbands.band import Band, band_value
from game.warbands.unit_value import value_text

_FIRST_BAND = "lantern-fellowship"
"""All its members are characters, who gain levels and can carry loot."""
_CLOSE_ENOUGH = 0.15


class NewCampaignPage:
    def __init__(self, on_found: Callable[[CampaignStore], object], adventure: Path | None) -> None:
        self._on_found, self._armoury = on_found, load_armoury()
        self.chooser = AdventureChooser(adventure)
        self._band = read_band(min(bundled_bands(), key=lambda path: path.stem != _FIRST_BAND))
        self._rules = next(iter(RULE_NAMES))

    def draw(self, gui: Gui, rect: Rect) -> None:
        form = cut_bottom(rect, 3 * gui.row + 2 * gui.px(10), gui.px(16))
        gui.box(Rect(form.left, form.top - gui.px(14), form.width, 1), theme.BORDER, radius=0)
        self.chooser.draw_preview(gui, rect)
        begin = cut_bottom(cut_right(form, gui.px(180), gui.px(28)), gui.px(48))
        adventure, band, rules = rows(form, 3, gui.px(10))
        self.chooser.draw_row(gui, adventure)
        self._draw_band(gui, band)
        draw_label(gui, rules, "Rules")
        place, choose = cut_left(rules, gui.px(180)), partial(setattr, self, "_rules")
        gui.segmented(place, RULE_NAMES, self._rules, choose)
        gui.button(
            begin, "Set out", self._found, icon="flag", style="primary", key="Enter",
            disabled=None if self._band.units else "This band has no units.",
        )  # fmt: skip

    def _draw_band(self, gui: Gui, rect: Rect) -> None:
        draw_label(gui, rect, "Band")
        place = cut_right(rect, gui.button_width("From a file…", "open"), gui.gap)
        gui.button(place, "Change…", partial(self._pick, gui.app), icon="swap")
        band, advised = self._band, self.chooser.choice.opened.adventure.value
        value = band_value(replace(band, rules=self._rules), self._armoury, band.house)
        note, ink = f"worth {value_text(value)}", theme.MUTED
        if advised and abs(value - advised) > _CLOSE_ENOUGH * advised:
            note, ink = f"{note}: too {'weak' if value < advised else 'strong'}", theme.WARNING
        gui.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, gui.px(12), 0)
        gui.text(cut_right(inside, gui.text_width(note), gui.gap), note, colour=ink)
        gui.text(inside, band.name, bold=True)

    def _pick(self, app: ScreenHost) -> None:
        def take(band: Band, _: Path | None) -> None:
            self._band = band

        blank = replace(NEW_BAND, budget=self.chooser.choice.opened.adventure.value)
        build = partial(open_builder, app, blank, rules=self._rules, on_done=take)
        app.push(BandPicker(take, rules=self._rules, on_new=build))

    def _found(self) -> None:
        band = self._band
        self._on_found(
            CampaignStore.found(file_stem(band.name), band, *self.chooser.under(self._rules))
        )
