"""Sets Battlemat up in .venv, then runs it. It needs nothing but Python.

python run.py            opens the game
python run.py ARGS...    is `battlemat ARGS...`
python run.py test       runs the tests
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


def set_up(extras: str) -> None:
    """Installs the project, unless this same pyproject.toml has been installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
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
    install = [*pip, "install", "--no-compile", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the connection and try again.")
    # pip would compile on one core, the libraries' own tests too, and leave out the game.
    compile_all = [str(PYTHON), "-m", "compileall", "-qq", "-j0", "-x", NEVER_IMPORTED]
    subprocess.call([*compile_all, VENV.name, "game"], cwd=ROOT)
    stamp.write_text(wanted, encoding="ascii")


def main() -> int:
    arguments = sys.argv[1:]
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Battlemat needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        # Each worker collects every test, so more than a few gain nothing.
        workers = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([PYTHON, "-m", "game", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
