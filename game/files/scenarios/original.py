"""A scenario's or band's file as it was opened, which saving edits."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from game.battle.model.data import Data
from game.board.terrain import Area
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.scenarios.drafts import read_draft

Rows: TypeAlias = tuple[int | None, ...]
"""For each figure or unit, the index of its `[[figure]]` table. None for one that is new."""


class Original(Data):
    """A file's content, and the table that each figure came from. `Original()` is no file."""

    content: bytes = b""
    rows: Rows = ()
    areas: tuple[Area, ...] = ()
    """The map's deployment areas, by which one that is renamed is known again."""


def original_at(
    path: Path | None, names: Sequence[str], *, is_scenario: bool, whole_tables: bool = False
) -> Original:
    """The file as it is now, with each name matched to the next figure that has it.

    With `whole_tables` a name stands for all the figures of a table. A file of another kind,
    or one that cannot be read, is no original.
    """
    try:
        if path is None or bool((draft := read_draft(path)).map_path) != is_scenario:
            return Original()
        content = read_bytes(path)
    except FileError:
        return Original()
    spare: dict[str, list[int]] = {}
    for row, group in enumerate(draft.groups):
        spare.setdefault(group.stats.name, []).extend([row] * (1 if whole_tables else group.count))
    return Original(content, tuple(spare[n].pop(0) if spare.get(n) else None for n in names))


def rows_after(rows: Rows, before: Sequence[object], after: Sequence[object]) -> Rows:
    """Follows one edit, which either changes items where they are, or adds or removes some."""
    if len(before) == len(after):
        return rows
    spare: dict[object, list[int | None]] = {}
    for item, row in zip(before, rows, strict=False):
        spare.setdefault(item, []).append(row)
    return tuple(spare[item].pop(0) if spare.get(item) else None for item in after)
