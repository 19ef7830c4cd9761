"""Numbers that were typed for an attack before the referee asked for them."""

from dataclasses import dataclass

from game.battle.model.commands import Command
from game.battle.model.events import Attacked
from game.battle.model.figure import FigureId
from game.battle.model.questions import Answer, Question, Roll, Rolled
from game.ui.battle.match import Match


@dataclass
class _Attack:
    command: Command
    to_hit: list[Answer | None]
    """Empty once it has been asked for. With None the computer rolls."""
    damage: list[int]
    as_totals: bool
    since: int = 0
    """How many of the command's events came before its d20."""


class TypedAttacks:
    """Numbers typed ahead. A figure's go to one attack of its own, never to a roll between."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._attacks: dict[FigureId, _Attack] = {}
        self.left_over: list[int] = []
        """Numbers that a hit had no use for, which someone should be told of."""

    def expect(
        self, figure: FigureId, command: Command, to_hit: Answer | None, damage: list[int],
        as_totals: bool,
    ) -> None:  # fmt: skip
        """For an attack that has been ordered, and may yet have a walk before it."""
        self._attacks[figure] = _Attack(command, [to_hit], damage, as_totals)

    def keep(self, figure: FigureId, damage: list[int], as_totals: bool) -> None:
        """For the attack whose roll is about to be answered."""
        pending = self._match.battle.pending
        assert pending is not None
        fresh = _Attack(pending.command, [], [], as_totals, len(pending.events))
        self._attacks.setdefault(figure, fresh).damage += damage

    def damage_of(self, figure: FigureId | None) -> list[int]:
        return next((each.damage for key, each in self._attacks.items() if key == figure), [])

    def forget(self) -> bool:
        """Returns whether an attack was still to be made."""
        attacks, self._attacks = self._attacks, {}
        return any(attack.to_hit for attack in attacks.values())

    def spend(self) -> None:
        """Answers for as long as it has what is asked for."""
        self._drop_finished()
        while isinstance(roll := self._match.battle.question, Roll) and self._answers(roll):
            self._drop_finished()

    def take_back(self, question: Question) -> list[int]:
        """The damage that `spend` has left, since these dice cannot give it."""
        attack = self._attack_for(question) if is_damage(question) else None
        if attack is None or attack.to_hit:
            return []
        numbers, attack.damage = attack.damage, []
        return numbers

    def _attack_for(self, question: Question) -> _Attack | None:
        pending = self._match.battle.pending
        attack = None if question.figure is None else self._attacks.get(question.figure)
        return attack if attack and pending and attack.command == pending.command else None

    def _answers(self, roll: Roll) -> bool:
        attack, pending = self._attack_for(roll), self._match.battle.pending
        if not (attack and pending):
            return False
        if attack.to_hit and roll.kind == "attack":
            answer, attack.since = attack.to_hit.pop(), len(pending.events)
            if answer and roll.objection(answer):
                return False
        elif attack.damage and is_damage(roll) and not attack.to_hit:
            if roll.objection(answer := reading(roll, attack.damage[0], attack.as_totals)):
                return False
            del attack.damage[0]
        else:
            return False
        self._match.answer(answer)
        return True

    def _drop_finished(self) -> None:
        battle = self._match.battle
        for figure, attack in list(self._attacks.items()):
            if attack.to_hit:
                continue
            events = (battle.pending or battle.records[-1]).events[attack.since :]
            blows = [e for e in events if isinstance(e, Attacked) and e.plan.attacker == figure]
            if blows or not battle.pending:
                del self._attacks[figure]
            # Players roll the damage with the d20, so a miss or a failed critical leaves some.
            if blows and blows[0].struck is not None and blows[0].confirmation is None:
                self.left_over += attack.damage


def is_damage(question: Question) -> bool:
    """An attack's own, and not a power's."""
    return isinstance(question, Roll) and question.kind == "damage" and not question.amount


def reading(roll: Roll, number: int, as_total: bool) -> Rolled:
    """A number that includes the roller's bonus, or else is what the dice show."""
    return roll.totalling(number) if as_total or not roll.dice.bonus else roll.showing(number)
