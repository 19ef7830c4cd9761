"""Writes plain keys as TOML, over the file's old text so that its comments stay."""

from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from game.files.disk import write_atomically
from game.files.errors import FileError
from game.files.scenarios.tables import plain_key, read_text
from game.files.scenarios.values import folded

_TABLES = ("house_rules", "side", "figure")


def old_document(path: Path) -> tomlkit.TOMLDocument:
    """Empty if there is no file, or none that can be read as TOML."""
    try:
        return tomlkit.parse(read_text(path).replace("\r\n", "\n"))
    except (FileError, TOMLKitError):
        return tomlkit.document()


def old_rows(document: tomlkit.TOMLDocument, key: str) -> list[items.Table]:
    rows = next((rows for typed, rows in document.items() if plain_key(typed) == key), None)
    return list(rows) if isinstance(rows, items.AoT) else []


def rewrite(path: Path, old: tomlkit.TOMLDocument, keys: dict[str, Any]) -> None:
    sections = []
    if keys["house_rules"]:
        house = old.get("house_rules")
        house = house if isinstance(house, items.Table) else tomlkit.table()
        sections.append(_section("[house_rules]", house, keys["house_rules"]))
    for key in ("side", "figure"):
        spare = old_rows(old, key)
        sections += [_section(f"[[{key}]]", _claim(spare, row), row) for row in keys[key]]
    _update(old, {key: value for key, value in keys.items() if key not in _TABLES})
    parts = (part.strip() for part in (old.as_string(), *sections))
    write_atomically(path, ("\n\n".join(parts) + "\n").encode())


def _section(heading: str, table: items.Table, keys: dict[str, Any]) -> str:
    _update(table, keys)
    return f"{heading}{table.trivia.comment_ws}{table.trivia.comment}\n{table.as_string()}"


def _claim(spare: list[items.Table], row: dict[str, Any]) -> items.Table:
    """The old table for the same figure or side, or else a new one."""
    for index, table in enumerate(spare):
        if _title(table) == _title(row):
            return spare.pop(index)
    return tomlkit.table()


def _title(row: dict[str, Any]) -> str:
    keys = {plain_key(key): value for key, value in row.items()}
    return folded(str(keys.get("name") or keys.get("unit")))


def _update(table: dict[str, Any], keys: dict[str, Any]) -> None:
    for typed, value in list(table.items()):
        # A sub-table's heading would be lost when its parent is written out alone.
        if typed not in keys or isinstance(value, items.Table | items.AoT):
            del table[typed]
    for key, value in keys.items():
        if key not in table or table[key] != value:
            table[key] = _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {tomlkit.item(v).as_string()}" for key, v in value.items())
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, list) and value and isinstance(value[0], dict):
        rows = tomlkit.array()
        rows.extend(map(_inline, value))
        return rows.multiline(len(value) > 1)
    return value
