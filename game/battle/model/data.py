"""The base of everything that a battle stores."""

from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, compared by value, and saved field by field.

    Class and field names are part of the save format. Add a field with a default that means what
    older saves meant; anything else needs a migration in `game.files.saves`.
    """
