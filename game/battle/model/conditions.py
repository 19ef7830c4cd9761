"""The conditions, in one table: what each forbids, its modifiers, its icon and its words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, get_args

Attribute: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]

Condition: TypeAlias = Literal[
    "petrified", "paralysed", "stunned", "defenceless", "dazed", "prone", "blinded", "invisible",
    "swallowed", "pinned", "grappled", "stuck", "entangled", "nauseated", "sickened", "slowed",
    "exhausted", "fatigued", "routed", "frightened", "shaken", "repelled", "captivated", "charmed",
]  # fmt: skip

Deed: TypeAlias = Literal[
    "act", "act twice", "do more than move", "defend", "walk", "run", "see", "attack", "shoot",
    "cast", "threaten",
]  # fmt: skip
"""One that cannot `defend` itself is helpless, and one that cannot `walk` must get up first.

To `run` is also to charge, to `cast` is to use any power, and to `threaten` is to engage enemies
and make free attacks. One that cannot `act twice` moves or acts in a turn, and not both.
"""


class Modifiers(NamedTuple):
    """What a condition changes under one rule set."""

    melee: int = 0
    shots: int = 0
    """These two add to its own attacks."""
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
    beginning: str = ""
    """What is said when it begins, if not "is" and its name."""
    damage: int = 0
    saves: int = 0
    checks: int = 0
    dex_saves: int = 0
    scores: tuple[tuple[Attribute, int], ...] = ()
    includes: tuple[Condition, ...] = ()
    """Milder conditions, which add nothing to it."""


def _under_any_rules(modifiers: Modifiers) -> dict[str, Modifiers]:
    return {"siege": modifiers, "d20": modifiers}


_ONLY_MOVES: tuple[Deed, ...] = ("do more than move", "attack", "shoot", "cast", "threaten")
_UNCHANGED = _under_any_rules(Modifiers())
_OFF_ITS_AIM = _under_any_rules(Modifiers(melee=-2, shots=-2))
_HELPLESS = {"siege": Modifiers(attacked="target_defenceless"), "d20": Modifiers(loses_dex=True)}
_WRESTLING = {"siege": Modifiers(attacked=2), "d20": Modifiers(loses_dex=True)}


CONDITIONS: dict[Condition, ConditionRules] = {
    "petrified": ConditionRules(
        "It is turned to stone, and out of the fight until that is undone.",
        "petrified",
        ("act", "defend", "see"),
        _HELPLESS,
        ("stone",),
        beginning="turns to stone",
    ),
    "paralysed": ConditionRules(
        "It cannot move, act or defend itself.",
        "paralysed",
        ("act", "defend"),
        _HELPLESS,
        ("paralyzed", "paralysis"),
    ),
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
        _HELPLESS,
        ("defenseless", "helpless"),
    ),
    "dazed": ConditionRules(
        "It cannot act, but defends itself as usual.", "dazed", ("act",), _UNCHANGED, ("daze",)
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
        beginning="falls prone",
    ),
    "blinded": ConditionRules(
        "It cannot shoot, aim a power or make a free attack, and it strikes wildly.",
        "blinded",
        ("see",),
        {
            "siege": Modifiers(),
            "d20": Modifiers(ac_in_melee=-2, ac_against_shots=-2),
        },
        ("blind",),
        speed=0.5,
    ),
    "invisible": ConditionRules(
        "Enemies cannot shoot at it, and strike wildly when it is in reach.",
        "invisible",
        (),
        _UNCHANGED,
        ("invisibility",),
        ending="Appears",
    ),
    "swallowed": ConditionRules(
        "It is inside another creature, and can only fight its way out.",
        "swallowed",
        ("run", "shoot", "cast", "threaten"),
        _WRESTLING,
        speed=0,
        includes=("pinned", "grappled"),
    ),
    "pinned": ConditionRules(
        "It is held fast, and can only try to escape.",
        "pinned",
        ("run", "attack", "shoot", "cast", "threaten"),
        {
            "siege": Modifiers(attacked="target_prone"),
            "d20": Modifiers(ac_in_melee=-4, ac_against_shots=-4, loses_dex=True),
        },
        speed=0,
        includes=("grappled",),
    ),
    "grappled": ConditionRules(
        "It cannot move, shoot or make a free attack, and is easier for others to hit.",
        "grappled",
        ("run", "shoot", "threaten"),
        _WRESTLING,
        ("grappling", "grabbed"),
        speed=0,
    ),
    "stuck": ConditionRules(
        "It is entangled, and cannot move at all.",
        "stuck",
        ("run",),
        _OFF_ITS_AIM,
        speed=0,
        scores=(("dex", -4),),
        includes=("entangled",),
    ),
    "entangled": ConditionRules(
        "It has half speed, -2 to hit and -4 Dex, and cannot run or charge.",
        "entangled",
        ("run",),
        _OFF_ITS_AIM,
        ("entangle",),
        speed=0.5,
        scores=(("dex", -4),),
    ),
    "nauseated": ConditionRules(
        "It can make one move a turn, and nothing else.",
        "nauseated",
        ("act twice", "run", *_ONLY_MOVES),
        _UNCHANGED,
        ("nausea", "nauseous"),
    ),
    "sickened": ConditionRules(
        "It has -2 to hit, to damage, to saves and to checks.",
        "sickened",
        (),
        _OFF_ITS_AIM,
        damage=-2,
        saves=-2,
        checks=-2,
    ),
    "slowed": ConditionRules(
        "It moves at half speed or acts, not both, and has -1 to hit, to AC and to Dex saves.",
        "slowed",
        ("act twice",),
        _under_any_rules(Modifiers(melee=-1, shots=-1, ac_in_melee=-1, ac_against_shots=-1)),
        ("slow",),
        speed=0.5,
        dex_saves=-1,
    ),
    "exhausted": ConditionRules(
        "It has half speed and -6 Str and Dex, and cannot run or charge.",
        "exhausted",
        ("run",),
        _UNCHANGED,
        speed=0.5,
        scores=(("str", -6), ("dex", -6)),
        includes=("fatigued",),
    ),
    "fatigued": ConditionRules(
        "It has -2 Str and Dex, and cannot run or charge.",
        "fatigued",
        ("run",),
        _UNCHANGED,
        scores=(("str", -2), ("dex", -2)),
    ),
    "routed": ConditionRules(
        "Its morale has broken: it runs for the way out, or surrenders if it is cornered.",
        "flee",
        _ONLY_MOVES,
        _UNCHANGED,
        ending="Rallies",
        beginning="loses heart",
    ),
    "frightened": ConditionRules(
        "It must run from what it fears if it can, and has -2 to hit, to saves and to checks.",
        "frightened",
        (),
        _OFF_ITS_AIM,
        ("panicked", "fleeing"),
        saves=-2,
        checks=-2,
        includes=("shaken",),
    ),
    "shaken": ConditionRules(
        "It has -2 to hit, to saves and to checks.", "shaken", (), _OFF_ITS_AIM, saves=-2, checks=-2
    ),
    "repelled": ConditionRules(
        "It must move away from whoever repels it, and does nothing else.",
        "flee",
        _ONLY_MOVES,
        _UNCHANGED,
    ),
    "captivated": ConditionRules(
        "It must walk to whoever lures it, and there does nothing and does not resist.",
        "captivated",
        ("run", *_ONLY_MOVES),
        _UNCHANGED,
    ),
    "charmed": ConditionRules(
        "It does no harm to its charmer's side, until one of them attacks it.",
        "charmed",
        ("threaten",),
        _UNCHANGED,
    ),
}

FORBIDDING: dict[Deed, frozenset[Condition]] = {
    deed: frozenset(name for name, rules in CONDITIONS.items() if deed in rules.forbids)
    for deed in get_args(Deed)
}

SPELLINGS: dict[str, Condition] = {
    word: name for name, rules in CONDITIONS.items() for word in (name, *rules.synonyms)
}


@lru_cache(maxsize=256)
def rows_of(conditions: frozenset[Condition]) -> tuple[tuple[Condition, ConditionRules], ...]:
    """In the order of the table, without those that a worse one includes."""
    counted = conditions.difference(*(CONDITIONS[name].includes for name in conditions))
    return tuple((name, row) for name, row in CONDITIONS.items() if name in counted)


def modifiers_of(conditions: frozenset[Condition], rules: str) -> list[tuple[Condition, Modifiers]]:
    return [(name, row.modifiers[rules]) for name, row in rows_of(conditions)]
