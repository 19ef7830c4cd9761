"""Battles for tests, drawn as a few lines of text."""

from typing import get_args

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.commands import Refused
from game.battle.model.dice import parse_dice
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.questions import Choice, Chosen
from game.battle.model.state import Side, Slot, State
from game.battle.model.stats import Attack, StatBlock
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.grid.cells import parse_cell
from game.grid.grid import Layout
from game.rules.commands import Move, Strike
from game.rules.log.narration import narrate
from game.rules.rule_sets import RULE_SETS
from tests.boards import terrain_from

LAYOUTS = get_args(Layout)
on_every_layout = pytest.mark.parametrize("layout", LAYOUTS)
"""Along one row every layout has the same distances."""
on_squares_and_hexes = pytest.mark.parametrize("layout", ["square", "pointy-odd"])
"""Pictures for hexes indent every second row, as "pointy-odd" does."""

SWORD = Attack("sword", 3, parse_dice("1d8"))
PIKE = Attack("pike", 3, parse_dice("1d8"), reach=10)
BOW = Attack("bow", 3, parse_dice("1d6"), range=60)
ARCHER = {"attacks": (BOW,)}
HIDDEN = {"hidden": True}
LARGE = {"size": "large"}


def cells(names):
    return tuple(parse_cell(name) for name in names.split())


def figure(key, letter, at, /, **changes):
    """20 hit points, AC 14 and a sword, unless changes to the figure or its stats say otherwise."""
    stats = {name: changes.pop(name) for name in StatBlock.__struct_fields__ if name in changes}
    block = StatBlock(**{"name": letter, "hp": 20, "ac": 14, "attacks": (SWORD,)} | stats)
    side = "heroes" if letter.isupper() else "orcs"
    return replace(Figure(key, block, side, at, block.hp), **changes)


def state_of(terrain, places, *, rules="siege", house=None, surprised="", **changes):
    """The state before initiative. File order is alphabetical, capitals first."""
    assert changes.keys() <= places.keys(), "no such letter in the picture"
    figures = {
        key: figure(key, letter, places[letter], **changes.get(letter, {}))
        for key, letter in enumerate(sorted(places))
    }
    names = dict.fromkeys(each.side for each in figures.values())
    sides = tuple(Side(name, name in surprised.split()) for name in names)
    house = HouseRules(**house or {})
    return State(rules, house, terrain, sides, figures, terrain.doors_open_at_start())


def fight(picture, layout="square", *, barriers=(), turn="A", **changes):
    """A battle with the heroes in capitals, the orcs in small letters and terrain as in boards.py.

    A letter as a keyword changes that figure. Turns go in file order, and `turn` is about to act;
    with None, initiative is still to be rolled.
    """
    terrain, places = terrain_from(picture, layout, barriers)
    return Fight(state_of(terrain, places, **changes), sorted(places), turn)


class Fight(Battle):
    """A battle whose figures go by their letters."""

    def __init__(self, state, letters, turn):
        self.letters, rules = letters, RULE_SETS[state.rules]
        if turn:
            order = tuple(Slot(key, 20 - key) for key in state.figures)
            state = replace(state, round=1, order=order)
            state = rules.fresh_turn(state, state.figures[letters.index(turn)])
        super().__init__(rules, state)

    def __getitem__(self, letter):
        return self.state.figures[self.letters.index(letter)]

    def spell(self, keys):
        return "".join(self.letters[key] for key in keys)

    @property
    def acting(self):
        return self.letters[self.state.acting.id]

    @property
    def known(self):
        """The acting side's view."""
        return view(self.state, self.state.acting.side)

    def engaged_with(self, letter):
        return self.spell(each.id for each in self.rules.engaged_with(self.state, self[letter]))

    def aim(self, target, attack=0, by=None):
        return self.rules.plan_attack(self.state, self[by or self.acting], self[target], attack)

    def preview(self, path):
        return self.rules.plan_move(self.known, Move(cells(path)))

    def roll(self, command, *dice):
        """Plays a command that must use just these dice. Unless told, choices go the usual way."""
        dice = list(dice)
        self.start(command)
        while question := self.question:
            if isinstance(question, Choice) and not (dice and isinstance(dice[0], Chosen)):
                self.answer()
            else:
                assert dice, f"no die for {question.prompt}"
                die = dice.pop(0)
                self.answer(question.showing(die) if isinstance(die, int) else die)
        assert not dice, "some dice were not rolled"
        return self.records[self.cursor - 1].events

    def strike(self, target, *dice, attack=0):
        events = self.roll(Strike(self[target].id, attack), *dice)
        return next(event for event in events if isinstance(event, ev.Attacked))

    def dare(self, command):
        """Plays a command on which every attack misses. Says who attacked, as was previewed."""
        plan = self.rules.plan_move(self.known, command)
        events = self.roll(command, *[1] * len(getattr(plan, "free_attacks", ())))
        attacks = [event.plan for event in events if isinstance(event, ev.Attacked)]
        assert attacks == [free.plan for free in plan.free_attacks]
        return self.spell(attack.attacker for attack in attacks)

    def walk(self, path):
        return self.dare(Move(cells(path)))

    def refusal(self, command):
        """Why a command, or a path, is refused."""
        before = self.state
        with pytest.raises(Refused) as refused:
            self.start(Move(cells(command)) if isinstance(command, str) else command)
        assert self.state == before
        return refused.value.refusal

    @property
    def log(self):
        return [line.text for state, events in self.past() for line in narrate(state, events)]


def reloaded(battle, folder):
    """The battle as it comes back from a saved file."""
    write_save(folder / "kept.battle", SavedBattle("Kept", battle, MapArt(), {}, {}))
    return read_save(folder / "kept.battle").battle
