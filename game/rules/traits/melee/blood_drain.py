"""Blood drain: feeding on a victim that is held."""

from game.rules.traits.melee.entries import Termed


class BloodDrain(Termed):
    key = "blood_drain"
    example = "1d4 Con, until 4"
    meaning = (
        "Each turn it drains Con, or hit points, from one that it is attached to or has pinned."
    )
    needs, allows = ("damage",), ("until",)
