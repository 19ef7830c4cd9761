"""One try at a turn of a drill: the player's turn, the verdict on it, and the enemy's reply."""

from collections import deque

from msgspec.structs import replace

from game.ai.drills.decision import Decision, decision_in
from game.ai.drills.deeds import Order
from game.ai.drills.drill import AverageDice
from game.ai.drills.judge import Judge, Verdict
from game.battle.engine.history import Battle
from game.battle.model.commands import Command
from game.battle.model.state import State
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat
from game.rules.commands import EndTurn
from game.ui.battle.match import Match
from game.ui.screens.battle.menus import new_seed


class DrillMatch(Match):
    """No computer player takes part: the enemy does only what the verdict says that it can."""

    def __init__(self, judge: Judge, art: MapArt) -> None:
        battle: Battle = AverageDice(judge.start)
        if not judge.drill.has_fixed_dice:
            battle = Battle(battle.rules, replace(judge.start, seed=new_seed()))
        self.hero = battle.state.current()[0]
        sides = (side.name for side in battle.state.sides if side.name != self.hero.side)
        seats = dict.fromkeys(sides, Seat("rookie"))
        super().__init__(SavedBattle(judge.drill.title, battle, art, {}, seats))
        self.keep = lambda proceed: proceed()
        self.judge = judge
        self.decision: Decision = decision_in(battle)
        self.is_settled = False
        self.verdict: Verdict | None = None
        """None until the player has seen the deciding command carried out."""
        self._replies: deque[Order] = deque()

    @property
    def awaits_person(self) -> bool:
        return not self.is_settled and super().awaits_person

    @property
    def awaits_computer(self) -> bool:
        return False

    def is_spent(self, state: State) -> bool:
        """The turn stays with the player's figure while the verdict is read."""
        return not self.is_settled and super().is_spent(state)

    def give(self, command: Command) -> None:
        super().give(command)
        if not self.is_settled:
            self.decision = decision_in(self.battle)
            self.is_settled = self.judge.is_settled(self.decision)

    def pronounce(self) -> Verdict:
        self.verdict = self.judge.verdict(self.decision)
        self._replies.extend(self.verdict.replies)
        # The turn is ended even if no one replies, since the round may be scored then.
        if self.judge.drill.has_fixed_dice and self.state.acting == self.decision.hero:
            self._replies.appendleft((self.hero.id, EndTurn()))
        return self.verdict

    @property
    def reply_is_due(self) -> bool:
        return bool(self._replies) and not self.battle.pending

    def play_reply(self) -> None:
        """Its next command. The dice may have put an end to the rest."""
        (enemy, command), state = self._replies[0], self.state
        able = state.figures[enemy].can_act and state.figures[self.hero.id].is_standing
        if state.acting is None or not able:
            self._replies.popleft()
        elif state.acting.id != enemy:
            self.give(EndTurn())
        else:
            self._replies.popleft()
            if not self.battle.rules.check(state, command):
                self.give(command)
