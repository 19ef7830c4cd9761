"""Edits a TOML file's text to hold new values, and changes no line that need not change."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.files.decoding import encoded_like, exact_text, newline_of
from game.files.errors import FileError
from game.files.toml.tables import plain_key
from game.files.toml.toml_text import QUOTED_OR_COMMENT, parse_toml, strict_toml

Keys: TypeAlias = dict[str, Any]
Sources: TypeAlias = Sequence[int | None]
"""For each table of a list, the index of the old one that it comes from. None for a new one."""

_HEADINGS = {
    "house_rules": "[house_rules]",
    "objective": "[objective]",
    "side": "[[side]]",
    "power": "[[power]]",
    "figure": "[[figure]]",
}
_HEADING = re.compile(
    rf"""^[ \t]*+\[\[?[ \t]*+["']?([\w -]++)["']?[ \t]*+(\.)?|{QUOTED_OR_COMMENT}""", re.MULTILINE
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_ABSENT = object()


class _Section(NamedTuple):
    """The top of a file or one table, in the file's own lines."""

    kind: str
    lines: list[str]
    above: list[str]
    """The comments that touch its heading, which go when it goes."""
    gap: list[str]
    """The empty lines and loose comments before those."""


def keys_in(path: Path, content: bytes) -> Keys:
    """What a file holds, with each key in its plain spelling. Raises FileError."""
    keys: Keys = plain_keys(parse_toml(path, content))
    return keys


def plain_keys(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {plain_key(key): plain_keys(each) for key, each in value.items()}
    return [plain_keys(each) for each in value] if isinstance(value, list | tuple) else value


def rows_in(keys: Keys, kind: str) -> list[Keys]:
    rows = keys.get(kind, [])
    return rows if isinstance(rows, list) else [rows]


def as_typed(old: Keys, new: Keys, meaning: Callable[[Keys], object]) -> Keys:
    """Keys that mean what `new` means, with as many values as can be left as they are in `old`.

    `meaning` reads keys, and raises FileError for those that it cannot.

    >>> size = lambda keys: {key: int(value) for key, value in keys.items() if value != "0"}
    >>> as_typed({"a": "+1", "b": "2", "c": "0"}, {"a": "1", "b": "3"}, size)
    {'a': '+1', 'b': '3', 'c': '0'}
    """
    wanted, keys = meaning(new), plain_keys(new)

    def is_right(trial: Keys) -> bool:
        try:
            return meaning(trial) == wanted
        except FileError:
            return False

    def put(holder: Any, key: Any, value: object) -> None:
        holder.pop(key) if value is _ABSENT else holder.__setitem__(key, value)

    def take_back(was: Any, now: Any) -> None:
        for key, before, after in list(_differences(was, now)):
            put(now, key, before if before is _ABSENT else deepcopy(before))
            if not is_right(keys):
                put(now, key, after)
                take_back(before, after)

    if is_right(old):
        return old
    # One value may be able to go back only once another has.
    last = None
    while keys != last:
        last = deepcopy(keys)
        take_back(old, keys)
    return {key: keys[key] for key in old | new if key in keys}


def _differences(old: Any, new: Any) -> Iterator[tuple[Any, Any, Any]]:
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = ((key, old.get(key, _ABSENT), new.get(key, _ABSENT)) for key in old | new)
        yield from (pair for pair in pairs if pair[1] != pair[2])


def rewritten(path: Path, content: bytes, new: Keys, sources: Mapping[str, Sources]) -> bytes:
    """The file, edited to hold `new`. A list with no `sources` is matched up by position.

    A kind of table that the file lacks goes where the order of `new` puts it.
    """
    old = keys_in(path, content)
    # Sides are numbered as they are first mentioned, so their tables may have to move up.
    moved = {"side", "figure"} if _sides_lead(new) and _sides_lead(old) is False else set()
    in_order = all(list(each) == list(range(len(each))) for each in sources.values())
    if _listed(old) == _listed(new) and in_order and not moved:
        return content
    text = exact_text(content)
    newline = newline_of(text)
    ending = "" if not text or text[-1] in "\r\n" else newline
    top, *sections, end = _sections(text + ending)
    written = {section.kind for section in sections}
    inline = {key for key in old if key not in written and key not in moved}
    if _sides_lead(new) and "side" not in inline:
        inline.discard("figure")
    kinds = [key for key in old | new if key in _HEADINGS and key not in inline]
    top_keys = {key: value for key, value in new.items() if key not in kinds}
    top = top._replace(lines=_edited(top.lines, top_keys, "", sources, newline))
    for kind in kinds:
        later = list(new)[list(new).index(kind) + 1 :] if kind in new else []
        rows = rows_in(new, kind)
        order = sources.get(kind, range(len(rows)))
        sections = _with_rows(sections, kind, list(zip(order, rows, strict=True)), later, newline)
        if kind == "side" and moved:
            sides = [each for each in sections if each.kind == kind]
            sections = _inserted([e for e in sections if e.kind != kind], sides, ["figure"])
    parts = [top, *sections, end]
    text = "".join(line for part in parts for line in (*part.gap, *part.above, *part.lines))
    return encoded_like(content, text.removesuffix(ending) if content else text.lstrip())


def _listed(keys: Keys) -> Keys:
    """A lone table may stand for a list of one, and an empty list for none."""
    return keys | {kind: rows_in(keys, kind) for kind in _HEADINGS}


def _sides_lead(keys: Keys) -> bool | None:
    both = [key for key in keys if key in ("side", "figure")]
    return both[0] == "side" if len(both) == 2 else None


def _sections(text: str) -> list[_Section]:
    """The top, each table with those within it, and the comments at the end."""
    lines = _LINE.findall(text)
    source = "".join(_strict_lines(lines))
    starts, number, done = [(0, "", False)], 0, 0
    for match in _HEADING.finditer(source):
        if match[1]:
            number, done = number + source.count("\n", done, match.start()), match.start()
            starts.append((number, plain_key(match[1]), bool(match[2])))
    sections: list[_Section] = []
    before: list[str] = []
    for (start, kind, is_inner), (stop, _, _) in pairwise([*starts, (len(lines), "", False)]):
        body, after = _split_off(lines[start:stop], ("", "#"))
        owners = (each for each in reversed(sections) if each.kind == kind)
        if owner := is_inner and next(owners, None):
            owner.lines.extend(before + body)
        else:
            gap, above = _split_off(before, ("#",))
            sections.append(_Section(kind, body, above, gap))
        before = after
    return [*sections, _Section("", [], [], before)]


def _strict_lines(lines: list[str]) -> list[str]:
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    return _LINE.findall(strict_toml(text))


def _split_off(lines: list[str], starts: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The last lines that start in one of these ways, and before them the rest."""
    end = len(lines)
    while end and lines[end - 1].lstrip("\ufeff").lstrip()[:1] in starts:
        end -= 1
    return lines[:end], lines[end:]


def _with_rows(
    sections: list[_Section],
    kind: str,
    rows: list[tuple[int | None, Keys]],
    later: list[str],
    newline: str,
) -> list[_Section]:
    """Each row keeps the text of its source, and a new one follows the row before it."""
    places = [place for place, section in enumerate(sections) if section.kind == kind]
    filled: dict[int, list[_Section]] = {place: [] for place in places}
    last, unused = places[0] if places else -1, dict(enumerate(places))
    used = iter(sorted({unused[source] for source, _ in rows if source in unused}))
    for source, row in rows:
        if source in unused:
            old, last = sections[unused.pop(source)], next(used)
            section = old._replace(lines=_edited(old.lines, row, kind, {}, newline))
        else:
            section = _Section(kind, _fresh(row, kind, newline), [], [newline])
        filled.setdefault(last, []).append(section)
    for place in unused.values():
        if gap := _split_off(sections[place].gap, ("",))[0]:
            filled[place].insert(0, _Section(kind, [], [], gap))
    kept = [new for place, old in enumerate(sections) for new in filled.get(place, [old])]
    return _inserted(kept, filled.get(-1, []), later)


def _inserted(sections: list[_Section], new: list[_Section], later: list[str]) -> list[_Section]:
    place = next((n for n, section in enumerate(sections) if section.kind in later), len(sections))
    return [*sections[:place], *new, *sections[place:]]


def _fresh(row: Keys, kind: str, newline: str) -> list[str]:
    text = tomlkit.dumps({key: _inline(value) for key, value in row.items()})
    return [
        line[:-1] + newline
        for line in _LINE.findall(f"{_HEADINGS[kind]}\n{text}" if kind else text)
    ]


def _edited(
    lines: list[str], row: Keys, kind: str, sources: Mapping[str, Sources], newline: str
) -> list[str]:
    """One section's lines, edited to hold the row."""

    def held(text: str) -> Keys:
        keys = keys_in(Path(), text.encode())
        return rows_in(keys, kind)[0] if kind else keys

    before = _strict_lines(lines)
    if (old := held(text := "".join(before))) == row:
        return lines
    try:
        document = tomlkit.parse(text)
        table: Any = next(iter(document.values())) if kind else document
        _edit(table[0] if isinstance(table, list) else table, old, row, sources)
        is_right = held(text := document.as_string()) == row
    except (TOMLKitError, FileError):
        is_right = False
    if not is_right:
        # tomlkit cannot edit every arrangement of dotted keys and inner tables.
        return _fresh(row, kind, newline)
    after, edited = _LINE.findall(text), list[str]()
    for how, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        changed = [line.rstrip("\n") + newline for line in after[c:d]]
        edited += lines[a:b] if how == "equal" else changed
    return edited


def _edit(item: Any, old: Any, new: Any, sources: Mapping[str, Sources]) -> None:
    """Makes one of tomlkit's tables, which holds `old`, hold `new`."""
    typed = {plain_key(key): key for key in item}
    for key, before, after in _differences(old, new):
        if after is _ABSENT:
            del item[typed[key]]
        elif isinstance(before, dict) and isinstance(after, dict):
            _edit(item[typed[key]], before, after, {})
        elif isinstance(before, list) and isinstance(after, list) and after:
            _edit_list(item[typed[key]], before, after, sources.get(key))
        else:
            item[typed.get(key, key)] = _inline(after)


def _edit_list(item: Any, old: list[Any], new: list[Any], sources: Sources | None) -> None:
    if sources:
        same = [repr(source) for source in sources]
        matcher = SequenceMatcher(None, list(map(repr, range(len(old)))), same, autojunk=False)
    else:
        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    make = _inline if isinstance(item, tomlkit.items.Array) else tomlkit.item
    for _, a, b, c, d in reversed(matcher.get_opcodes()):
        paired = min(b - a, d - c)
        for index in reversed(range(a + paired, b)):
            del item[index]
        for offset in range(paired, d - c):
            item.insert(a + offset, make(new[c + offset]))
        for index, after in enumerate(new[c : c + paired], a):
            if isinstance(old[index], dict) and isinstance(after, dict):
                _edit(item[index], old[index], after, {})
            elif old[index] != after:
                item[index] = make(after)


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
