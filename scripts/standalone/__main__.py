"""Builds the program with PyInstaller, and checks that it works."""

import argparse
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from game.files.folders import bundled

ROOT = Path(__file__).resolve().parents[2]
# What to hand to a user, and the program in it that takes commands.
PRODUCT, COMMAND = {
    "win32": ("Battlemat", "battlemat-cli.exe"),
    "darwin": ("Battlemat.app", "Contents/MacOS/Battlemat"),
}.get(sys.platform, ("Battlemat", "Battlemat"))
BAND = 'name = "Les épées dorées de la forêt"\n[[figure]]\nunit = "ogre"\nname = "Frère Noël"\n'


def build(out: Path, scratch: Path) -> None:
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={scratch}"]
    spec = Path(__file__).with_name("battlemat.spec")
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT):
        sys.exit("PyInstaller could not make the build.")


def check(program: Path, scratch: Path) -> None:
    """The build must answer as the source does, in commands that reach each library."""
    kernels = scratch / "kernels"
    (scratch / "band.toml").write_text(BAND, encoding="cp1252")

    def answer(*command: str | Path, **variables: str) -> bytes:
        environment = os.environ | {"BATTLEMAT_HOME": str(scratch / "home")} | variables
        done = subprocess.run(command, cwd=scratch, env=environment, stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit(f"This failed: {' '.join(map(str, command))}")
        return done.stdout

    for command in (
        ["simulate", "river-ford", "-n", "4", "--level", "rookie", "--jobs", "2", "--json"],
        ["check", "band.toml", *(path.stem for path in bundled("maps").glob("*.toml"))],
        ["render", "tavern-brawl", "tavern.png"],
        ["print", "tavern-brawl", "tavern.pdf"],
    ):
        built = answer(program, *command, PYTHONPATH="", NUMBA_CACHE_DIR=str(kernels))
        if built != answer(sys.executable, "-m", "game", *command, PYTHONPATH=str(ROOT)):
            sys.exit(f"The build and the source give different answers to `{command[0]}`.")
    if find_spec("numba") and not any(kernels.rglob("*.nbc")):
        sys.exit("The build compiled no kernels, and so would be slow.")


def main() -> None:
    parser = argparse.ArgumentParser("python run.py build", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to put it")
    out = parser.parse_args().out.resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        print("Building. This takes a few minutes.", flush=True)
        build(out, Path(scratch))
        print("Checking the build.", flush=True)
        check(out / PRODUCT / COMMAND, Path(scratch))
    print(f"Made {out / PRODUCT}")


if __name__ == "__main__":
    main()
