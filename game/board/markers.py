"""What a map holds besides its ground and walls: lights, the GM's key, traps and ways out."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from game.grid.cells import Cell, Feet

Brightness: TypeAlias = Literal["bright", "dim", "dark"]

MOST_RADIUS: Feet = 300


class _Marker(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    cell: Cell


class Light(_Marker, frozen=True):
    radius: Annotated[int, Meta(ge=1, le=MOST_RADIUS)] = 20
    """In feet. It is bright so far, and dim to twice that."""
    colour: str = ""
    """As "#rrggbb". Empty for firelight."""


class Note(_Marker, frozen=True):
    """A numbered pin of the key."""

    number: str
    name: str = ""
    text: str = ""
    """For the GM alone."""
    read_aloud: str = ""
    cells: tuple[Cell, ...] = ()
    """Entering these brings it up. With none, it is the room round the pin."""
    picture: str = ""
    """A key of the map's pictures, for one that can be shown on the table."""
    gold: int = 0


class Trap(_Marker, frozen=True):
    """A place that stops whoever enters. One that does no harm is a plain trigger."""

    name: str = "trap"
    cells: tuple[Cell, ...] = ()
    """Besides its own."""
    harm: str = ""
    """As the GM would type an improvised power: "2d6, Dex save for half, prone"."""
    find_dc: int = 20
    text: str = ""
    repeats: bool = False
    calls: str = ""
    """The group that it brings into the fight, as an alarm does."""


class Exit(_Marker, frozen=True):
    """Stairs or the like, to another map."""

    to: str
    """A scenario or a map, named as a scenario's `map` is."""
    name: str = "stairs"
    arrive: Cell | None = None
    """With None, at that map's way back, or else where its party would deploy."""
    secret: bool = False
    """The players are shown no mark for it."""


class Markers(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    light: Brightness = "bright"
    """Of the whole map, but for its areas of another brightness."""
    lights: tuple[Light, ...] = ()
    notes: tuple[Note, ...] = ()
    traps: tuple[Trap, ...] = ()
    exits: tuple[Exit, ...] = ()
