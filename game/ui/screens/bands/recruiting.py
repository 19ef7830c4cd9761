"""The page from which units are hired or begun."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pygame import Rect

from game.battle.model.stats import StatBlock
from game.draw.primitives import icons, theme
from game.ui.forms.bands.context import BandContext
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
from game.warbands.unit_value import value_text


class Recruiting:
    def __init__(
        self,
        context: BandContext,
        add: Callable[[Unit], object],
        gold: Callable[[Unit], int] | None = None,
    ) -> None:
        """With `gold`, it lists what each costs in place of its Unit Value."""
        self._context, self._add, self._gold = context, add, gold
        self.search = TextField(
            placeholder="Search by name, or for fast, big, reach, archer or caster",
            on_change=self._searched, on_enter=self._hire_current,
        )  # fmt: skip
        self._list, self._card = Cursor(), card.UnitCard(context)
        self._hovered: Unit | None = None

    def _found(self) -> list[Unit]:
        """The cheapest first, but those whose names match before any others."""
        context, wanted = self._context, self.search.value.casefold().split()
        found = []
        for key, stats in context.armoury.catalogues[context.rules].units.items():
            name, unit = stats.name.casefold(), Unit(hired=key)
            text = f"{name} {_about(stats)} {stats.size}".casefold()
            if all(word in text for word in wanted):
                by_name = all(word in name for word in wanted)
                found.append((not by_name, context.value(unit), name, unit))
        return [entry[-1] for entry in sorted(found, key=lambda entry: entry[:-1])]

    def _searched(self, _: str) -> None:
        self._list.go_to(0)

    def _hire_current(self, _: str) -> None:
        if found := self._found():
            self._add(found[self._list.current])
            self.search.select_all()

    def _hire(self, index: int, unit: Unit) -> None:
        self._list.current = index
        self._add(unit)

    def draw(self, gui: Gui, rect: Rect, left: Fraction | None) -> None:
        """`left` is what remains of the budget."""
        rect, found, self._hovered = rect.copy(), self._found(), None
        beside = cut_right(rect, gui.px(card.WIDTH), gui.px(20))
        heading(gui, rect, "Make a character", "with a level, abilities and gear of your choosing")
        archetypes = self._context.armoury.archetypes
        places = columns(cut_top(rect, gui.px(68), gui.px(12)), len(archetypes), gui.gap)
        for place, key in zip(places, archetypes, strict=True):
            self._archetype(gui, place, key)
        heading(gui, rect, "Hire from the bestiary", "a click hires one")
        gui.field(cut_top(rect, gui.row, gui.gap), self.search)
        gui.box(rect, theme.WELL, theme.BORDER)
        heights, row = [gui.px(48)] * len(found), partial(self._row, gui, found, left)
        gui.scroll_list(padded(rect, gui.px(4)), self._list, heights, row)
        if not found:
            gui.text(rect, "Nothing matches", colour=theme.FAINT, align="centre")
        if shown := self._hovered or (found[self._list.current] if found else None):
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
        self, gui: Gui, found: list[Unit], left: Fraction | None, index: int, rect: Rect
    ) -> None:
        unit = found[index]
        stats, value = self._context.stats(unit), self._context.value(unit)
        if hovered := gui.area(rect, partial(self._hire, index, unit), label=stats.name):
            self._hovered = unit
        if hovered or index == self._list.current:
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.gap, gui.px(5))
        self._context.draw_token(gui, inside, stats)
        ink = theme.FAINT if left is not None and value > left else theme.ACCENT
        gui.icon("plus", cut_right(inside, gui.px(18), gui.px(10)).center, 16, theme.MUTED)
        price = f"{self._gold(unit):,} gp" if self._gold else value_text(value)
        place = cut_right(inside, gui.px(84 if self._gold else 52), gui.gap)
        gui.text(place, price, theme.LARGE, ink, bold=True, align="right")
        top, bottom = rows(inside, 2)
        numbers = f"{stats.hp} hp · AC {stats.ac} · {stats.speed} ft"
        gui.text(cut_right(top, gui.px(150)), numbers, theme.SMALL, theme.MUTED, align="right")
        gui.text(top, stats.name, bold=True)
        gui.text(bottom, _about(stats), theme.SMALL, theme.MUTED)


def _about(stats: StatBlock) -> str:
    deeds = [*(attack.name for attack in stats.attacks), *(power.name for power in stats.powers)]
    parts = ", ".join(words.keywords(stats)), ", ".join(deeds)
    return sentence(" · ".join(filter(None, parts)))
