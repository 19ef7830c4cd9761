"""What JSON cannot hold of a band as it stands, for campaigns and autosaves."""

import re
from fractions import Fraction
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import replace

from game.battle.model.stats import D20Stats, StatBlock
from game.files.errors import quoted
from game.warbands.band import Unit


def fraction_text(value: object) -> str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return str(value)


def read_fraction(_: type, text: object) -> Fraction:
    # Fraction itself would work out "1e999999999" in full.
    if not re.fullmatch(r"-?[0-9]{1,15}(/[0-9]{1,15})?", str(text)):
        raise ValueError(f"{quoted(text)} is not a fraction")
    return Fraction(str(text))


def retyped(unit: Unit) -> Unit:
    """JSON keeps no types for what was typed over, so they are taken from the stat block."""
    if not unit.typed:
        return unit
    kinds: dict[str, Any] = get_type_hints(StatBlock, include_extras=True) | get_type_hints(
        D20Stats
    )
    typed = {
        rules: {key: msgspec.convert(value, kinds[key]) for key, value in values.items()}
        for rules, values in unit.typed.items()
    }
    return replace(unit, typed=dict(typed))
