"""The conditions, in one table: what each forbids, its modifiers, its icon and its words."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias, get_args

Condition: TypeAlias = Literal["stunned", "defenceless", "prone", "blinded"]

Deed: TypeAlias = Literal["act", "defend", "walk", "see"]
"""One that cannot `defend` itself is helpless."""


class Modifiers(NamedTuple):
    """What a condition changes under one rule set."""

    melee: int = 0
    shots: int = 0
    """These two add to its own attacks."""
    miss_chance: int = 0
    """Of its own attacks, as a percentage in steps of 5."""
    attacked: int | str = 0
    """Adds to attacks on it. Text names the house rule that has the number."""
    ac_in_melee: int = 0
    ac_against_shots: int = 0
    loses_dex: bool = False


class ConditionRules(NamedTuple):
    meaning: str
    icon: str
    forbids: tuple[Deed, ...]
    modifiers: Mapping[str, Modifiers]
    """By the name of the rule set."""
    synonyms: tuple[str, ...] = ()
    ending: str = ""
    """What is said when it ends, if not "No longer" and its name."""
    speed: float = 1
    """The share of its speed that is left."""


CONDITIONS: dict[Condition, ConditionRules] = {
    "stunned": ConditionRules(
        "It cannot act.",
        "stunned",
        ("act",),
        {
            "siege": Modifiers(attacked="target_stunned"),
            "d20": Modifiers(ac_in_melee=-2, ac_against_shots=-2, loses_dex=True),
        },
        ("stun",),
    ),
    "defenceless": ConditionRules(
        "It cannot act or defend itself, and is in no one's way.",
        "defenceless",
        ("act", "defend"),
        {"siege": Modifiers(attacked="target_defenceless"), "d20": Modifiers(loses_dex=True)},
        ("defenseless", "helpless"),
    ),
    "prone": ConditionRules(
        "It must get up before it walks.",
        "prone",
        ("walk",),
        {
            "siege": Modifiers(attacked="target_prone"),
            "d20": Modifiers(melee=-4, ac_in_melee=-4, ac_against_shots=4),
        },
        ending="Gets up",
    ),
    "blinded": ConditionRules(
        "It cannot shoot, aim a power or make a free attack, and it strikes wildly.",
        "blinded",
        ("see",),
        {
            "siege": Modifiers(melee=-10),
            "d20": Modifiers(
                miss_chance=50,
                ac_in_melee=-2,
                ac_against_shots=-2,
                loses_dex=True,
            ),
        },
        ("blind",),
        speed=0.5,
    ),
}

FORBIDDING: dict[Deed, frozenset[Condition]] = {
    deed: frozenset(name for name, rules in CONDITIONS.items() if deed in rules.forbids)
    for deed in get_args(Deed)
}

SPELLINGS: dict[str, Condition] = {
    word: name for name, rules in CONDITIONS.items() for word in (name, *rules.synonyms)
}


def modifiers_of(conditions: frozenset[Condition], rules: str) -> list[tuple[Condition, Modifiers]]:
    """In the order of the table."""
    return [(name, row.modifiers[rules]) for name, row in CONDITIONS.items() if name in conditions]
