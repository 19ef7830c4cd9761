import pytest

from game.rules.traits.nature.senses import Darkvision


@pytest.mark.parametrize("typed", ["60", "60 ft.", "60'", "60 Feet"])
def test_a_range_is_read_as_books_print_it(typed):
    assert (Darkvision(typed).feet, str(Darkvision(typed))) == (60, "60 ft")


@pytest.mark.parametrize("typed", ["", "far", "0", "-5"])
def test_any_other_entry_says_what_to_write(typed):
    with pytest.raises(ValueError, match="how many feet"):
        Darkvision(typed)
