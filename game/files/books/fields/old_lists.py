"""An old-school list of attacks, each paired with its damage, which may be in another list."""

import re
from dataclasses import dataclass
from itertools import groupby

from game.files.books.fields.damage import DICE, singular
from game.files.books.fields.sheet import NOTHING, Sheet, items_in
from game.files.books.fields.weapons import weapon_in
from game.files.books.text import split_outside_brackets
from game.files.toml import values

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_NUMBERS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_WORDS, 1)}
_COUNT = re.compile(
    r"(?:(?:either|with|by|their|its|his|her) )*(?:\d+ ?(?:to|-) ?(?=\d))?"
    rf"(\d+(?!\d*d\d)|(?:{'|'.join(_NUMBERS)})\b)? ?(?:x\b)? ?"
)
_BODY = "bite|claw|talon|beak|slam|fist|gore|horn|sting|tail|touch|kick"
_BETWEEN_ATTACKS = (
    rf"[,;&]|/(?= ?(?:\d|{_BODY}))|\b(?:and|or(?! 20)|plus)\b|(?<= )\+(?= ?[a-z]| \d+ )"
)
_BETWEEN_HITS = rf"[,;]|/(?! ?r(?:ou)?n?d)|\bor\b(?! (?:{_BODY}))|\+(?= ?\d+d\d+/r)"
_OWN_HIT = re.compile(
    r" ?\(([^()]*(?:\([^()]*\))?)\)| (?:for|\w+ing|(?:that|which) \w+) (?=\d)(.*)"
)
_ITS_DICE = re.compile(r"(?<![+\d])\d+(?:d\d| ?- ?\d|$| (?!att|ft|feet|to ))|\bd\d")
_REMARK = re.compile(r"\((?:special, )?see \w+\)|(?:,| and)? ?\b(?:see|as given) (?:below|text)")
_BY_WEAPON = r"(?:,? or |^)(?:by|per) weapon(?: type)?(?: ?\+ ?\d+)?"
_FOR_ALL = re.compile(r"(?:all |each )?(?:\+|plus\b) ?(?=[a-z])")
_NO_ROLL = re.compile(
    r"\b(?:breath|gaze|trample|hug|whirlwind|swallow|charm|spell|special|song|wail|magic|blast"
    r"|cloud|lightning)s?\b"
)
"""What the books count among attacks, though it is no roll to hit and damage."""


@dataclass
class Listed:
    name: str
    count: int | None
    joint: str
    """What joins it to the one before, such as "or"."""
    hit: str = ""
    remark: str = ""

    @property
    def is_rolled(self) -> bool:
        """Whether it is a roll to hit, and not a special ability."""
        if _NO_ROLL.search(self.name) or self.joint in ("+", "plus"):
            return False
        return bool(self.count or not self.joint or self.is_weapon or self.remark == "dice")

    @property
    def is_weapon(self) -> bool:
        return bool(weapon_in(self.name) or re.search(rf"\b(?:{_BODY})", self.name))


def _without_remarks(text: str) -> str:
    return re.sub(r"[\[\]]", "", _REMARK.sub("", text.casefold())).strip()


def attacks_in(text: str) -> list[Listed]:
    """From "2 claws, 1 bite + hug", "2 x claw (1d4)" or "two claws for 1d4 and a bite for 1-6"."""
    text = re.sub(r"\(or ([^()]*)\)", r"or \1", _without_remarks(text))
    text = re.sub(rf"(?<=\d){_BY_WEAPON}", "", text).replace("by weapon", "1 weapon")
    found: list[Listed] = []
    for joint, part in split_outside_brackets(text, _BETWEEN_ATTACKS):
        if part in (*NOTHING, "each", "0"):
            continue
        each, last = _attack(joint, part), found[-1] if found else None
        if last and last.hit and re.match(DICE, part) and joint in ("+", "plus", "and", ""):
            if not each.is_weapon:
                last.hit += f" plus {part}"
                continue
        elif last and last.hit and not each.hit and joint in ("+", "plus") and each.count is None:
            last.hit += f" plus {part}"
            continue
        if last and not last.hit and joint == "or" and each.count is None and each.is_weapon:
            last.name, last.hit = f"{last.name} or {each.name}", each.hit
        else:
            found.append(each)
    return found


def _attack(joint: str, part: str) -> Listed:
    count = _COUNT.match(part)
    number, name = (count[1], part[count.end() :]) if count else (None, part)
    amount = values.attacks_a_round(_NUMBERS.get(number, number)) if number else None
    hit = remark = ""
    if own := _OWN_HIT.search(name):
        words, after = own[1] or own[2] or "", name[own.end() :]
        name = name[: own.start()]
        if _ITS_DICE.match(words) or after.strip():
            hit, remark = words + after, "dice"
        else:
            remark = words
    return Listed(singular(name.strip(". ")), amount, joint, hit, remark)


def hits_in(text: str) -> list[str]:
    return items_in(re.sub(_BY_WEAPON, " weapon", _without_remarks(text)), _BETWEEN_HITS)


def stems(text: str) -> set[str]:
    return {singular(word)[:5] for word in re.findall(r"[a-z]{3,}", text)}


def named_by(hits: list[str]) -> list[Listed]:
    """The attacks of a block that lists only their damage."""
    names = (re.sub(DICE, "", hit).strip() for hit in hits)
    return [Listed(name if name.isalpha() else "attack", 1, "and") for name in names]


def pair(sheet: Sheet, listed: list[Listed], hits: list[str]) -> list[Listed]:
    """Each attack takes the damage that names it, or else the next that is left."""
    riders = [_FOR_ALL.sub("", hit, 1) for hit in hits if _FOR_ALL.match(hit)]
    hits = [hit for hit in hits if not _FOR_ALL.match(hit)]
    waiting = [each for each in listed if not each.hit]
    strokes = [each for each in waiting for _ in range(each.count or 1)]
    names = stems(" ".join(each.name for each in listed))
    if len(waiting) < len(hits) == len(strokes) and not names & stems(" ".join(hits)):
        # "2 claws/1 bite" and "3" may both go with "1-3/1-3/1-6".
        runs = groupby(zip(strokes, hits, strict=True))
        split = [Listed(each.name, len(list(run)), "and", hit) for (each, hit), run in runs]
        listed = [each for each in listed if each.hit] + split
    else:
        for hit in _hand_out(sheet, listed, hits):
            # The book does not say when, so it is a choice.
            if named := re.fullmatch(rf"({DICE})(?: ([a-z ]+))?", hit):
                listed.append(Listed(named[2] or "attack", 1, "or", named[1]))
                sheet.assumed(f"{hit} is an attack that it may make in place of the others")
            else:
                sheet.list_ability(hit, "attack")
    for each in listed:
        each.hit = " plus ".join((each.hit, *riders)) if each.hit and each.is_rolled else each.hit
    return listed


def _kind(name: str, hit: str) -> str:
    found = re.search(rf"[a-z]+ {re.escape(name)}$", hit)
    return found[0] if found else name


def _hand_out(sheet: Sheet, listed: list[Listed], hits: list[str]) -> list[str]:
    """Gives back what goes with no attack."""
    left = dict(enumerate(hits))
    for each in [each for each in listed if not each.hit]:
        scores = [len(stems(hit) & stems(each.name)) for hit in hits]
        named = [n for n in left if scores[n]]
        if 1 < len(named) <= (each.count or 1):
            # Of "3 bites" and "1d6 snake bite, 1d8 lion bite", the first kind has the spare one.
            each.hit, *others = (left.pop(n) for n in named)
            sheet.assumed(f"of its {each.count}, one does {' and one '.join(others)}")
            each.count, at = (each.count or 1) - len(others), listed.index(each) + 1
            listed[at:at] = [Listed(_kind(each.name, hit), 1, "and", hit) for hit in others]
            each.name = _kind(each.name, each.hit)
        elif any(scores):
            best = max(range(len(hits)), key=lambda n: (scores[n], n in left))
            is_a_rider = best not in left and not each.is_rolled
            each.hit = "" if is_a_rider else left.pop(best, hits[best])
    rolls = [hit for hit in hits if re.match(DICE, hit)]
    for each in listed:
        if not each.hit and left:
            each.hit = left.pop(min(left))
        elif not each.hit and len(rolls) == 1 and each.is_rolled:
            each.hit = re.sub(r"\bweapon\b", "", rolls[0]).strip()
    return list(left.values())
