"""Gathers a creature's abilities: each once, with its name, its attacks and its paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from game.files.books.abilities.defences import KIND
from game.files.books.abilities.measures import ABILITY, DICE
from game.files.books.abilities.paragraphs import cut, describing
from game.files.books.abilities.passage import plain, sentences
from game.files.books.entry import Ability, Entry

_GOES_ON = re.compile(rf"(?:(?:and|or|{KIND}|\d+|effects?|attacks?|weapons)(?:[ .]+|$)){{1,20}}")
_NUMBERS = re.compile(rf"\(.*|[+-]?{DICE}(?:/round)?.*|[+-]?\d+(?:/.*| ft|%)?")
_TOPICS = {
    "gaze": "gaze", "breath": "breath", "spray": "spray|toxic blast", "stench": "within|stench",
    "blood drain": "drains? blood|blood drain", "energy drain": "energy drain|drain",
    "paralysis": "paraly", "petrification": "petrif", "poison": "poison|venom", "charm": "charm",
    "hold": "hold|/round", "swallow": "swallow", "hug": "hug", "fear": "flee|fear",
    "disease": "disease",
}  # fmt: skip
"""What older books list, and how their plain prose speaks of it."""
_PLAINLY = {
    "regeneration": r"\bregenerat",
    "immunities": r"\b(?:are|is) immune to (?!this|being|non-?magical)",
    "hit only by weapons": r"(?:hit|harmed) only by|only be (?:hit|harmed) by",
}
"""What their prose gives without listing it."""
_SPELT_OUT = {
    r"sr \d": "spell resistance",
    r"mr \d": "magic resistance",
    r"\+\d or better weapons? to hit": "hit only by weapons",
}
_A_SAVE = r"\bsav(?:e|ing throw) (?:vs|versus)"


@dataclass
class Gathered:
    name: str
    listed: str
    line: int | None
    roles: set[str] = field(default_factory=set)
    """Empty for one that is only described."""
    riding: list[str] = field(default_factory=list)
    text: str = ""
    """Its paragraph."""
    start: int = 0
    """Where in the text the ability is first spoken of."""


def gather(entry: Entry) -> list[Gathered]:
    is_d20 = entry.layout.startswith("3.5")
    found: dict[str, Gathered] = {}
    for ability in _mended(entry.listed):
        name = _name(ability, list(found), entry.prose, is_d20)
        if name in found and ability.role == "quality" and "quality" in found[name].roles:
            name = name if plain(ability.listed) == plain(found[name].listed) else ability.listed
        one = found.setdefault(name, Gathered(name, ability.listed, ability.line))
        one.roles.add(ability.role)
        one.riding += [ability.attack] * bool(ability.attack)
        if re.search(r"\d", ability.listed) and not re.search(r"\d", one.listed):
            one.listed = ability.listed
    for one in found.values():
        if paragraph := describing(one.name, entry.prose):
            one.text = paragraph.text
        elif not is_d20 and not any(one.name == a["name"] for a in entry.keys.get("attacks", ())):
            _find_in_prose(one, _TOPICS.get(one.name), entry.prose)
    return [*found.values(), *_only_described(entry, found, is_d20)]


def _mended(listed: list[Ability]) -> list[Ability]:
    """With the lists that commas cut apart put together, and those that they missed cut apart."""
    mended: list[Ability] = []
    for ability in listed:
        if ability.role in ("feat", "subtype"):
            continue
        text = re.sub(r"(?i)^(?:also |all plus |plus |\+ ?(?!\d))", "", ability.listed)
        if not re.search(r"\w\w", text):
            continue
        opening = "(?i)resist" if re.search(r"\d", text) else "(?i)immun|resist|vulnerab"
        if mended and re.match(opening, mended[-1].listed) and _GOES_ON.fullmatch(plain(text)):
            mended[-1] = mended[-1]._replace(listed=f"{mended[-1].listed}, {text}")
        else:
            parts = re.split(r" \+ (?=[a-z]+$)|(?<=\d) (?=immunity|vulnerab)", text)
            mended += [ability._replace(listed=part) for part in parts]
    return sorted(mended, key=lambda ability: ability.role == "rider")


def _name(ability: Ability, known: list[str], prose: str, is_d20: bool) -> str:
    listed = plain(ability.listed)
    topic = next((each for each in _TOPICS if re.search(rf"\b{each}\b", listed)), None)
    if topic and not (is_d20 or re.search("immun|resist", listed)):
        return topic
    for pattern, name in _SPELT_OUT.items():
        if re.match(pattern, listed):
            return name
    bare = re.sub(rf"^{DICE} ", "", listed)
    name = " ".join(_NUMBERS.sub("", bare).split()).replace(" ,", ",").strip(" .,") or listed
    if re.fullmatch(ABILITY, name):
        return next((each for each in known if each.startswith(name[:3])), f"{name} damage")
    paragraph = describing(name, prose)
    if paragraph and "/" not in paragraph.name:
        name = plain(paragraph.name)
    return next(iter(get_close_matches(name, known, 1, 0.92)), name)


def _find_in_prose(one: Gathered, topic: str | None, prose: str) -> None:
    """The paragraph that speaks of it, and for choice one that gives a save."""
    pattern = topic or re.escape(one.name.split()[0])
    if not topic and "attack" not in one.roles and "rider" not in one.roles:
        return

    def merit(line: str) -> tuple[bool, bool]:
        saves = [each for each in map(plain, sentences(line)) if re.search(_A_SAVE, each)]
        return bool(saves and re.search(pattern, saves[0])), bool(saves)

    lines = [line for line in prose.splitlines() if re.search(pattern, plain(line))]
    if lines:
        one.text = " ".join(max(lines, key=merit).split())
        first = next((s for s in sentences(one.text) if re.search(pattern, plain(s))), "")
        one.start = max(0, one.text.find(first))


def _only_described(entry: Entry, found: dict[str, Gathered], is_d20: bool) -> Iterator[Gathered]:
    used = "\n".join(one.text for one in found.values())
    is_bare = not any(one.roles & {"attack", "quality"} for one in found.values())
    # Older games have no (Ex) or (Su) to mark a paragraph as an ability.
    named = (plain(each.name) for each in cut(entry.prose) if each.is_marked or not is_d20)
    for name in dict.fromkeys(named):
        paragraph = describing(name, entry.prose)
        if paragraph and name not in found and paragraph.text not in used:
            used += f"\n{paragraph.name}: " + " ".join(paragraph.text.split())
            # One that is not marked may be about the room, so it is never more than a reminder.
            role = "attack" if paragraph.is_marked else "prose"
            yield Gathered(name, name, None, {role} if is_bare else set(), text=paragraph.text)
    if is_d20:
        return
    for name, pattern in _PLAINLY.items():
        said = [each for each in sentences(entry.prose) if re.search(pattern, plain(each))]
        if said and not any(each.startswith(name[:8]) for each in found):
            yield Gathered(name, name, None, {"quality"}, text=" ".join(said))
    for line in entry.prose.splitlines():
        if re.search(_A_SAVE, plain(line)) and " ".join(line.split())[-40:] not in used:
            topic = next((each for each in _TOPICS if each in plain(line)), "special ability")
            yield Gathered(topic, topic, None, {"prose"}, text=line)
