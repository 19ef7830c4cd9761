"""The `[house_rules]` table. Its keys and bounds come from `HouseRules` itself."""

from functools import partial
from typing import Any

from msgspec import inspect, structs

from game.battle.model.house_rules import HouseRules
from game.files.toml import values
from game.files.toml.tables import Table, listed


def read_house_rules(file: Table) -> HouseRules:
    kinds = {f.name: inspect.type_info(f.type) for f in structs.fields(HouseRules)}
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
