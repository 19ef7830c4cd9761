"""From the bytes that an editor or a shell wrote to the text that was typed."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

import chardet

from game.files.errors import FileError

WINDOWS = "cp1252"
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def decoded(content: bytes, legacy: str = WINDOWS, errors: str = "strict") -> str:
    r"""UTF-8 or UTF-16, with or without a BOM, or else `legacy`. Raises UnicodeDecodeError.

    >>> {decoded('name = "Zoë"\r\n'.encode(way)) for way in ("utf-8-sig", "utf-16", "cp1252")}
    {'name = "Zoë"\n'}
    """
    text = exact_text(content, legacy, errors)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a BOM in the middle.
    return text.replace("\ufeff", "")


def exact_text(content: bytes, legacy: str = WINDOWS, errors: str = "strict") -> str:
    """With its own line endings, for editing."""
    return content.decode(_encoding(content, legacy), errors)


def _encoding(content: bytes, legacy: str) -> str:
    """UTF-8 for what is no text, whose decoding then raises the error that says where."""
    whole, known = len(content) + 1, [*_UNICODE, legacy]
    found = chardet.detect(
        content, max_bytes=whole, include_encodings=known, no_match_encoding=legacy
    )
    return found["encoding"] or "utf-8"


def encoded_like(content: bytes, text: str, legacy: str = WINDOWS) -> bytes:
    """In the encoding of `content`, or in UTF-8 if that lacks one of the letters."""
    try:
        return text.encode(_encoding(content, legacy))
    except UnicodeEncodeError:
        return text.encode()


def newline_of(text: str) -> str:
    return next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")


def lines_of(stream: BufferedIOBase) -> Iterator[str]:
    """Each as soon as it has come whole. What cannot be read is replaced."""
    for batch in _batches(stream):
        yield from decoded(batch, errors="replace").removesuffix("\n").split("\n")


def _batches(stream: BufferedIOBase) -> Iterator[bytes]:
    """What has come so far, whenever it ends with a line."""
    batch = b""
    while more := stream.read1():
        batch += more
        if batch.endswith((b"\n", b"\n\0")):
            yield batch
            batch = b""
    if batch:
        yield batch


def text_of(path: Path, content: bytes, legacy: str = WINDOWS) -> str:
    """As `decoded`, but raises FileError."""
    try:
        return decoded(content, legacy)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        known = f"UTF-8, UTF-16 or {codecs.lookup(legacy).name.replace('cp', 'Windows-')}"
        problem = f"this is not {known} text: save the file again with UTF-8 as its encoding"
        raise FileError(path, problem, f"line {line}") from None
