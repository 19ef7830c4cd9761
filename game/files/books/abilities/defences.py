"""Reads immunities, resistances and the other defences into their traits."""

import re

from game.battle.model.powers import KIND_SPELLINGS
from game.files.books.abilities import measures
from game.files.books.abilities.draft import Draft, NotRead
from game.files.books.abilities.measures import DICE, ENERGY

_SHAPES = "bludgeoning|piercing|slashing"
_KINDS = {word: str(kind) for word, kind in KIND_SPELLINGS.items()} | {
    "hold": "paralysis", "electrical": "lightning", "mind affecting": "mind-affecting",
    "ice": "cold",
}  # fmt: skip
KIND = "|".join(sorted(_KINDS, key=len, reverse=True))
_FILLER = (
    r"\b(?:all|and|or|effects?|attacks?|spells?|magics?|damage|based|forms?|of|any|visual"
    r"|other attack forms that rely on sight)\b|\W"
)
_GETS_PAST = {
    "silver": "silver", "cold iron": "cold iron", "good": "good|holy", "evil": "evil|unholy",
    "adamantine": "adamantine", "lawful": "lawful", "chaotic": "chaotic",
}  # fmt: skip


def number(draft: Draft, key: str) -> None:
    """For a trait that is only a number, such as a range."""
    found = re.search(r"\d+", draft.listed) or draft.words.has(r"\d+(?= ft)")
    if not found:
        if key not in ("darkvision", "blindsight", "blindsense", "tremorsense"):
            raise NotRead
        draft.assumed.append("no range is given, so it is 60 ft")
    draft.keys[key] = int(found[0]) if found else 60
    draft.words.pass_over("" if key != "fast_healing" else r"^(?!however).*\bheals\b|^fast healing")


def flag(draft: Draft, key: str, restated: str = "") -> None:
    draft.keys[key] = True
    draft.words.pass_over(restated)


def spell_resistance(draft: Draft) -> None:
    if draft.is_d20:
        number(draft, "spell_resistance")
        return
    found = re.search(r"(\d+)(%)?", draft.listed)
    if not found:
        raise NotRead
    draft.words.take(rf"^(?:(?:spell|magic) resistance|sr|mr) {found[0]}")
    # Those books roll a bare d20 or d100, where the referee adds the caster's level.
    needs = int(found[1]) // 5 + 1 if found[2] else int(found[1])
    draft.keys["spell_resistance"] = needs + draft.level
    draft.assumed.append(f"a caster of its own level needs {needs} on a d20")


def damage_reduction(draft: Draft) -> None:
    found = re.search(r"\d+ ?/.*", draft.listed) or draft.words.has(r"\d+/[a-z -]+")
    if not found:
        raise NotRead
    draft.keys["damage_reduction"] = re.sub(r"\(.*", "", found[0]).strip(" .")
    draft.words.pass_over("damage reduction")
    if "(" in found[0]:
        draft.left_out.append(found[0][found[0].index("(") :])


def immunities(draft: Draft) -> None:
    words = draft.words
    words.take_all(r"^immunit(?:y|ies)$|\(charms, [\w ,]{0,60}\)")
    lists = words.take_all(r"\bimmun(?:e|ity|ities)(?: to|:)? ([^.;(]{1,200})")
    if any(re.search(r"\d|\bnormal\b", each[1]) for each in lists):
        raise NotRead
    kinds = [_KINDS[kind] for each in lists for kind in re.findall(rf"\b({KIND})s?\b", each[1])]
    rest = {re.sub(rf"\b(?:{KIND})s?\b|{_FILLER}", "", each[1]): each[0] for each in lists}
    if rest.pop("weapon", None):
        draft.add_to("unharmed_by", "weapons")
    elif not kinds:
        raise NotRead
    draft.add_immunities(*kinds)
    draft.left_out += [f"Some of its {said}." for left, said in rest.items() if left]
    words.pass_over(r"are not affected by|takes? no damage from")


def resistances(draft: Draft) -> None:
    found = draft.words.take_all(rf"({ENERGY})(?: resistance)? (\d+)")
    if not found:
        raise NotRead
    draft.add_to("resist", *(f"{measures.energy(each[1])} {each[2]}" for each in found))
    if draft.words.has("immun"):
        immunities(draft)


def vulnerability(draft: Draft) -> None:
    if not (kinds := re.findall(ENERGY, draft.listed)):
        raise NotRead
    draft.add_to("vulnerable", *map(measures.energy, kinds))
    draft.words.pass_over(r"half again|\+50%")


def half_damage(draft: Draft) -> None:
    if not (kinds := re.findall(f"{_SHAPES}|{ENERGY}", draft.listed)):
        raise NotRead
    # A swarm's trait has this rule in it.
    if not any("swarm" in each.listed.casefold() for each in draft.entry.listed):
        draft.add_to("half_from", *map(measures.energy, kinds))


def hit_only_by(draft: Draft) -> None:
    said = " ".join(each[0] for each in draft.words.take_all(r"(?:\bonly\b|\+\d|^.* to hit).*"))
    ways = re.findall(r"silver|cold iron|\+[1-5]|magic", said)
    if any(way[0] == "+" for way in ways):
        ways = [way for way in ways if way != "magic"]
    energies = re.findall(ENERGY, said)
    if ways:
        draft.keys["hit_only_by"] = " or ".join(dict.fromkeys(ways))
    elif energies:
        others = {"fire", "cold", "acid", "lightning", "sonic"} - set(
            map(measures.energy, energies)
        )
        draft.add_to("unharmed_by", "weapons", *sorted(others))
    else:
        raise NotRead


def regeneration(draft: Draft) -> None:
    words = draft.words
    amount = re.search(r"\d+", draft.listed) or words.take(
        r"\d+(?= (?:hit points?|hp)\b.{0,30}round)"
    )
    if not amount:
        raise NotRead
    past = words.has(
        r"normal damage|lethal damage|^regenerat\w+ \d+ ?[(/]|(?:fire|acid).* regenerat"
    )
    past = past or words.has(r"regenerat.*\b(?:fire|acid)\b")
    said = past.string if past else ""
    ways = [
        measures.energy(kind) for kind in re.findall(rf"\b(?:{ENERGY}|{_SHAPES})\b(?! iron)", said)
    ]
    for part in re.split(r",| and from | or ", said):
        needed = [kind for kind, word in _GETS_PAST.items() if re.search(rf"\b(?:{word})", part)]
        if needed and "descriptor" not in part:
            ways.append(" and ".join(needed))
    if past:
        words.pass_over(re.escape(said))
    else:
        ways = ["fire", "acid"]
        draft.assumed.append("the book does not say what gets past it, so fire and acid do")
    draft.keys["regeneration"] = f"{amount[0]}/{', '.join(dict.fromkeys(ways))}"


def miss_chance(draft: Draft) -> None:
    found = draft.words.take(r"(\d\d)% (?:miss )?chance")
    draft.keys["miss_chance"] = found[1] if found else "20" if "blur" in draft.name else "50"
    if not found:
        draft.assumed.append(f"the usual miss chance of {draft.keys['miss_chance']}%")


def invisibility(draft: Draft) -> None:
    if draft.words.has(r"\bcan (?!suppress)|in any area"):
        effect = {"condition": "invisible", "ends_on_attack": True}
        if not draft.words.take(r"invisible as the spell"):
            raise NotRead
        draft.add_power({"affects": "allies", "effect": effect, "provokes": False})
    else:
        flag(draft, "invisible", r"remains? invisible even|is constant|invisibility purge")


def retaliation(draft: Draft) -> None:
    found = draft.words.take(rf"({DICE}) points of ({ENERGY}|{_SHAPES})")
    if not found or draft.words.has(r"\bsave\b"):
        raise NotRead
    on_touch = "" if draft.words.has("handheld|melee weapon") else " on touch"
    draft.keys["retaliation"] = f"{found[1]} {measures.energy(found[2])}{on_touch}"
    draft.words.pass_over("exceptional reach")


def incorporeal(draft: Draft) -> None:
    draft.keys["incorporeal"] = True
    for attack in draft.attacks if draft.is_d20 else ():
        attack["touch"] = True


def swarm(draft: Draft) -> None:
    draft.keys["swarm"] = draft.size if draft.size in ("fine", "diminutive") else "tiny"


def distraction(draft: Draft) -> None:
    draft.keys["distraction"] = f"DC {measures.save(draft).get('dc') or draft.usual_dc('con')}"
    draft.words.pass_over("nauseated for 1 round")


def type_traits(draft: Draft) -> None:
    """The rules give these to every creature of the type."""
    kind = draft.name.split()[0]
    if draft.keys.setdefault("type", kind) != kind:
        raise NotRead
    draft.words.pass_over("")


def mindless(draft: Draft) -> None:
    draft.add_immunities("mind-affecting")
    draft.words.pass_over("mind-affecting")


def rock_catching(draft: Draft) -> None:
    bonus = draft.words.take(r"(\+\d) racial bonus")
    draft.keys["rock_catching"] = bonus[1] if bonus else True
    draft.words.pass_over(r"catch|the dc is|the dc increases")


def magic_immunity(draft: Draft) -> None:
    found = draft.words.take(r"allows? spell resistance, except (?:for )?([a-z', ]{1,100})\.")
    spells = found and re.sub(r",? and ", ", ", found[1])
    draft.keys["magic_immunity"] = f"except {spells}" if spells else True
    draft.words.pass_over("immune to any spell")
    draft.words.take("immune to most spells")


def magic_circle(draft: Draft) -> None:
    radius = draft.words.take(r"(\d+) ft[ -]radius")
    draft.keys["magic_circle"] = f"{draft.name.split()[-1]}, {radius[1] if radius else 10} ft"
    draft.words.take("cannot suppress")


def shadow_blend(draft: Draft) -> None:
    if not draft.words.take(r"other than full daylight, .{0,80} total concealment"):
        raise NotRead
    draft.keys["shadow_blend"] = True
    draft.assumed.append("a map's bright ground is taken for daylight")
