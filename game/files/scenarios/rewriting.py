"""Writes plain keys as TOML, over the file's old text so that its comments stay."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.files.errors import FileError
from game.files.scenarios.tables import plain_key
from game.files.scenarios.toml_text import in_small_letters, read_text
from game.files.scenarios.values import folded
from game.files.user_files import write_user_file

_HEADINGS = {
    "house_rules": "[house_rules]",
    "objective": "[objective]",
    "side": "[[side]]",
    "power": "[[power]]",
    "figure": "[[figure]]",
}
_HEADING = re.compile(r"^[ \t]*\[\[?[ \t]*([\w-]+)[ \t]*\]\]?([ \t]*#.*)?[ \t]*$", re.MULTILINE)


@dataclass
class Section:
    """The top of a file or one table. Unlike tomlkit's, it owns the comments above its heading."""

    kind: str
    keys: tomlkit.TOMLDocument = field(default_factory=tomlkit.document)
    above: str = ""
    beside: str = ""


def old_sections(path: Path) -> list[Section]:
    """Empty if there is no file, or none that can be read as TOML."""
    try:
        top, *parts = _HEADING.split(in_small_letters(read_text(path)))
        sections, above = [], ""
        for kind, beside, body in [("", "", top), *zip(*[iter(parts)] * 3, strict=True)]:
            keys, below = _less_last_comments(body)
            sections.append(Section(plain_key(kind), tomlkit.parse(keys), above, beside or ""))
            above = below
    except (FileError, TOMLKitError, RecursionError, ValueError):
        return []
    return [*sections, Section("end", above=above)]


def _less_last_comments(body: str) -> tuple[str, str]:
    lines = re.findall(".*\n?", body)
    end = len(lines)
    while end and lines[end - 1].lstrip()[:1] in ("", "#"):
        end -= 1
    return "".join(lines[:end]).strip() + "\n", "".join(lines[end:]).strip()


def rewrite(path: Path, old: list[Section], keys: dict[str, Any]) -> None:
    """`keys` has a list of rows for each kind of table."""
    spare: dict[tuple[str, str], list[Section]] = {}
    for section in old:
        spare.setdefault(_title(section.kind, section.keys), []).append(section)
    top = {key: value for key, value in keys.items() if key not in _HEADINGS}
    rows = [("", top), *((kind, row) for kind in _HEADINGS for row in keys.get(kind, ()))]
    texts = []
    for kind, row in [*rows, ("end", {})]:
        same = spare.get(_title(kind, row))
        texts.append(_text(same.pop(0) if same else Section(kind), row))
    write_user_file(path, ("\n\n".join(filter(None, texts)) + "\n").encode())


def _title(kind: str, row: dict[str, Any]) -> tuple[str, str]:
    """What an old table and a new one share if they are about the same thing."""
    keys = {plain_key(key): value for key, value in row.items()}
    return kind, folded(
        str(keys.get("name") or keys.get("unit") or keys.get("archetype"))
    ) if kind else ""


def _text(section: Section, keys: dict[str, Any]) -> str:
    table = section.keys
    for typed in [typed for typed in table if typed not in keys]:
        del table[typed]
    for key, value in keys.items():
        if key not in table or table[key] != value:
            table[key] = _inline(value)
    heading = _HEADINGS.get(section.kind, "") + section.beside
    return "\n".join(filter(None, (section.above, heading, table.as_string().strip())))


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = ", ".join(
            f"{key} = {tomlkit.item(_inline(v)).as_string()}" for key, v in value.items()
        )
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, list) and any(isinstance(row, dict) for row in value):
        rows = tomlkit.array()
        rows.extend(map(_inline, value))
        return rows.multiline(len(value) > 1)
    return value
