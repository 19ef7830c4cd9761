"""Measures the finding of grids: `python -m benchmarks.grids FOLDER... [--drawn N]`.

A folder holds Universal VTT files, or pictures that its GRIDS.tsv lists under the headings
picture, columns and rows. Each is opened as it is, and then cropped, resized, and both. With
--drawn, grids are drawn on the bundled maps' art, which is also tried with none.

Every picture is opened as `map.jpg` or the like, so that its name gives nothing away. It is right
if the grid has the true shape and no cell anywhere on it is over a tenth of a cell out.
"""

import argparse
import csv
import io
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image

from benchmarks.grid_pictures import STROKES, Known
from benchmarks.timing import duration, print_table
from game.draw.map.map_art import art_as_tiled_draws_it
from game.files.maps.open_map import open_map
from game.files.opening import bundled_maps
from game.grid.grid import Layout


class Case(NamedTuple):
    row: str
    name: str
    known: Known
    content: bytes


class Result(NamedTuple):
    is_right: bool
    is_warned_of: bool
    seconds: float


def _sources(folder: Path) -> Iterator[tuple[Path, bytes, tuple[int, int]]]:
    """Each picture, with its columns and rows."""
    for path in sorted(folder.iterdir()):
        if path.suffix.endswith("vtt"):
            found = open_map(path)
            grid, (content,) = found.terrain.grid, found.art.pictures.values()
            yield path, content, (grid.width, grid.height)
    if (listed := folder / "GRIDS.tsv").exists():
        for row in csv.DictReader(listed.read_text("utf-8").splitlines(), delimiter="\t"):
            if (path := folder / row["picture"]).exists():
                yield path, path.read_bytes(), (int(row["columns"]), int(row["rows"]))


def _saved(row: str, name: str, known: Known, rng: random.Random) -> Case:
    kind = rng.choice(["JPEG", "JPEG", "WEBP", "PNG"])
    return Case(row, name, known, known.encoded(kind, rng.randint(65, 92)))


def real_cases(folder: Path, seed: int, each: int) -> Iterator[Case]:
    for path, content, (columns, rows) in _sources(folder):
        picture = Image.open(io.BytesIO(content)).convert("RGB")
        whole = Known(picture, "square", (picture.width / columns, picture.height / rows))
        kind = "Universal VTT art" if path.suffix.endswith("vtt") else "Pictures"
        yield Case(f"{kind}, unchanged", path.stem, whole, content)
        for index in range(each):
            rng = random.Random(f"{seed} {path.stem} {index}")
            name = f"{path.stem} {index}"
            yield _saved("Cropped", name, whole.cropped(rng), rng)
            yield _saved("Resized", name, whole.resized(rng), rng)
            yield _saved("Cropped and resized", name, whole.cropped(rng).resized(rng), rng)


@cache
def _art(path: Path) -> Known:
    found = open_map(path)
    surface = art_as_tiled_draws_it(found.art)
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return Known(picture, found.terrain.grid.layout, found.art.scale, found.art.origin)


def drawn_cases(seed: int, count: int) -> Iterator[Case]:
    layouts: list[Layout] = ["square", "pointy-odd", "square", "flat-odd"]
    for index in range(count):
        rng = random.Random(f"{seed} drawn {index}")
        path, layout = rng.choice(bundled_maps()), layouts[index % len(layouts)]
        known = _art(path).cropped(rng).resized(rng)
        if index % 5 == 4:
            yield _saved("No grid drawn", f"{path.stem} {index}", known, rng)
            continue
        if known.layout != layout:
            side = known.scale[0] * rng.uniform(0.6, 1.2)
            known = replace(known, layout=layout, scale=(side, side))
        tiles = rng.choice([0, 0, 2, 3, 4])
        if tiles:
            right, bottom = (round(side * rng.uniform(0.5, 0.85)) for side in known.picture.size)
            known = known.tiled((0, 0, right, bottom), tiles)
        stroke, ink = rng.choice(STROKES), rng.choice(["black", "black", "white"])
        thickness, opacity = max(1, known.scale[0] / rng.uniform(25, 90)), rng.uniform(0.15, 0.6)
        row = "Squares drawn" if layout == "square" else "Hexes drawn"
        name = f"{path.stem} {index}, {ink} {stroke} at {opacity:.0%}, {tiles} tiles a cell"
        yield _saved(row, name, known.lined(stroke, thickness, opacity, ink), rng)


def _tried(case: Case, folder: Path) -> Result:
    path = folder / f"map.{(Image.open(io.BytesIO(case.content)).format or '').lower()}"
    path.write_bytes(case.content)
    began = time.process_time()
    found = open_map(path)
    seconds = time.process_time() - began
    result = Result(case.known.is_found_in(found), bool(found.warnings), seconds)
    if not result.is_right and not (result.is_warned_of and case.row == "No grid drawn"):
        print(
            f"{case.row}: {case.name}: {found.terrain.grid.layout} {found.art.scale[0]:.1f} px for "
            f"{case.known.layout} {case.known.scale[0]:.1f}{'' if found.warnings else ', unwarned'}"
        )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=4, help="changes of each kind to a picture")
    parser.add_argument("--drawn", type=int, default=0, help="pictures to make from bundled art")
    args = parser.parse_args()
    sets = [real_cases(folder, args.seed, args.each) for folder in args.folders]
    results: dict[str, list[Result]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for cases in (*sets, drawn_cases(args.seed, args.drawn)):
            for case in cases:
                results[case.row].append(_tried(case, Path(scratch)))
    print_table(
        ["Pictures", "Right", "Warned of", "Wrong with no warning", "Most CPU time"],
        (
            [
                row,
                f"{sum(each.is_right for each in tried)} of {len(tried)}",
                str(sum(each.is_warned_of for each in tried)),
                str(sum(not (each.is_right or each.is_warned_of) for each in tried)),
                duration(max(each.seconds for each in tried)),
            ]
            for row, tried in results.items()
        ),
    )


if __name__ == "__main__":
    main()
