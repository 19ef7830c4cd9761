import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# The random battles are kept for the whole run, and the collector would walk them again and again.
gc.set_threshold(100_000, 20, 20)

settings.register_profile(
    "steady", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and saves."""
    monkeypatch.setenv("BATTLEMAT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
