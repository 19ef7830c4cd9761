"""What a stat card says, for the window and for `battlemat sheet`. Nothing here draws."""

from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, StatBlock
from game.rules.combat.powers import uses_left
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.registry import traits_of
from game.ui.presenters.powers import effect_text, outcome_text, power_text, uses_text
from game.ui.presenters.sheet import Item, Sheet
from game.ui.presenters.sheets import sheet_of
from game.util.words import counted, sentence


def state_of(figure: Figure) -> str:
    """Its status and conditions. Empty for one who is simply standing."""
    states = [] if figure.is_standing else [str(figure.status)]
    poise = figure.poise
    states += ["disabled"] * poise.disabled + ["flat-footed"] * poise.flat_footed
    states += ["ready"] * bool(poise.readied)
    return sentence(", ".join([*states, *sorted(figure.conditions), *["hidden"] * figure.hidden]))


def rank(sheet: Sheet, stats: StatBlock) -> str:
    if stats.cr is None:
        return f"level {stats.level}"
    return f"challenge rating {stats.cr}, {sheet.monster_level.format(stats.level)}"


def initiative(rules: str, house: HouseRules, stats: StatBlock) -> int:
    dexterity = RULE_SETS[rules].characters.modifier(house, stats.score("dex"))
    return dexterity if stats.initiative is None else stats.initiative


def vitals(rules: str, house: HouseRules, figure: Figure) -> list[tuple[str, str]]:
    stats = figure.stats
    return [
        ("Hit points", f"{figure.hp} / {stats.hp}"),
        ("AC", str(stats.ac)),
        ("Speed", f"{figure.speed} ft"),
        ("Initiative", f"{initiative(rules, house, stats):+d}"),
    ]


def weapon_name(attack: Attack) -> str:
    return sentence(attack.name) + f" ({', '.join(attack.types)})" * bool(attack.types)


def traits(stats: StatBlock) -> list[Item]:
    return [Item(sentence(trait.title), str(trait)) for trait in traits_of(stats)]


def sections(rules: str, figure: Figure, in_feet: bool = True) -> dict[str, list[Item]]:
    """What it is under and what it can do, by heading."""
    sheet, stats = sheet_of(rules), figure.stats
    attacks = [
        Item(
            weapon_name(a),
            sheet.weapon_text(stats, index, in_feet),
            f"{sentence(a.power.name)}: {outcome_text(a.power, sheet)}" if a.power else "",
        )
        for index, a in enumerate(stats.attacks)
    ]
    powers = [
        Item(sentence(p.name), uses_text(p, uses_left(figure, p)), power_text(p, sheet))
        for p in stats.powers
    ]
    powers += [Item("Immune to", ", ".join(stats.immunities))] * bool(stats.immunities)
    effects = [_effect(effect) for effect in figure.effects]
    return {"Effects": effects, "Attacks": attacks, "Powers": powers, "Traits": traits(stats)}


def _effect(effect: Effect) -> Item:
    left = "until ended" if effect.rounds is None else f"{counted(effect.rounds, 'round')} left"
    does = effect_text(effect, None).removeprefix(effect.name).strip(" ()")
    detail = ", ".join(filter(None, (does, "ended by damage" * effect.ends_on_damage)))
    return Item(sentence(effect.name), left, sentence(detail))
