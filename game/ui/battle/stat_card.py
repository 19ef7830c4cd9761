"""The short stat card that follows the pointer."""

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.d20.saves import bonuses
from game.rules.d20.wording import readied_text
from game.rules.siege.sheet import sheet_lines
from game.rules.spaces.words import by_zones
from game.ui.kit.cards import Part, Row, Scores
from game.ui.presenters import stat_cards as card_text
from game.ui.presenters.d20 import is_d20, weapon_text
from game.ui.presenters.figures import attack_summary, state_of
from game.util.words import sentence


def card_in(state: State, figure: Figure) -> list[Part]:
    """As the battle's rule set has it."""
    if not is_d20(state):
        return figure_card(figure, state.house, in_feet=not by_zones(state))
    stats = figure.stats
    weapons = [weapon_text(stats, index) for index in range(len(stats.attacks))]
    saves = tuple((str(name), f"{bonus:+d}", False) for name, bonus in bonuses(stats).items())
    struck = [Row("Has made its attack of opportunity")] * figure.poise.struck
    return [*_summary(figure, weapons, in_feet=True), *struck, None, Scores(saves)]


def _summary(figure: Figure, weapons: list[str], in_feet: bool) -> list[Part]:
    stats = figure.stats
    parts: list[Part] = [Row(figure.name, figure.side, theme.TEXT, True)]
    if stats.custom:
        parts.append(Row("Custom: has numbers that were typed in", colour=theme.WARNING))
    if state := state_of(figure):
        parts.append(Row(state, colour=theme.WARNING))
    if readied := figure.poise.readied:
        parts.append(Row(f"Holds {readied_text(figure, readied)}", colour=theme.WARNING))
    parts += [Row(each.name, each.brief, theme.WARNING) for each in card_text.effects(figure)]
    speed = f" · {stats.speed} ft" if in_feet else ""
    parts.append(Row(f"{figure.hp} of {stats.hp} hp", f"AC {stats.ac}{speed}"))
    parts += [Row(sentence(a.name), text) for a, text in zip(stats.attacks, weapons, strict=True)]
    parts += [Row(each.name, each.brief) for each in card_text.powers(figure)]
    return parts + [Row(f"Gear: {', '.join(stats.gear)}")] * bool(stats.gear)


def figure_card(figure: Figure, house: HouseRules, in_feet: bool = True) -> list[Part]:
    """Under siege. It ends with the rolls that the figure needs."""
    stats = figure.stats
    parts = _summary(figure, [attack_summary(each, in_feet) for each in stats.attacks], in_feet)
    needs = tuple(
        (line.attribute.capitalize(), f"{line.average}+", line.grade == "Prime")
        for line in sheet_lines(house, stats)
    )
    task = "a check at level 0" if house.checks == "classic" else "an Average check"
    return [*parts, None, Row(f"The d20 that {task} needs"), Scores(needs)]
