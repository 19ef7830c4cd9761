"""One unit's choices beside its card, in the builder and in a campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.objectives import MATCH_VALUE
from game.draw.primitives import theme
from game.files.toml import values
from game.files.units.tokens import EMBLEMS
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.crop import CropDialog
from game.ui.forms.figures.tokens import browse_pictures, draw_emblems, take_picture, token_of
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, rows
from game.ui.screens.bands import card, typing_over
from game.ui.screens.bands.abilities_page import AbilitiesPage
from game.ui.screens.bands.offers import SHELVES, OfferList, gear_offers, power_offers
from game.warbands import making
from game.warbands.band import Unit
from game.warbands.making import Recipe
from game.warbands.unit_value import wealth_level

_ABILITIES, _POWERS, _TOKEN = "Abilities", "Powers", "Token"
_EMBLEMS_ACROSS = 9


@dataclass(frozen=True)
class Terms:
    """What a campaign allows. The builder allows everything."""

    purse: int | None = None
    """The gold to spend. With a purse, nothing can be typed over."""
    bill: Callable[[Unit], int] = lambda unit: 0
    """What it costs to leave with the unit as it is."""
    gear_note: str = ""
    powers_note: str = ""
    fixed_level: bool = False
    fixed_abilities: bool = False

    def gold_left(self, unit: Unit) -> int:
        return (self.purse or 0) - self.bill(unit)


class UnitEditor:
    """A unit's pages and card. `change` gets each new unit, and whether by a typed letter."""

    def __init__(
        self, context: BandContext, terms: Terms, change: Callable[[Unit, bool], object]
    ) -> None:
        self._context, self._terms, self._on_change = context, terms, change
        self._unit = Unit()
        self._name = TextField(on_change=self._rename)
        self._page = _ABILITIES
        self._abilities = AbilitiesPage(context, self._remake)
        self._lists = {page: OfferList(self._remake) for page in (*SHELVES, _POWERS)}
        self._card = card.UnitCard(context)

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
        context, recipe = self._context, self._unit.made
        if recipe and not self._terms.fixed_level:
            gui.stepper(
                cut_right(rect, gui.px(110), gui.gap), recipe.level,
                lambda level: self._remake(making.at_level(context.armoury, recipe, level)),
                low=1, high=making.MOST_LEVEL,
            )  # fmt: skip
            gui.text(
                cut_right(rect, gui.px(50), gui.gap), "Level", colour=theme.MUTED, align="right"
            )
        self._name.placeholder = context.stats(replace(self._unit, name="")).name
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
            note, offers = self._powers_note(recipe), power_offers(self._context, recipe)
        else:
            note = self._wealth_note(recipe)
            offers = gear_offers(self._context, recipe, page, self._too_dear)
            self._draw_carried(gui, rect, recipe)
        gui.text(cut_top(rect, gui.px(22), gui.gap), note, colour=theme.MUTED)
        return self._lists[page].draw(gui, rect, list(offers))

    def _draw_carried(self, gui: Gui, rect: Rect, recipe: Recipe) -> None:
        """A chip for each item, cut from the bottom so that the list above keeps its place."""
        lines: list[list[tuple[int, str, int]]] = []
        room, gap = 0, gui.px(4)
        for index, key in enumerate(recipe.gear):
            name = self._context.armoury.gear[key].name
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
        short = -self._terms.gold_left(replace(self._unit, made=recipe))
        return f"The purse is {short:,} gp short" if short > 0 else None

    def _purse_note(self) -> str:
        gold = self._terms.gold_left(self._unit)
        return f"{gold:,} gp left." if gold >= 0 else f"{-gold:,} gp short."

    def _wealth_note(self, recipe: Recipe) -> str:
        context = self._context
        if self._terms.purse is not None:
            return f"{self._purse_note()} {self._terms.gear_note}"
        if context.measure == MATCH_VALUE:
            return "Match value goes by what gear does, and not by its price."
        gold, table = making.worth(context.armoury, recipe.gear), context.house.wealth_by_level
        level = wealth_level(context.house, gold)
        ahead = f" The next begins at {table[level - 1]:,} gp." if level <= len(table) else ""
        return f"Its gear is worth {gold:,} gp: wealth level {level}.{ahead}"

    def _powers_note(self, recipe: Recipe) -> str:
        slots = making.power_slots(self._context.armoury.archetypes[recipe.archetype], recipe.level)
        if not slots:
            return f"It has no powers to choose at level {recipe.level}."
        chosen = f"{len(recipe.powers)} of {slots} chosen."
        if self._context.measure != MATCH_VALUE:
            return f"{chosen} They cost nothing."
        if self._terms.purse is None:
            return f"{chosen} They count in its match value."
        return f"{chosen} {self._purse_note()} {self._terms.powers_note}"

    def _draw_token(self, gui: Gui, rect: Rect) -> None:
        context, unit, change = self._context, self._unit, self._change
        stats, down = context.stats(unit), -(-len(EMBLEMS) // _EMBLEMS_ACROSS)
        gui.text(cut_top(rect, gui.px(22), gui.gap), "The emblem on its token", colour=theme.MUTED)
        height = min(gui.px(58) * down, rect.height - gui.row - gui.px(12))
        lines = rows(cut_top(rect, height, gui.px(12)), down, gui.px(6))
        places = (place for line in lines for place in columns(line, _EMBLEMS_ACROSS, gui.px(6)))
        worn = None if stats.picture else stats.emblem
        bare = replace(unit, picture="", crop=None)
        draw_emblems(gui, places, 34, worn, lambda emblem: change(replace(bare, emblem=emblem)))
        row = cut_top(rect, gui.row)
        place = cut_left(row, gui.button_width("Own picture…", "picture"), gui.gap)
        browse = partial(browse_pictures, gui.app, self.wear_picture)
        gui.button(place, "Own picture…", browse, icon="picture", selected=bool(stats.picture))
        if (token := token_of(stats, 0, context.pictures)).picture:
            crop = partial(CropDialog, token, lambda crop: change(replace(unit, crop=crop)))
            gui.button(cut_left(row, gui.px(88)), "Crop…", lambda: gui.app.push(crop()))

    def wear_picture(self, path: Path) -> None:
        """Raises FileError."""
        key = take_picture(path, self._context.pictures)
        self._change(replace(self._unit, picture=key, crop=None))

    def _draw_typing(self, gui: Gui, rect: Rect) -> None:
        context, unit = self._context, self._unit
        if unit.typed.get(context.rules) and (unit.made or unit.hired):
            clear = partial(self._change, typing_over.with_typed(context, unit, {}))
            tip = "Go back to the numbers that were worked out."
            gui.button(cut_right(rect, gui.px(130), gui.gap), "Clear typing", clear, tooltip=tip)
        tip = "Copy its numbers and attacks from a character sheet."
        gui.button(rect, "Type over…", partial(self._type_sheet, gui), icon="edit", tooltip=tip)

    def _type_sheet(self, gui: Gui) -> None:
        gui.app.push(typing_over.sheet_form(self._context, self._unit, self._change))

    def _type_number(self, gui: Gui, key: str) -> None:
        gui.app.push(typing_over.number_form(self._context, self._unit, key, self._change))


class UnitDialog(Dialog):
    """The editor on its own, for a campaign. A new picture is put in `context.pictures`."""

    def __init__(
        self, context: BandContext, unit: Unit, terms: Terms, on_done: Callable[[Unit], object]
    ) -> None:
        self._context, self._terms, self._on_done = context, terms, on_done
        self._first = self.unit = unit
        self._editor = UnitEditor(context, terms, lambda unit, _: setattr(self, "unit", unit))

    def draw(self, gui: Gui) -> None:
        answers = [Answer("Cancel"), Answer("Done", self._finish, "primary")]
        title = self._context.stats(self.unit).name
        body = self.frame(gui, title, (gui.px(940), gui.px(540)), answers)
        self._editor.draw(gui, body, self.unit)

    def file_dropped(self, path: Path) -> None:
        self._editor.wear_picture(path)

    def _finish(self) -> None:
        if (gold := self._terms.gold_left(self.unit)) < 0:
            self.app.toast(f"The purse is {-gold:,} gp short.", "warning")
            return
        self.close()
        self._on_done(self.unit)

    def cancel(self) -> None:
        self.confirm_quit(super().cancel)

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        if self.unit == self._first:
            proceed()
            return
        answers = [Answer("Discard", proceed, "danger"), Answer("Keep editing", style="primary")]
        self.app.push(Confirm("Discard your changes?", "The unit will stay as it was.", answers))
