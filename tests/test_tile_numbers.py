"""People's maps name the bundled tilesets' files and store their tiles by number.

`tile_numbers.txt` records what has shipped. Lines may be added to it, but never changed.
"""

from pathlib import Path

from scripts.art.catalogue import SHEETS


def tiles_now():
    for sheet in SHEETS:
        for fit in sheet.fits:
            yield f"{sheet.file_name(fit)}: {sheet.columns} columns of {sheet.tile} pixels"
        for name, slots in sheet.slots.items():
            numbers = ("+".join(map(str, slot.values())) for slot in slots)
            yield f"{sheet.name} {name}: {' '.join(numbers)}"


def test_every_tile_keeps_its_number_and_new_ones_are_recorded():
    shipped = set(Path(__file__).with_name("tile_numbers.txt").read_text("utf-8").splitlines())
    assert shipped - set(tiles_now()) == set(), "maps that use these would change"
    assert set(tiles_now()) - shipped == set(), "add these lines to tile_numbers.txt"
