"""Every house rule in the players' words. The house rules screen and the log both read this."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.battle.model.house_rules import HouseRules
from game.battle.protocols.rule_set import RuleSet


class Entry(NamedTuple):
    key: str
    label: str
    help: str
    unchecked: bool = False
    """Its usual value has not been checked against a rulebook."""
    choices: Mapping[str, str] | None = None
    places: tuple[str, int] = ("", 0)
    """For a list: how to name a place in it, and the number of the first."""


def _unchecked(*rows: tuple[str, str, str]) -> tuple[Entry, ...]:
    return tuple(Entry(*row, unchecked=True) for row in rows)


GUIDE: dict[str, tuple[Entry, ...]] = {
    "Tactics": (
        Entry("fly_by", "Fly-bys", "Moving on past an enemy gives it a free attack."),
        Entry("fighting_withdrawal", "Fighting withdrawal",
              "The first 10 ft out of a melee are safe from fly-bys."),
        Entry("ganging_up", "Ganging up", "+1 to hit for each melee attacker past the first."),
        Entry("shooting_into_melee", "Shooting into a melee",
              "A melee is cover, and a near miss may strike a friend."),
        Entry("pass_through_fire", "Pass-through fire",
              "Cover an area for a free shot at whoever crosses it."),
        Entry("rushing", "Rushing", "A Dex save crosses difficult terrain at full speed."),
        Entry("charge", "Charging", "A straight run and a harder blow, at a cost in AC."),
        Entry("dodge", "Dodging", "Spend the action on a better AC in melee."),
        Entry("aiding", "Aiding the dying", "An action stops a neighbour bleeding."),
    ),
    "Moves and turns": (
        Entry("diagonals", "Diagonals", "What diagonal steps cost on squares.",
              choices={"5-10-5": "5, 10, 5", "5": "Always 5"}),
        Entry("initiative", "Initiative", "Who rolls, and whose modifier sets the count.",
              choices={"standard": "Standard", "field-marshals": "Field Marshals",
                       "generals": "Generals", "per-figure": "Per figure",
                       "d10-each-round": "d10 each round"}),
        *_unchecked(("surprise_rounds", "Surprise", "Rounds that a surprised side loses.")),
    ),
    "Attacks": _unchecked(
        ("always_misses", "Natural miss", "A d20 up to this always misses. 0 for never."),
        ("always_hits", "Natural hit", "A d20 from this up always hits. 21 for never."),
        ("least_damage", "Least damage", "A hit does this much, whatever the penalties."),
        ("target_prone", "Target prone", "Added to the roll to hit it."),
        ("target_stunned", "Target stunned", "Added to the roll to hit it."),
        ("target_defenceless", "Target defenceless", "Added to hit one asleep, held or fallen."),
    ),
    "Cover and range": _unchecked(
        ("quarter_cover", "Quarter cover", "Added to the target's AC."),
        ("half_cover", "Half cover", "Added to the target's AC."),
        ("three_quarters_cover", "Three-quarters cover", "Added to the target's AC."),
        ("medium_range", "Medium range modifier", "Added to the roll to hit."),
        ("long_range", "Long range modifier", "Added to the roll to hit."),
        ("medium_range_multiple", "End of medium range", "So many times the weapon's range."),
        ("long_range_multiple", "End of long range", "So many times the weapon's range."),
    ),
    "Charge and dodge": _unchecked(
        ("charge_least", "Shortest charge", "So many times the figure's speed."),
        ("charge_most", "Longest charge", "So many times the figure's speed."),
        ("charge_damage", "Charge damage", "Added to the blow that ends a charge."),
        ("charge_ac", "Charger's AC", "Added to its AC until its next turn."),
        ("dodge_ac", "Dodger's AC", "Added to its AC against melee attacks."),
        ("dodge_attackers", "Attackers dodged", "How many attackers one dodge guards against."),
    ),
    "Hit points": _unchecked(
        ("unconscious_at", "Unconscious at", "A character falls at these hit points."),
        ("dying_at", "Dying at", "From here down it bleeds until it is aided."),
        ("dead_at", "Dead at", "A character dies at these hit points."),
        ("dying_loses", "Bleeding", "Hit points that the dying lose each round."),
        ("monsters_die_at", "Monsters die at", "A monster fights until these hit points."),
    ),
    "Checks and saves": (
        Entry("checks", "Checks", "BaSIEGE has three grades, and never adds level to a roll.",
              choices={"basiege": "BaSIEGE", "classic": "Classic"}),
        Entry("non_proficient", "Non-Proficient checks",
              "BaSIEGE: a Prime may try a task outside its expertise."),
        *_unchecked(
            ("classic_prime", "Classic Prime base", "What d20 + modifier + level must reach."),
            ("classic_other", "Classic other base", "The same for an attribute that is no Prime."),
        ),
        Entry("modifier_scores", "Attribute modifiers",
              "The highest score with each modifier, from -4 to +3.",
              unchecked=True, places=("{:+d} up to", -4)),
        Entry("scores_per_modifier", "Scores beyond those", "Every so many points give +1 more.",
              unchecked=True),
    ),
    "Unit Value": (
        Entry("wealth_by_level", "Wealth by level",
              "The gold that makes a unit as rich as level 2, level 3 and so on.",
              places=("Level {}:", 2)),
        Entry("printed_wealth_order", "Subtract wealth as printed",
              "Adds the value less the wealth level, so richer units are cheaper."),
    ),
}  # fmt: skip

ENTRIES = {entry.key: entry for group in GUIDE.values() for entry in group}


def groups_under(rules: RuleSet) -> dict[str, tuple[Entry, ...]]:
    """The house rules that have any effect under this rule set."""
    return {group: GUIDE[group] for group in rules.house_rule_groups or GUIDE}


def value_words(entry: Entry, value: object) -> str:
    if entry.choices:
        return entry.choices[str(value)]
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def changes(old: HouseRules, new: HouseRules) -> list[str]:
    """
    >>> changes(HouseRules(), HouseRules(fly_by=False, dead_at=-12))
    ['Fly-bys: off (was on)', 'Dead at: -12 (was -10)']
    """
    pairs = ((entry, getattr(old, key), getattr(new, key)) for key, entry in ENTRIES.items())
    return [
        f"{entry.label}: {value_words(entry, now)}"
        + ("" if isinstance(was, tuple) else f" (was {value_words(entry, was)})")
        for entry, was, now in pairs
        if was != now
    ]


def in_players_words(problem: str) -> str:
    """A complaint from `HouseRules`, with each key put as its label."""
    keys = "|".join(key for key in ENTRIES if "_" in key)
    return re.sub(rf"\b({keys})\b", lambda key: f"“{ENTRIES[key[0]].label}”", problem) + "."
