"""Writes assets/tiles/ and maps/*.tmx. The same code always paints the same pictures."""

import argparse
from pathlib import Path

import msgspec

from game.files.maps.painting.pieces import INDEX_FILE
from scripts.art.catalogue import INDEX, SHEETS
from scripts.art.maps.cave import cave
from scripts.art.maps.dungeon import dungeon
from scripts.art.maps.ford import ford
from scripts.art.maps.forest_road import forest_road
from scripts.art.maps.inn import inn
from scripts.art.maps.last_ember import window
from scripts.art.maps.last_ember.chandlery import chandlery
from scripts.art.maps.last_ember.level import FOLDER
from scripts.art.maps.last_ember.undercroft import undercroft
from scripts.art.maps.ruins import ruins
from scripts.art.maps.tavern import tavern

MAPS = (tavern, ford, dungeon, forest_road, ruins, cave, inn, chandlery, undercroft)


def write_layouts(root: Path) -> None:
    """Writes the tilesets, their index and the maps, which takes no painting."""
    tiles, maps = root / "assets" / "tiles", root / "maps"
    for folder in (tiles, maps):
        folder.mkdir(parents=True, exist_ok=True)
    for sheet in SHEETS:
        for fit in sheet.fits:
            sheet.write_tileset(tiles, fit)
    (tiles / INDEX_FILE).write_bytes(msgspec.json.encode(INDEX).replace(b'},"', b'},\n"') + b"\n")
    for lay_out in MAPS:
        lay_out().write(maps)


def main() -> None:
    names = [*(sheet.name for sheet in SHEETS), "window"]
    parser = argparse.ArgumentParser(prog="python -m scripts.art", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2], metavar="FOLDER")
    parser.add_argument(
        "--paint", nargs="*", choices=names, default=names, help="repaint only these pictures"
    )
    arguments = parser.parse_args()
    write_layouts(arguments.out)
    for sheet in SHEETS:
        if sheet.name in arguments.paint:
            print(f"Painting {sheet.name}", flush=True)
            sheet.write_picture(arguments.out / "assets" / "tiles")
    if "window" in arguments.paint:
        window.write_picture(arguments.out / "maps" / FOLDER / "window.jpg")


if __name__ == "__main__":
    main()
