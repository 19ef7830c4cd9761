"""A figure's stat card."""

from game.battle.figure import Figure
from game.draw import theme
from game.ui.battle.cards import Part, Row
from game.ui.battle.words import attack_summary, sentence, state_of


def figure_card(figure: Figure) -> list[Part]:
    stats = figure.stats
    parts: list[Part] = [Row(figure.name, figure.side, theme.TEXT, True)]
    if state := state_of(figure):
        parts.append(Row(state, colour=theme.WARNING))
    parts.append(Row(f"{figure.hp} of {stats.hp} hp", f"AC {stats.ac} · {stats.speed} ft"))
    return parts + [Row(sentence(each.name), attack_summary(each)) for each in stats.attacks]
