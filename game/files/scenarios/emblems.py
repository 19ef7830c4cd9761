"""The emblem on a token whose stat block names none."""

import re

from game.battle.model.stats import StatBlock

_ALSO_FOR = {
    "sword": "fighter warrior longsword shortsword greatsword broadsword scimitar rapier sabre",
    "shield": "guard soldier paladin",
    "axe": "barbarian dwarf battleaxe greataxe handaxe hatchet",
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
}

EMBLEMS = tuple(_ALSO_FOR)
_WEAPONS = ("sword", "axe", "bow", "crossbow", "dagger", "spear", "mace", "hammer", "club", "staff")
_BY_WORD = {word: emblem for emblem, also in _ALSO_FOR.items() for word in (emblem, *also.split())}


def emblem_for(stats: StatBlock) -> str:
    """From the last telling word of its name ("giant rat"), or else of its first attack's."""
    names = (stats.name, *(attack.name for attack in stats.attacks[:1]))
    return next(filter(None, map(_named, names)), "claw" if stats.is_monster else "helm")


def emblem_by_looks(stats: StatBlock) -> str:
    """For one that is not identified: from what the players call it, or the weapon in its hand."""
    weapon = _named(stats.attacks[0].name) if stats.attacks else None
    return _named(stats.name) or (weapon if weapon in _WEAPONS else "claw")


def _named(name: str) -> str | None:
    words = reversed(re.findall(r"\w+", name.casefold()))
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), None)
