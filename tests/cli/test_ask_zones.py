import pytest

from game.cli.referee import BadQuestion, answer, words_of
from tests.zone_battles import zone_fight


def ask(battle, question):
    return answer(battle.state, words_of(question))


def test_sight_is_asked_between_zones_and_figures():
    battle = zone_fight({"Hall": "A", "Loft": "b"})
    assert ask(battle, "sight A garden") == {
        "visible": True,
        "cover": 0.5,
        "feet": None,
        "zones": 2,
    }
    assert ask(battle, "sight Hall b") == {"visible": False, "cover": 1, "feet": None, "zones": 1}


def test_a_move_is_asked_and_answered_in_zones():
    battle = zone_fight({"Yard": "Ab"})
    assert ask(battle, "move A Yard")["path"] == []
    battle.engage("b", "A")
    assert ask(battle, "move A 'dining room'") == {
        "legal": True,
        "reason": None,
        "feet": None,
        "path": ["Hall", "Dining room"],
        "provokes": ["b"],
        "may_attack": False,
    }
    back = ask(battle, "move A Hall Yard")
    assert (back["path"], back["provokes"]) == (["Hall", "Yard"], ["b"])
    off = ask(battle, "move A Yard")
    assert (off["path"], off["provokes"], off["may_attack"]) == (["Yard"], [], True)
    assert ask(battle, "move A Garden")["legal"] is False


def test_a_misspelt_zone_is_mended():
    with pytest.raises(BadQuestion, match=r"no zone 'Gardn'.*Garden"):
        ask(zone_fight({"Yard": "Ab"}), "move A Gardn")
