"""What has become of a map's pins and traps. Each is known by its cell."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle.model.data import Data
from game.board.markers import Markers, Trap
from game.grid.cells import Cell

TrapChange: TypeAlias = Literal[
    "spring", "trigger", "reveal", "disarm", "reset", "waive", "enforce"
]
"""A "trigger" is sprung without the players seeing it."""
Sense: TypeAlias = Literal["search", "listen"]


class TrapStatus(Data):
    cell: Cell
    found: bool = False
    """The players know of it."""
    sprung: int = 0
    """How often."""
    disarmed: bool = False
    waived: bool = False
    """The next move passes over it."""

    def after(self, change: TrapChange) -> "TrapStatus":
        match change:
            case "spring" | "trigger":
                return replace(self, found=self.found or change == "spring", sprung=self.sprung + 1)
            case "reveal":
                return replace(self, found=True)
            case "disarm":
                return replace(self, disarmed=True, waived=False)
            case "reset":
                return TrapStatus(self.cell)
            case "waive" | "enforce":
                return replace(self, waived=change == "waive")


class Discoveries(Data):
    visited: frozenset[Cell] = frozenset()
    """The pins whose rooms the party has entered."""
    traps: tuple[TrapStatus, ...] = ()
    looted: frozenset[Cell] = frozenset()

    def of(self, cell: Cell) -> TrapStatus:
        return next((each for each in self.traps if each.cell == cell), TrapStatus(cell))

    def is_armed(self, trap: Trap) -> bool:
        status = self.of(trap.cell)
        return not status.disarmed and (trap.repeats or not status.sprung)

    def with_visit(self, cell: Cell, looted: bool) -> "Discoveries":
        taken = self.looted | {cell} if looted else self.looted
        return replace(self, visited=self.visited | {cell}, looted=taken)

    def with_trap(self, cell: Cell, change: TrapChange) -> "Discoveries":
        traps = (*(each for each in self.traps if each.cell != cell), self.of(cell).after(change))
        return replace(self, traps=tuple(sorted(traps, key=lambda each: each.cell)))

    def among(self, markers: Markers) -> "Discoveries":
        """So that a new pin or trap does not take over from one that has been erased."""
        traps = {trap.cell for trap in markers.traps}
        visited = self.visited & {note.cell for note in markers.notes}
        kept = tuple(each for each in self.traps if each.cell in traps)
        return Discoveries(visited, kept, self.looted & visited)

    def as_players_know(self, traps: tuple[Trap, ...]) -> tuple[tuple[Trap, ...], "Discoveries"]:
        """Those of the traps that have been found, without what is for the GM alone."""
        found = [trap for trap in traps if self.of(trap.cell).found]
        bare = (Trap(t.cell, t.name, t.cells, t.harm, repeats=t.repeats) for t in found)
        statuses = (replace(self.of(trap.cell), waived=False) for trap in found)
        return tuple(bare), Discoveries(traps=tuple(statuses))
