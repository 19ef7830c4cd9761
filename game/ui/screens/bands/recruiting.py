"""The page from which units are hired or begun."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pygame import Rect

from game.battle.model.stats import StatBlock
from game.draw.primitives import icons, theme
from game.files.units.origins import typed_whole
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.creature_list import CreatureList, Listed
from game.ui.forms.figures.keeping import draw_name, draw_own_buttons
from game.ui.forms.figures.pasting.dialog import PASTE, Paster
from game.ui.forms.item_list import heading
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_right, cut_top, padded, rows
from game.ui.kit.scroll import Cursor
from game.ui.presenters import units as words
from game.ui.screens.bands import card
from game.util.words import sentence
from game.warbands.band import Unit
from game.warbands.making import usual_recipe
from game.warbands.unit_value import unit_value


class Recruiting:
    def __init__(
        self,
        context: BandContext,
        add: Callable[[Unit], object],
        gold: Callable[[Unit], int] | None = None,
    ) -> None:
        """With `gold`, it is a campaign's, and lists what each costs in place of its value."""
        self._context, self._add, self._gold = context, add, gold
        self.search = TextField(
            placeholder="A name or type, cr 2-4, fast, big, archer, caster",
            on_change=self._searched, on_enter=self._hire_current,
            on_paste=lambda copied: bool(self._paster and self._paster.takes_text(copied)),
        )  # fmt: skip
        self._list, self._card = Cursor(), card.UnitCard(context)
        self._hovered: Unit | None = None
        self._paster: Paster | None = None
        self._creatures = self._listed()

    def _listed(self) -> CreatureList:
        """By Unit Value, which is far quicker to work out for thousands of creatures."""
        return CreatureList(self._context.rules, partial(unit_value, self._context.house))

    def reload(self) -> None:
        self._creatures.reload()

    def _found(self) -> list[Listed]:
        """The least first, but those whose names match before any others."""
        found = self._creatures.found(self.search.value)
        known = self._context.armoury.catalogues[self._context.rules].units
        return [each for each in found if each.key in known] if self._gold else found

    def _unit(self, listed: Listed) -> Unit:
        """A band takes a copy of the user's own creature, as a campaign does by itself."""
        if self._gold or not listed.is_own:
            return Unit(hired=listed.key)
        own = self._creatures.own
        self._context.pictures.update(own.pictures)
        return typed_whole(own[listed.key].blocks)

    def _searched(self, _: str) -> None:
        self._list.go_to(0)

    def _hire_current(self, _: str) -> None:
        self._creatures.read_the_rest()
        if found := self._found():
            self._add(self._unit(found[self._list.current]))
            self.search.select_all()

    def _hire(self, index: int, unit: Unit) -> None:
        self._list.current = index
        self._add(unit)

    def draw(
        self, gui: Gui, rect: Rect, left: Fraction | None, paster: Paster | None = None
    ) -> None:
        """`left` is what remains of the budget."""
        if self._creatures.rules != self._context.rules:
            self._creatures = self._listed()
        self._creatures.read_on(gui.app)
        rect, found, self._hovered, self._paster = rect.copy(), self._found(), None, paster
        self._list.current = max(0, min(self._list.current, len(found) - 1))
        beside = cut_right(rect, gui.px(card.WIDTH), gui.px(20))
        heading(gui, rect, "Make a character", "with a level, abilities and gear of your choosing")
        archetypes = self._context.armoury.archetypes
        places = columns(cut_top(rect, gui.px(68), gui.px(12)), len(archetypes), gui.gap)
        for place, key in zip(places, archetypes, strict=True):
            self._archetype(gui, place, key)
        heading(gui, rect, "Hire from the bestiary", "a click hires one")
        row = cut_top(rect, gui.row, gui.gap)
        if paster:
            place = cut_right(row, gui.button_width(PASTE, "paste"), gui.gap)
            gui.button(place, PASTE, paster.paste, icon="paste", key="Ctrl+V")
        gui.field(row, self.search)
        if problem := self._creatures.problem:
            gui.text(cut_top(rect, gui.px(20), gui.gap), problem, theme.SMALL, theme.WARNING)
        gui.box(rect, theme.WELL, theme.BORDER)
        heights, draw_row = [gui.px(48)] * len(found), partial(self._row, gui, found, left)
        gui.scroll_list(padded(rect, gui.px(4)), self._list, heights, draw_row)
        if not found:
            gui.text(rect, "Nothing matches", colour=theme.FAINT, align="centre")
        if shown := self._hovered or (self._unit(found[self._list.current]) if found else None):
            self._card.draw(gui, beside, shown)

    def _archetype(self, gui: Gui, rect: Rect, key: str) -> None:
        archetype = self._context.armoury.archetypes[key]
        unit = Unit(made=usual_recipe(self._context.armoury, key))
        name, tip = archetype.name, archetype.description
        if hovered := gui.area(rect, partial(self._add, unit), label=name, tooltip=tip):
            self._hovered = unit
        gui.box(rect, theme.HOVER if hovered else theme.RAISED, theme.BORDER)
        top, bottom = rows(padded(rect, gui.px(6)), (5, 3))
        picture = icons.emblem(archetype.emblem, gui.px(30), theme.ACCENT)
        gui.surface.blit(picture, picture.get_rect(center=top.center))
        gui.text(bottom, name, bold=True, align="centre")

    def _row(
        self, gui: Gui, found: list[Listed], left: Fraction | None, index: int, rect: Rect
    ) -> None:
        listed = found[index]
        unit = self._unit(listed)
        stats, value = self._context.stats(unit), self._context.value(unit)
        if hovered := gui.area(rect, partial(self._hire, index, unit), label=stats.name):
            self._hovered = unit
        if hovered or index == self._list.current:
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.gap, gui.px(5))
        self._context.draw_token(gui, inside, stats)
        ink = theme.FAINT if left is not None and value > left else theme.ACCENT
        gui.icon("plus", cut_right(inside, gui.px(18), gui.px(10)).center, 16, theme.MUTED)
        row, place = inside.copy(), cut_right(inside, gui.px(84 if self._gold else 96), gui.gap)
        if self._gold:
            gui.text(place, f"{self._gold(unit):,} gp", theme.LARGE, ink, bold=True, align="right")
        else:
            self._context.draw_value(gui, row, [unit], ink)
        top, bottom = rows(inside, 2)
        if listed.is_own and not self._gold:
            draw_own_buttons(gui, bottom, self._creatures, listed.key)
        numbers = f"{stats.hp} hp · AC {stats.ac} · {stats.top_speed} ft"
        gui.text(cut_right(top, gui.px(150)), numbers, theme.SMALL, theme.MUTED, align="right")
        draw_name(gui, top, stats.name, listed.is_own)
        gui.text(bottom, _about(stats), theme.SMALL, theme.MUTED)


def _about(stats: StatBlock) -> str:
    deeds = [*(attack.name for attack in stats.attacks), *(power.name for power in stats.powers)]
    parts = ", ".join(words.keywords(stats)), ", ".join(deeds)
    return sentence(" · ".join(filter(None, parts)))
