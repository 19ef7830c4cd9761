"""From the bytes that an editor or a shell wrote to the text that was typed."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from game.files.errors import FileError

WINDOWS = "cp1252"


def decoded(content: bytes, legacy: str = WINDOWS) -> str:
    r"""UTF-8 or UTF-16, with or without a BOM, or else `legacy`. Raises UnicodeDecodeError.

    >>> {decoded("Zoë\r\n".encode(way)) for way in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")}
    {'Zoë\n'}
    """
    text = exact_text(content, legacy)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a BOM in the middle.
    return text.replace("\ufeff", "")


def exact_text(content: bytes, legacy: str = WINDOWS) -> str:
    """With its own line endings, for editing."""
    return _text_and_encoding(content, legacy)[0]


def _text_and_encoding(content: bytes, legacy: str) -> tuple[str, str]:
    # JSON's test serves any format that starts with an ASCII character, as all of ours do.
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        return content.decode(legacy), legacy


def encoded_like(content: bytes, text: str, legacy: str = WINDOWS) -> bytes:
    """In the encoding of `content`, or in UTF-8 if that lacks one of the letters."""
    try:
        return text.encode(_text_and_encoding(content, legacy)[1])
    except UnicodeEncodeError:
        return text.encode()


def newline_of(text: str) -> str:
    return next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each as soon as it comes, unless they are UTF-16. What cannot be read is replaced."""
    head = stream.read(2)
    head += b"" if head.endswith(b"\n") else stream.readline()
    is_wide = json.detect_encoding(head[:2]) != "utf-8"
    for part in [head + stream.read()] if is_wide else chain([head], stream):
        try:
            text = decoded(part)
        except UnicodeDecodeError as error:
            text = error.object.decode(error.encoding.replace("charmap", WINDOWS), "replace")
        yield from text.removesuffix("\n").split("\n")


def text_of(path: Path, content: bytes, legacy: str = WINDOWS) -> str:
    """As `decoded`, but raises FileError."""
    try:
        return decoded(content, legacy)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        known = f"UTF-8, UTF-16 or {codecs.lookup(legacy).name.replace('cp', 'Windows-')}"
        problem = f"this is not {known} text: save the file again with UTF-8 as its encoding"
        raise FileError(path, problem, f"line {line}") from None
