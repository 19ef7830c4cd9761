"""Where the built program starts, and each of its worker processes."""

import multiprocessing
import os
import sys
from pathlib import Path

import platformdirs

if __name__ == "__main__":
    # Not in the program's own folder, which may be read-only, and on macOS is signed.
    kernels = platformdirs.user_cache_path("Battlemat", appauthor=False) / "kernels"
    # numba tells programs apart only by their content, and the kernels' source is outside that.
    program = Path(sys.executable)
    build = f"{program.stem}-{program.stat().st_mtime:.0f}"
    os.environ.setdefault("NUMBA_CACHE_DIR", str(kernels / build))
    multiprocessing.freeze_support()  # In a worker, this never returns.

    from game.cli.main import main

    main()
