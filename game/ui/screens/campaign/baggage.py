"""The loot that no one carries yet."""

from collections import Counter
from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.files.campaigns.store import CampaignStore
from game.ui.forms.item_list import heading
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, padded, rows
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll
from game.ui.presenters.units import item_text
from game.util.words import sentence
from game.warbands.campaigns import camp

_ROW = 42
_MOST_ROWS = 3.5


class Baggage:
    def __init__(self, store: CampaignStore) -> None:
        self._store, self._scroll = store, Scroll()

    def draw(self, gui: Gui, rect: Rect, away: str | None) -> None:
        """Cuts what it needs from the bottom of the rect."""
        gear = self._store.armoury.gear
        held = Counter(self._store.campaign.baggage)
        keys = sorted(held, key=lambda key: -gear[key].price)
        if not keys:
            return
        place = cut_bottom(rect, gui.px(32 + _ROW * min(_MOST_ROWS, len(keys))), gui.gap)
        heading(gui, place, "Baggage", "it does nothing until someone carries it")

        def draw_row(index: int, row: Rect) -> None:
            self._draw_item(gui, padded(row, gui.px(4)), keys[index], held[keys[index]], away)

        gui.scroll_list(place, self._scroll, [gui.px(_ROW)] * len(keys), draw_row)

    def _draw_item(self, gui: Gui, rect: Rect, key: str, count: int, away: str | None) -> None:
        store = self._store
        item, price = store.armoury.gear[key], camp.selling_price(store.armoury, key)
        detail, takers = item_text(item, store.campaign.rules), self._takers(gui, key)
        gui.area(rect, tooltip="\n".join(filter(None, (sentence(item.name), detail))))
        place = padded(cut_right(rect, gui.px(84), gui.px(6)), 0, gui.px(2))
        nobody = None if takers else "Only characters carry gear, and the band has none."
        gui.button(place, "Give to…", gui.menu(place, takers), disabled=away or nobody)
        place = padded(cut_right(rect, gui.px(116), gui.gap), 0, gui.px(2))
        sell = partial(self._sell, gui, key)
        gui.button(place, f"Sell: {price:,} gp", sell, style="quiet", disabled=away)
        top, bottom = rows(rect, 2)
        name = gui.text(top, sentence(item.name) + f" ×{count}" * (count > 1), bold=True)
        if item.magic:
            gui.icon("sparkle", (name.right + gui.px(13), name.centery), 13, theme.GOOD)
        gui.text(bottom, detail, theme.SMALL, theme.MUTED)

    def _takers(self, gui: Gui, key: str) -> list[MenuItem | None]:
        campaign, armoury = self._store.campaign, self._store.armoury
        return [
            MenuItem(
                campaign.name_of(armoury, member), partial(self._give, gui, index, key),
                disabled=camp.why_not_give(armoury, member, key),
            )
            for index, member in enumerate(campaign.members)
            if member.unit.made
        ]  # fmt: skip

    def _give(self, gui: Gui, index: int, key: str) -> None:
        campaign, armoury = self._store.campaign, self._store.armoury
        self._store.change(camp.give(campaign, armoury, index, key))
        name = campaign.name_of(armoury, campaign.members[index])
        gui.app.toast(f"{name} takes the {armoury.gear[key].name}.", "good")

    def _sell(self, gui: Gui, key: str) -> None:
        store = self._store
        item, price = store.armoury.gear[key], camp.selling_price(store.armoury, key)
        sell = partial(store.change, camp.sell(store.campaign, store.armoury, key))
        if not item.magic:
            sell()
            return
        answers = [Answer("Keep it"), Answer("Sell", sell, "primary")]
        message = f"It fetches {price:,} gp, and costs {item.price:,} gp to buy back."
        gui.app.push(Confirm(f"Sell the {item.name}?", message, answers))
