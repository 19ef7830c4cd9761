"""One unit's choices beside its card: the heart of the builder, and of a campaign's shop."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.draw.primitives import theme
from game.files.toml import values
from game.ui.forms.bands.context import BandContext
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.screens.bands import card, typing_over
from game.ui.screens.bands.abilities_page import AbilitiesPage
from game.ui.screens.bands.offers import SHELVES, OfferList, gear_offers, power_offers
from game.ui.screens.bands.token_page import draw_token_page
from game.warbands import making
from game.warbands.band import Unit
from game.warbands.making import Recipe
from game.warbands.unit_value import wealth_level

_ABILITIES, _POWERS, _TOKEN = "Abilities", "Powers", "Token"


@dataclass(frozen=True)
class Terms:
    """What a campaign allows. The builder allows everything."""

    purse: int | None = None
    """The gold to buy gear with. With a purse, nothing can be typed over."""
    owned: tuple[str, ...] = ()
    """Gear that is paid for, and fetches half its price if it is dropped."""
    fixed_level: bool = False
    fixed_abilities: bool = False

    def gold_left(self, shop: BandContext, recipe: Recipe | None) -> int:
        bought, sold = list(recipe.gear if recipe else ()), list[str]()
        for key in self.owned:
            (bought.remove if key in bought else sold.append)(key)
        spent = making.worth(shop.armoury, bought) - making.worth(shop.armoury, sold) // 2
        return (self.purse or 0) - spent


class UnitEditor:
    """It keeps no unit. `change` gets each new one, and is told if that is just another letter."""

    def __init__(
        self, shop: BandContext, terms: Terms, change: Callable[[Unit, bool], object]
    ) -> None:
        self._shop, self._terms, self._on_change = shop, terms, change
        self._unit = Unit()
        self._name = TextField(on_change=self._rename)
        self._page = _ABILITIES
        self._abilities = AbilitiesPage(shop, self._remake)
        self._lists = {page: OfferList(self._remake) for page in (*SHELVES, _POWERS)}
        self._card = card.UnitCard(shop)

    def turn_to_first_page(self) -> None:
        self._page = _ABILITIES

    def _change(self, unit: Unit) -> None:
        self._on_change(unit, False)

    def _remake(self, recipe: Recipe) -> None:
        self._change(replace(self._unit, made=recipe))

    def _rename(self, typed: str) -> None:
        printable = "".join(filter(str.isprintable, typed))[: values.LONGEST_NAME].strip()
        if printable or self._unit.made or self._unit.hired:
            self._unit = replace(self._unit, name=printable and values.name(printable))
            self._on_change(self._unit, True)

    def draw(self, gui: Gui, rect: Rect, unit: Unit) -> None:
        if unit.name != self._unit.name:
            self._name.value = unit.name
        self._unit, rect = unit, rect.copy()
        beside = cut_right(rect, gui.px(card.WIDTH), gui.px(20))
        self._draw_name(gui, cut_top(rect, gui.row, gui.px(10)))
        tried = self._draw_pages(gui, rect, unit.made) if unit.made else None
        if not unit.made:
            self._draw_token(gui, rect)
        on_number = None
        if self._terms.purse is None:
            self._draw_typing(gui, cut_bottom(beside, gui.row, gui.gap))
            on_number = partial(self._type_number, gui)
        self._card.draw(gui, beside, replace(unit, made=tried or unit.made), unit, on_number)

    def _draw_name(self, gui: Gui, rect: Rect) -> None:
        shop, recipe = self._shop, self._unit.made
        if recipe and not self._terms.fixed_level:
            gui.stepper(
                cut_right(rect, gui.px(110), gui.gap), recipe.level,
                lambda level: self._remake(making.at_level(shop.armoury, recipe, level)),
                low=1, high=making.MOST_LEVEL,
            )  # fmt: skip
            gui.text(
                cut_right(rect, gui.px(50), gui.gap), "Level", colour=theme.MUTED, align="right"
            )
        self._name.placeholder = shop.stats(replace(self._unit, name="")).name
        gui.text(cut_left(rect, gui.px(44), gui.gap), "Name", colour=theme.MUTED)
        gui.field(rect, self._name)

    def _draw_pages(self, gui: Gui, rect: Rect, recipe: Recipe) -> Recipe | None:
        pages = [*[_ABILITIES] * (not self._terms.fixed_abilities), *SHELVES, _POWERS, _TOKEN]
        page = self._page if self._page in pages else pages[0]
        tabs, turn = cut_top(rect, gui.px(38), gui.px(10)), partial(setattr, self, "_page")
        gui.segmented(tabs, {each: each for each in pages}, page, turn)
        if page == _ABILITIES:
            self._abilities.draw(gui, rect, recipe)
            return None
        if page == _TOKEN:
            self._draw_token(gui, rect)
            return None
        if page == _POWERS:
            note, offers = self._powers_note(recipe), power_offers(self._shop, recipe)
        else:
            note = self._wealth_note(recipe)
            offers = gear_offers(self._shop, recipe, page, self._too_dear)
            self._draw_carried(gui, rect, recipe)
        gui.text(cut_top(rect, gui.px(22), gui.gap), note, colour=theme.MUTED)
        return self._lists[page].draw(gui, rect, list(offers))

    def _draw_carried(self, gui: Gui, rect: Rect, recipe: Recipe) -> None:
        """A chip for each item, cut from the bottom so that the list above keeps its place."""
        lines: list[list[tuple[int, str, int]]] = []
        room, gap = 0, gui.px(4)
        for index, key in enumerate(recipe.gear):
            name = self._shop.armoury.gear[key].name
            width = gui.text_width(name, theme.SMALL) + gui.px(36)
            if width > room:
                lines.append([])
                room = rect.width
            lines[-1].append((index, name, width))
            room -= width + gap
        for chips in reversed(lines):
            line = cut_bottom(rect, gui.px(24), gap)
            for index, name, width in chips:
                rest = replace(recipe, gear=recipe.gear[:index] + recipe.gear[index + 1 :])
                chip, drop = cut_left(line, width, gap), partial(self._remake, rest)
                hovered = gui.area(chip, drop, label=f"Drop the {name}")
                gui.box(chip, theme.HOVER if hovered else theme.RAISED, radius=12)
                gui.icon("close", cut_right(chip, gui.px(24)).center, 11, theme.MUTED)
                gui.text(chip, name, theme.SMALL, align="right")

    def _too_dear(self, recipe: Recipe) -> str | None:
        short = -self._terms.gold_left(self._shop, recipe) if self._terms.purse is not None else 0
        return f"The purse is {short:,} gp short" if short > 0 else None

    def _wealth_note(self, recipe: Recipe) -> str:
        shop = self._shop
        if self._terms.purse is not None:
            gold = self._terms.gold_left(shop, recipe)
            return f"{gold:,} gp in the purse. Gear that it owns sells for half its price."
        gold, table = making.worth(shop.armoury, recipe.gear), shop.house.wealth_by_level
        level = wealth_level(shop.house, gold)
        ahead = f" The next begins at {table[level - 1]:,} gp." if level <= len(table) else ""
        return f"Its gear is worth {gold:,} gp: wealth level {level}.{ahead}"

    def _powers_note(self, recipe: Recipe) -> str:
        slots = making.power_slots(self._shop.armoury.archetypes[recipe.archetype], recipe.level)
        if not slots:
            return f"It has no powers to choose at level {recipe.level}."
        return f"{len(recipe.powers)} of {slots} chosen. They cost nothing."

    def _draw_token(self, gui: Gui, rect: Rect) -> None:
        draw_token_page(gui, rect, self._shop, self._unit, self._change)

    def _draw_typing(self, gui: Gui, rect: Rect) -> None:
        shop, unit = self._shop, self._unit
        if unit.typed.get(shop.rules) and (unit.made or unit.hired):
            clear = partial(self._change, typing_over.with_typed(shop, unit, {}))
            tip = "Go back to the numbers that were worked out."
            gui.button(cut_right(rect, gui.px(130), gui.gap), "Clear typing", clear, tooltip=tip)
        tip = "Copy its numbers and attacks from a character sheet."
        gui.button(rect, "Type over…", partial(self._type_sheet, gui), icon="edit", tooltip=tip)

    def _type_sheet(self, gui: Gui) -> None:
        gui.app.push(typing_over.sheet_form(self._shop, self._unit, self._change))

    def _type_number(self, gui: Gui, key: str) -> None:
        gui.app.push(typing_over.number_form(self._shop, self._unit, key, self._change))
