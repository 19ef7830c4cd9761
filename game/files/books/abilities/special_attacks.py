"""Reads how an ability reaches its victims, and makes it a power or an attack's rider."""

import re
from dataclasses import replace
from typing import get_args

from game.battle.model.stats import CreatureType
from game.files.books.abilities import defences, measures, races, spells
from game.files.books.abilities.draft import Draft, Keys, NotRead
from game.files.books.abilities.harm import read_harm
from game.files.books.abilities.measures import ABILITY, AMOUNT, DICE, ENERGY
from game.files.books.abilities.paragraphs import size_row
from game.files.books.abilities.passage import Passage
from game.files.units.powers import LARGEST_AREA

GAZE_FEET = 30
SIGHT_FEET = 60

_TYPES = "|".join(get_args(CreatureType))
_ON_A_HIT = (
    r"\b(?:hit|struck|bitten|stung|touched|damaged) by\b|\bhits\b|\bthose (?:hit|bitten|stung)"
    r"|^the touch of|\bwho are bitten|\binjury\b|[—;] ?[a-z ]{1,20}, fort"
    r"|\bpoisonous (?:bite|sting)"
)
_CONE_OR_LINE = (
    r"(\d+) ft(?:-long| long)?,? (cone|line)|(cone|line)\b[\w ]{0,20}? (\d+) ft(?: long)?"
)
_ROUND_IT = r"(\d+) ft[ -](?:radius|spread|burst)|radius of (\d+) ft|within (?:an? )?(\d+) ft"
_ONE_VICTIM = r"\b(?:single|one) (?:living )?(?:creature|opponent|target|foe)|target must|\bray\b"
_RESTATED = (
    r"^using a breath weapon is|more than one type of breath|^if the breath weapon deals damage"
    r"|^saves against nondamaging|dc against a breath weapon is|^breath weapons come in"
    r"|^no sav\w+ (?:throw )?is allowed"
)
_NARROWED = (
    rf"can also produce an? (?:\w+ )?(\w+) of \w+ (?:that|which) deals ({DICE}) points of damage"
    r" to a single target within (\d+) ft$"
)
_ONCE = (
    r"(?:cannot|can't) be affected (?:again )?by (?:the|that) same"
    r"|immune to (?:the|that) (?:same)?.{0,40} for (?:24 hours|one day)"
    r"|^the same .{0,40} cannot affect a creature that|may not be so affected by that"
)


def special_attack(draft: Draft) -> None:
    words = draft.words
    is_once = bool(words.has(_ONCE))
    words.pass_over(_ONCE)
    words.pass_over(_RESTATED)
    _read_its_familys_list(draft)
    if words.has(r"^\w+ dc \d+ negates\.$"):
        words.take(r"must succeed on an? \w+ save to resist its effects")
    narrow = words.cut_out(_NARROWED)
    is_rider = draft.riding or (
        words.has(_ON_A_HIT) and not words.has(f"{_CONE_OR_LINE}|{_ROUND_IT}")
    )
    if is_rider and not re.search("breath|gaze", draft.name):
        attacks = _carriers(draft)
        draft.add_rider(attacks, _whole_harm(draft))
    else:
        often, reach = measures.uses(words), _reach(draft)
        if "breath" in draft.name and not often.keys() & {"uses", "recharge"}:
            often |= {"recharge": "1d4"} if draft.is_d20 else {"uses": 3}
            draft.assumed.append("once in 1d4 rounds" if draft.is_d20 else "three times a day")
        if "uses" in often or "recharge" in often:
            reach.pop("trigger", None)
        elif "trigger" in reach:
            often.pop("free", None)
        for harm in spells.choice_of_spells(draft) or [_whole_harm(draft)]:
            once = {"once": True} if is_once and "save" in harm else {}
            draft.add_power(harm | reach | often | once | {"provokes": False})
    if found := re.search(_NARROWED, narrow):
        if is_rider or "uses" in often:
            raise NotRead
        first = draft.keys["powers"][-1]
        stream = {"name": f"{first['name']} ({found[1]})", "damage": found[2]}
        shared = {key: value for key, value in first.items() if key not in ("area", "size")}
        draft.add_power(shared | stream | {"range": _feet(draft, found[3])} | _FOES)


def _read_its_familys_list(draft: Draft) -> None:
    """The items that follow a paragraph in a list of what all of its family have."""
    for opening, read in (
        (r"\+\d racial bonus on sav", races.save_bonuses),
        ("immunity to", defences.immunities),
    ):
        if item := draft.words.cut_out(f"^— ?{opening}"):
            apart = replace(draft, words=Passage(item))
            read(apart)
            draft.left_out += apart.words.unread()


def other_use(draft: Draft) -> None:
    """A burst that is made with one of its other powers, and so waits as that does."""
    words = draft.words
    named = words.has(r"counts as a use of the ([a-z ]{1,30}?)(?: attack| ability)")
    main: Keys = next(
        (p for p in draft.keys.get("powers", ()) if named and p["name"] == named[1]), {}
    )
    radius = words.take(r"to all within (\d+) ft of the [\w']{1,20} cent")
    if not (radius and "recharge" in main and "range" in main):
        raise NotRead
    words.cut_out("counts as a use of the")
    words.take(rf"can (?:fire|aim) its {main['name']} at")
    shared = {key: main[key] for key in ("range", "recharge", "provokes")}
    if shape := words.has("bludgeoning|piercing|slashing"):
        draft.assumed.append(f"its damage is a power's, so no defence against {shape[0]} meets it")
    burst = {"area": "burst", "size": _feet(draft, radius[1])}
    draft.add_power(read_harm(draft) | shared | burst | {"name": f"{main['name']} ({draft.name})"})


def _carriers(draft: Draft) -> list[Keys]:
    """The attacks that it goes with."""
    if draft.words.has(r"\bwith both\b|\btwice in\b"):
        raise NotRead
    if attacks := [each for each in draft.attacks if each["name"] in draft.riding]:
        return attacks
    found = draft.words.has(_ON_A_HIT)
    if attacks := draft.attacks_in(found.string if found else ""):
        return attacks
    melee = [each for each in draft.attacks if "range" not in each]
    natural = [each for each in melee if each.get("natural")] or melee
    if not natural or (found and re.search(r"touch attack|\bbit|\bst[iu]ng|claw", found.string)):
        raise NotRead
    if len({each["name"] for each in natural}) > 1:
        draft.assumed.append("no attack is named, so it goes with each of its own in melee")
    return natural


def _reach(draft: Draft) -> Keys:
    words = draft.words
    if found := words.take(_CONE_OR_LINE):
        return {"area": found[2] or found[3], "size": _feet(draft, found[1] or found[4])}
    if found := words.take(r"(\d+) ft (?:long|cube)") if "breath" in draft.name else None:
        draft.assumed.append("its cloud is played as a cone of that length")
        return {"area": "cone", "size": _feet(draft, found[1])}
    ranged = words.take(r"range(?: of)? (?:up to )?(\d+) ft|ray up to (\d+) ft")
    around = words.take(_ROUND_IT)
    given = next((feet for each in (ranged, around) if each for feet in each.groups() if feet), "")
    if words.has(r"touch attack"):
        shot = words.has(r"\branged touch")
        if shot and not given:
            raise NotRead
        words.take("touch attack")
        return {"range": _feet(draft, given) if shot else "touch", "touch_attack": True} | _FOES
    is_constant = re.search(r"aura|stench|presence", draft.name) or words.has(
        r"\b(?:aura|radiates?|stink|stench|smell|odou?r)\b"
    )
    if given and words.has(_ONE_VICTIM) and not is_constant:
        return {"range": _feet(draft, given)} | _FOES
    if "gaze" in draft.name or words.has(r"(?:meets?|meeting) (?:the|its) [\w' ]{0,20}gaze"):
        return _burst(draft, given, GAZE_FEET) | {"trigger": "gaze"}
    if words.has(r"\bsets eyes (?:up)?on|\bthat views\b|^seeing an? "):
        return _burst(draft, given, SIGHT_FEET) | {"trigger": "aura"}
    if not given or words.has(r"\b(?:center|centre)"):
        raise NotRead
    if words.has(r"\bwhen (?:killed|slain|it dies)"):
        return {"area": "burst", "size": _feet(draft, given), "trigger": "death"}
    return _burst(draft, given) | ({"trigger": "aura"} if is_constant else {})


_FOES: Keys = {"affects": "enemies"}


def _burst(draft: Draft, feet: str, usual: int = 0) -> Keys:
    if not feet:
        draft.assumed.append(f"no range is given, so it is {usual} ft")
    if not draft.words.take(r"\b(?:enemies|opponents|foes)\b"):
        draft.assumed.append("it spares its own side")
    return {"area": "burst", "size": _feet(draft, feet or str(usual))} | _FOES


def _feet(draft: Draft, feet: str) -> int:
    if int(feet) > LARGEST_AREA:
        draft.assumed.append(f"its {feet} ft are cut to {LARGEST_AREA}, which is the most")
    return max(5, min(LARGEST_AREA, round(int(feet) / 5) * 5))


def _victims(draft: Draft) -> Keys:
    words, keys = draft.words, Keys()
    if found := words.take(rf"^any ({_TYPES})(?: or ({_TYPES}))? "):
        keys["only"] = list(filter(None, found.groups()))
    elif words.take(r"\bliving (?:creature|foe|opponent|target|being)"):
        keys["only"] = ["living"]
    if words.take(r"^elves (?:are immune|have immunity) to this"):
        keys["spares"] = ["elf"]
    elif found := words.take(rf"(?:except|other than) (?:other )?((?:evil |good )?(?:{_TYPES}))s"):
        keys["spares"] = [found[1]]
    else:
        # These are its own kind, and so its own side.
        words.take(r"(?:except|other than)(?: for)? (?:other |another )?[a-z]+(?=\)| within)")
    words.pass_over(r"^even elves|^other \w+ are immune|does not affect other \w+\.")
    return keys


def _whole_harm(draft: Draft) -> Keys:
    """With whom it works on, and what its user gains by it."""
    power = read_harm(draft) | _victims(draft)
    draft.words.pass_over(r"does not heal any damage")
    gain = r"(?:on|for) each (?:such )?([\w ]{1,30}), [\w ]{1,30} gains (\d\d?) temporary hit p"
    if found := draft.words.take(gain):
        times = power.get("effect", {}).get("levels", 1) if "level" in found[1] else 1
        power["feeds"] = int(found[2]) * times
    if found := draft.words.take(rf"^an? creature reduced to {ABILITY} 0 .{{0,30}} dies"):
        draft.keys["slays_at_zero"] = found[1]
    return power


def spawn(draft: Draft) -> None:
    found = draft.words.take(
        rf"^any (?:({_TYPES}) )?.{{0,80}} becomes an? (\w+) .{{0,60}}?in ({AMOUNT}) rounds"
    )
    # What rises is a copy of its killer, so that must be of the common sort.
    if not found or found[2] != draft.entry.name.casefold():
        raise NotRead
    draft.keys["spawn"] = ", ".join(filter(None, (f"{found[3]} rounds", found[1])))
    draft.words.pass_over("under the command")


def breath(draft: Draft) -> None:
    """It may have a second, a cone of gas that grows with its age."""
    age = draft.words.take(r"age category (\d+)")
    gas = draft.words.cut_out(r"within (?:the|a) cone .* per age category") if age else ""
    special_attack(draft)
    if not (age and gas):
        return
    first = draft.keys["powers"][-1]
    said = re.sub(rf"({DICE}) rounds plus 1 round per age.*", rf"\1+{age[1]} rounds", gas)
    said = re.sub(r"\b1 point (of \w+ damage) per age.*", rf"{age[1]} points \1", said)
    second = replace(draft, name=f"{draft.name} (gas)", words=Passage(said), assumed=[])
    try:
        harm = read_harm(second)
    except NotRead:
        draft.left_out.append(gas.capitalize())
        return
    size = _feet(draft, str(first["size"] // (2 if first["area"] == "line" else 1)))
    shared = {key: first[key] for key in ("dc", "recharge", "uses", "provokes") if key in first}
    second.add_power(harm | shared | {"area": "cone", "size": size})


def frightful_presence(draft: Draft) -> None:
    """The sort that panics the weak and shakes the rest. Any other is read as it stands."""
    words = draft.words
    weak = words.take(rf"(\d+) or (?:less|fewer) hd become panicked for ({DICE}) rounds")
    rest = words.take(rf"become shaken for ({DICE}) rounds") if weak else None
    if not (weak and rest):
        special_attack(draft)
        return
    radius, dc = words.take(r"(\d+) ft[ -]radius"), words.take(r"\bdc (\d+)\b(?! ?\+)")
    panic = {"effect": "frightened", "duration": weak[2], "highest_level": int(weak[1])}
    draft.add_power(
        {"kind": "fear", "save": "will", "dc": int(dc[1]) if dc else draft.usual_dc("cha")}
        | {"effect": "shaken", "duration": rest[1], "once": True, "trigger": "aura"}
        | {"also": panic | {"kind": "fear", "only_if": "failed"}}
        | ({"highest_level": max(0, draft.level - 1)} if words.has("fewer hd") else {})
        | _burst(draft, radius[1] if radius else "", GAZE_FEET)
    )
    draft.assumed.append("it works throughout a fight, and the panicked run but drop nothing")
    words.pass_over(r"mere presence|takes effect automatically|fewer hd|remains immune|ignore the")


def unnatural_aura(draft: Draft) -> None:
    found = draft.words.take(r"^animals.{0,120} at a distance of (\d+) ft")
    if not (found and draft.words.has("remain panicked as long as")):
        raise NotRead
    fear = {"effect": "frightened", "duration": 1, "only": ["animal"], "trigger": "aura"}
    draft.add_power({"kind": "fear", "area": "burst", "size": _feet(draft, found[1])} | fear)
    draft.words.pass_over("remain panicked")


def poison(draft: Draft) -> None:
    """Its numbers may be in a table by sizes, or as short as "DC 13, 1d6 Str/1d6 Str"."""
    words = draft.words
    if words.has(r"\b(?:table|as follows)\b"):
        row = size_row(draft.entry.prose, "fort", draft.size, rf"(\d+)(?: ({AMOUNT} {ABILITY}))?")
        stated = words.has(rf"initial and secondary damage of ({AMOUNT} {ABILITY})")
        if not (row and (dose := row[2] or (stated and stated[1]))):
            raise NotRead
        hit = words.has(r"poisonous \w+") or [""]
        words = Passage(f"Fortitude DC {row[1]}, {hit[0]}, initial and secondary damage {dose}")
    elif found := words.has(rf"(.*?)({AMOUNT} {ABILITY}) ?/ ?({AMOUNT} {ABILITY})"):
        words = Passage(
            f"{found[1]}, initial {found[2]}, secondary {found[4]}", "Injury, Fort save"
        )
    elif not words.has(r"\bsav(?:e|ing)\b|\bdc\b"):
        raise NotRead
    draft.words = words
    if words.has(r"leaving its stinger") and words.take(r"^the \w+ then dies"):
        draft.keys["dies_on_hit"] = "sting"
    special_attack(draft)


def web(draft: Draft) -> None:
    words = draft.words
    thrown = words.take(r"maximum range of (\d+) ft")
    if not thrown:
        raise NotRead
    row = size_row(draft.entry.prose, "break dc", draft.size, r"\d+ (\d+)")
    stated = words.take(r"dc (\d+) strength check") or row
    escape = int(stated[1]) if stated else draft.usual_dc("con") + 4
    effect = {"name": "webbed", "condition": "stuck", "escape": escape}
    words.pass_over(r"\bstrand")
    largest = measures.size_limit(draft)
    draft.add_power(
        {"name": "thrown web", "kind": "web", "range": _feet(draft, thrown[1]), "effect": effect}
        | {"touch_attack": True, "provokes": False}
        | _FOES
        | measures.uses(words)
        | ({"up_to": largest} if largest else {})
    )
    draft.assumed.append("a Strength check is the way out of it, and range costs nothing to hit")
    # Webs that were spun beforehand are terrain.
    words.pass_over(r"escape|standard actions|anchors|sheet|wait in|its own web|spot check")
    words.pass_over(r"hit points|form \(see")


def cloud(draft: Draft) -> None:
    """One that only hides."""
    found = draft.words.take(r"(\d+) ft (?:wide|long|cube)|(\d+) ft[ -]radius|radius of (\d+) ft")
    if not found:
        raise NotRead
    radius = str(int(found[1]) // 2) if found[1] else found[2] or found[3]
    fog = {"area": "burst", "size": _feet(draft, radius), "leaves": "fog", "lasts": 10}
    draft.add_power(fog | measures.uses(draft.words) | {"provokes": False})
    draft.assumed.append("it is a fog round its user, which lasts for 10 rounds")
    draft.words.pass_over("total concealment|similar to (?:a )?fog cloud")


def extra_damage(draft: Draft) -> None:
    """As from a hot body. Its attacks mostly list it already."""
    words = draft.words
    kind = words.has(rf"({ENERGY}) d ?a ?m")
    if not kind:
        raise NotRead
    name = measures.energy(kind[1])
    dice = words.take(rf"({DICE}) (?:points of )?(?:extra )?{kind[1]}")
    if not any(name in extra for each in draft.attacks for extra in each.get("extra", ())):
        if not dice:
            raise NotRead
        melee = [each for each in draft.attacks if "range" not in each]
        for attack in draft.attacks_in(f"{draft.name} {kind.string}") or melee:
            attack.setdefault("extra", []).append(f"{dice[1]} {name}")
    if dice and words.take("touching or being touched.{0,30} automatically"):
        draft.keys["retaliation"] = f"{dice[1]} {name} on touch"
    words.take_all(r"(?:extra|additional) \w+ damage|also conduct|as if its")
    if words.has("maintains a hold"):
        draft.left_out.append("It deals this in each round of a hold.")


def ranged_attack(draft: Draft) -> None:
    """A ray or a thrown rock, which is among its attacks already."""
    words = draft.words
    attacks = [each for each in draft.attacks_in(draft.name) if "range" in each]
    often = measures.uses(words) if attacks else {}
    if not attacks:
        special_attack(draft)
    elif often:
        _as_a_power(draft, attacks, often)
    else:
        words.take(r"range (?:increment )?(?:of|is) (\d+) ft")
        words.pass_over(r"racial bonus on attack rolls|can hurl|^it uses both hands")


def _as_a_power(draft: Draft, attacks: list[Keys], often: Keys) -> None:
    """Since an attack may be made every round."""
    power = read_harm(draft) | _reach(draft) | often | {"provokes": False}
    draft.add_power(power | ({"bonus": attacks[0]["bonus"]} if "touch_attack" in power else {}))
    draft.keys["attacks"] = [each for each in draft.attacks if each not in attacks]
