"""Reads the numbers that any ability may give: dice, saves, durations, uses and sizes."""

import re
from typing import get_args

from game.files.books.abilities.draft import Draft, Keys
from game.files.books.abilities.passage import Passage
from game.grid.footprints import Size

DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
AMOUNT = rf"(?:{DICE}|\d{{1,3}})"
ENERGY = "fire|cold|acid|electricity|electrical|lightning|sonic|force"
ABILITY = r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
SIZES: tuple[str, ...] = get_args(Size)

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"once": 1, "twice": 2, "a": 1, "an": 1, "other": 2}
_COUNTS |= {word: number for number, word in enumerate(_NUMBERS, 1)}
COUNT = rf"(?:\d{{1,2}}|{'|'.join(_COUNTS)})"
_ROUNDS_IN = {"round": 1, "minute": 10, "turn": 60}
LONGEST_TIMED = 100
"""In rounds. Anything longer outlasts a fight, and lasts until it is lifted."""

_SAVE = r"(fort|ref|will)(?:itude|lex)?\b"
_NAMED_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_OLD_SAVES = {
    "poison": "fortitude", "paraly": "fortitude", "petrif": "fortitude", "stone": "fortitude",
    "death": "fortitude", "breath": "reflex", "wand": "reflex", "spell": "will", "magic": "will",
    "fear": "will", "disease": "fortitude",
}  # fmt: skip
A_SAVE = rf"\bdc \d\d? {_SAVE}|\b{_SAVE} (?:save|dc)|\bsav(?:e|ing throw) (?:vs|versus)"
_MUST = r"(?:must (?:succeed (?:on|at)|make|attempt) an? (?:successful )?|must )?"


def count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word]


def energy(word: str) -> str:
    return "lightning" if word.startswith("electric") else word


def save(draft: Draft) -> Keys:
    """The keys of the first save that nothing has read yet. Empty with none."""
    words, dc = draft.words, None
    if found := words.take_new(rf"{_MUST}\bdc (\d\d?) {_SAVE}"):
        keys, dc = {"save": _NAMED_SAVES[found[2]]}, found[1]
    elif found := words.take_new(rf"{_MUST}\b{_SAVE}(?: save| half)?,? \(?dc (\d\d?)\b(?! ?\+)"):
        keys, dc = {"save": _NAMED_SAVES[found[1]]}, found[2]
    elif found := words.take_new(rf"{_MUST}\b{_SAVE} (?:save|saving throw|half|negates)"):
        keys = {"save": _NAMED_SAVES[found[1]]}
    elif found := words.take_new(rf"{_MUST}\b{ABILITY} (?:save|saving throw)"):
        keys = {"save": found[1]}
    elif found := words.take_new(
        rf"{_MUST}\bsav(?:e|ing throw) (?:vs\.?|versus|against) (?:\w+ ){{0,2}}?"
        rf"({'|'.join(_OLD_SAVES)})"
    ):
        keys = {"save": _OLD_SAVES[found[1]]}
    else:
        return {}
    if dc is None and (found := words.take_new(r"\bdc (?:is )?(\d\d?)\b(?! ?\+)")):
        dc = found[1]
    if words.take(r"\bhal(?:f|ves)\b(?!-)"):
        keys |= {"on_save": "half"} | ({} if draft.is_d20 else {"save": "reflex"})
    if dc:
        return keys | {"dc": int(dc)}
    based = words.has(rf"{ABILITY}-? ?based")
    has_body = keys["save"] != "will" and draft.keys.get("type") != "undead"
    usual = draft.usual_dc(based[1] if based else "con" if has_body else "cha")
    easier = r"(?:\bat |bonus of |penalty of )([+-]\d)\b"
    if not draft.is_d20 and (found := words.take(easier)):
        bonus = int(found[1])
        draft.assumed.append(f"the book's {bonus:+} to the save is taken off its DC and level")
        return keys | {"dc": usual - bonus, "level": max(0, draft.level - bonus)}
    return keys | {"dc": usual}


SPAN = rf"({DICE}|\d{{1,3}}|{COUNT}) (?:full )?(round|minute|turn|hour|day|week)s?\b"


def rounds(amount: str, unit: str) -> str | None:
    """None for what outlasts a fight. Dice of minutes become as many dice of rounds.

    >>> rounds("1d4+1", "round"), rounds("1d6+4", "minute"), rounds("three", "day")
    ('1d4+1', '10d6+40', None)
    """
    each = _ROUNDS_IN.get(unit, LONGEST_TIMED + 1)
    if not (dice := re.fullmatch(r"(\d+)d(\d+) ?(?:([+-]) ?(\d+))?", amount)):
        return str(total) if (total := count(amount) * each) <= LONGEST_TIMED else None
    if unit != "round" and int(dice[1]) * each > LONGEST_TIMED // 2:
        return None
    bonus = f"{dice[3]}{int(dice[4]) * each}" if dice[3] else ""
    return f"{int(dice[1]) * each}d{dice[2]}{bonus}"


def uses(words: Passage) -> Keys:
    """How often it may be used: `uses`, `recharge` and `free`."""
    keys: Keys = {}
    if found := words.take(rf"\b({COUNT})(?: times)?(?: per | a | each |/)(?:day|week|hour)"):
        keys["uses"] = count(found[1])
    if found := words.take(rf"\b(?:every|once per|again until|(?:must )?wait) (?:{SPAN}|(minute))"):
        wait = rounds(found[1] or "1", found[2] or found[3])
        keys |= {"recharge": wait} if wait else {"uses": 1}
        words.take(r"can't (?:use it|breathe)")
    words.take(r"once (?:per|a|each) round|every round")
    if not words.has(r"\balso\b.{0,80}free action") and words.take("free action"):
        keys["free"] = True
    return keys


def size_limit(draft: Draft) -> str | None:
    """The largest victim."""
    sizes = "|".join(SIZES)
    if draft.words.take(r"\bany size"):
        return SIZES[-1]
    if found := draft.words.take(rf"\b({sizes})(?: size)? or smaller|up to ({sizes})\b"):
        return found[1] or found[2]
    if found := draft.words.take(rf"\b({COUNT}) sizes? (?:categor\w+ )?(smaller|larger)"):
        steps = count(found[1]) * (1 if found[2] == "larger" else -1)
        return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(draft.size) + steps))]
    return draft.size if draft.words.take_new(r"(?:its own|the same) size") else None
