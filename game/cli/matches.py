"""Two war bands as a match, for `battlemat simulate --against`."""

from pathlib import Path

from game.cli.finding import band_in, find_subject
from game.cli.terminal import refuse_call, warn
from game.files.band_files import read_band
from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import recipe_named
from game.files.opening import open_file
from game.files.skirmish_plan import TO_THE_LAST, USUAL_MAP, Entrant, Fight, Plan
from game.files.toml.values import one_of
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment_areas import NoRoom


def match_between(band: str, enemy: str, map_name: str | None, rules: str | None) -> Fight:
    """Under the first band's house rules, and its rule set unless one is named."""
    try:
        rules = rules and one_of(rules, list(RULE_SETS))
    except ValueError as error:
        refuse_call(f"--rules cannot be {rules!r}: {error}")
    first, second = map(_entrant, (band, enemy))
    map_path, ground = _map(map_name or USUAL_MAP)
    rules, house = rules or first.band.rules, first.band.house
    plan = Plan(ground.terrain, (first, second), rules, house, TO_THE_LAST, load_armoury())
    try:
        return plan.fight(ground.art)
    except NoRoom as error:
        raise FileError(map_path, str(error)) from None


def _map(name: str) -> tuple[Path, GameMap]:
    """A generated one goes by its name in the window, such as "Cave 7 on hexes"."""
    if recipe := recipe_named(name):
        return Path(recipe.name), generated_map(*recipe)
    if not isinstance(ground := open_file(path := find_subject(name)), GameMap):
        raise FileError(path, "it is not a map, which --map needs")
    warn(name, ground.warnings)
    return path, ground


def _entrant(name: str) -> Entrant:
    if not (draft := band_in(path := find_subject(name))):
        raise FileError(path, "it is not a war band, and --against sets one against another")
    if not (band := read_band(path)).units:
        raise FileError(path, "the band has no figures")
    warn(name, draft.warnings)
    return Entrant(band)
