from pathlib import Path

import pytest

from game.files.errors import FileError
from game.files.toml.tables import Table
from game.files.units.effects import effect_keys, read_effect


def read(keys):
    return read_effect(Table(Path("powers.toml"), "", {"effect": keys}, ["effect"]))


@pytest.mark.parametrize(
    "keys",
    [
        {"name": "weakened", "ability_damage": "1d6 str, 1 con", "ability_drain": "1d4+1 wis"},
        {"name": "raging", "ac": -2, "scores": "+4 str, -2 dex"},
        {"name": "webbed", "condition": "stuck", "escape": 20},
        {"name": "burning", "each_round": "1d6 fire"},
        {"name": "bleeding", "each_round": "2", "ends_on_healing": True},
        {"name": "drained", "levels": 2},
        {"name": "marsh fever", "disease": "1d3 Con a day"},
    ],
)
def test_keys_are_written_as_they_were_read(keys):
    assert effect_keys(read(keys)) == keys


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        ({"ability_damage": "1d6"}, "then its ability"),
        ({"ability_damage": "-2 con"}, "without a minus"),
        ({"ability_drain": "1d6 luck"}, "write one of: str"),
        ({"scores": "+4 str"}, "'name' is missing"),
    ],
)
def test_a_wrong_key_says_what_to_write(keys, mend):
    with pytest.raises(FileError, match=mend):
        read(keys)
