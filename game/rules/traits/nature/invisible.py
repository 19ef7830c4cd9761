"""Natural invisibility, which `Figure.is_invisible` reads."""

from game.rules.traits.trait import Flag


class Invisible(Flag):
    key = "invisible"
    meaning = "It is always invisible, even when it attacks."
