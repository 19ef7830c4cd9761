"""Works an entry's abilities into its keys."""

import re
from copy import deepcopy
from pathlib import Path

from game.files.books.abilities import kinds
from game.files.books.abilities.draft import Draft, Keys, NotRead
from game.files.books.abilities.gathering import Gathered, gather
from game.files.books.abilities.measures import SIZES
from game.files.books.abilities.passage import LONGEST_PASSAGE, Passage, plain
from game.files.books.entry import Entry, Finding
from game.files.errors import FileError
from game.files.toml import values
from game.files.toml.tables import Table
from game.files.units.powers import bundled_powers
from game.files.units.stat_blocks import MOST_REMINDERS, TYPED_KEYS, read_typed

IN_PART = " (in part)"
"""Follows the name of a reminder for the rest of an ability that is applied."""
UNDESCRIBED = "no description was found, so the usual rule fills in"

_FEATS = (
    "power attack", "cleave", "great cleave", "combat reflexes", "improved trip",
    "improved grapple", "improved bull rush",
)  # fmt: skip
_ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
_LONGEST_NAME = values.LONGEST_NAME - len(IN_PART)


def read_abilities(entry: Entry) -> None:
    """Each one ends up applied, or else as a reminder, or as both if it is applied in part."""
    abilities = gather(entry)
    is_referred = any(one.name == "see text" for one in abilities)
    for one in abilities[: MOST_REMINDERS - 1]:
        if one.roles <= {"prose"}:
            is_quiet = not (one.roles or is_referred or _is_its_own(entry, one))
            _remind(entry, one, "described, but not in its stat block", is_quiet=is_quiet)
        else:
            _read(entry, one)
    if rest := abilities[MOST_REMINDERS - 1 :]:
        more = Gathered("more abilities", "", None, text=", ".join(one.listed for one in rest))
        _remind(entry, more, f"only {MOST_REMINDERS - 1} are read")
    _read_subtypes(entry, {one.name for one in abilities})
    _read_feats(entry)


def _is_its_own(entry: Entry, one: Gathered) -> bool:
    """Of a paragraph that it does not list, which may be meant for others of its family."""
    if least := re.search(rf"at least ({'|'.join(SIZES)}) size", plain(one.text)):
        return entry.keys.get("size") in SIZES[SIZES.index(least[1]) :]
    return any(attack["name"] == one.name for attack in entry.keys.get("attacks", ()))


def _read(entry: Entry, one: Gathered) -> None:
    draft = None if kinds.has_no_bearing(one.name) else _best_draft(entry, one)
    if draft is None:
        _remind(entry, one, "the referee does not apply it")
        return
    entry.keys.clear()
    entry.keys.update(draft.keys)
    entry.applied.append(one.name)
    about = one.name.capitalize()
    entry.findings.append(Finding("understood", about, one.listed, one.line))
    entry.findings += [Finding("assumed", about, words, one.line) for words in draft.assumed]
    unread = [each for each in draft.words.unread() if each != _first_line(one)]
    if rest := " ".join((*draft.left_out, *unread)):
        entry.findings.append(Finding("unread", about, f"applied, but for: {rest}", one.line))
        text = f"Not applied: {rest}"[: LONGEST_PASSAGE // 4] + "\n\n" + one.text
        _add_reminder(entry, one.name[:_LONGEST_NAME] + IN_PART, text)


def _first_line(one: Gathered) -> str:
    return " ".join(one.listed.split()) if plain(one.listed) == one.name else ""


def _best_draft(entry: Entry, one: Gathered) -> Draft | None:
    """From the book's words. With no paragraph, the usual rule may make up what they lack."""
    if draft := _draft(entry, one):
        return draft
    usual = kinds.usual(plain(one.listed), is_d20=entry.layout.startswith("3.5"))
    if usual and not one.text and (draft := _draft(entry, one, usual)):
        draft.assumed.insert(0, f"{UNDESCRIBED}: {usual}")
        return draft
    return None


def _draft(entry: Entry, one: Gathered, supposed: str = "") -> Draft | None:
    words = Passage(f"{one.listed}\n{one.text[one.start :]}", supposed)
    words.pass_over(_about_a_relative(entry.name))
    draft = Draft(entry, deepcopy(entry.keys), one.name, plain(one.listed), words, (*one.riding,))
    try:
        kinds.reader_for(draft)(draft)
        _check({key: value for key, value in draft.keys.items() if value != entry.keys.get(key)})
    except (NotRead, FileError, ValueError):
        return None
    return draft


def _about_a_relative(name: str) -> str:
    """A pattern for sentences such as "A noble newt can…", where this is some other newt."""
    own = "|".join(re.findall(r"[a-z]{3,}", name.casefold())) or "$^"
    return rf"^an? (?:(?:{own}) )?(?!(?:{own}) )[a-z]+(?<!ed)(?<!ing) (?:{own}) (?:can|that)\b"


def _check(keys: Keys) -> None:
    """Raises FileError for what no file could say, such as a DC of 99."""
    read_typed(Table(Path(), "", keys, TYPED_KEYS), bundled_powers())


def _remind(entry: Entry, one: Gathered, why: str, *, is_quiet: bool = False) -> None:
    about = one.name.capitalize()
    if kinds.has_no_bearing(one.name):
        is_quiet = True
        entry.findings.append(Finding("understood", about, "no bearing on a fight", one.line))
    else:
        entry.findings.append(Finding("unread", about, f"a reminder: {why}", one.line))
    said = "" if plain(one.listed) == one.name else one.listed
    text = "\n".join(filter(None, (said, one.text)))
    _add_reminder(entry, one.name[: values.LONGEST_NAME], text, is_quiet=is_quiet)


def _add_reminder(entry: Entry, name: str, text: str, *, is_quiet: bool = False) -> None:
    text = text if len(text) <= LONGEST_PASSAGE else text[:LONGEST_PASSAGE] + "…"
    reminder = {"name": name, "text": text.strip(), "quiet": is_quiet}
    entry.keys.setdefault("reminders", []).append({k: v for k, v in reminder.items() if v})


def _read_subtypes(entry: Entry, read: set[str]) -> None:
    names = [plain(each.listed) for each in entry.listed if each.role == "subtype"]
    kinds = [*names, *_race(entry), *_alignment(entry.alignment)]
    keys: Keys = {"subtypes": ", ".join(dict.fromkeys(kinds))} if kinds else {}
    if aligned := [name for name in names if name in _ALIGNMENTS]:
        keys["strikes_as"] = ", ".join(aligned)
    try:
        _check(keys)
        entry.keys.update(keys)
    except FileError:
        entry.findings.append(Finding("unread", "Subtypes", keys["subtypes"]))
    for name in ("incorporeal", "swarm"):
        if name in names and not read & {name, f"{name} traits"}:
            _read(entry, Gathered(name, name, None))


def _race(entry: Entry) -> list[str]:
    """Of a sample member of a people."""
    race = re.search(r"The (\w+) warrior presented here had", entry.prose)
    return [race[1].casefold()] if race and entry.keys.get("type") == "humanoid" else []


def _alignment(printed: str) -> list[str]:
    """What a magic circle goes by. A book that offers a choice gives none.

    >>> _alignment("Usually lawful evil"), _alignment("CG"), _alignment("Good or evil")
    (['lawful', 'evil'], ['chaotic', 'good'], [])
    """
    own = printed.partition("(")[0].strip(" .")
    if re.fullmatch(r"[LNC][GNE]", own):
        return [word for letter in own for word in _ALIGNMENTS if word[0] == letter.lower()]
    words = own.casefold().split()
    return [] if {"or", "any", "non"} & set(words) else [w for w in words if w in _ALIGNMENTS]


def _read_feats(entry: Entry) -> None:
    """Most of the others are in its numbers already, so they go into its notes."""
    feats = [each for each in entry.listed if each.role == "feat"]
    others = []
    for feat in feats:
        name = plain(feat.listed.removesuffix("B")).removesuffix(" (b)")
        if name in _FEATS:
            entry.keys[name.replace(" ", "_")] = True
            entry.findings.append(Finding("understood", "Feats", feat.listed, feat.line))
        else:
            others.append(feat.listed)
    if others:
        said = ", ".join(others)
        words = f"only as far as its numbers count them: {said}"
        entry.findings.append(Finding("assumed", "Feats", words, feats[0].line))
        notes = f"Feats: {said}"[: LONGEST_PASSAGE // 8], entry.keys.get("notes")
        entry.keys["notes"] = "\n".join(filter(None, notes))
