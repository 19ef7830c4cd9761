"""Reads a people's list of racial traits into the bonuses that its numbers leave out."""

import re

from game.files.books.abilities.draft import Draft, NotRead

_IN_ITS_NUMBERS = (
    r"^—? ?(?:[+-]\d (?:str|dex|con|int|wis|cha)[a-z]*[,. ]*)+$|^—? ?(?:small|medium) size"
    r"|^\+1 bonus to armor class, \+1 bonus on attack rolls|base land speed is|at this speed even"
    r"|bonus on all saving throws\.$|with thrown weapons|^—? ?weapon familiarity"
    r"|^this bonus stacks with the \w+'s \+1|before racial adjustments|^\*not reflected in"
)
_SKILLS = (
    r"racial bonus on (?:(?!grapple|ability|initiative)[a-z() ,]){1,60} checks"
    r"|\bsearch check|intuit depth|counts as unusual stonework"
)
_ITS_SPELLS = r"spell-like abilities:|^caster level|spells cast by|the spell focus feat"
_FOES = r"([a-z][a-z ,()-]{1,200})"


def racial_traits(draft: Draft) -> None:
    """A list that amends another people's is not read, and nor is the one that it amends."""
    words = draft.words
    names = {each.listed.casefold() for each in draft.entry.listed}
    lists = [name for name in names if name.endswith(" traits")]
    if len(lists) > 1 or not words.has("possess the following racial traits"):
        raise NotRead
    save_bonuses(draft)
    for key, pattern in (
        ("hit_bonus", rf"(\+\d) racial bonus on attack rolls against {_FOES}"),
        ("dodge_bonus", rf"(\+\d) dodge bonus to (?:armor class|ac) against (?!all){_FOES}"),
    ):
        for each in words.take_all(pattern):
            draft.add_to(key, *(f"{each[1]} {kind}" for kind in _kinds_of_foe(each[2])))
    if found := words.take(
        r"(\+\d) bonus on ability checks made to resist being bull rushed or tr"
    ):
        draft.keys["stability"] = found[1]
    if found := words.take(r"darkvision (?:out )?(?:to )*(\d+) ft"):
        draft.keys.setdefault("darkvision", int(found[1]))
    if words.take(r"^—? ?low-light vision"):
        draft.keys["low_light_vision"] = True
    if spells := words.set_apart(_ITS_SPELLS):
        draft.keys.setdefault("reminders", []).append({"name": "racial spells", "text": spells})
    words.pass_over(f"{_IN_ITS_NUMBERS}|{_SKILLS}|^—? ?automatic languages|^bonus languages")


def save_bonuses(draft: Draft) -> None:
    against = r"(spells|poison|fear|illusion|disease|sleep|paralysis)s?(?: and spell-like \w+)?\."
    for found in draft.words.take_all(
        rf"(\+\d) (?:racial|morale) bonus on (?:saves|saving throws) against {against}"
    ):
        draft.add_to("save_bonus", f"{found[1]} {found[2]}")


def _kinds_of_foe(text: str) -> list[str]:
    """
    >>> _kinds_of_foe("orcs (and their kin) and creatures of the giant type")
    ['orc', 'giant']
    """
    bare = re.sub(r"\(.*?\)|creatures of the|\btype\b", "", text)
    return [each.strip().removesuffix("s") for each in re.split(r",|\band\b", bare) if each.strip()]
