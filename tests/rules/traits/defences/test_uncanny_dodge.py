from game.battle.model.figure import D20Status
from tests.battles import fight
from tests.defended import having

NIMBLE = {"abilities": {"dex": 16}, "poise": D20Status(flat_footed=True)}


def test_it_keeps_its_dex_when_flat_footed_but_not_when_stunned():
    def ac(**changes):
        battle = fight("A a", rules="d20", turn=None, a=NIMBLE | changes)
        return battle.aim("a", by="A").ac

    assert (ac(), ac(**having(uncanny_dodge="yes"))) == (11, 14)
    assert ac(**having(uncanny_dodge="yes"), conditions=frozenset({"stunned"})) <= 11
