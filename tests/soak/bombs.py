"""Small files that stand for far too much, and large ones that are past the limits."""

import base64
import gzip
import io
import json
import os
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import zstandard

Maker: TypeAlias = Callable[[Path], Path]
"""Writes its files in a folder, and gives the one to open."""

_MEGABYTE = bytes(10**6)
_ORC = '[[figure]]\nunit = "orc"\n'


def written(name: str, content: str | bytes, folder: Path) -> Path:
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def tmx(inside: str, folder: Path, side: int = 2, before: str = "") -> Path:
    sizes = f'width="{side}" height="{side}" tilewidth="1" tileheight="1"'
    return written("map.tmx", f"{before}<map {sizes}>{inside}</map>", folder)


def layer(packed: bytes, compression: str = "zlib", name: str = "") -> str:
    text = base64.b64encode(packed).decode()
    data = f'<data encoding="base64" compression="{compression}">{text}</data>'
    return f'<layer name="{name}">{data}</layer>'


def full_layer(name: str, side: int = 1000) -> str:
    return layer(zlib.compress(b"\1\0\0\0" * side**2), name=name)


def zeros(megabytes: int) -> bytes:
    """A zlib stream of them, made without ever holding them."""
    packer = zlib.compressobj(9)
    first, repeated = (packer.compress(_MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    checksum = (megabytes * 10**6 % 65521) << 16 | 1
    return first + repeated * (megabytes - 1) + b"\3\0" + checksum.to_bytes(4)


def chunk(name: bytes, content: bytes = b"") -> bytes:
    return len(content).to_bytes(4) + name + content + zlib.crc32(name + content).to_bytes(4)


def png(width: int, height: int, pixels: bytes, more: bytes = b"") -> bytes:
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + more + chunk(b"IDAT", pixels) + chunk(b"IEND")


def zipped(entries: dict[str, bytes], folder: Path) -> Path:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in entries.items():
            file.writestr(name, content)
    return written("a.battle", packed.getvalue(), folder)


def _sparse(name: str, folder: Path) -> Path:
    os.truncate(written(name, b"", folder), 20 * 10**9)
    return folder / name


def _entities(folder: Path) -> Path:
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return tmx("&e10;", folder, before=f'<!DOCTYPE map [<!ENTITY e0 "ha">{levels}]>')


def _default_attributes(folder: Path) -> Path:
    before = f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"x" * 10**6}">]>'
    return tmx("<a/>" * 10_000, folder, before=before)


def _templated(template: str, uses: int, folder: Path) -> Path:
    written("a.tx", f"<template>{template}</template>", folder)
    return tmx("<objectgroup>" + '<object template="a.tx"/>' * uses + "</objectgroup>", folder)


def _shapes(thing: str, count: int, folder: Path) -> Path:
    return tmx(f"<objectgroup>{thing * count}</objectgroup>", folder, 1000)


def _pictures(folder: Path) -> Path:
    for number in range(20):
        written(f"{number}.png", png(14_000, 14_000 - number, zeros(780)), folder)
    layers = (f'<imagelayer><image source="{number}.png"/></imagelayer>' for number in range(20))
    return tmx("".join(layers), folder)


def _wide_json(side: int, folder: Path) -> Path:
    sizes = {"width": side, "height": side, "tilewidth": 1, "tileheight": 1}
    tiles = {"type": "tilelayer", "data": [1] * side**2}
    return written("a.tmj", json.dumps(sizes | {"layers": [tiles]}), folder)


def _long_walls(folder: Path) -> Path:
    walls = [[{"x": 1, "y": 1 + n / 10**5}, {"x": 2, "y": 2}] for n in range(150_000)]
    export = {"resolution": {"map_size": {"x": 9, "y": 9}}, "line_of_sight": walls}
    return written("a.uvtt", json.dumps(export), folder)


def _scene(folder: Path, **lists: list[object]) -> Path:
    scene = {"width": 50_000, "height": 50_000, "grid": 50, "padding": 0}
    return written("a.json", json.dumps(scene | lists), folder)


def _wide_export(folder: Path) -> Path:
    image = base64.b64encode(png(30_000, 30_000, os.urandom(10**8))).decode()
    export = {"resolution": {"map_size": {"x": 200, "y": 200}}, "image": image}
    return written("a.uvtt", json.dumps(export), folder)


def _huge_token(folder: Path) -> Path:
    return written("a.toml", f'{_ORC}picture = "{_sparse("a.png", folder).name}"', folder)


def _long_history(folder: Path) -> Path:
    sides = b'{"name":""},' * 8_000_000
    text = b'{"format":1,"first":{"rules":"siege","sides":[' + sides + b'{"name":""}]}}'
    return zipped({"battle.json": text}, folder)


_DOT = zlib.compress(bytes(5))
_RING = " ".join(f"{n % 2},{n % 3}" for n in range(50_000))

BOMBS: dict[str, Maker] = {
    "XML entities": _entities,
    "XML default attributes": _default_attributes,
    "XML nested 900,000 deep": lambda at: tmx("<group>" * 900_000 + "</group>" * 900_000, at),
    "XML of 20 million elements": lambda at: tmx("<a/>" * 20_000_000, at),
    "JSON nested a million deep": partial(written, "a.tmj", "[" * 10**6),
    "JSON of 30 million lists": lambda at: written("a.tmj", f"[{'[],' * 30_000_000}0]", at),
    "TOML nested 50,000 deep": partial(written, "a.toml", "a = " + "[" * 50_000),
    "TOML key of 50,000 parts": partial(written, "a.toml", "a." * 50_000 + "a = 1"),
    "zlib layer of 10 GB": lambda at: tmx(layer(zeros(10_000)), at),
    "gzip layer of 200 MB": lambda at: tmx(layer(gzip.compress(_MEGABYTE * 200), "gzip"), at),
    "zstd layer of 500 MB": lambda at: tmx(layer(zstandard.compress(_MEGABYTE * 500), "zstd"), at),
    "CSV layer of 30 million tiles": lambda at: tmx(
        f'<layer><data encoding="csv">{"11," * 30_000_000}</data></layer>', at
    ),
    "1,000 full layers": lambda at: tmx(full_layer("") * 1000, at, 1000),
    "a million door tiles": lambda at: tmx(full_layer("door"), at, 1000),
    "a million different tiles": lambda at: tmx(
        layer(zlib.compress(struct.pack("<1000000I", *range(10**6)))), at, 1000
    ),
    "500 zones, each the whole map": partial(
        _shapes, '<object type="zone" width="1000" height="1000"/>', 500
    ),
    "5,000 shapes, each the whole map": partial(
        _shapes, '<object type="difficult" width="1000" height="1000"/>', 5000
    ),
    "400,000 objects": partial(_shapes, '<object type="wall" x="1"/>', 400_000),
    "150,000 walls in Universal VTT": _long_walls,
    "100,000 walls in a Foundry scene": lambda at: _scene(
        at, walls=[{"c": [n, 0, n, 99]} for n in range(100_000)]
    ),
    "Universal VTT of 133 MB, with too wide a picture": _wide_export,
    "template that uses itself": partial(_templated, '<object template="a.tx"/>', 1),
    "long template, used 10,000 times": partial(
        _templated, f'<object><polygon points="{_RING}"/></object>', 10_000
    ),
    "map of 100,000 cells a side": lambda at: tmx("", at, 100_000),
    "JSON map of 3,000 cells a side": partial(_wide_json, 3000),
    "PNG of 50,000 pixels a side": lambda at: written(
        "a.png", png(50_000, 50_000, zeros(9999)), at
    ),
    "PNG with 7 GB of text": lambda at: written(
        "a.png",
        png(1, 1, _DOT, chunk(b"zTXt", b"a\0\0" + zlib.compress(b"a" * 7 * 10**6)) * 999),
        at,
    ),
    "PNG of 8 million chunks": lambda at: written(
        "a.png", png(1, 1, _DOT, chunk(b"none") * 8_000_000), at
    ),
    "JPEG of 100 MB of padding": lambda at: written("a.jpg", b"\xff\xd8\xff" + _MEGABYTE * 100, at),
    "20 pictures of 196 megapixels": _pictures,
    "zip of 200 MB of battle": lambda at: zipped({"battle.json": _MEGABYTE * 200}, at),
    "zip of 8 million sides": _long_history,
    "zip of 499 MB of pictures": lambda at: zipped(
        {"battle.json": b"{}", "pictures/a": _MEGABYTE * 499}, at
    ),
    "9999999d6": partial(written, "a.toml", _ORC + 'attacks = [{ damage = "9999999d6" }]'),
    "count = 999999999": partial(written, "a.toml", _ORC + "count = 999999999"),
    "5,000 figures": partial(written, "a.toml", _ORC * 5000),
    "150,000 figures": partial(written, "a.toml", _ORC * 150_000),
    "token picture of 20 GB": _huge_token,
    **{
        f"{suffix} file of 20 GB": partial(_sparse, f"a{suffix}")
        for suffix in (".toml", ".tmx", ".uvtt", ".png", ".battle")
    },
}
