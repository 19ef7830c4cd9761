"""The words and properties that give a tile, object or layer its meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar, get_args

from game.board.terrain import Cover, Ground
from game.files.errors import did_you_mean
from game.files.maps.tiled.contents import Tags
from game.files.maps.tiled.conventions import blocker_in, switched
from game.files.toml import values
from game.grid.cells import CELL_FEET, Feet

Word: TypeAlias = Literal[
    "wall", "door", "window", "difficult", "cover", "impassable", "floor", "raised",
    "zone", "deploy", "objective", "stairs",
    "bright", "dim", "dark", "light", "note", "trap", "exit",
]  # fmt: skip
WORDS: tuple[Word, ...] = get_args(Word)[: get_args(Word).index("bright")]
"""Those that a layer's name can give. Maps have layers called Lights or Notes for other ends."""
SECRETS: tuple[Word, ...] = ("note", "trap", "exit")
"""What is marked as one of these is left out of the map's art."""

_SPELLINGS: dict[str, Word] = {word.removesuffix("s"): word for word in get_args(Word)}
_SPELLINGS |= {"collision": "wall", "pit": "impassable"}

RUGGEDNESS = {
    "easy": Ground.DIFFICULT_EASY,
    "average": Ground.DIFFICULT,
    "hard": Ground.DIFFICULT_HARD,
}
GRADES = {"1/4": Cover.QUARTER, "1/2": Cover.HALF, "3/4": Cover.THREE_QUARTERS}
COVER_GROUND = {
    Cover.QUARTER: Ground.COVER_QUARTER,
    Cover.HALF: Ground.COVER_HALF,
    Cover.THREE_QUARTERS: Ground.COVER_THREE_QUARTERS,
}
PLAIN_GROUND = {
    "wall": Ground.WALL,
    "window": Ground.WINDOW,
    "impassable": Ground.IMPASSABLE,
    "floor": Ground.FLOOR,
}
WATER = {"difficult": Ground.DIFFICULT_WATER, "impassable": Ground.IMPASSABLE_WATER}
_SWITCH = {"true": True, "false": False}
_ALSO_WRITTEN = {
    "0.25": "1/4", "0.5": "1/2", "0.75": "3/4", "¼": "1/4", "½": "1/2", "¾": "3/4",
    "quarter": "1/4", "half": "1/2", "threequarters": "3/4",
    "1": "true", "yes": "true", "0": "false", "no": "false",
}  # fmt: skip

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Mark:
    """A terrain word with its settings."""

    word: Word
    ground: Ground = Ground.FLOOR
    """What it makes of a cell that it fills."""
    cover: Cover = Cover.HALF
    open: bool = False
    locked: bool = False
    secret: bool = False
    sketched: bool = False
    fill: Literal["cells", "solid"] | None = None
    """How a closed shape is filled, where that is not left to its kind."""
    height: Feet = 0
    """Of raised ground, which leaves what fills a cell as it was."""


def word_in(text: str) -> Word | None:
    """
    >>> word_in(" Walls "), word_in("pits"), word_in("wallpaper")
    ('wall', 'impassable', None)
    """
    return _SPELLINGS.get(text.strip().lower().removesuffix("s"))


def read_mark(chain: Sequence[Tags], warnings: list[str], conventions: bool = False) -> Mark | None:
    """What something means, from the tags that apply to it with the most specific first."""
    word = _first_word(chain, warnings)
    if (word := _by_convention(chain, word) if conventions else word) is None:
        return None

    def setting(name: str, choices: Mapping[str, _Value], default: _Value) -> _Value:
        for tags in chain:
            if given := tags.properties.get(name, "").strip().lower():
                if (text := _ALSO_WRITTEN.get(bare := given.replace(" ", ""), bare)) in choices:
                    return choices[text]
                warnings.append(
                    f"{tags.place}: {name} = '{given[:40]}' is ignored: "
                    f"it must be one of {', '.join(choices)}"
                )
        return default

    ground, cover = PLAIN_GROUND.get(word, Ground.FLOOR), Cover.HALF
    if word in ("cover", "window"):
        cover = setting("cover", GRADES, cover)
    if word == "cover":
        ground = COVER_GROUND[cover]
    elif word == "difficult":
        ground = setting("ruggedness", RUGGEDNESS, Ground.DIFFICULT)
    if word in WATER and setting("water", _SWITCH, False):
        ground = WATER[word]
    fills: dict[str, Literal["cells", "solid"] | None] = {"cells": "cells", "solid": "solid"}
    return Mark(
        word,
        ground,
        cover,
        open=word == "door" and setting("open", _SWITCH, False),
        locked=word == "door" and setting("locked", _SWITCH, False),
        secret=word == "door" and setting("secret", _SWITCH, False),
        sketched=setting("sketched", _SWITCH, False),
        fill=setting("fill", fills, None),
        height=_height(chain, warnings) if word == "raised" else 0,
    )


def _by_convention(chain: Sequence[Tags], word: Word | None) -> Word | None:
    """A terrain word stands, but for a gap or a door in a layer that is merely named for walls."""
    found = None
    if word is None:
        found = blocker_in(chain)
    elif word == "wall" and not _first_word([tags._replace(layer_name="") for tags in chain], []):
        found = next(filter(None, map(switched, chain)), None)
    return None if found == "floor" else found or word


def _height(chain: Sequence[Tags], warnings: list[str]) -> Feet:
    for tags in chain:
        if given := tags.properties.get("height", "").strip():
            try:
                return values.height(given.removesuffix(".0"))
            except ValueError as error:
                warnings.append(f"{tags.place}: height = '{given[:40]}' is ignored: {error}")
    return CELL_FEET


def is_secret(chain: Sequence[Tags]) -> bool:
    return _first_word(chain, []) in SECRETS


def layer_word(name: str) -> Word | None:
    return word if (word := word_in(name)) in WORDS else None


def _first_word(chain: Sequence[Tags], warnings: list[str]) -> Word | None:
    for tags in chain:
        word = _word_of(tags, warnings)
        if word == "exit" and not any(each.properties.get("to", "").strip() for each in chain):
            warnings.append(f"{tags.place}: it is no exit until the property 'to' names a map")
            word = layer_word(tags.layer_name)
        if word:
            return word
    return None


def _word_of(tags: Tags, warnings: list[str]) -> Word | None:
    if given := tags.properties.get("terrain", "").strip():
        if word := word_in(given):
            return word
        warnings.append(
            f"{tags.place}: terrain = '{given[:40]}' is not a terrain word, so it is ignored"
            + did_you_mean(given, _SPELLINGS)
        )
    named = layer_word(tags.layer_name)
    # Half of all maps have a layer named Floor, and it is not meant to clear the walls under it.
    return word_in(tags.class_name) or (None if named == "floor" else named)
