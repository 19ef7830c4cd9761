"""A bundled map being laid out."""

from pathlib import Path

from game.files.maps.painting import plan
from game.files.maps.painting.pieces import Fit
from game.files.maps.painting.plan import Cell, block
from game.files.maps.painting.tiled_xml import xml_bytes
from scripts.art.catalogue import INDEX


class Sketch:
    """A map drawn as text: a letter a cell, with spaces between them."""

    def __init__(self, text: str) -> None:
        self.rows = [line.split() for line in text.strip().splitlines()]
        self.size = len(self.rows[0]), len(self.rows)
        if any(len(row) != self.size[0] for row in self.rows):
            raise ValueError(f"the rows differ in length: {[len(row) for row in self.rows]}")

    def __getitem__(self, letters: str) -> list[Cell]:
        width, height = self.size
        return [(x, y) for x, y in block(0, 0, width - 1, height - 1) if self.rows[y][x] in letters]


class Plan(plan.Plan):
    """One that has the tiles as this script makes them, whatever was last written."""

    def __init__(self, name: str, fit: Fit, size: tuple[int, int]) -> None:
        super().__init__(name, fit, size, INDEX)

    def write(self, folder: Path) -> None:
        path = folder / f"{self.name}.tmx"
        path.parent.mkdir(exist_ok=True)
        tiles = "../" * len(Path(self.name).parts) + "assets/tiles"
        path.write_bytes(xml_bytes(self.document(tiles)))
