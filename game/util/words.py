"""Plurals and capitals."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "point"), counted(0, "hit point")
    ('1 point', '0 hit points')
    """
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def sentence(words: str) -> str:
    """With a capital, and the rest as it was typed."""
    return words[:1].upper() + words[1:]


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
