"""What a stat card says, for the window and for `battlemat sheet`. Nothing here draws."""

from typing import NamedTuple

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Effect
from game.battle.model.stats import StatBlock
from game.rules.combat.powers import uses_left
from game.rules.d20.abilities import d20_stats, modifier
from game.rules.d20.saves import bonuses
from game.rules.siege.checks import allows_non_proficient
from game.ui.presenters.d20 import weapon_text
from game.ui.presenters.figures import attack_summary
from game.ui.presenters.powers import effect_text, outcome_text, reach_text, uses_text
from game.util.words import sentence


class Item(NamedTuple):
    name: str
    brief: str
    detail: str = ""


def rank(stats: StatBlock, d20: bool) -> str:
    if stats.cr is None:
        return f"level {stats.level}"
    # Under d20 its saves are listed, and need not follow from its level.
    dice = f"{stats.level} HD" if d20 else f"saves as level {stats.level}"
    return f"challenge rating {stats.cr}, {dice}"


def vitals(house: HouseRules, figure: Figure, d20: bool = False) -> list[tuple[str, str]]:
    stats = figure.stats
    dexterity = modifier(stats, "dex") if d20 else house.attribute_modifier(stats.score("dex"))
    return [
        ("Hit points", f"{figure.hp} / {stats.hp}"),
        ("AC", str(stats.ac)),
        ("Speed", f"{stats.speed} ft"),
        ("Initiative", f"{dexterity if stats.initiative is None else stats.initiative:+d}"),
    ]


def attacks(figure: Figure, d20: bool = False) -> list[Item]:
    return [
        Item(
            sentence(attack.name),
            weapon_text(figure.stats, index) if d20 else attack_summary(attack),
            f"{sentence(attack.power.name)}: {outcome_text(attack.power, d20)}"
            if attack.power
            else "",
        )
        for index, attack in enumerate(figure.stats.attacks)
    ]


def powers(figure: Figure, d20: bool = False) -> list[Item]:
    """Its immunities come last."""
    items = [
        Item(
            sentence(power.name),
            uses_text(power, uses_left(figure, power)),
            f"{reach_text(power)}: {outcome_text(power, d20)}",
        )
        for power in figure.stats.powers
    ]
    immune = ", ".join(figure.stats.immunities)
    return [*items, Item("Immune to", immune)] if immune else items


def d20_numbers(stats: StatBlock) -> list[Item]:
    attack = Item("Base attack bonus", f"{d20_stats(stats).base_attack:+d}")
    return [
        attack,
        *(Item(f"{save} save", f"{bonus:+d}") for save, bonus in bonuses(stats).items()),
    ]


def effects(figure: Figure) -> list[Item]:
    return [
        Item(sentence(effect.name), _time_left(effect), _effect_detail(effect))
        for effect in figure.effects
    ]


def sheet_legend(house: HouseRules) -> str:
    if house.checks == "classic":
        return "[the d20 needed]"
    return "[Easy/Average/Hard]" + ", Non-Proficient" * allows_non_proficient(house)


def _time_left(effect: Effect) -> str:
    if effect.rounds is None:
        return "until ended"
    return f"{effect.rounds} round{'s' * (effect.rounds != 1)} left"


def _effect_detail(effect: Effect) -> str:
    does = effect_text(effect, None).removeprefix(effect.name).strip(" ()")
    return sentence(", ".join(filter(None, (does, "ended by damage" * effect.ends_on_damage))))
