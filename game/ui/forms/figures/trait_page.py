"""The figure form's page of traits, and the list that they are picked from."""

from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.rules.traits.registry import TRAITS
from game.rules.traits.trait import Flag, Trait
from game.ui.forms.figures.entries import StatEntries
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.paged_form import PagedForm, Row, cut_icon_button, heading, remark
from game.ui.kit.search_list import Chooser, SearchList
from game.util.words import sentence

_LONG_MEANING = 110
"""In letters. One that is longer takes a second line."""


def trait_page(form: PagedForm, typed: StatEntries) -> list[Row]:
    add = MenuItem("Add a trait…", partial(_choose, form, typed), icon="plus")
    rows = [
        Row(
            75 + 18 * (len(TRAITS[key].meaning) > _LONG_MEANING),
            partial(_draw_row, form, typed, key),
            [] if issubclass(TRAITS[key], Flag) else [entry],
        )
        for key, entry in typed.traits.items()
    ]
    none = remark("None. Regeneration, sneak attack, darkvision and spells per day are traits.")
    return [heading("Traits", "The referee applies these", add), *(rows or [none])]


def _draw_row(form: PagedForm, typed: StatEntries, key: str, gui: Gui, rect: Rect) -> None:
    trait, entry = TRAITS[key], typed.traits[key]
    rect.height -= gui.px(6)
    gui.box(rect, None, theme.RAISED)
    rect = padded(rect, gui.px(10), gui.px(6))
    line = cut_top(rect, gui.row, gui.px(3))
    remove = partial(typed.traits.pop, key)
    cut_icon_button(gui, line, f"Remove {entry.label.lower()}", "trash", remove)
    name = cut_left(line, gui.px(150))
    gui.area(name, partial(form.go_to, entry), label=entry.label)
    gui.text(name, entry.label, bold=True)
    if not issubclass(trait, Flag):
        form.draw_entry(gui, cut_left(line, gui.px(250), gui.px(10)), entry)
        gui.text(line, _example(trait), theme.SMALL, theme.MUTED)
    colour = theme.WARNING if entry.problem else theme.MUTED
    gui.paragraph(rect, entry.problem or trait.meaning, theme.SMALL, colour)


def _example(trait: type[Trait]) -> str:
    return "" if issubclass(trait, Flag) else f"Such as {trait.example}"


def _words(trait: type[Trait]) -> tuple[str, str]:
    name = " ".join((trait.key.replace("_", " "), *trait.short_names))
    return name, f"{trait.meaning} {trait.example}"


def _draw_offer(gui: Gui, rect: Rect, trait: type[Trait]) -> None:
    title, example = cut_top(rect, gui.px(20)), _example(trait)
    place = cut_right(title, gui.text_width(example, theme.SMALL))
    gui.text(place, example, theme.SMALL, theme.ACCENT)
    gui.text(title, sentence(trait.key.replace("_", " ")), bold=True)
    gui.paragraph(rect, trait.meaning, theme.SMALL, theme.MUTED)


def _choose(form: PagedForm, typed: StatEntries) -> None:
    def add(trait: type[Trait]) -> None:
        form.go_to(typed.add_trait(trait.key))

    hint = "Search by name, or by what it does"
    offered = SearchList([TRAITS[key] for key in sorted(TRAITS)], _words, hint)
    form.app.push(Chooser("Add a trait", offered, 68, _draw_offer, add))
