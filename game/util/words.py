"""Plurals, capitals and articles."""

import re

_STATES = re.compile(
    r"(\w{2,}(ed|ish|ible|ous|less|ful)|\w{3,}(ing|en)|a(sleep|fraid|light|blaze|flame)|held|stuck"
    r"|bound|caught|slain|prone|blind|deaf|sick|weak|strong|bold|brave|swift|half|in|on|under)\b"
)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "point"), counted(0, "hit point")
    ('1 point', '0 hit points')
    """
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def sentence(words: str) -> str:
    """With a capital, and the rest as it was typed."""
    return words[:1].upper() + words[1:]


def indefinite(noun: str) -> str:
    """
    >>> indefinite("Int save"), indefinite("Will save")
    ('an Int save', 'a Will save')
    """
    return f"{'an' if noun[:1].lower() in set('aeiou') else 'a'} {noun}"


def listed(names: list[str]) -> str:
    """
    >>> listed(["A"]), listed(["A", "B", "C"])
    ('A', 'A, B and C')
    """
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def follows_is(name: str) -> bool:
    """Whether "Aldric is" can go before it. In doubt it is taken for a noun.

    >>> [follows_is(name) for name in ("hasted", "on fire", "asleep", "torch", "bless", "ring")]
    [True, True, True, False, False, False]
    """
    return _STATES.match(name.lower()) is not None


def definite(name: str) -> str:
    """For the middle of a sentence.

    >>> [definite(name) for name in ("Pit trap", "A scythe", "Grimm's jaws", "Eye of Ur")]
    ['the pit trap', 'a scythe', "Grimm's jaws", 'the Eye of Ur']
    """
    first = name.partition(" ")[0]
    lowered = name[:1].lower() + name[1:]
    if first.lower() in ("the", "a", "an"):
        return lowered
    if first.endswith(("'s", "’s")):
        return name
    return f"the {lowered if lowered.islower() else name}"
