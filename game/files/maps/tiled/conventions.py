"""How makers of games mark walls in Tiled, which counts where no terrain word is given."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from game.files.maps.tiled.contents import Tags

Blocker: TypeAlias = Literal["wall", "impassable", "door", "window"]

_STOPS = frozenset((
    "collides", "collide", "collision", "collisions", "collidable", "collider", "solid", "blocked",
    "blocking", "block", "blocks", "obstacle", "wall", "gecollide",
))  # fmt: skip
_LETS_BY = frozenset(("walkable", "passable"))
_SWITCH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
_NOUNS: dict[str, Blocker] = {
    **dict.fromkeys(("wall", "collision", "collider", "collide", "collidable", "solid"), "wall"),
    **dict.fromkeys(("obstacle", "blocking", "blocked", "blocker", "barrier"), "wall"),
    **dict.fromkeys(("impassable", "unwalkable"), "impassable"),
    "door": "door",
    "window": "window",
}
_QUALIFIERS = frozenset((
    "layer", "tile", "object", "map", "mask", "shape", "box", "boxe", "area", "copy", "main",
    "north", "south", "east", "west", "left", "right", "upper", "lower", "inner", "outer",
    "inside", "outside", "interior", "exterior", "front", "back", "bottom",
))  # fmt: skip
"""These may follow the noun without changing what it is, as "decor" or "shadows" would."""
_DENIALS = frozenset(
    ("no", "non", "not", "without", "above", "over", "on", "under", "below", "behind", "trap")
)
_LOW = frozenset(("water", "river", "lake", "sea", "ocean", "lava", "pit", "chasm", "hole"))
_OVERHEAD = frozenset(("above", "overhead", "roof", "canopy", "ceiling"))
_NOT_SOLID = frozenset(("trigger", "sensor", "navigation", "nav", "shadow", "light", "hitbox"))


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """In the singular, and without numbers.

    >>> words_of("OuterWalls_2"), words_of("NPC spawns")
    (('outer', 'wall'), ('npc', 'spawn'))
    """
    found = re.findall(r"[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+", name[:80])
    return tuple(word.lower().removesuffix("s") for word in found)


def blocker_named(name: str) -> Blocker | None:
    """What a name's last noun says that a thing is.

    >>> [blocker_named(n) for n in ("walls_blocking", "Door 2", "Wall decor", "no collision")]
    ['wall', 'door', None, None]
    """
    words = [word for word in words_of(name) if word not in _QUALIFIERS]
    return _NOUNS.get(words[-1]) if words and _DENIALS.isdisjoint(words) else None


def switched(tags: Tags) -> Blocker | Literal["floor"] | None:
    """What a property such as `collides` or `walkable` says, if one is given."""
    said: Literal["floor"] | None = None
    if _SWITCH.get(tags.properties.get("door", "").strip().lower()):
        return "door"
    for name, value in tags.properties.items():
        key = re.sub(r"^(is|has)|[ _-]", "", name)
        if (key in _STOPS or key in _LETS_BY) and isinstance(value, str):
            is_on = _SWITCH.get(value.strip().lower())
            if is_on == (key in _STOPS):
                return "wall" if is_on else "impassable"
            said = said if is_on is None else "floor"
    return said


def blocker_in(chain: Sequence[Tags]) -> Blocker | Literal["floor"] | None:
    """From the most specific tags that say anything. "floor" also denies collision shapes."""
    if any(_OVERHEAD.intersection(words_of(tags.layer_name)) for tags in chain):
        return "floor"
    names = [(tags.class_name, tags.object_name, tags.layer_name) for tags in chain]
    kinds = [tags.properties.get("type", "") for tags in chain]
    named = [
        next(filter(None, map(blocker_named, (*each, kind))), None)
        for each, kind in zip(names, kinds, strict=True)
    ]
    said = (switched(tags) or name for tags, name in zip(chain, named, strict=True))
    found = next(filter(None, said), None)
    if found != "wall":
        return found
    # A shut door collides too, and water stops feet but not eyes.
    opening = next((name for name in named if name in ("door", "window")), None)
    return opening or ("impassable" if is_low(chain) else "wall")


def is_low(chain: Sequence[Tags]) -> bool:
    """Whether it is called water or the like, which can be seen across."""
    names = (
        name for tags in chain for name in (tags.class_name, tags.object_name, tags.layer_name)
    )
    return any(_LOW.intersection(each) and "wall" not in each for each in map(words_of, names))


def is_solid_shape(tags: Tags) -> bool:
    """Of a shape drawn on a tile, since some are for other ends than collisions."""
    words = (*words_of(tags.class_name), *words_of(tags.object_name))
    return _NOT_SOLID.isdisjoint(words) and switched(tags) != "floor"
