from itertools import permutations

import pytest

from game.battle.engine.apply import apply
from game.battle.model.events import Revealed
from game.battle.model.numbering import numbered
from tests.battles import fight, figure


def goblins(hiding):
    """A goblin for each letter: h if it is hidden."""
    return [figure(key, "Goblin", "den", hidden=how == "h") for key, how in enumerate(hiding)]


def names(figures):
    return [each.name for each in figures]


def test_namesakes_are_numbered_in_file_order_and_a_lone_figure_is_not():
    figures = numbered([*goblins("ss"), figure(2, "Ogre", "den")])
    assert names(figures) == ["Goblin 1", "Goblin 2", "Ogre"]


def test_newcomers_are_numbered_on_from_those_already_there():
    assert names(numbered(goblins("ss"), numbered(goblins("s")))) == ["Goblin 2", "Goblin 3"]


@pytest.mark.parametrize("hiding", ["hhh", "hsh", "shhs", "h", "hs"])
def test_in_whatever_order_they_are_found_names_never_hint_at_more(hiding):
    first = fight("..", turn=None).state.with_figures(numbered(goblins(hiding)))
    for order in permutations(key for key, how in enumerate(hiding) if how == "h"):
        states = [first]
        for key in order:
            states.append(apply(states[-1], Revealed(key)))
        for state in states:
            shown = sorted(each.name for each in state.figures.values() if not each.hidden)
            assert shown == names(numbered(goblins("s" * len(shown))))
            assert len(set(names(state.figures.values()))) == len(hiding)
