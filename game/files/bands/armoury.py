"""All that a band can be built from on this machine."""

from game.files.bands.stock import bundled_archetypes, bundled_gear
from game.files.scenarios.bestiary import load_bestiary
from game.files.scenarios.powers import load_powers
from game.warbands.armoury import RULES, Armoury


def load_armoury() -> Armoury:
    """Raises FileError if the user's own bestiary or powers cannot be read."""
    catalogue, pictures = load_bestiary()
    catalogues = dict.fromkeys(RULES, catalogue)
    return Armoury(catalogues, bundled_archetypes(), bundled_gear(), dict(load_powers()), pictures)
