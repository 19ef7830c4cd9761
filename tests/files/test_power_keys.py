"""The keys that monsters' powers need, read and written."""

from pathlib import Path

import pytest

from game.files.errors import FileError
from game.files.toml.tables import Table
from game.files.units.powers import bundled_powers, mention_of, read_rider

POISON = {"name": "sting", "save": "Fortitude", "dc": 14, "damage": 1, "secondary": {"damage": 2}}


def rider(mention, known=None):
    table = Table(Path("x.toml"), "attack", {"power": mention}, ["power"])
    return read_rider(table, bundled_powers() if known is None else known)


def test_two_riders_come_back_as_they_were_written():
    power = rider([POISON, {"name": "venom", "kind": "Electricity", "only": "living"}])
    assert [(part.name, part.kind) for part in power.parts()] == [
        ("sting", None),
        ("venom", "lightning"),
    ]
    assert (power.save, power.secondary.name) == ("fortitude", "sting")
    assert rider(mention_of(power, {}), {}) == power


def test_a_web_with_no_area_leaves_nothing():
    assert rider({"name": "web", "area": "none", "size": 0, "uses": "at will"}).leaves is None


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        ({"save": "none"}, "needs a 'save'"), ({"bonus": 2}, "needs 'touch_attack'"),
        ({"lasts": 3}, "needs an 'area'"), ({"trigger": "aura"}, "burst round its user"),
        ({"only": "undaed"}, "did you mean 'undead'"), ({"also": {"dc": 3}}, "does nothing"),
        ({"also": {"damage": 1, "uses": 1}}, "no 'area' or 'uses'"),
    ],
)  # fmt: skip
def test_a_key_that_would_do_nothing_is_refused(keys, mend):
    with pytest.raises(FileError, match=mend):
        rider(POISON | keys)
