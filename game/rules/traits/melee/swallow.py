"""Swallow whole: a victim that is held goes down the gullet."""

from game.rules.traits.melee.entries import Termed


class Swallow(Termed):
    key = "swallow"
    example = "2d8+8 plus 8 acid, up to medium, AC 12, 25 hp"
    meaning = "It swallows one that it holds, who is hurt each round until it cuts its way out."
    needs, allows = (), ("damage", "size", "ac", "hp")
