"""Reads what befalls a victim, whatever the ability is called: the keys of a power."""

import re

from game.files.books.abilities import measures
from game.files.books.abilities.draft import Draft, Keys, NotRead
from game.files.books.abilities.measures import ABILITY, AMOUNT, COUNT, DICE, ENERGY, SPAN
from game.files.books.abilities.passage import Passage

_ASLEEP = {"name": "asleep", "condition": "defenceless", "ends_on_damage": True}
_AS_BY = r"(?:as (?:though|if) by|works like|identical (?:with|to)) (?:an? )?"
_BECOMES = r"\b(?:be|become|becomes|is|are|fall|falls)(?: \w+ly)? "
_PLAIN_CONDITIONS = (
    "dazed", "blinded", "nauseated", "sickened", "entangled", "fatigued", "exhausted",
)  # fmt: skip
_CONDITIONS: tuple[tuple[str, Keys, str | None], ...] = (
    (r"turn(?:ed|s)? (?:\w+ )?(?:in)?to stone|\bbe petrified", {"condition": "petrified"},
     "petrification"),
    (rf"{_BECOMES}paraly[sz]ed|\bparalysis for|\bparaly[sz]es\b", {"condition": "paralysed"},
     "paralysis"),
    (rf"{_BECOMES}stunned|\bstuns\b", {"condition": "stunned"}, "stunning"),
    (rf"{_BECOMES}asleep|\bsleep for|put to sleep", _ASLEEP, "sleep"),
    (rf"{_BECOMES}(?:captivated|entranced|enthralled)", {"condition": "captivated"}, "charm"),
    (rf"{_BECOMES}charmed|{_AS_BY}charm\b", {"condition": "charmed"}, "charm"),
    (rf"{_BECOMES}(?:panicked|frightened)|\bor flee\b|{_AS_BY}(?:cause )?(?:fear|scare)\b",
     {"condition": "frightened"}, "fear"),
    (r"compelled to do nothing but move away", {"condition": "repelled"}, "mind-affecting"),
    (rf"{_BECOMES}shaken", {"condition": "shaken"}, "fear"),
    (rf"{_BECOMES}slowed|{_AS_BY}slow\b|\ba slow effect", {"condition": "slowed"}, None),
    (r"\b(?:knocked|fall) (?:prone|down)", {"condition": "prone"}, None),
    *(
        (_BECOMES + word, {"condition": word}, None)
        for word in _PLAIN_CONDITIONS
    ),
)  # fmt: skip
_KINDS = {
    "fear": r"fear effect|immunity to fear",
    "charm": r"charm effect",
    "mind-affecting": r"mind-affecting",
    "poison": r"\bpoison|\bvenom",
    "death": r"death effect",
}
_RESTATED = (
    r"^an? captivated victim walks|^captivated creatures can take no|^\(thus, |offers no resistance"
    r"|^if the path leads into a dangerous area .{0,80} gets a second saving throw"
    r"|cannot reduce a victim's \w+ score below 0|immunity to (?:poison|fear)[\w ]{0,10} are"
    r" (?:un|not )affected"
)
_LOSS = (
    rf"(?<!dc )(?<![+-])\b({AMOUNT}) (?:points? of )?(?:permanent |temporary )?{ABILITY}"
    r"(?! (?:check|save|score|modifier))( drain)?(?: damage)?"
)
_LATER_SAVE = r"to remove (?:a|the|each) negative level"
_FURTHER = r"^in addition, an affected creature(?=.{0,60} or die\b)"
_EACH_ROUND = r"(?: (?:per|each|every|a) |/)round"


def read_harm(draft: Draft) -> Keys:
    """With the save against it."""
    words = draft.words
    words.pass_over(_LATER_SAVE)
    if words.has(r"negates the (?!effect)|^to use this ability"):
        raise NotRead
    if not words.has(_FURTHER):
        words.keep_to_first(measures.A_SAVE)
    saving = measures.save(draft) or _bare_dc(draft)
    if (
        not saving
        and words.has(rf"{measures.A_SAVE}|\bdc \d\d?\b(?! \w+ (?:level )?check)")
        and not words.has(_LATER_SAVE)
    ):
        raise NotRead
    if words.has(r"\b(?:initial|secondary)\b"):
        return _poison(draft, saving)
    if disease := _disease(draft):
        return saving | {"kind": "disease", "effect": disease}
    effect, kind = _condition(draft)
    effect |= _losses(words) | _penalties(draft) | _lingering(draft)
    hurt = _damage(words, draft)
    if not effect and words.take(r"\bor (?:die|be slain|be killed)\b(?! (?:in|within|after))"):
        effect = {"kills": True}
    # What a failed save brings must be read, or the save would guard against something else.
    if not (effect or hurt) or words.is_untouched_after(r"\bsav(?:e|ing throw)\b.{0,30}? or\b"):
        raise NotRead
    power = saving | _kind(draft, kind, effect) | hurt
    if "damage" not in power:
        power.pop("on_save", None)
    if effect:
        power |= {"effect": effect} | _duration(draft, effect)
    if effect and (further := _further_save(draft, power)):
        power["also"] = further | {"only_if": "failed"}
    elif effect and (worse := _worse_nearby(words)):
        power["also"] = worse
    if saving and words.take(_AS_BY + "(?:fear|scare)"):
        power["also"] = {"kind": "fear", "effect": "shaken", "duration": 1, "only_if": "saved"}
    words.pass_over(_RESTATED)
    if saving and hurt and effect and _is_hurt_anyway(words) and "on_save" not in power:
        sure = {key: power.pop(key) for key in hurt}
        return sure | {"also": power}
    return power


def _worse_nearby(words: Passage) -> Keys:
    conditions = "|".join(_PLAIN_CONDITIONS)
    found = words.take(rf"^those within (\d+) ft who fail their saves become ({conditions})\.")
    return {"range": int(found[1]), "effect": found[2], "only_if": "failed"} if found else {}


def _bare_dc(draft: Draft) -> Keys:
    """A spell that it copies implies the save."""
    found = draft.words.has(_AS_BY + "(?:fear|charm|slow)") and draft.words.take(r"dc (\d\d?)")
    return {"save": "will", "dc": int(found[1])} if found else {}


def _is_hurt_anyway(words: Passage) -> bool:
    return not words.has(r"\bor (?:\w+ )?(?:take|suffer)\b|negates")


def _further_save(draft: Draft, power: Keys) -> Keys:
    if not draft.words.take(_FURTHER):
        return {}
    kind = {"kind": power["kind"]} if "kind" in power else {}
    return measures.save(draft) | kind | {"effect": {"kills": True}}


def _kind(draft: Draft, implied: str | None, effect: Keys) -> Keys:
    stated = next((kind for kind, said in _KINDS.items() if draft.words.has(said)), None)
    if stated in (None, "mind-affecting") and implied:
        stated = implied
    if stated is None and "levels" in effect:
        stated = "energy drain"
    elif stated is None and effect.keys() & {"ability_damage", "ability_drain"}:
        stated = "ability damage"
    return {"kind": stated} if stated else {}


def _condition(draft: Draft) -> tuple[Keys, str | None]:
    """The first that is named."""
    named = [
        (draft.words.place(pattern), number)
        for number, (pattern, _, _) in enumerate(_CONDITIONS)
        if draft.words.has(pattern)
    ]
    if not named:
        return {}, None
    pattern, effect, kind = _CONDITIONS[min(named)[1]]
    if (found := draft.words.take(pattern)) and "panicked" in found[0]:
        draft.assumed.append("the panicked are frightened: they run, but drop nothing")
    if effect["condition"] == "charmed" and draft.words.has(r"\b(?:song|sing(?:s|ing)?)\b"):
        return {"condition": "captivated"}, kind
    return dict(effect), kind


def _losses(words: Passage) -> Keys:
    keys: Keys = {}
    for found in words.take_all(_LOSS):
        is_drain = found[3] or re.search(r"\bdrains $", found.string[: found.start()])
        key = "ability_drain" if is_drain else "ability_damage"
        keys.setdefault(key, {}).setdefault(found[2], found[1])
    keys = {key: [f"{n} {score}" for score, n in lost.items()] for key, lost in keys.items()}
    levels = rf"\b({COUNT}) (?:negative levels?|(?:energy )?levels?(?=\)| of energy| (?:is )?drai))"
    if lost_levels := words.take(levels):
        keys["levels"] = measures.count(lost_levels[1])
    return keys


def _penalties(draft: Draft) -> Keys:
    listed = r"(?:attacks?|rolls|saves|saving throws|ac|armou?r class|all|and|[ ,])"
    found = draft.words.take(rf"(-\d) (?:\w+ )?penalty (?:on|to) ({listed}{{1,20}})")
    rolls = {"attack": "attack", "saves": "sav", "ac": r"\bac\b|armou?r class"}
    if not found or draft.words.has(r"penalty.{0,60} per "):
        return {}
    keys: Keys = {key: int(found[1]) for key, word in rolls.items() if re.search(word, found[2])}
    if keys and draft.words.take(r"until they (?:successfully )?hit the"):
        keys["ends_on_hit"] = True
    return keys and {"name": draft.name} | keys


def _lingering(draft: Draft) -> Keys:
    words = draft.words
    if words.take(r"catch(?:es)? (?:on )?fire"):
        douses = words.take(r"can (?:use|take) a full-round action to put out")
        burning = {"name": "burning", "each_round": "1d6 fire"}
        return burning | ({"ends_on_action": True} if douses else {})
    if found := words.take(rf"los(?:es|ing) ({AMOUNT}) (?:additional )?hit points?{_EACH_ROUND}"):
        words.pass_over("not result in cumulative")
        return {"name": "bleeding", "each_round": found[1], "ends_on_healing": True}
    found = words.take(rf"\bor (?:take|suffer) ({DICE}) (?:points of )?damage{_EACH_ROUND}")
    return {"name": draft.name, "each_round": found[1]} if found else {}


def _damage(words: Passage, draft: Draft) -> Keys:
    kinds = rf"({ENERGY}|bludgeoning|piercing|slashing|nonlethal)"
    found = (
        words.take_new(rf"^{re.escape(draft.name)} ({DICE})(?: {kinds})?\b")
        or words.take_new(
            rf"\b({DICE}|\d+(?= points))(?: (?:hit )?points? of)?(?: {kinds})? damage\b"
            rf"(?!{_EACH_ROUND}| each turn)"
        )
        or words.take_new(rf"(?:\bdamage |^|(?<=.)[(,;] ?)({DICE})(?: {kinds})?(?=[,;)]|$)")
    )
    if not found:
        return {}
    if found[2] == "nonlethal":
        draft.left_out.append("Its damage is nonlethal, and is dealt as any other.")
    dice = found[1]
    if words.take(r"(?:1d\d+ points of damage )?per (?:each )?hit di(?:e|ce)") and (
        die := re.fullmatch(r"1(d\d+)", dice)
    ):
        dice = f"{draft.level}{die[1]}"
    named = re.fullmatch(ENERGY, found[2] or "") or re.search(ENERGY, draft.name)
    if not named and not found[2]:
        named = words.has(rf"\b(?:{ENERGY})\b")
    if not named and "breath" in draft.name:
        named = re.search(
            rf"(?<=breathe )(?:{ENERGY})|(?:{ENERGY})(?=[ -]breath)", draft.entry.prose
        )
    return {"damage": dice} | ({"kind": measures.energy(named[0])} if named else {})


def _duration(draft: Draft, effect: Keys) -> Keys:
    words, condition = draft.words, effect.get("condition")
    if "name" not in effect and condition in (None, "petrified", "prone"):
        return {}
    if words.take(r"(?:for )?as long as the [\w ]{0,30}(?:sings|continues)(?: and for 1 round)?"):
        return {"sustained": True}
    if found := words.take(rf"paraly[sz]ed {SPAN}") or words.take_new(
        rf"\b(?:for|duration of|lasts) {SPAN}"
    ):
        lasts = measures.rounds(found[1], found[2])
        return {"duration": lasts} if lasts else {}
    if words.has(_AS_BY) and (
        found := words.take(r"caster level (\d\d?)|(\d\d?)\w\w-? ?level caster")
    ):
        return {"duration": found[1] or found[2]} if condition != "charmed" else {}
    if condition == "captivated":
        draft.assumed.append("it lasts for as long as its user can keep it up")
        return {"sustained": True}
    if not (words.has("permanent") or condition in ("fatigued", "exhausted")) and condition:
        draft.assumed.append("no duration is given, so it lasts until the GM lifts it")
    return {}


def _disease(draft: Draft) -> Keys:
    words = draft.words
    if found := words.take(r"incubation period ([\w +]{1,20}), damage ([\w ,+]{1,60})"):
        called = words.has(r"known as ([a-z ]{1,30}?) \(|^(?!disease)([a-z ]{1,30}) ?[—;].*incub")
        name = (called[1] or called[2]).strip() if called else draft.name
        course = re.sub(ABILITY, lambda score: score[1].title(), found[2])
        return {"name": name, "disease": f"{course} a day, after {found[1]}"}
    if found := words.take(r"\bor contract (?:an? |the )?([a-z]{1,20}(?: [a-z]{1,20})?)"):
        return {"name": found[1], "disease": "It takes its course after the fight"}
    return {}


def _poison(draft: Draft, saving: Keys) -> Keys:
    """One that strikes twice."""
    doses: Keys = {}
    for found in draft.words.take_all(
        r"(initial and secondary|initial|secondary)(?: damage)?(?: of)? ([^,.;]{1,60})"
    ):
        for when in found[1].split(" and "):
            doses.setdefault(when, _dose(found[2]))
    if not (saving and any(doses.values())):
        raise NotRead
    common = saving | {"kind": "poison"}
    later = {"secondary": common | doses["secondary"]} if doses.get("secondary") else {}
    return (common | doses["initial"] if doses.get("initial") else {"kind": "poison"}) | later


def _dose(text: str) -> Keys:
    if text in ("none", "0"):
        return {}
    if losses := _losses(Passage(text)):
        return {"effect": losses}
    if text == "death":
        return {"effect": {"kills": True}}
    if found := re.fullmatch(rf"({AMOUNT}) (?:hp|hit points)", text):
        return {"damage": found[1]}
    if not (found := re.match(r"paralysis|sleep|unconscious", text)):
        raise NotRead
    effect = "paralysed" if found[0] == "paralysis" else _ASLEEP | {"ends_on_damage": False}
    span = re.search(SPAN, text)
    lasts = span and measures.rounds(span[1], span[2])
    return {"effect": effect} | ({"duration": lasts} if lasts else {})
