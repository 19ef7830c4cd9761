"""Engulf: flowing over a victim."""

from game.rules.traits.melee.entries import Termed


class Engulf(Termed):
    key = "engulf"
    example = "1d6 acid, DC 13, up to large"
    meaning = (
        "It flows over a foe that fails a Reflex save, who is hurt each round until it escapes."
    )
    needs, allows = (), ("damage", "size", "dc")
