"""Rage: a fury that makes a creature stronger and easier to hit."""

import re

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.events import TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.trait import Mechanics, Trait

RAGING = "raging"

_FURY_ROUNDS = 10
_SCORES: tuple[Attribute, ...] = ("str", "con")
_NAMES = {"str": "Str", "con": "Con", "ac": "AC"}
_TERM = re.compile(r"([+-]\d{1,2}) (str|con|ac)|(at will)")


class Rage(Trait):
    key = "rage"
    example = "+4 Str, +4 Con, -2 AC"
    meaning = 'It rages once it is hurt, or with "at will" when its player says, once a day.'

    def __init__(self, text: str) -> None:
        text = " ".join(re.sub("[−–—]", "-", text).split())
        text = self.example if text.casefold() in ("", "yes", "true") else text
        terms = [_TERM.fullmatch(term.strip()) for term in text.casefold().split(",")]
        if not all(terms):
            raise ValueError(f'write it like "{self.example}", and add "at will" if it chooses')
        changes = {term[2]: int(term[1]) for term in terms if term and term[1]}
        self.changes = changes or {"str": 4, "con": 4, "ac": -2}
        self.at_will = any(term and term[3] for term in terms)
        super().__init__(text)

    def power(self, owner: Figure) -> Power:
        """One who rages at will does so once a day, for 3 rounds and its raging Con modifier."""
        scores = tuple((name, self.changes[name]) for name in _SCORES if name in self.changes)
        effect = Effect(RAGING, ac=self.changes.get("ac", 0), scores=scores)
        con = owner.score("con") + self.changes.get("con", 0)
        rounds = max(1, 3 + (con - 10) // 2) if self.at_will else _FURY_ROUNDS
        words = ", ".join(f"{n:+d} {_NAMES[name]}" for name, n in self.changes.items())
        return Power(self.key, words, effect=effect, duration=Dice((), rounds), uses=1)

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        is_hurt = owner.hp < owner.most_hp and owner.can_act
        if self.at_will or not is_hurt or owner.effect(RAGING):
            return state
        state = yield TraitUsed(owner.id, "flies into a rage")
        return (yield from rules.inflict(state, self.power(owner), owner, [owner]))
