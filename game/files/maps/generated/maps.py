"""A generated map, for a battle or as a file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element

from game.files.disk import make_folder, write_beside_others
from game.files.folders import bundled, user_folder
from game.files.maps.game_map import GameMap
from game.files.maps.generated.cave import Cave
from game.files.maps.generated.dungeon import Dungeon
from game.files.maps.generated.recipe import Kind, Recipe
from game.files.maps.generated.ruins import Ruins
from game.files.maps.generated.site import Site, Unsound
from game.files.maps.generated.wilds import Wilds
from game.files.maps.painting.pieces import bundled_index
from game.files.maps.painting.plan import Plan
from game.files.maps.painting.tiled_xml import xml_bytes
from game.files.maps.tiled.links import PictureFiles, relink
from game.files.maps.tiled.read import TiledMap
from game.files.user_files import write_user_file

_SITES: dict[Kind, Callable[[Random, bool, int], Site]] = {
    "dungeon": Dungeon,
    "cave": Cave,
    "wilds": Wilds,
    "ruins": Ruins,
}
_TRIES_A_SCENE = 8


@lru_cache(maxsize=4)
def generated_map(kind: Kind, seed: int, hexes: bool = False) -> GameMap:
    """A map with deployment areas `1` and `2` and an objective, which no file holds.

    The same arguments give the same map on every system, though not in every release.
    """
    recipe = Recipe(kind, seed, hexes)
    return replace(TiledMap(_document(recipe), _as_if_bundled(recipe)).game_map(), source=None)


def write_map(recipe: Recipe, path: Path) -> None:
    """Replaces whatever is at `path`, and no other file. Raises FileError."""
    write_user_file(path, _content(recipe, path))


def add_to_users_maps(recipe: Recipe) -> Path:
    """Writes it among the user's own, replacing none. Raises FileError."""
    path = user_folder() / "scenarios" / f"{recipe.name.lower().replace(' ', '-')}.tmx"
    make_folder(path.parent)
    return write_beside_others(path, _content(recipe, path))


def _content(recipe: Recipe, path: Path) -> bytes:
    """For a file at `path`, with its tilesets in it. Their pictures are put beside it."""
    root = _document(recipe)
    relink(root, bundled("maps"), PictureFiles(path, None))
    return xml_bytes(root)


def laid_out(recipe: Recipe) -> Site:
    """The first sound layout that the seed gives."""
    random = Random(recipe.name)
    # Chosen once, or the scenes that are easiest to lay out would come up most.
    scene = random.randrange(60)
    tries = count()
    while True:
        with suppress(Unsound):
            return _SITES[recipe.kind](random, recipe.hexes, scene + next(tries) // _TRIES_A_SCENE)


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
