import pytest

from game.rules.commands import Strike
from game.ui.battle.transcript import with_renamings
from tests.battles import HIDDEN, fight


@pytest.mark.parametrize(
    ("gm", "news"), [(True, ["Ghoul 1 is now Ghoul 2, Ghoul 2 is now Ghoul"]), (False, [])]
)
def test_only_those_who_knew_a_hidden_figures_number_are_told_of_its_new_one(open_on, gm, news):
    ghoul = HIDDEN | {"name": "Ghoul"}
    battle = fight("b A a", turn="b", a=ghoul | {"number": 1}, b=ghoul | {"number": 2})
    match = open_on(battle, computer=["orcs"]).match
    match.gm = gm
    match.give(Strike(battle["A"].id))
    told = [line.text for line in match.shown_log()]
    assert told[:-1] == [*news, "Ghoul comes out of hiding"]


def test_many_new_numbers_are_counted_and_not_listed():
    def numbered(*numbers):
        ghouls = {k: {"name": "Ghoul", "number": n} for k, n in zip("abcd", numbers, strict=True)}
        return fight("A . a b c d", **ghouls).state

    lines = with_renamings([], numbered(1, 2, 3, 4), numbered(4, 3, 2, 1))
    assert [line.text for line in lines] == ["4 figures have new numbers"]
