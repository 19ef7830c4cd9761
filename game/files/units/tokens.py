"""What is on a token: an emblem, or the user's own picture from a file beside the scenario."""

import re
from functools import lru_cache
from pathlib import Path

from game.battle.model.stats import LEAST_CROP, Crop, StatBlock
from game.files.disk import files_in, holds, read_bytes, write_beside_others
from game.files.errors import did_you_mean, quoted
from game.files.images import DamagedPictureError, PictureError, size_of, suffix_of
from game.files.maps.game_map import picture_key
from game.files.names import beside
from game.files.toml import values
from game.files.toml.tables import Table, reference_in

_ALSO_FOR = {
    "sword": "fighter warrior longsword shortsword greatsword broadsword scimitar rapier sabre",
    "shield": "guard soldier paladin",
    "axe": "barbarian dwarf battleaxe greataxe handaxe waraxe hatchet",
    "bow": "archer ranger hunter elf longbow shortbow",
    "crossbow": "crossbowman",
    "dagger": "knife assassin",
    "spear": "spearman pike halberd glaive javelin lance trident",
    "mace": "flail morningstar",
    "hammer": "warhammer smith",
    "club": "thug cudgel greatclub",
    "fist": "monk brawler fists punch slam unarmed",
    "staff": "wizard mage sorcerer druid witch warlock illusionist quarterstaff",
    "holy": "cleric priest priestess acolyte",
    "helm": "knight captain",
    "crown": "king queen chief boss lord",
    "hood": "rogue thief bandit cultist",
    "tankard": "innkeeper barkeep drunk bard",
    "goblin": "hobgoblin kobold",
    "orc": "",
    "ogre": "giant",
    "troll": "",
    "skull": "skeleton lich wight wraith ghost",
    "zombie": "ghoul mummy",
    "wolf": "dog hound worg",
    "bear": "",
    "rat": "",
    "spider": "",
    "snake": "serpent viper",
    "bat": "vampire",
    "dragon": "drake wyrm wyvern",
    "flame": "fire elemental",
    "claw": "claws bite talons",
    "moth": "",
    "candle": "",
}

EMBLEMS = tuple(_ALSO_FOR)
_WEAPONS = ("sword", "axe", "bow", "crossbow", "dagger", "spear", "mace", "hammer", "club", "staff")
_BY_WORD = {word: emblem for emblem, also in _ALSO_FOR.items() for word in (emblem, *also.split())}


def emblem_for(stats: StatBlock, for_a_character: str = "helm") -> str:
    """From the last telling word of its name ("giant rat"), or else of its first attack's."""
    names = (stats.name, *(attack.name for attack in stats.attacks[:1]))
    return next(filter(None, map(_named, names)), "claw" if stats.is_monster else for_a_character)


def emblem_by_looks(stats: StatBlock) -> str:
    """For one that is not identified: from what the players call it, or the weapon in its hand."""
    weapon = _named(stats.attacks[0].name) if stats.attacks else None
    return _named(stats.name) or (weapon if weapon in _WEAPONS else "claw")


@lru_cache(1024)
def _named(name: str) -> str | None:
    words = reversed(re.findall(r"\w+", name.casefold()))
    forms = (form for word in words for form in (word, re.sub("ves$", "f", word).removesuffix("s")))
    return next(filter(None, map(_BY_WORD.get, forms)), None)


LARGEST_PICTURE = 30_000_000


def read_token_picture(figure: Table, pictures: dict[str, bytes]) -> str:
    """Adds the picture to `pictures` and returns its key."""
    typed = reference_in(figure, "picture")
    path = beside(figure.path, typed)
    if path is None:
        mend = did_you_mean(typed, (file.name for file in files_in(figure.path.parent)))
        raise figure.error(f"there is no picture {quoted(typed)} beside this file{mend}")
    content = read_bytes(path, LARGEST_PICTURE)
    if fault := picture_fault(content):
        raise figure.bad_value("picture", fault)
    pictures[key := picture_key(content)] = content
    return key


def read_crop(figure: Table) -> Crop:
    least = {"x": 0, "y": 0, "size": LEAST_CROP}
    table = figure.table("crop", least)
    return Crop(**{key: table.need(key, values.between(least[key], 100)) for key in table.raw})


def picture_fault(content: bytes) -> str | None:
    """Why it cannot be a token's picture."""
    try:
        size_of(content)
    except DamagedPictureError:
        pass  # Its token shows the emblem, which is no reason to refuse a scenario.
    except PictureError as error:
        return str(error)
    return f"it is over {LARGEST_PICTURE // 10**6} MB" if len(content) > LARGEST_PICTURE else None


def write_token_picture(file: Path, content: bytes, typed_before: list[str]) -> str:
    """The name by which `file` can refer to this picture, which is written only if need be."""
    for typed in typed_before:
        if (path := beside(file, typed)) and holds(path, content):
            return typed
    stem, suffix = f"token-{picture_key(content)[:12]}", suffix_of(content)
    return write_beside_others(file.parent / f"{stem}{suffix}", content).name
