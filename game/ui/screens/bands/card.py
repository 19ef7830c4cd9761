"""A unit's numbers and its value, as they stand or as a choice would leave them."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE
from game.battle.model.stats import StatBlock
from game.draw.primitives import theme
from game.ui.forms.bands.context import BandContext
from game.ui.forms.item_list import ItemList
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_top, padded, rows
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import stat_cards
from game.ui.presenters import units as words
from game.ui.presenters.powers import power_text, supply_text
from game.ui.presenters.sheet import Item, Section
from game.ui.presenters.sheets import sheet_of
from game.ui.screens.bands.typing_over import NUMBERS, numbers_of
from game.util.words import sentence
from game.warbands.band import Unit

WIDTH = 340
_TILE, _TERM = 48, 17
_ABOUT = {
    MATCH_VALUE: "What it is worth in a fight, from how it fares against a usual mix of foes.",
    UNIT_VALUE: "The rulebook's price, which takes no account of what it can do.",
}


class UnitCard:
    def __init__(self, context: BandContext) -> None:
        self._context, self._scroll = context, Scroll()

    def draw(
        self,
        gui: Gui,
        rect: Rect,
        unit: Unit,
        before: Unit | None = None,
        on_number: Callable[[str], object] | None = None,
    ) -> None:
        """What differs from `before` is marked. `on_number` gets the key of a clicked number."""
        context, rect = self._context, rect.copy()
        stats, old = context.stats(unit), context.stats(before or unit)
        self._head(gui, cut_top(rect, gui.px(48), gui.px(10)), unit, stats)
        now, was = numbers_of(context, stats), numbers_of(context, old)
        typed, keys = unit.typed.get(context.rules, {}), list(now)
        for start in range(0, len(keys), 4):
            places = columns(cut_top(rect, gui.px(_TILE), gui.px(6)), 4, gui.px(6))
            for place, key in zip(places, keys[start:], strict=False):
                shown = f"{now[key]:+d}" if NUMBERS[key].signed else str(now[key])
                shown += " ft" * (key == "speed")
                colour = theme.WARNING if key in typed else _trend(now[key] - was[key])
                click = on_number and partial(on_number, key)
                label = "Walk" if key == "speed" and stats.fly else NUMBERS[key].label
                _tile(gui, place, shown, label, colour, click)
        needs, needed = (
            sheet_of(context.rules).saves_needed(context.house, s) for s in (stats, old)
        )
        if needs:
            caption = cut_top(rect, gui.px(18), gui.px(2))
            title = sheet_of(context.rules).brief_rolls(context.house, stats).title
            gui.text(caption, title, theme.SMALL, theme.MUTED)
            places = columns(cut_top(rect, gui.px(_TILE), gui.px(6)), len(needs), gui.px(4))
            for place, (name, need) in zip(places, needs.items(), strict=True):
                click = on_number and partial(on_number, name)
                _tile(gui, place, f"{need}+", name, _trend(needed[name] - need), click)
        self._value(gui, rect, stats, old)
        items = ItemList(gui, self._sections(stats), rect.width - gui.px(BAR), dense=True)
        items.draw(gui, rect, self._scroll)

    def _head(self, gui: Gui, rect: Rect, unit: Unit, stats: StatBlock) -> None:
        self._context.draw_token(gui, rect, stats)
        name, rank = rows(rect, (3, 2))
        gui.text(name, stats.name, theme.LARGE, bold=True)
        if stats.custom:
            badge = gui.text(rank, "Custom", theme.SMALL, theme.WARNING, bold=True, align="right")
            gui.area(badge, tooltip="Custom\nSome numbers were typed in. The opponent is told.")
        gui.text(
            rank, words.rank_text(unit, stats, self._context.armoury), theme.SMALL, theme.MUTED
        )

    def _value(self, gui: Gui, rect: Rect, stats: StatBlock, old: StatBlock) -> None:
        """The working of the measure that counts. The other's is in its tooltip."""
        valuer = self._context.valuer
        terms, other = valuer.working(stats), valuer.other
        box = cut_bottom(rect, gui.px(66 + _TERM * len(terms)), gui.gap)
        gui.box(box, theme.WELL)
        inside = padded(box, gui.px(12), gui.px(6))
        top, value = cut_top(inside, gui.px(30)), valuer.of(stats)
        gui.area(top.copy(), tooltip=f"{valuer.title}\n{_ABOUT[valuer.measure]}")
        gui.text(top, valuer.title, bold=True)
        total = gui.text(
            top, valuer.text(value), theme.TITLE, theme.ACCENT, bold=True, align="right"
        )
        if value != valuer.of(old):
            top.width -= total.width + gui.gap
            gui.text(top, f"was {valuer.total_text(old)}", theme.SMALL, theme.MUTED, align="right")
        for name, amount in terms:
            line = cut_top(inside, gui.px(_TERM))
            gui.text(line, name, theme.SMALL, theme.MUTED)
            gui.text(line, amount, theme.SMALL, align="right")
        foot = cut_bottom(inside, gui.px(20))
        working = (f"{name}: {amount}" for name, amount in other.working(stats))
        gui.area(foot, tooltip="\n".join((other.title, _ABOUT[other.measure], *working)))
        gui.text(foot, other.title, theme.SMALL, bold=True)
        gui.text(foot, other.total_text(stats), theme.SMALL, bold=True, align="right")

    def _sections(self, stats: StatBlock) -> Iterator[Section]:
        sheet = sheet_of(self._context.rules)
        yield Section("Attacks", stat_cards.attacks(sheet, stats) or [Item("")])
        powers = [
            Item(sentence(p.name), supply_text(p), power_text(p, sheet)) for p in stats.powers
        ]
        yield Section("Powers", powers)
        yield from (Section(*each) for each in stat_cards.more_sections(stats, for_gm=True).items())
        for title, names in (("Immune to", stats.immunities), ("Gear", stats.gear)):
            yield Section(title, [Item("", detail=sentence(", ".join(names)))] * bool(names))


def _trend(gain: int) -> theme.Colour:
    return theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.TEXT


def _tile(
    gui: Gui,
    rect: Rect,
    number: str,
    label: str,
    colour: theme.Colour,
    on_click: Callable[[], object] | None,
) -> None:
    tip = "Click to type over it from a character sheet."
    hovered = on_click is not None and gui.area(rect, on_click, label=label, tooltip=tip)
    gui.box(rect, theme.RAISED if hovered else theme.WELL)
    top, bottom = rows(padded(rect, gui.px(2), gui.px(4)), (3, 2))
    gui.text(top, number, theme.LARGE, colour, bold=True, align="centre")
    gui.text(bottom, label, theme.SMALL, theme.MUTED, align="centre")
