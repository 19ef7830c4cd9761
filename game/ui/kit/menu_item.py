"""One choice in a menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Action: TypeAlias = Callable[[], object]


@dataclass(frozen=True, slots=True)
class MenuItem:
    label: str
    action: Action
    icon: str | None = None
    key: str | None = None
    checked: bool = False
    danger: bool = False
    disabled: str | None = None
    """The reason why it cannot be chosen."""
    shortcuts: Sequence["MenuItem"] = ()
    """Short ways to do the like, shown as a row of buttons under it."""
