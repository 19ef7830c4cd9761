"""The `[house_rules]` table, and the user's named sets of house rules, a file each."""

import contextlib
import re
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import inspect, structs

from game.battle.model.house_rules import HouseRules
from game.files.disk import files_in, make_folder, read_bytes
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.toml import values
from game.files.toml.tables import FORMAT, Table, listed, read_table, top_keys
from game.files.user_files import delete_user_file, fingerprint, write_user_file


@cache
def _kinds() -> dict[str, inspect.Type]:
    return {f.name: inspect.type_info(f.type) for f in structs.fields(HouseRules)}


def read_house_rules(file: Table) -> HouseRules:
    kinds = _kinds()
    table = file.table("house_rules", kinds)
    given = {key: table.need(key, partial(_parse, kinds[key])) for key in table.raw}
    try:
        return HouseRules(**given)
    except ValueError as error:
        raise table.error(str(error)) from None


def _parse(kind: inspect.Type, value: object) -> Any:
    match kind:
        case inspect.BoolType():
            return values.yes_or_no(value)
        case inspect.LiteralType():
            return values.one_of(value, map(str, kind.values))
        case inspect.IntType():
            return values.whole_number(value, kind.ge or 0, kind.le or 100)
        case inspect.TupleType():
            items = listed(value)
            if len(items) != len(kind.item_types):
                raise ValueError(f"write a list of {len(kind.item_types)}")
            return tuple(map(_parse, kind.item_types, items))
        case inspect.VarTupleType():
            return tuple(_parse(kind.item_type, item) for item in listed(value))
    raise TypeError(f"no parser for a house rule of {kind}")


def house_rule_keys(house: HouseRules) -> dict[str, Any]:
    """Those that differ from the usual."""
    usual = structs.asdict(HouseRules())
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in structs.asdict(house).items()
        if value != usual[key]
    }


_KEYS = ("format", "name", "description", "house_rules")


class RuleSetFile(NamedTuple):
    """One named set of house rules."""

    name: str
    house: HouseRules
    path: Path
    as_read: str | None = None
    """The file's fingerprint."""


class HouseRuleSets(NamedTuple):
    """All of the user's sets, and the errors of those that cannot be read."""

    sets: list[RuleSetFile]
    unreadable: list[FileError]

    def named(self, name: str) -> RuleSetFile | None:
        wanted = name.strip().casefold()
        return next((each for each in self.sets if each.name.casefold() == wanted), None)

    def holding(self, house: HouseRules) -> RuleSetFile | None:
        return next((each for each in self.sets if each.house == house), None)


def sets_folder() -> Path:
    return user_folder() / "house rules"


def is_set_file(path: Path) -> bool:
    """It has house rules and no map or figures. A file that cannot be read is not known to be."""
    keys = top_keys(path)
    return "house_rules" in keys and keys.isdisjoint({"map", "figure"})


def read_set(path: Path) -> RuleSetFile:
    """A file with nothing but a name and a `[house_rules]` table."""
    file = read_table(path, _KEYS)
    return RuleSetFile(file.name(), read_house_rules(file), path, fingerprint(path))


def _write(path: Path, name: str, house: HouseRules) -> None:
    # Only writing needs tomlkit, and the start screen reads these files.
    from game.files.toml.rewriting import as_typed, keys_in, rewritten

    def meaning(keys: dict[str, Any]) -> object:
        file = Table(path, "", keys, _KEYS)
        return file.name(), read_house_rules(file), "house_rules" in file

    content = read_bytes(path) if path.exists() else b""
    old, new = keys_in(path, content), {"name": name, "house_rules": house_rule_keys(house)}
    keys = as_typed(old, new, meaning) if old else {"format": FORMAT, **new}
    write_user_file(path, rewritten(path, content, keys, {}))


def read_shelf() -> HouseRuleSets:
    """In order of name. One bad file does not hide the rest."""
    shelf = HouseRuleSets([], [])
    for path in files_in(sets_folder(), ".toml"):
        try:
            shelf.sets.append(read_set(path))
        except FileError as error:
            shelf.unreadable.append(error)
    shelf.sets.sort(key=lambda each: each.name.casefold())
    return shelf


def save_set(name: str, house: HouseRules) -> RuleSetFile:
    """Replaces any set of that name. Raises FileError, or ValueError for a name that won't do."""
    name = values.name(name)
    old = read_shelf().named(name)
    path = old.path if old else _free_path(name)
    make_folder(path.parent)
    _write(path, name, house)
    return RuleSetFile(name, house, path, fingerprint(path))


def rename_set(old: RuleSetFile, name: str) -> RuleSetFile:
    """Raises as `save_set` does."""
    name = values.name(name)
    if (other := read_shelf().named(name)) and other.path != old.path:
        raise ValueError(f"there is already a set called {other.name}")
    # It may have been edited since it was listed.
    path, house = old.path, read_set(old.path).house if old.path.exists() else old.house
    _write(path, name, house)
    # The name inside the file is the one that counts, so a file that won't move does no harm.
    with contextlib.suppress(OSError):
        if path.stem != _stem(name):
            path = path.rename(_free_path(name))
    return RuleSetFile(name, house, path, fingerprint(path))


def delete_set(old: RuleSetFile) -> None:
    delete_user_file(old.path)


def _stem(name: str) -> str:
    """The prefix keeps clear of the names that Windows reserves, such as "con"."""
    return "-".join(["rules", *re.findall(r"\w+", name.casefold()[:50])])


def _free_path(name: str) -> Path:
    stems = (_stem(name) + (f"-{number}" if number > 1 else "") for number in count(1))
    paths = (sets_folder() / f"{stem}.toml" for stem in stems)
    return next(path for path in paths if not path.exists())
