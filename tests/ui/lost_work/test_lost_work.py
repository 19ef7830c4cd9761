"""A random user loses nothing that they did not agree to lose.

For a longer search, set BATTLEMAT_SEEDS to a range such as 100-400.
"""

import os
import random

import pytest

from game.ui.screens.start import screen as start
from tests.soak.clicking.haste import unpainted
from tests.ui.lost_work.user import User

FIRST, _, LAST = os.getenv("BATTLEMAT_SEEDS", "").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1) if FIRST else (1, 6)
STEPS = 80


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.random_play
def test_no_work_is_lost(seed, monkeypatch):
    rng, listed = random.Random(seed), start.entries
    monkeypatch.setattr("secrets.randbits", random.Random(seed).getrandbits)
    monkeypatch.setattr(start, "entries", lambda kind: listed(kind) if kind == "saves" else [])
    with unpainted():
        user = User(rng)
        try:
            for _ in range(STEPS):
                user.step()
        finally:
            print(*user.told, sep="\n")
            user.close()
