"""The stat blocks that a figure's `unit` names."""

from typing import NamedTuple

from game.battle.model.scenario import Catalogue
from game.files.bands.armoury import bundled_armoury, load_armoury
from game.warbands.armoury import RULES


class Bestiary(NamedTuple):
    catalogue: Catalogue
    pictures: dict[str, bytes]
    """The token pictures of the user's own units, by `StatBlock.picture`."""


def load_bestiary(rules: str = RULES[0]) -> Bestiary:
    """The bundled units, and over them the user's own."""
    armoury = load_armoury()
    return Bestiary(armoury.catalogues[rules], armoury.pictures)


def load_catalogue(rules: str = RULES[0]) -> Catalogue:
    return load_bestiary(rules).catalogue


def bundled_catalogue(rules: str = RULES[0]) -> Catalogue:
    return bundled_armoury().catalogues[rules]
