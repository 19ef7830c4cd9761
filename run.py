"""Sets Battlemat up in .venv, then runs it. It needs nothing but Python.

python run.py            opens the game
python run.py ARGS...    is `battlemat ARGS...`
python run.py test       runs the tests
python run.py build      makes a program that needs no Python, in dist
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEVER_IMPORTED = r"[/\\](tests|examples)[/\\]"


def libraries(extra: str) -> list[str]:
    import tomllib  # Too old a Python lacks it, and must get as far as being told so.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(extra, ())]


def set_up(extra: str = "") -> None:
    """Installs the libraries, unless these same ones have been installed already."""
    needed = libraries(extra)
    wanted = hashlib.sha256(repr(needed).encode() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print(
        "Setting Battlemat up in .venv. This is done once, and takes about a minute.",
        file=sys.stderr,
    )
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if not PYTHON.exists() or subprocess.run([*pip, "-V"], capture_output=True).returncode:
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Cannot make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    # A release with no wheel for this machine would need a compiler, so an older one is better.
    install = [*pip, "install", "--no-compile", "--prefer-binary", *needed]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the connection and try again.")
    # pip would compile on one core, the libraries' own tests too, and leave out the game.
    compile_all = [str(PYTHON), "-m", "compileall", "-qq", "-j0", "-x", NEVER_IMPORTED]
    subprocess.call([*compile_all, VENV.name, "game"], cwd=ROOT)
    stamp.write_text(wanted, encoding="ascii")


def run_module(*command: str, folder: Path | None = None) -> int:
    """The game is not installed, as Python 3.11 on Windows misreads accents in a .pth file."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path}
    # With -P, a game.py in the working folder is not taken for ours.
    return subprocess.call([PYTHON, "-P", "-m", *command], cwd=folder, env=environment)


def main() -> int:
    arguments = sys.argv[1:]
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Battlemat needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("test")
        # Each worker collects every test, so more than a few gain nothing.
        workers = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return run_module("pytest", *workers, *arguments[1:], folder=ROOT)
    if arguments[:1] == ["build"]:
        set_up("build")
        return run_module("scripts.standalone", *arguments[1:])
    set_up()
    return run_module("game", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
