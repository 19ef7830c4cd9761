"""What a stat card says, for the window and for `battlemat sheet`. Nothing here draws."""

from typing import NamedTuple

from game.battle.figure import Figure
from game.battle.house_rules import HouseRules
from game.battle.powers import Effect, Power
from game.battle.stats import StatBlock
from game.grid.cells import CELL_FEET
from game.rules.common.powers import uses_left
from game.rules.siege.checks import allows_non_proficient
from game.ui.battle.words import attack_summary, sentence


class Item(NamedTuple):
    name: str
    brief: str
    detail: str = ""


def rank(stats: StatBlock) -> str:
    if stats.cr is None:
        return f"level {stats.level}"
    return f"challenge rating {stats.cr}, saves as level {stats.level}"


def vitals(house: HouseRules, figure: Figure) -> list[tuple[str, str]]:
    stats = figure.stats
    dexterity = house.attribute_modifier(stats.score("dex"))
    return [
        ("Hit points", f"{figure.hp} / {stats.hp}"),
        ("AC", str(stats.ac)),
        ("Speed", f"{stats.speed} ft"),
        ("Initiative", f"{dexterity if stats.initiative is None else stats.initiative:+d}"),
    ]


def attacks(figure: Figure) -> list[Item]:
    return [
        Item(
            sentence(attack.name),
            attack_summary(attack),
            f"A hit brings {attack.power.name}: {_outcome(attack.power)}" if attack.power else "",
        )
        for attack in figure.stats.attacks
    ]


def powers(figure: Figure) -> list[Item]:
    return [
        Item(
            sentence(power.name),
            "at will" if power.uses is None else f"{uses_left(figure, power)} of {power.uses} left",
            sentence(f"{_reach(power)}: {_outcome(power)}"),
        )
        for power in figure.stats.powers
    ]


def effects(figure: Figure) -> list[Item]:
    return [
        Item(sentence(effect.name), _time_left(effect), sentence(", ".join(_terms(effect))))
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


def _terms(effect: Effect) -> list[str]:
    bonuses = {"to hit": effect.attack, "damage": effect.damage, "AC": effect.ac}
    bonuses["on saves"] = effect.saves
    return [
        *([effect.condition] if effect.condition and effect.condition != effect.name else []),
        *(f"{amount:+d} {what}" for what, amount in bonuses.items() if amount),
        *["ended by damage"] * effect.ends_on_damage,
    ]


def _reach(power: Power) -> str:
    near = {0: "self", CELL_FEET: "touch"}.get(power.range, f"{power.range} ft")
    if power.area is None:
        return near
    within = f" within {power.range} ft" if power.area == "burst" and power.range else ""
    return f"{power.size} ft {power.area}{within}"


def _outcome(power: Power) -> str:
    parts = [f"{power.damage} damage"] if power.damage else []
    if power.healing:
        parts.append(f"heals {power.healing}")
    if power.effect:
        terms = ", ".join(_terms(power.effect))
        rounds = f" for {power.duration} round{'s' * (str(power.duration) != '1')}"
        lasting = rounds if power.duration else ""
        parts.append(power.effect.name + (f" ({terms})" if terms else "") + lasting)
    if power.save:
        avoids = "for half" if power.on_save == "half" else "to avoid"
        parts.append(f"{power.save.capitalize()} save {avoids}")
    if power.highest_level is not None:
        parts.append(f"up to level {power.highest_level}")
    return ", ".join(parts)
