from functools import cache

import pytest

from game.board import board

_every_terrain = cache(board._Tables)


@pytest.fixture(autouse=True)
def tables_are_kept(monkeypatch):
    """The game keeps those of a few terrains, but these tests go round dozens again and again."""
    monkeypatch.setattr(board, "_tables_for", _every_terrain)
    monkeypatch.setattr(board, "_BOARDS_KEPT", 256)
