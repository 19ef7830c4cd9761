"""The kinds of ability: how each is known, what reads it, and what is usual for it."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from game.files.books.abilities import defences, melee, races, special_attacks, spells
from game.files.books.abilities.defences import flag, number
from game.files.books.abilities.draft import Draft
from game.files.books.abilities.measures import ENERGY
from game.files.books.abilities.special_attacks import special_attack

Reader: TypeAlias = Callable[[Draft], None]


class Kind(NamedTuple):
    name: str
    """A pattern for the whole name."""
    read: Reader
    wording: str = ""
    """A pattern by which its paragraph gives it away under any other name."""


def _amorphous(draft: Draft) -> None:
    flag(draft, "all_around_vision", "flanked")


def _uncanny_dodge(draft: Draft) -> None:
    flag(draft, "uncanny_dodge", "retains its dex")
    if "improved" in draft.name or draft.words.has("cannot be flanked"):
        draft.keys["all_around_vision"] = True


def _evasion(draft: Draft) -> None:
    draft.keys["evasion"] = "improved" if "improved" in draft.name else True
    draft.words.pass_over("")


_KINDS = (
    Kind(r"spells?|spell-? ?like abilit\w+|psionics", spells.spell_list),
    Kind(r"(?:improved )?grab", melee.grab, r"attempt to start a grapple as a free action"),
    Kind(r"constrict\w*|squeeze", melee.constrict, r"damage .{0,30}with a successful grapple"),
    Kind(r"rake", melee.rake),
    Kind(
        r"attack in a hold",
        melee.hold_attack,
        r"^(?:if|once|when) it (?:\w+ )?grabs .{1,20}, it can",
    ),
    Kind(r"rend|hug", melee.rend, r"hits with both .{0,80}tears the flesh"),
    Kind(r"attach", melee.attach, r"latches onto .{0,80}attached"),
    Kind(r"blood drain|drains? blood", melee.blood_drain, r"drains blood"),
    Kind(r"hold", melee.each_round),
    Kind(r"swallow(?: whole)?", melee.swallow, r"can try to swallow"),
    Kind(r"engulf", melee.engulf),
    Kind(r"trip", melee.trip, r"can attempt to trip the opponent"),
    Kind(r"trample", melee.trample),
    Kind(r"powerful charge", melee.powerful_charge),
    Kind(r"pounce", melee.pounce, r"charges.{0,20}, it can make a full attack"),
    Kind(r"ferocity", melee.ferocity, r"even while disabled or dying"),
    Kind(r"(?:\w+ )?(?:rage|frenzy)", melee.rage),
    Kind(r"sneak attack", melee.sneak_attack),
    Kind(r"smite \w+", melee.smite),
    Kind(r"damage reduction.*|dr\b.*", defences.damage_reduction),
    Kind(r"(?:spell|magic) resistance|sr|mr", defences.spell_resistance),
    Kind(r"turn resistance", partial(number, key="turn_resistance")),
    Kind(r"fast healing", partial(number, key="fast_healing")),
    Kind(r"regenerat\w+.*", defences.regeneration),
    Kind(r"immun\w+ to magic|magic immunity", defences.magic_immunity),
    Kind(r"magic circle against \w+", defences.magic_circle),
    Kind(r"feather fall", spells.feather_fall),
    Kind(r"shadow blend", defences.shadow_blend, r"disappear into the shadows, giving it total"),
    Kind(
        r".*(?:(?:hit|harmed) only|only (?:be )?(?:hit|harmed)|weapons? to hit).*",
        defences.hit_only_by,
    ),
    Kind(r"immun.*", defences.immunities),
    Kind(
        rf"resist.*|(?:{ENERGY}) resistance.*|(?:{ENERGY}) and (?:{ENERGY})", defences.resistances
    ),
    Kind(r"vulnerab.*|\w+ vulnerability", defences.vulnerability),
    Kind(r"half damage from.*", defences.half_damage),
    Kind(r"displacement|blur", defences.miss_chance, r"attack directed at it has a \d\d% miss"),
    Kind(r"(?:\w+ )?invisibility|invisible", defences.invisibility),
    Kind(r"incorporeal(?: traits)?", defences.incorporeal),
    Kind(r"swarm(?: traits)?", defences.swarm),
    Kind(r"distraction", defences.distraction),
    Kind(r"(?:undead|construct|elemental|ooze|plant|vermin) traits", defences.type_traits),
    Kind(r"\w+ traits", races.racial_traits),
    Kind(r"mindless", defences.mindless),
    Kind(r"all-? ?around vision", partial(flag, key="all_around_vision")),
    Kind(r"amorphous", _amorphous),
    Kind(r"(?:improved )?uncanny dodge", _uncanny_dodge),
    Kind(r"(?:improved )?evasion", _evasion),
    Kind(r"rock catching", defences.rock_catching),
    Kind(r"(?:single|partial) actions only", partial(flag, key="single_actions")),
    *(
        Kind(sense, partial(number, key=sense))
        for sense in ("darkvision", "blindsight", "blindsense", "tremorsense")
    ),
    Kind(r"(?:low-? ?light|twilight) vision", partial(flag, key="low_light_vision")),
    Kind(r"(?:keen )?scent", partial(flag, key="scent")),
    Kind(r"poison|venom", special_attacks.poison),
    Kind(r"webs?", special_attacks.web, r"similar to an attack with a net"),
    Kind(r"ink cloud", special_attacks.cloud, r"cloud provides total concealment"),
    Kind(r"create spawn", special_attacks.spawn),
    Kind(r"breath(?: weapon)?", special_attacks.breath),
    Kind(r"frightful presence", special_attacks.frightful_presence),
    Kind(r"unnatural aura", special_attacks.unnatural_aura),
    Kind(
        r"heat",
        special_attacks.extra_damage,
        rf"deals an extra \S+ points of (?:{ENERGY}) d.{{0,20}}every time",
    ),
    Kind(r"explosion", special_attacks.other_use, r"counts as a use of the"),
    Kind(r"rock throwing|.* (?:ray|lance)", special_attacks.ranged_attack),
    Kind(
        r"barbed defense", defences.retaliation, r"^any creature (?:striking|that strikes|hitting)"
    ),
)

_USUAL = {
    "paralysis": "Those hit make a Fortitude save or are paralyzed for 1d4+1 rounds",
    "poison|venom": "Injury, Fortitude save, initial and secondary damage 1d4 Con",
    "disease": "Those hit make a Fortitude save or contract a disease",
    "(?:energy|level) drain": "Those hit gain one negative level",
    "petrifying gaze|gaze petrif": "Those who meet it make a Fortitude save or are turned to stone",
    "petrification": "Those hit make a Fortitude save or are turned to stone",
    r"stun\b": "Those hit make a Fortitude save or are stunned for 1 round",
    "breath": "A 30 ft cone, Reflex half",
    "(?:captivating )?song": "Those within 300 ft make a Will save or become captivated",
    "stench": "Living creatures within 30 ft make a Fortitude save against poison or are sickened "
    "for 10 rounds",
    "fear aura": "Those within 10 ft make a Will save or become frightened for 1d4 rounds",
    "frightful presence": "Enemies within 30 ft make a Will save or become shaken for 5d6 rounds",
    r"webs?\b": "It is thrown eight times per day, with a maximum range of 50 ft",
}
"""What is supposed where the book gives little more than a name."""
_USUAL_OF_OLD = _USUAL | {
    "paralysis": "Those hit save vs. paralysis or are paralyzed for 2d4 turns",
    "poison|venom": "Those hit save vs. poison or die",
}

_NO_BEARING = re.compile(
    r"telepathy|tongues|amphibious|aquatic|hold breath|water (?:breathing|dependent)|empathy"
    r"|^speak with|^detect |tracking|^track|mimicry|sound imitation|tree dependent|^find |^locate "
    r"|endurance|freshwater|^implant|^capsize|against objects|^stone shape|electricity sense"
    r"|see in darkness|oversized? weapon|^flight$|^keen senses|rejuvenation|^camouflage|^freeze$"
    r"|^change shape|stonecunning|^trapfinding|^aura of (?:evil|good)"
)


def reader_for(draft: Draft) -> Reader:
    """By its name, or else by its wording. Any other may yet be a power or a spell."""
    named = (kind for kind in _KINDS if re.fullmatch(kind.name, draft.name))
    worded = (kind for kind in _KINDS if kind.wording and draft.words.has(kind.wording))
    if kind := next(named, None) or next(worded, None):
        return kind.read
    if draft.words.has(r"as the (?:\w+ ){0,3}spell"):
        return spells.one_spell
    return spells.granted_spell if spells.grant_of(draft) else special_attack


def usual(listed: str, *, is_d20: bool) -> str:
    rules = _USUAL if is_d20 else _USUAL_OF_OLD
    return next((rule for start, rule in rules.items() if re.match(start, listed)), "")


def has_no_bearing(name: str) -> bool:
    """On a fight."""
    return bool(_NO_BEARING.search(name))
