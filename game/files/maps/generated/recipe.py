"""All that a generated map is made from, and the names that it goes by."""

import re
import secrets
from typing import Literal, NamedTuple, TypeAlias, get_args

Kind: TypeAlias = Literal["dungeon", "cave", "wilds", "ruins"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_NAME = re.compile(rf"({'|'.join(KINDS)}) ([0-9]{{1,19}})( on hexes)?")


class Recipe(NamedTuple):
    kind: Kind
    seed: int
    hexes: bool = False

    @property
    def name(self) -> str:
        """Such as "Cave 12 on hexes"."""
        return f"{self.kind.capitalize()} {self.seed}{' on hexes' * self.hexes}"


def recipe_named(name: str) -> Recipe | None:
    found = _NAME.fullmatch(name.lower())
    return found and Recipe(KINDS[KINDS.index(found[1])], int(found[2]), bool(found[3]))


def fresh_seed() -> int:
    """One that is short enough to read out."""
    return 1 + secrets.randbelow(99_999)
