"""`battlemat generate`."""

import os
from pathlib import Path
from random import Random

from game.cli.terminal import refuse_call, say, say_json
from game.files.errors import FileError
from game.files.folders import refuse_bundled
from game.files.maps.generated.maps import laid_out, write_map
from game.files.maps.generated.recipe import KINDS, Recipe, fresh_seed


def generate_file(out: Path, kind: str | None, seed: int | None, hexes: bool, json: bool) -> None:
    if out.suffix.lower() != ".tmx":
        refuse_call(f"the name to write must end in .tmx, and '{out}' does not")
    kinds = [each for each in KINDS if kind is None or each == kind.lower()]
    if not kinds:
        refuse_call(f"--kind cannot be '{kind}': give {', '.join(KINDS[:-1])} or {KINDS[-1]}")
    refuse_bundled(out)
    # Before any of its pictures is written.
    if os.path.isdir(out):  # noqa: PTH112 (Path's raises on a forbidden name)
        raise FileError(out, "it is a folder")
    if not os.path.isdir(out.parent):  # noqa: PTH112
        raise FileError(out, f"there is no folder '{out.parent}' to write it in")
    seed = fresh_seed() if seed is None else seed
    recipe = Recipe(Random(seed).choice(kinds), seed, hexes)
    write_map(recipe, out)
    grid = laid_out(recipe).grid
    if json:
        say_json({
            "out": str(out), "kind": recipe.kind, "seed": seed, "grid": grid.layout,
            "width": grid.width, "height": grid.height,
        })  # fmt: skip
        return
    cells = "hexes" if hexes else "squares"
    say(f"{out}: {recipe.kind}, seed {seed}, {grid.width} by {grid.height} {cells}.")
