"""The short stat card that follows the pointer."""

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.spaces.registry import space_of
from game.ui.kit.cards import Part, Row, Scores
from game.ui.presenters.sheets import sheet_of
from game.ui.presenters.stat_cards import sections, state_of


def card_in(state: State, figure: Figure) -> list[Part]:
    sheet, stats, in_feet = sheet_of(state), figure.stats, space_of(state).has_cells
    effects, *rest = sections(state.rules, figure, in_feet).values()
    custom = "Custom: has numbers that were typed in" * stats.custom
    warnings = filter(None, (custom, state_of(figure), *sheet.warnings(figure)))
    notes = [f"Gear: {', '.join(stats.gear)}"] * bool(stats.gear) + sheet.footnotes(figure)
    rolls = sheet.brief_rolls(state.house, stats)
    return [
        Row(figure.name, figure.side, theme.TEXT, True),
        *(Row(words, colour=theme.WARNING) for words in warnings),
        *(Row(effect.name, effect.brief, theme.WARNING) for effect in effects),
        Row(f"{figure.hp} of {stats.hp} hp", f"AC {stats.ac}" + f" · {stats.speed} ft" * in_feet),
        *(Row(item.name, item.brief) for items in rest for item in items),
        *(Row(note) for note in notes),
        None,
        *[Row(rolls.title)] * bool(rolls.title),
        Scores(tuple((roll.name, roll.brief, roll.marked) for roll in rolls.items)),
    ]
