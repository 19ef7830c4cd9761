import pytest

from game.files.toml.values import FEET
from game.ui.kit.form import Number, Text


@pytest.mark.parametrize(
    ("typed", "number"), [("+30", 30), ("30 ft.", 30), ("30'", 30), ("−5", -5), ("３０", 30)]
)
def test_a_form_takes_numbers_as_a_file_does(typed, number):
    assert Number("speed", "Speed", unit=FEET).read(typed) == number


def test_a_decimal_may_have_a_comma_but_a_thousand_is_not_guessed_at():
    field = Number("size", "Size", whole=False, unit="mm")
    assert field.read("25,4 mm") == 25.4
    with pytest.raises(ValueError, match="Size must be a number"):
        field.read("1,250")


def test_pasted_text_is_made_fit_to_be_saved_and_read_again():
    field = Text("name", "Name", longest=20)
    assert field.read("<b>Zoe\u0308</b>\x1b") == "<b>Zoë</b>"
    with pytest.raises(ValueError, match="at most 20 characters"):
        field.read("x" * 21)
