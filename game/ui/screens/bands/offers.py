"""The lists from which a made unit takes its gear and powers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.draw.primitives import theme
from game.ui.forms.bands.context import CHOSEN, BandContext
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import units as words
from game.ui.presenters.powers import power_text
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence
from game.warbands import making
from game.warbands.armoury import Item
from game.warbands.making import Recipe

SHELVES: dict[str, Callable[[Item], bool]] = {
    "Weapons": lambda item: item.slot == "weapon",
    "Armour": lambda item: item.slot in ("armour", "shield"),
    "Items": lambda item: item.slot not in ("weapon", "armour", "shield"),
}


class Offer(NamedTuple):
    name: str
    detail: str
    price: str
    about: str
    held: int
    taken: Recipe | str
    """The recipe with one more of it, or why that cannot be."""
    dropped: Recipe
    magic: bool = False
    stacks: bool = False
    displaces: str = ""


def gear_offers(
    context: BandContext, recipe: Recipe, shelf: str, too_dear: Callable[[Recipe], str | None]
) -> Iterator[Offer]:
    armoury = context.armoury
    for key, item in armoury.gear.items():
        if SHELVES[shelf](item) and making.is_trained(armoury.archetypes[recipe.archetype], item):
            cleared = making.making_room(armoury, recipe, key)
            taken = replace(cleared, gear=(*cleared.gear, key))
            refusal = making.gear_refusal(armoury, cleared, key) or too_dear(taken)
            gone = (armoury.gear[each].name for each in recipe.gear if each not in cleared.gear)
            yield Offer(
                sentence(item.name), words.item_text(item, context.rules), f"{item.price:,} gp",
                item.description, recipe.gear.count(key), refusal or taken,
                replace(recipe, gear=_one_fewer(recipe.gear, key)), item.magic, item.slot == "pack",
                " and the ".join(gone),
            )  # fmt: skip


def power_offers(context: BandContext, recipe: Recipe) -> Iterator[Offer]:
    sheet = sheet_of(context.rules)
    for key, teaching in context.armoury.archetypes[recipe.archetype].powers.items():
        power, taken = teaching.power, replace(recipe, powers=(*recipe.powers, key))
        yield Offer(
            sentence(power.name), power_text(power, sheet), f"Level {teaching.level}",
            power.description, key in recipe.powers,
            making.power_refusal(context.armoury, recipe, key) or taken,
            replace(recipe, powers=_one_fewer(recipe.powers, key)),
        )  # fmt: skip


def _one_fewer(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    at = keys.index(key) if key in keys else len(keys)
    return keys[:at] + keys[at + 1 :]


def _room(gui: Gui, shelf: Rect, offer: Offer) -> int:
    """The least width that its row leaves for the detail."""
    return shelf.width - gui.px(BAR + 50 + 104 * bool(offer.stacks and offer.held))


class OfferList:
    def __init__(self, change: Callable[[Recipe], object]) -> None:
        self._change, self._scroll = change, Scroll()
        self._hovered: Recipe | None = None

    def draw(self, gui: Gui, rect: Rect, offers: list[Offer]) -> Recipe | None:
        """Returns the recipe as taking the offer under the pointer would leave it."""
        self._hovered = None
        gui.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, gui.px(4))
        heights = [
            gui.px(31) + gui.paragraph_height(offer.detail, _room(gui, inside, offer), theme.SMALL)
            for offer in offers
        ]
        gui.scroll_list(inside, self._scroll, heights, partial(self._row, gui, offers))
        return self._hovered

    def _take(self, gui: Gui, offer: Offer) -> None:
        if isinstance(offer.taken, str):
            gui.app.toast(f"{offer.taken}.", "warning")
        else:
            self._change(offer.taken)
            if offer.displaces:
                gui.app.toast(f"{offer.name} takes the place of the {offer.displaces}.")

    def _row(self, gui: Gui, offers: list[Offer], index: int, rect: Rect) -> None:
        offer, rect = offers[index], padded(rect, 0, gui.px(1))
        refusal = offer.taken if isinstance(offer.taken, str) and not offer.held else ""
        take, drop = partial(self._take, gui, offer), partial(self._change, offer.dropped)
        inside = padded(rect, gui.px(10), gui.px(4))
        tip = refusal or offer.about
        hovered = gui.area(rect, drop if offer.held else take, label=offer.name, tooltip=tip)
        if hovered and not offer.held and isinstance(offer.taken, Recipe):
            self._hovered = offer.taken
        if offer.held or hovered:
            gui.box(rect, CHOSEN if offer.held else theme.RAISED)
        icon = "check" if offer.held else "lock" if refusal else "plus"
        centre = cut_left(inside, gui.px(18), gui.px(10)).center
        gui.icon(icon, centre, 16, theme.ACCENT if offer.held else theme.FAINT)
        if offer.stacks and offer.held:
            place = cut_right(inside, gui.px(96), gui.gap)
            gui.button(centred(place, place.width, gui.row), "One more", take)
        top = cut_top(inside, gui.px(20))
        ink = theme.ACCENT if offer.held else theme.FAINT if refusal else theme.TEXT
        gui.text(cut_right(top, gui.px(84)), offer.price, colour=ink, align="right")
        name = offer.name + f" ×{offer.held}" * (offer.held > 1)
        drawn = gui.text(top, name, colour=ink, bold=True)
        if offer.magic:
            gui.icon("sparkle", (drawn.right + gui.px(13), drawn.centery), 13, theme.GOOD)
        gui.paragraph(inside, offer.detail, theme.SMALL, theme.FAINT if refusal else theme.MUTED)
