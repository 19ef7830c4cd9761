"""The short stat card that follows the pointer."""

from game.battle.figure import Figure
from game.battle.house_rules import HouseRules
from game.draw import theme
from game.rules.siege.sheet import sheet_lines
from game.ui.battle.cards import Part, Row, Scores
from game.ui.battle.words import attack_summary, sentence, state_of
from game.ui.checks import card_text


def figure_card(figure: Figure, house: HouseRules, in_feet: bool = True) -> list[Part]:
    """It ends with the rolls that the figure needs."""
    stats = figure.stats
    parts: list[Part] = [Row(figure.name, figure.side, theme.TEXT, True)]
    if state := state_of(figure):
        parts.append(Row(state, colour=theme.WARNING))
    parts += [Row(each.name, each.brief, theme.WARNING) for each in card_text.effects(figure)]
    speed = f" · {stats.speed} ft" if in_feet else ""
    parts.append(Row(f"{figure.hp} of {stats.hp} hp", f"AC {stats.ac}{speed}"))
    parts += [Row(sentence(each.name), attack_summary(each, in_feet)) for each in stats.attacks]
    parts += [Row(each.name, each.brief) for each in card_text.powers(figure)]
    needs = tuple(
        (line.attribute.capitalize(), str(line.average), line.grade == "Prime")
        for line in sheet_lines(house, stats)
    )
    task = "At challenge level 0" if house.checks == "classic" else "An Average check"
    return [*parts, None, Row(f"{task} needs"), Scores(needs)]
