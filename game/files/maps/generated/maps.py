"""A generated map, for a battle or as a file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element

from game.files.folders import bundled
from game.files.maps.game_map import GameMap
from game.files.maps.generated.cave import Cave
from game.files.maps.generated.dungeon import Dungeon
from game.files.maps.generated.recipe import Kind, Recipe
from game.files.maps.generated.ruins import Ruins
from game.files.maps.generated.site import Site, Unsound
from game.files.maps.generated.wilds import Wilds
from game.files.maps.painting.pieces import bundled_index
from game.files.maps.painting.plan import Plan
from game.files.maps.tiled.read import TiledMap

_SITES: dict[Kind, Callable[[Random, bool], Site]] = {
    "dungeon": Dungeon,
    "cave": Cave,
    "wilds": Wilds,
    "ruins": Ruins,
}


def generated_map(kind: Kind, seed: int, hexes: bool = False) -> GameMap:
    """A map with deployment areas `1` and `2` and an objective, which no file holds.

    The same arguments give the same map on every system, though not in every release.
    """
    recipe = Recipe(kind, seed, hexes)
    return replace(TiledMap(_document(recipe), _as_if_bundled(recipe)).game_map(), source=None)


def laid_out(recipe: Recipe) -> Site:
    """The first sound layout that the seed gives."""
    random = Random(recipe.name)
    while True:
        with suppress(Unsound):
            return _SITES[recipe.kind](random, recipe.hexes)


def _as_if_bundled(recipe: Recipe) -> Path:
    """The place from which the document's tilesets are found."""
    return bundled("maps") / f"{recipe.name}.tmx"


def _document(recipe: Recipe) -> Element:
    site = laid_out(recipe)
    size = site.grid.width, site.grid.height
    plan = Plan(recipe.name, "pointy" if recipe.hexes else "squares", size, bundled_index())
    site.dress(plan)
    for kind, name, box in (
        ("deploy", "1", site.home),
        ("deploy", "2", site.twin_box(site.home)),
        ("objective", site.objective_name, site.objective),
    ):
        plan.area(kind, name, (box.left, box.top), (box.right, box.bottom))
    return plan.document("../assets/tiles")
