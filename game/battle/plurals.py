"""A number with its noun."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "point"), counted(0, "hit point")
    ('1 point', '0 hit points')
    """
    return f"{number} {noun}{'s' * (abs(number) != 1)}"
