"""What a stat card says, for the window and for `battlemat sheet`. Nothing here draws."""

from msgspec.structs import replace

from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, Reminder, StatBlock
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.registry import traits_of
from game.ui.presenters.powers import effect_text, outcome_text, power_text, readiness_text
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


def health_text(figure: Figure) -> str:
    return f"{figure.hp} / {figure.most_hp} hp"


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
        ("Hit points", f"{figure.hp} / {figure.most_hp}"),
        ("AC", str(stats.ac)),
        ("Speed", f"{figure.speed} ft"),
        ("Initiative", f"{initiative(rules, house, stats):+d}"),
    ]


def weapon_name(attack: Attack) -> str:
    return sentence(attack.name) + f" ({', '.join(attack.types)})" * bool(attack.types)


def kind(stats: StatBlock) -> str:
    """As in "large giant"."""
    return f"{stats.size} {stats.type or ''}".strip()


def attacks(sheet: Sheet, stats: StatBlock, in_feet: bool = True) -> list[Item]:
    items = []
    for index, attack in enumerate(stats.attacks):
        extra = (f"plus {each.dice} {each.type}".strip() for each in attack.extra)
        brief = " · ".join(
            (sheet.weapon_text(stats, index, in_feet), *extra, *["touch"] * attack.touch)
        )
        rider = (
            attack.power and f"{sentence(attack.power.name)}: {outcome_text(attack.power, sheet)}"
        )
        items.append(Item(weapon_name(attack), brief, rider or ""))
    return items


def traits(stats: StatBlock) -> list[Item]:
    return [
        Item(sentence(trait.title), "" if str(trait) == "yes" else str(trait), trait.meaning)
        for trait in traits_of(stats)
    ]


def turn_reminders(stats: StatBlock) -> list[Reminder]:
    return [reminder for reminder in stats.reminders if not reminder.quiet]


def more_sections(stats: StatBlock, *, for_gm: bool = False) -> dict[str, list[Item]]:
    """What follows the attacks and powers on every card, by heading."""
    speeds = {"Fly": stats.fly, "Swim": stats.swim, "Climb": stats.climb, "Burrow": stats.burrow}
    numbers = [Item(name, f"{feet} ft") for name, feet in speeds.items() if feet]
    # The speed at the head of a card is that of the way that it is getting about.
    numbers[:0] = [Item("Walk", f"{stats.speed} ft")] * bool(numbers)
    if stats.touch_ac is not None:
        numbers.append(Item("Touch AC", str(stats.touch_ac)))
    if stats.grapple is not None:
        numbers.append(Item("Grapple", f"{stats.grapple:+d}"))
    reminders = sorted(stats.reminders, key=lambda reminder: reminder.quiet)
    return {
        "Other numbers": numbers,
        "Traits": traits(stats),
        "Reminders": [Item(sentence(each.name), "not applied", each.text) for each in reminders],
        "Notes": [Item("", detail=stats.notes)] * bool(stats.notes and for_gm),
    }


def apparent(figure: Figure) -> StatBlock:
    """Its stat block, less whatever would give its disguise away."""
    if not figure.true_name:
        return figure.stats
    return replace(figure.stats, type=None, powers=(), immune=(), traits={}, reminders=())


def sections(
    rules: str, figure: Figure, in_feet: bool = True, *, for_gm: bool = False
) -> dict[str, list[Item]]:
    """What it is under and what it can do, by heading."""
    sheet, stats = sheet_of(rules), figure.stats if for_gm else apparent(figure)
    powers = [
        Item(sentence(p.name), readiness_text(figure, p), power_text(p, sheet))
        for p in stats.powers
    ]
    more = more_sections(stats, for_gm=for_gm)
    more["Traits"] += [Item("Immune to", ", ".join(stats.immunities))] * bool(stats.immunities)
    effects = [_effect(effect) for effect in figure.effects]
    return {"Effects": effects, "Attacks": attacks(sheet, stats, in_feet), "Powers": powers, **more}


def _effect(effect: Effect) -> Item:
    left = "until ended" if effect.rounds is None else f"{counted(effect.rounds, 'round')} left"
    does = effect_text(effect, None).removeprefix(effect.name).strip(" ()")
    detail = ", ".join(filter(None, (does, "ended by damage" * effect.ends_on_damage)))
    return Item(sentence(effect.name), left, sentence(detail))
