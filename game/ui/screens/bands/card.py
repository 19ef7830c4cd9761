"""A unit's numbers and its Unit Value, as they stand or as a choice would leave them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from pygame import Rect

from game.battle.model.stats import Attribute, StatBlock
from game.draw.primitives import theme
from game.rules.siege.checks import roll_needed
from game.ui.forms.bands.context import BandContext, heading
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_right, cut_top, padded, rows
from game.ui.kit.scroll import BAR, Scroll
from game.ui.presenters import units as words
from game.ui.presenters.d20 import weapon_text
from game.ui.presenters.figures import attack_summary
from game.ui.presenters.powers import outcome_text
from game.ui.screens.bands.typing_over import NUMBERS, numbers_of
from game.util.words import sentence
from game.warbands.band import Unit
from game.warbands.unit_value import unit_value, value_text, working_lines

WIDTH = 340
_TILE = 48
_LINE = 22


class _Line(NamedTuple):
    name: str
    brief: str = ""
    detail: str = ""
    is_heading: bool = False


class UnitCard:
    def __init__(self, shop: BandContext) -> None:
        self._shop, self._scroll = shop, Scroll()

    def draw(
        self,
        gui: Gui,
        rect: Rect,
        unit: Unit,
        before: Unit | None = None,
        on_number: Callable[[str], object] | None = None,
    ) -> None:
        """What differs from `before` is marked. `on_number` gets the key of a clicked number."""
        shop, rect = self._shop, rect.copy()
        stats, old = shop.stats(unit), shop.stats(before or unit)
        self._head(gui, cut_top(rect, gui.px(48), gui.px(10)), unit, stats)
        now, was = numbers_of(shop, stats), numbers_of(shop, old)
        typed, keys = unit.typed.get(shop.rules, {}), list(now)
        for start in range(0, len(keys), 4):
            places = columns(cut_top(rect, gui.px(_TILE), gui.px(6)), 4, gui.px(6))
            for place, key in zip(places, keys[start:], strict=False):
                shown = f"{now[key]:+d}" if NUMBERS[key].signed else str(now[key])
                colour = theme.WARNING if key in typed else _trend(now[key] - was[key])
                click = on_number and partial(on_number, key)
                _tile(gui, place, shown, NUMBERS[key].label, colour, click)
        if shop.rules != "d20":
            caption = cut_top(rect, gui.px(18), gui.px(2))
            gui.text(caption, "The d20 that an Average save needs", theme.SMALL, theme.MUTED)
            self._saves(gui, cut_top(rect, gui.px(_TILE), gui.px(6)), stats, old)
        self._value(gui, rect, stats)
        width, lines = rect.width - gui.px(BAR), list(self._lines(stats))
        heights = [_height(gui, line, width) for line in lines]
        gui.scroll_list(rect, self._scroll, heights, partial(_draw_line, gui, lines, width))

    def _head(self, gui: Gui, rect: Rect, unit: Unit, stats: StatBlock) -> None:
        self._shop.draw_token(gui, rect, stats)
        name, rank = rows(rect, (3, 2))
        gui.text(name, stats.name, theme.LARGE, bold=True)
        if stats.custom:
            badge = gui.text(rank, "Custom", theme.SMALL, theme.WARNING, bold=True, align="right")
            gui.area(badge, tooltip="Custom\nSome numbers were typed in. The opponent is told.")
        gui.text(rank, words.rank_text(unit, stats, self._shop.armoury), theme.SMALL, theme.MUTED)

    def _saves(self, gui: Gui, rect: Rect, stats: StatBlock, old: StatBlock) -> None:
        for place, key in zip(columns(rect, 6, gui.px(4)), get_args(Attribute), strict=True):
            now, was = (roll_needed(self._shop.house, each, key) for each in (stats, old))
            _tile(gui, place, f"{now}+", key.title(), _trend(was - now), None)

    def _value(self, gui: Gui, rect: Rect, stats: StatBlock) -> None:
        house = self._shop.house
        terms = working_lines(house, stats)
        box = cut_bottom(rect, gui.px(46 + 20 * len(terms)), gui.gap)
        gui.box(box, theme.WELL)
        inside = padded(box, gui.px(12), gui.gap)
        top, total = cut_top(inside, gui.px(30)), value_text(unit_value(house, stats))
        gui.text(top, "Unit Value", bold=True)
        gui.text(top, total, theme.TITLE, theme.ACCENT, bold=True, align="right")
        for name, amount in terms:
            line = cut_top(inside, gui.px(20))
            gui.text(line, name, theme.SMALL, theme.MUTED)
            gui.text(line, amount, theme.SMALL, align="right")

    def _lines(self, stats: StatBlock) -> Iterator[_Line]:
        yield _Line("Attacks", is_heading=True)
        rules = self._shop.rules
        for index, attack in enumerate(stats.attacks):
            brief = weapon_text(stats, index) if rules == "d20" else attack_summary(attack)
            rider = attack.power and outcome_text(attack.power, rules == "d20")
            yield _Line(sentence(attack.name), brief, f"On a hit: {rider}" if rider else "")
        if stats.powers:
            yield _Line("Powers", is_heading=True)
        for power in stats.powers:
            detail = words.power_text(power, rules)
            yield _Line(sentence(power.name), words.uses_text(power), detail)
        for title, names in (("Immune to", stats.immunities), ("Gear", stats.gear)):
            if names:
                yield _Line(title, is_heading=True)
                yield _Line("", detail=sentence(", ".join(names)))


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


def _height(gui: Gui, line: _Line, width: int) -> int:
    if line.is_heading:
        return gui.px(34)
    below = gui.paragraph_height(line.detail, width, theme.SMALL) + gui.px(3) if line.detail else 0
    return gui.px(_LINE) * bool(line.name) + below


def _draw_line(gui: Gui, lines: list[_Line], width: int, index: int, rect: Rect) -> None:
    line = lines[index]
    if line.is_heading:
        heading(gui, rect.move(0, gui.px(4)), line.name)
        return
    if line.name:
        top = cut_top(rect, gui.px(_LINE))
        gui.text(cut_right(top, gui.text_width(line.brief), gui.gap), line.brief)
        gui.text(top, line.name)
    if line.detail:
        gui.paragraph(
            Rect(rect.topleft, (width, rect.height)), line.detail, theme.SMALL, theme.MUTED
        )
