"""Measures what the largest files cost to use, and what those past the limits cost to refuse.

    python -m tests.soak.limits [PART OF A NAME...]

Each file is opened by the `battlemat` command in a process of its own. It needs Linux or macOS.
"""

import os
import resource
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path
from typing import NamedTuple

from tests.soak.bombs import BOMBS, Maker, full_layer, png, tmx, written, zeros

MOST_SECONDS = 2
MOST_MEGABYTES = 1000


class Cost(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    said: str


def _army(folder: Path) -> Path:
    walls = "".join(
        f'<object type="wall" x="{x}" y="{y}"><polyline points="0,0 0,6 6,6"/></object>'
        for x in range(5, 490, 10)
        for y in range(5, 490, 10)
    )
    tmx(f"{full_layer('', 500) * 4}<objectgroup>{walls}</objectgroup>", folder, 500)
    figures = (
        f'[[figure]]\nunit = "orc"\nside = "{side}"\nat = "{at}"\ncount = 250\n'
        for side, at in (("red", "IA240"), ("blue", "IZ260"))
    )
    return written("army.toml", 'map = "map.tmx"\n' + "".join(figures), folder)


def _poster(folder: Path) -> Path:
    width, height, packer = 16_000, 8125, zlib.compressobj(1)
    rows = (b"\0" + bytes((y % 256, 99, 0, 255)) * width for y in range(height))
    pixels = b"".join(map(packer.compress, rows)) + packer.flush()
    return written("poster 128x65.png", png(width, height, pixels), folder)


LARGEST: dict[str, Maker] = {
    "500 figures on 500 by 500 cells, with 2,401 walls": _army,
    "picture of 16,000 by 8,125 pixels": _poster,
    "PNG with 10 GB past its pixels": lambda at: written("a.png", png(999, 999, zeros(9999)), at),
}


def _restrain() -> None:
    """So that a bomb that does go off harms nothing else."""
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9,) * 2)


def _make(maker: Maker, folder: Path) -> None:
    (folder / "name").write_text(maker(folder).name, "utf-8")


def cost_of(maker: Maker, command: Callable[[Path], list[str]]) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        # Made elsewhere, since a child's peak memory starts from its parent's.
        making = Process(target=_make, args=(maker, folder := Path(name)))
        making.start()
        making.join()
        path = folder / (folder / "name").read_text("utf-8")
        child = subprocess.Popen(
            [sys.executable, "-m", "game", *command(path)],
            stderr=subprocess.PIPE, text=True, preexec_fn=_restrain,
            env=os.environ | {"BATTLEMAT_HOME": name},
        )  # fmt: skip
        assert child.stderr
        said = child.stderr.read().replace(name + os.sep, "").strip()
        _, status, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
    return Cost(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, megabytes, said)


def _render(path: Path) -> list[str]:
    return ["render", str(path), str(path.with_name("out.png")), "--ppi", "4"]


def _check(path: Path) -> list[str]:
    return ["check", str(path)]


def _is_refusal(cost: Cost) -> bool:
    clean = cost.status == 1 and cost.said.startswith("error: ") and "Traceback" not in cost.said
    return clean and cost.seconds <= MOST_SECONDS and cost.megabytes <= MOST_MEGABYTES


def main(wanted: list[str]) -> int:
    failures = 0
    for name, maker in (LARGEST | BOMBS).items():
        if wanted and not any(part in name for part in wanted):
            continue
        cost = cost_of(maker, _check if name in BOMBS else _render)
        passed = _is_refusal(cost) if name in BOMBS else cost.status == 0
        failures += not passed
        last = cost.said.rpartition("\n")[2][:130]
        figures = f"{cost.seconds:5.2f} s {cost.megabytes:5.0f} MB"
        print(f"{'ok    ' if passed else 'FAILED'} {figures}  {name}  {last}", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
