import gc
import os
from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from game.board.warm_up import warm_up_movement, warm_up_sight
from game.files.folders import bundled
from game.files.maps import open_map

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# The random battles are kept for the whole run, and the collector would walk them again and again.
gc.set_threshold(100_000, 20, 20)
_folders = count()

settings.register_profile(
    "steady", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


def pytest_sessionstart():
    """Two workers compile half of the kernels each, and find the rest in numba's cache.

    No test starts until every worker has got past this, so none is compiled twice.
    """
    halves = {"gw0": warm_up_movement, "gw1": warm_up_sight}
    if half := halves.get(os.getenv("PYTEST_XDIST_WORKER")):
        half()


def pytest_collection_finish():
    """The collector need never walk the modules and the tests themselves again."""
    gc.freeze()


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists every earlier test's folder to find a name, and every test has one."""
    (folder := tmp_path_factory.getbasetemp() / f"test{next(_folders)}").mkdir()
    return folder


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and saves."""
    monkeypatch.setenv("BATTLEMAT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def bundled_maps_are_read_once():
    read, folder = open_map._read, bundled("maps")
    once = cache(read)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            open_map,
            "_read",
            lambda path, *rest: (once if folder in path.parents else read)(path, *rest),
        )
        yield
