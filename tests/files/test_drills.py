import pytest
from msgspec.structs import replace

from game.files.drills import lessons, open_drill
from game.files.errors import FileError
from game.files.opening import bundled_scenarios


def test_drills_are_not_among_the_scenarios():
    assert {lesson.key for lesson in lessons()}.isdisjoint(p.stem for p in bundled_scenarios())


@pytest.mark.parametrize(
    ("deed", "words"),
    [("move A1", "'move A1' cannot be done"), ("attack Skeleton 1", "cannot see Skeleton 1")],
)
def test_an_answer_that_cannot_be_played_is_an_error_that_names_the_drill(deed, words):
    lesson = lessons()[0]
    with pytest.raises(FileError) as error:
        open_drill(replace(lesson, turn=(replace(lesson.turn[0], answer=(deed,)),)))
    assert words in str(error.value)
    assert "drill 'moving-and-attacking'" in str(error.value)


def test_so_is_a_reply_that_cannot():
    lesson = next(each for each in lessons() if each.key == "flanking")
    first = replace(lesson.turn[0], reply=("Orc king: move F7",))
    with pytest.raises(FileError, match="there is no 'Orc king'"):
        open_drill(replace(lesson, turn=(first, *lesson.turn[1:])))
