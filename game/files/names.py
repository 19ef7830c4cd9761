"""Between what users call things and what files are called."""

import os
import re
import unicodedata
from itertools import chain, count
from pathlib import Path

_DEVICE = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE
)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_ON_A_NETWORK = re.compile(r"//|/\?\?/")
_SHARE = re.compile(r"//[^/?.][^/]*/[^/]+/")
_LONGEST_STEM = 55
"""At four bytes a letter, this leaves room for a number and a suffix."""


def without_terminal_codes(text: str) -> str:
    """Text that was kept from a terminal has them, for its colours."""
    return _TERMINAL_CODE.sub("", text)


def tidy_name(name: str) -> str:
    r"""A name from a file's name or another program's file, fit to be shown and stored.

    >>> tidy_name(" Cafe\u0301\n\x1b[2J")
    'Café'
    """
    name = unicodedata.normalize("NFC", without_terminal_codes(name))
    return " ".join(_UNPRINTABLE.sub(" ", name).split())


def is_device_name(name: str) -> bool:
    """Windows takes these for devices, in any folder and with any suffix."""
    return bool(_DEVICE.fullmatch(name))


def file_title(name: str, otherwise: str) -> str:
    """A stem that every system allows, and that names no other folder.

    >>> file_title("../Tomb: part 2.", "Battle"), file_title("Aux", ""), file_title("..", "Battle")
    ('Tomb part 2', '_Aux', 'Battle')
    >>> file_title("The Iron Company against Red Tusk Raiders against Barrow Host", "")
    'The Iron Company against Red Tusk Raiders against…'
    """
    title = tidy_name(_FORBIDDEN.sub("", name)).lstrip(".~$ ")
    if len(title) > _LONGEST_STEM:
        words = title[:_LONGEST_STEM].rpartition(" ")[0]
        title = f"{words}…" if words else title[:_LONGEST_STEM]
    title = title.rstrip(". ")
    return f"_{title}" if is_device_name(title) else title or otherwise


def file_stem(name: str) -> str:
    """As `file_title`, in small letters and with hyphens.

    >>> file_stem("The Lich's Tomb: part 2"), file_stem("CON"), file_stem("हिन्दी")
    ('the-lichs-tomb-part-2', '_con', 'हिन्दी')
    """
    letters = (
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in re.sub("['’]", "", name.lower())
    )
    return file_title("-".join("".join(letters).split()), "scenario")


def leaves_for_the_network(folder: str, reference: str) -> bool:
    r"""Whether it names a Windows share or device, other than the share that the folder is on.

    Merely looking for such a file can hang, and has Windows offer the user's password to the host.

    >>> leaves_for_the_network(r"C:\Maps", r"\\host\art\floor.png")
    True
    """
    home, wanted = (each.replace("\\", "/").lower() for each in (folder, reference))
    own = _SHARE.match(f"{home}/")
    return bool(_ON_A_NETWORK.match(wanted)) and not (own and wanted.startswith(own[0]))


def is_out_of_bounds(folder: Path, reference: str) -> bool:
    """As `leaves_for_the_network`, for a folder that may be relative or on a mapped drive."""
    return leaves_for_the_network("", reference) and leaves_for_the_network(
        os.path.realpath(folder), reference
    )


def absence(folder: Path, reference: str) -> str:
    """Why a reference led to no file, to follow "it"."""
    if is_out_of_bounds(folder, reference):
        return "is on a network path, which is never followed (copy it beside this file)"
    return "is missing"


def file_at(folder: Path, reference: str) -> Path | None:
    """The ordinary file that a reference leads to, as Windows or macOS would find it.

    Either slash will do, any letter case, and either way of writing an accent.
    """
    if is_out_of_bounds(folder, reference):
        return None
    path = folder / reference.replace("\\", "/")
    try:
        found = path if path.is_file() else _in_any_spelling(path)
        return found if found.is_file() else None
    except (OSError, ValueError):
        return None


def _in_any_spelling(path: Path) -> Path:
    # As Tiled does, take "gone/../a.png" to be "a.png".
    whole = Path(os.path.normpath(path.absolute()))
    found = Path(whole.anchor)
    for part in whole.parts[1:]:
        if not (found / part).exists():
            wanted = _caseless(part)
            alike = (near for near in found.iterdir() if _caseless(near.name) == wanted)
            part = min(alike, default=found / part).name
        found /= part
    return found


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


def in_words(stem: str) -> str:
    """A file's name as a title, unless it is one already.

    >>> in_words("the-old_keep"), in_words("Half-orc camp")
    ('The old keep', 'Half-orc camp')
    """
    words = stem if " " in stem else " ".join(re.sub(r"[-_]", " ", stem).split()) or stem
    return words[:1].upper() + words[1:]


def unused(path: Path) -> Path:
    """The path, or else the first like it with a number that no file has."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def is_same_file(one: Path, other: Path) -> bool:
    """However each is spelt. False if either is not there."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def beside(file: Path, typed: str) -> Path | None:
    """The file that another names, with either slash and in any letter case, as on Windows."""
    return file_at(file.parent, typed)
