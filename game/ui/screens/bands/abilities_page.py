"""A made unit's level, abilities and grades."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.stats import Attribute
from game.draw.primitives import theme
from game.files.toml.values import ATTRIBUTES
from game.rules.rule_sets import RULE_SETS
from game.ui.forms.bands.context import BandContext
from game.ui.forms.item_list import heading
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll
from game.ui.presenters.units import archetype_text
from game.util.words import counted
from game.warbands import making
from game.warbands.making import Recipe
from game.warbands.unit_value import ability_adjustment, score_cost

_NAMES = {short: full.title() for full, short in ATTRIBUTES.items()}
_GRADES = {"primes": "Prime", "semi_primes": "Semi", "": "Non"}
_SHARES = (2.5, 2.9, 1.5, 1.2, 5)


class AbilitiesPage:
    def __init__(self, context: BandContext, change: Callable[[Recipe], object]) -> None:
        self._context, self._change, self._scroll = context, change, Scroll()

    def draw(self, gui: Gui, rect: Rect, recipe: Recipe) -> None:
        self._points(gui, cut_top(rect, gui.row, gui.px(10)), recipe)
        captions = ("", "Score", "Modifier", "Points", "Grade, for Siege saves")
        places = columns(cut_top(rect, gui.px(20)), _SHARES, gui.gap)
        for place, caption in zip(places, captions, strict=True):
            gui.text(place, caption, theme.SMALL, theme.MUTED, align="centre")
        heights = [gui.row + gui.gap] * len(recipe.abilities)
        table, row = cut_top(rect, sum(heights), gui.px(10)), partial(self._row, gui, recipe)
        gui.scroll_list(table, self._scroll, heights, row)
        if rect.height >= gui.px(60):
            archetype = self._context.armoury.archetypes[recipe.archetype]
            heading(gui, rect, archetype.name)
            gui.paragraph(rect, archetype_text(archetype, self._context.rules), colour=theme.MUTED)

    def _points(self, gui: Gui, rect: Rect, recipe: Recipe) -> None:
        archetype = self._context.armoury.archetypes[recipe.archetype]
        items = [
            MenuItem(
                f"{name}: {', '.join(map(str, array))}",
                partial(self._change, replace(recipe, abilities=making.arranged(archetype, array))),
                checked=sorted(array) == sorted(recipe.abilities.values()),
            )
            for name, array in making.ARRAYS.items()
        ]
        place = cut_right(rect, gui.button_width("Use an array", "chevron-down"), gui.gap)
        gui.button(place, "Use an array", gui.menu(place, items), icon="chevron-down")
        points = sum(map(score_cost, recipe.abilities.values()))
        spent = gui.text(rect, counted(points, "point"), theme.LARGE, bold=True)
        cut_left(rect, spent.width + gui.gap)
        adjustment = ability_adjustment(points)
        effect = f"{adjustment:+d} Unit Value" if adjustment else "no change to Unit Value"
        gui.text(rect, effect, colour=theme.MUTED)

    def _row(self, gui: Gui, recipe: Recipe, index: int, rect: Rect) -> None:
        key, score = list(recipe.abilities.items())[index]
        places = columns(centred(rect, rect.width, gui.row), _SHARES, gui.gap)
        name, stepper, bonus, cost, grades = places
        swaps = [
            MenuItem(f"Swap with {_NAMES[other]} {theirs}", partial(self._swap, recipe, key, other))
            for other, theirs in recipe.abilities.items()
            if other != key
        ]
        tip = "Click to swap its score with another."
        hovered = gui.area(name, gui.menu(name, swaps), label=_NAMES[key], tooltip=tip)
        gui.text(name, _NAMES[key], colour=theme.ACCENT if hovered else theme.TEXT)
        gui.stepper(
            stepper, score, partial(self._score, recipe, key),
            low=making.LOWEST_SCORE, high=making.HIGHEST_SCORE,
        )  # fmt: skip
        amount = RULE_SETS[self._context.rules].characters.modifier(self._context.house, score)
        gui.text(bonus, f"{amount:+d}", bold=True, align="centre")
        gui.text(cost, str(score_cost(score)), colour=theme.MUTED, align="centre")
        grade = next((each for each in _GRADES if key in getattr(recipe, each, ())), "")
        gui.segmented(grades, _GRADES, grade, partial(self._grade, gui, recipe, key))

    def _score(self, recipe: Recipe, key: Attribute, score: int) -> None:
        self._change(replace(recipe, abilities=recipe.abilities | {key: score}))

    def _swap(self, recipe: Recipe, one: Attribute, other: Attribute) -> None:
        scores = recipe.abilities
        self._change(replace(recipe, abilities=scores | {one: scores[other], other: scores[one]}))

    def _grade(self, gui: Gui, recipe: Recipe, key: Attribute, grade: str) -> None:
        primes, semi_primes = (
            (*(each for each in held if each != key), *[key] * (grade == name))
            for name, held in (("primes", recipe.primes), ("semi_primes", recipe.semi_primes))
        )
        if len(primes) > making.MOST_PRIMES:
            gui.app.toast(f"It may have {making.MOST_PRIMES} Primes: lower one first.", "warning")
        elif len(semi_primes) > making.MOST_SEMI_PRIMES:
            most = making.MOST_SEMI_PRIMES
            gui.app.toast(f"It may have {most} Semi-Primes: change one first.", "warning")
        else:
            self._change(replace(recipe, primes=primes, semi_primes=semi_primes))
