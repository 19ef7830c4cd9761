"""Reads holds, charges and the other abilities of close combat into their traits."""

import re

from game.files.books.abilities import measures
from game.files.books.abilities.draft import Draft, Keys, NotRead, noun_of
from game.files.books.abilities.measures import ABILITY, AMOUNT, DICE, ENERGY

_SHAPES = "bludgeoning|piercing|slashing|crushing"


def _entry(*terms: str | None) -> str:
    return ", ".join(filter(None, terms)) or "yes"


def _names(attacks: list[Keys]) -> str:
    return " or ".join(dict.fromkeys(map(noun_of, attacks)))


def _hitting_with(draft: Draft) -> list[Keys]:
    """The attacks that set it off."""
    found = draft.words.take(r"(?:must )?hits?\b.{0,80}? with (.{1,60}?)(?: attacks?\b|[.,]|$)")
    riding = [each for each in draft.attacks if each["name"] in draft.riding]
    return riding or (draft.attacks_in(found[1]) if found else [])


def _up_to(draft: Draft) -> str | None:
    size = measures.size_limit(draft)
    return size and f"up to {size}"


def _damage(draft: Draft, usual: Keys | None = None) -> str:
    """The first that is given, which is the stat block's where its paragraph differs."""
    found = draft.words.take_all(rf"({DICE})(?: points of)?(?: ({ENERGY}))?")
    if not found:
        if usual is None:
            raise NotRead
        draft.assumed.append(f"no damage is given, so it is that of its {usual['name']}")
        return str(usual["damage"])
    extra = next((f"{each[1]} {measures.energy(each[2])}" for each in found[1:] if each[2]), None)
    if others := {each[1] for each in found if not each[2]} - {found[0][1]}:
        draft.assumed.append(
            f"the book gives {found[0][1]} and also {min(others)}: the first is used"
        )
    draft.words.take_all("automatically|in addition")
    return " plus ".join(filter(None, (found[0][1], extra)))


def _own(draft: Draft, names: str = "") -> Keys | None:
    """The named attack, or else its first in melee."""
    melee = (each for each in draft.attacks if "range" not in each)
    return next(iter(draft.attacks_in(names) or melee), None)


def grab(draft: Draft) -> None:
    words, attacks = draft.words, _hitting_with(draft)
    both = "both " if words.has(r"\bwith both\b") else ""
    draft.keys["grab"] = _entry((attacks and both + _names(attacks)) or None, _up_to(draft))
    if not attacks and len({each["name"] for each in draft.attacks}) > 1:
        draft.assumed.append("no attack is named, so any hit in melee may grab")
    found = words.take(r"(?:automatic(?:ally deals)?|deals automatic) (\w+) damage")
    if found and (crushing := draft.attacks_in(found[1])):
        draft.keys.setdefault("constrict", crushing[0]["damage"])
    if found := words.take(
        r"establishes a hold and makes an? (\w+) attack.{0,40}?([+-]\d+) attack"
    ):
        if not (own := draft.attacks_in(found[1])):
            raise NotRead
        draft.keys["hold_attack"] = _entry(found[1], found[2], own[0]["damage"])
    # Another of its abilities gives the numbers, and is a reminder if it cannot be read.
    if any("sting" in each.listed.casefold() for each in draft.entry.listed):
        words.take(r"establishes a hold and can sting\.")
    words.take_all(r"as a free action|if it wins the grapple check|must be in \w+ form")
    words.pass_over(r"^it can then attempt to start a grapple|pin it to the bottom")


def constrict(draft: Draft) -> None:
    draft.keys["constrict"] = _damage(draft, _own(draft, " ".join(draft.riding).casefold()))
    if other := re.search(rf" or ({DICE})", draft.listed):
        draft.left_out.append(f"With another limb it deals {other[1]}.")
    draft.words.pass_over(r"deals automatic [\w ]{1,20} damage")
    # So it is with every hold.
    draft.words.take(r"cannot (?:\w+ ){0,2}move.{0,20} constricting.{0,20} still attack")
    if draft.riding:
        draft.keys.setdefault("grab", _names(_hitting_with(draft)))


def rake(draft: Draft) -> None:
    bonus = draft.words.take(r"(?:attack bonus |\()([+-]\d+)|([+-]\d+) melee")
    swims = draft.words.take(r"also gains two rake attacks when it attacks while swimming")
    draft.keys["rake"] = _entry(
        bonus and (bonus[1] or bonus[2]),
        _damage(draft, _own(draft, "claw")),
        swims and "when swimming",
    )
    draft.words.pass_over("grappled foe with both claws")


def hold_attack(draft: Draft) -> None:
    found = draft.words.take(r"it can attempt to (\w+) each round \(([+-]\d+) attack bonus")
    if not (found and (damage := _inside(draft))):
        raise NotRead
    draft.keys["hold_attack"] = _entry(found[1], found[2], damage)


def rend(draft: Draft) -> None:
    if draft.words.take(r"wins a grapple check"):
        draft.keys["constrict"] = _damage(draft)
    else:
        attacks = _names(_hitting_with(draft))
        draft.keys["rend"] = _entry(_damage(draft), attacks)


def attach(draft: Draft) -> None:
    words, attacks = draft.words, _hitting_with(draft)
    draft.keys["attach"] = _entry(_names(attacks))
    if (found := words.take(r"automatically deals (\w+) damage each round")) and attacks:
        draft.keys.setdefault("blood_drain", (_own(draft, found[1]) or attacks[0])["damage"])
    words.pass_over(r"loses its dex|can be struck with|achieve a pin|effectively grappling")


def blood_drain(draft: Draft) -> None:
    words = draft.words
    if found := words.take(rf"({AMOUNT}) (?:points? of )?{ABILITY}( drain)?"):
        lost = f"{found[1]} {found[2]}"
        if found[3]:
            draft.left_out.append("What it drains is lost for good.")
    elif words.has(DICE) or not draft.is_d20:
        lost = _damage(draft, _own(draft))
    else:
        lost = "1d4 con"
        draft.assumed.append("no amount is given, so it is the usual 1d4 Con")
    sated = words.take(r"once it has (?:dealt|drained) (\d+) points")
    draft.keys["blood_drain"] = _entry(lost, sated and f"until {sated[1]}")
    if not (words.has(r"\bpins?\b|grapple check") or "grab" in draft.keys):
        draft.keys.setdefault("attach", _entry(_names(_hitting_with(draft))))
    words.pass_over(r"seeks a new target|can suck blood")


def each_round(draft: Draft) -> None:
    """Older books' "1d4 + 1d4/round": it holds on."""
    if re.search("swallow", draft.listed):
        raise NotRead
    draft.keys["attach"] = _entry(_names(_hitting_with(draft)))
    draft.keys["blood_drain"] = _damage(draft)
    draft.assumed.append("a hit holds on, and deals this each round until it is pulled off")


def _inside(draft: Draft) -> str:
    hurts = draft.words.take_all(
        rf"({AMOUNT}) points of (?:({ENERGY})|{_SHAPES}) damage|({DICE}) (?:points of )?damage"
    )
    return " plus ".join(f"{h[1] or h[3]} {measures.energy(h[2] or '')}".strip() for h in hurts)


def swallow(draft: Draft) -> None:
    words = draft.words
    hp, ac = words.take(r"(\d+) points of damage to the"), words.take(r"\(ac (\d+)\)")
    terms = _inside(draft), _up_to(draft), ac and f"AC {ac[1]}", hp and f"{hp[1]} hp"
    if not (draft.is_d20 and all(terms[:1])):
        raise NotRead
    draft.keys["swallow"] = _entry(*terms)
    words.pass_over(r"can try to swallow|muscular action|\bcan hold \d")


def engulf(draft: Draft) -> None:
    if draft.words.has("grabbed"):
        raise NotRead
    saving = measures.save(draft)
    draft.keys["engulf"] = _entry(
        _inside(draft), (saving and f"DC {saving['dc']}") or None, _up_to(draft)
    )


def trip(draft: Draft) -> None:
    bonus = draft.words.take(r"([+-]\d+) check modifier")
    draft.keys["trip"] = _entry(_names(_hitting_with(draft)), bonus and bonus[1])
    draft.words.take("as a free action")
    draft.words.pass_over("cannot react to trip")


def trample(draft: Draft) -> None:
    damage = _damage(draft, _own(draft))
    dc = measures.save(draft).get("dc") or draft.usual_dc("str")
    draft.keys["trample"] = _entry(damage, f"DC {dc}", _up_to(draft))


def powerful_charge(draft: Draft) -> None:
    found = draft.words.has(DICE)
    attacks = _names(draft.attacks_in(found.string if found else ""))
    bonus = draft.words.take(r"([+-]\d+) attack bonus")
    draft.keys["powerful_charge"] = _entry(_damage(draft), attacks, bonus and bonus[1])


def pounce(draft: Draft) -> None:
    draft.keys["pounce"] = True
    draft.words.pass_over("can (?:make|follow with) a full attack")


def ferocity(draft: Draft) -> None:
    draft.keys["ferocity"] = True
    draft.words.pass_over("even while disabled or dying")


def rage(draft: Draft) -> None:
    words = draft.words
    changes = [
        f"{found[1]} {found[2][:3].replace('arm', 'ac')}"
        for found in words.take_all(r"([+-]\d+) (?:penalty )?(?:to )?(str|con|ac\b|armou?r class)")
    ]
    if not changes:
        draft.assumed.append("the usual +4 Str, +4 Con and -2 AC")
    chooses = not words.has("takes damage") and words.has(r"per day|/day")
    draft.keys["rage"] = _entry(*changes, "at will" if chooses else None)
    words.pass_over(r"until either it or|cannot end its \w+ voluntarily")


def sneak_attack(draft: Draft) -> None:
    draft.keys["sneak_attack"] = _damage(draft)
    draft.words.pass_over("just like the rogue's")


def smite(draft: Draft) -> None:
    words = draft.words
    damage = words.take(r"extra (\d+) points|(\d+) points of extra")
    bonus = words.take(r"(\+\d+) (?:bonus|charisma)")
    words.take(r"maximum of \+20")
    draft.keys["smite"] = _entry(
        damage and f"{damage[1] or damage[2]} damage",
        bonus and f"{bonus[1]} to hit",
        f"{measures.uses(words).get('uses', 1)}/day",
        f"against {draft.name.split()[1]}",
    )
