"""The text in a user's file or pipe. chardet alone says what its encoding is."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

import chardet

from game.files.errors import FileError

WINDOWS = "cp1252"
_NOT_TEXT = "it is not text, or is full of control characters"
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def _encoding(content: bytes, code_page: str) -> str:
    """Offered every code page, chardet would misread short files."""
    whole, known = len(content) + 1, [*_UNICODE, code_page]
    found = chardet.detect(
        content, max_bytes=whole, include_encodings=known, no_match_encoding=code_page
    )
    if found["encoding"] is None:
        raise UnicodeDecodeError(code_page, content, 0, len(content), _NOT_TEXT)
    return found["encoding"]


def exact_text(content: bytes, code_page: str = WINDOWS, errors: str = "strict") -> str:
    """The text with its own line endings, for editing. Raises UnicodeDecodeError."""
    return content.decode(_encoding(content, code_page), errors)


def decoded(content: bytes, errors: str = "strict") -> str:
    r"""The text with plain line endings. Raises UnicodeDecodeError.

    >>> {decoded('name = "Zoë"\r\n'.encode(way)) for way in ("utf-8-sig", "utf-16", "cp1252")}
    {'name = "Zoë"\n'}
    """
    return _plain(exact_text(content, errors=errors))


def _plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a BOM in the middle.
    return text.replace("\ufeff", "")


def text_of(path: Path, content: bytes, code_page: str = WINDOWS, *, exact: bool = False) -> str:
    """A file's text, with plain line endings unless `exact`. Raises FileError."""
    try:
        text = exact_text(content, code_page)
    except UnicodeDecodeError as error:
        if error.reason == _NOT_TEXT:
            raise FileError(path, _NOT_TEXT) from None
        line = error.object.count(b"\n", 0, error.start) + 1
        known = f"UTF-8, UTF-16 or {codecs.lookup(code_page).name.replace('cp', 'Windows-')}"
        problem = f"this is not {known} text: save the file again with UTF-8 as its encoding"
        raise FileError(path, problem, f"line {line}") from None
    return text if exact else _plain(text)


def encoded_like(content: bytes, text: str, code_page: str = WINDOWS) -> bytes:
    """The text in the encoding of `content`, or in UTF-8 if that lacks one of the letters."""
    try:
        return text.encode(_encoding(content, code_page))
    except UnicodeEncodeError:
        return text.encode()


def newline_of(text: str) -> str:
    return next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")


def lines_of(stream: BufferedIOBase) -> Iterator[str]:
    """A pipe's lines, each as soon as it has come whole. What cannot be read is replaced."""
    for batch in _batches(stream):
        try:
            yield from decoded(batch, errors="replace").removesuffix("\n").split("\n")
        except UnicodeDecodeError:
            yield from ("\N{REPLACEMENT CHARACTER}" for _ in batch.splitlines())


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
