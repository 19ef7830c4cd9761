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
