"""Changes to a sound file that keep enough of its shape to get past the parser."""

import copy
import io
import json
import re
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, TypeAlias
from xml.etree import ElementTree

import tomlkit

from game.files.autosaves.entries import line

Mutation: TypeAlias = Callable[[bytes, Random], bytes]

_NUMBERS: list[float] = [
    0, 1, -1, 2, 3, 5, 7, 20, 99, 100, 101, 255, 999, 5000, 20_000, 2**31, -(2**31), 2**32 - 1,
    2**63, 10**30, 0.5, -0.5, 1e-9, 1e6, 1e15, 1e308,
]  # fmt: skip
_WORDS = [
    "", " ", "A1", "b2", "ZZZZ999999", "d6", "100d100", "9999999d6", "1d1-9999", "½", "1/0", "0",
    "-1", "nan", "inf", "1e999999999", "30 ft.", "true", "none", "<b>Bob</b>", "[red]x", "{0}",
    "%s", "=1+1", "\x1b[2J", "\0", "a\nb", "\u202e", "Zoe\u0308", "龍", "🐉", "²", "٣", "x" * 300,
    "../a", "..", ".", "/", "a\\b", "con", "d20", "siege", "zones", "gargantuan", "called",
    "wall", "door", "window", "zone", "deploy", "stairs", "hexagonal",
]  # fmt: skip
_OTHERS: list[Any] = [True, False, None, [], {}, [[]], [0, 0], [-1, -1], [9999, 9999], {"": 0}]
_DEVIATIONS: list[Callable[[Any], Any]] = [lambda n: n + 1, lambda n: n - 1, lambda n: -n]


def _slots(tree: Any, kind: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value's kind of place, its holder and its key there."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            place = f"{kind}.{key if isinstance(key, str) and not key.isdigit() else ''}"
            yield place, tree, key
            yield from _slots(tree[key], place)


def _like(value: Any, dice: Random) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return dice.choice(_NUMBERS) if dice.random() < 0.7 else dice.choice(_DEVIATIONS)(value)
    if isinstance(value, list) and value:
        return dice.choice([value[1:], value[:-1], value * 2, value[::-1], []])
    return dice.choice(_WORDS if isinstance(value, str) else [*_NUMBERS[:9], *_WORDS[:9], *_OTHERS])


def change_tree(tree: Any, dice: Random) -> None:
    """Every kind of place is as likely, so that a long list does not draw all the changes."""
    by_place: dict[str, list[tuple[Any, Any]]] = {}
    for place, holder, key in _slots(tree):
        by_place.setdefault(place, []).append((holder, key))
    if not by_place:
        return
    places = list(by_place.values())
    holder, key = dice.choice(kin := dice.choice(places))
    other, other_key = dice.choice(kin if dice.random() < 0.6 else dice.choice(places))
    old, roll = holder[key], dice.random()
    if roll < 0.1:
        del holder[key]
        return
    if roll < 0.2 and isinstance(holder, dict):
        holder[str(other_key)] = copy.deepcopy(other[other_key])
        return
    new = other[other_key] if roll < 0.35 else _like(old if roll < 0.9 else None, dice)
    # A save holds most things twice, and is refused at once if the two disagree.
    twins = [(h, k) for _, h, k in _slots(tree) if k == key and h == holder]
    for each, its_key in twins if dice.random() < 0.8 else [(holder, key)]:
        each[its_key] = copy.deepcopy(new)


def _changed(tree: Any, dice: Random) -> Any:
    for _ in range(dice.choice((1, 1, 1, 2, 3))):
        change_tree(tree, dice)
    return tree


def in_bytes(content: bytes, dice: Random) -> bytes:
    start = dice.randrange(min(len(content), dice.choice((64, 10**9))) + 1)
    end = start + dice.choice((0, 1, 1, 1, 4, 30, len(content)))
    filling = (dice.randbytes(min(4, end - start)), dice.choice(_WORDS).encode(), b"")
    return content[:start] + dice.choice(filling) + content[end:]


def in_json(content: bytes, dice: Random) -> bytes:
    text = json.dumps(_changed(json.loads(content), dice))
    return (text.replace("Bob", "\\ud800") if dice.random() < 0.3 else text).encode()


def in_toml(content: bytes, dice: Random) -> bytes:
    tree = _changed(tomllib.loads(content.decode()), dice)
    return tomlkit.dumps(json.loads(json.dumps(tree).replace("null", "0"))).encode()


def in_xml(content: bytes, dice: Random) -> bytes:
    root = ElementTree.fromstring(content)
    for _ in range(dice.choice((1, 1, 2, 3))):
        node, other = dice.choices(list(root.iter()), k=2)
        roll, value = dice.random(), str(dice.choice(dice.choice((_NUMBERS, _NUMBERS, _WORDS))))
        if roll < 0.1 and len(node):
            node.remove(dice.choice(list(node)))
        elif roll < 0.2:
            node.append(copy.deepcopy(other))
        elif roll < 0.3:
            node.attrib |= dice.sample(list(other.items()), min(2, len(other.attrib)))
        elif roll < 0.4 and node.attrib:
            del node.attrib[dice.choice(list(node.attrib))]
        elif node.attrib and (roll < 0.9 or not node.text):
            key = dice.choice(list(node.attrib))
            node.set(key, _with_one_part(node.attrib[key], value, dice))
        else:
            node.text = _with_one_part(node.text or "", value, dice)
    return ElementTree.tostring(root, "unicode").encode()


def _with_one_part(text: str, value: str, dice: Random) -> str:
    parts = re.split(r"([, ])", text)
    parts[dice.randrange(0, len(parts), 2)] = value
    return "".join(parts)


def in_zip(content: bytes, dice: Random) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        names = old.namelist()
        chosen = names[0] if dice.random() < 0.95 else dice.choice(names)
        for name in names:
            mutation = in_json if name.endswith(".json") else in_bytes
            new.writestr(name, mutation(old.read(name), dice) if name == chosen else old.read(name))
    return packed.getvalue()


def in_journal(content: bytes, dice: Random) -> bytes:
    """With the checksums made right again, since they would stop any change at the door."""
    texts = [stored[9:] for stored in content.splitlines()]
    at, roll = dice.choice((1, dice.randrange(1, len(texts)))), dice.random()
    if roll < 0.85:
        texts[at] = in_json(texts[at], dice)
    else:
        texts[at : at + 1] = dice.choices(texts, k=dice.choice((0, 2)))
    changed, checksum = b"", 0
    for text in texts:
        stored, checksum = line(text, checksum)
        changed += stored
    return changed


def in_dice(content: bytes, dice: Random) -> bytes:
    pieces = [*"dD+-−– 0123456789", "d100", "100d", "9999", "%", "x", "½", "²", "٣", "ｄ", "\n"]
    text = list(content.decode())
    for _ in range(dice.randint(1, 4)):
        at = dice.randint(0, len(text))
        text[at : at + dice.randint(0, 1)] = dice.choices(pieces, k=dice.randint(0, 2))
    return "".join(text).encode()


def in_words(content: bytes, dice: Random) -> bytes:
    """Keeps only a stretch of the text, so that its changes are not lost in it."""
    pieces = re.findall(r"[a-zA-Z]+|\d+|.|\n", content.decode())
    start = dice.randrange(len(pieces))
    pieces = pieces[max(0, start - 600) : start + 600]
    for _ in range(dice.randint(1, 40)):
        at = dice.randrange(len(pieces) + 1)
        others = dice.choice((pieces, pieces, _WORDS, _NUMBERS, "()[]/,;:+-—*\t\n"))
        pieces[at : at + dice.randint(0, 2)] = [str(dice.choice(others))] * dice.randint(0, 2)
    return "".join(pieces).encode()


BY_SUFFIX: dict[str, Mutation] = {
    ".toml": in_toml,
    ".dice": in_dice,
    ".txt": in_words,
    ".journal": in_journal,
    **dict.fromkeys((".tmx", ".tsx", ".tx"), in_xml),
    **dict.fromkeys((".tmj", ".tsj", ".uvtt", ".json"), in_json),
    **dict.fromkeys((".battle", ".campaign"), in_zip),
}
