"""What the battle screen does, apart from drawing: its features, its pace and its questions."""

from collections.abc import Callable
from typing import TypeAlias

from game.battle.model.figure import Figure
from game.battle.model.questions import Answer
from game.files.autosaves import journal
from game.files.autosaves.documents import battle_document
from game.files.autosaves.store import Autosave, Kind
from game.grid.cells import Point
from game.rules.combat.blows import roll_to_hit
from game.rules.commands import EndTurn
from game.ui.battle import saving
from game.ui.battle.context import BattleContext
from game.ui.battle.explored_map import ExploredMap
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Intent
from game.ui.battle.log_panel import LogPanel
from game.ui.battle.match import Match
from game.ui.battle.question_bar import DIGITS
from game.ui.kit import dialogs
from game.ui.screens.battle.pacing import Pacing

ResultAnswers: TypeAlias = Callable[["BattleController"], list[dialogs.Answer]]


class BattleController(BattleContext):
    """The context with its features, its pacing and its log panel."""

    autosave_kind: Kind | None = "battle"
    """None for a battle that is not worth an autosave."""
    taken_up: Autosave | None = None
    """The autosave that it was resumed from."""

    def __init__(self, match: Match, result_answers: ResultAnswers | None = None) -> None:
        super().__init__(match)
        self.result_answers = result_answers
        """The result screen's buttons, if not the usual ones."""
        self.features: list[BattleFeature] = []
        self.pacing = Pacing(self)
        self.log_panel = LogPanel()
        self._typed_at_nothing = False
        """A digit was typed with no attack under the pointer, which has not moved since."""
        self.explored = ExploredMap(match)

    def closed(self) -> None:
        for feature in self.features:
            feature.closed()

    def work(self) -> journal.AutosaveDocument:
        """What the autosave keeps."""
        match = self.match
        is_saved = bool(match.path) and not match.unsaved
        return battle_document(match.saved, match.path, as_read=match.as_read, is_saved=is_saved)

    def intent_at(self, point: Point) -> Intent | None:
        intent = None if self.explored.hides(point) else self.orders.intent_at(point)
        for feature in self.features:
            intent = intent and feature.revised(intent, point)
        return intent

    def act(self, intent: Intent) -> None:
        if self.pacing.only_skipped:
            return
        ends_turn = intent.commands == (EndTurn(),)
        missed_its_aim, self._typed_at_nothing = self._typed_at_nothing, False
        if ends_turn and missed_its_aim:
            # It is the space of "19 7".
            self._refuse("Point at an enemy that can be attacked, and then type the dice.")
        elif ends_turn and self.pacing.too_soon_to_end_turn():
            self.app.toast(f"{self.match.state.current()[0].name}'s turn has only just begun.")
        elif intent.target and self.point and (weapon := self.question_bar.weapon) is not None:
            self.orders.weapon = weapon
            self.question_bar.wipe()
            super().act(self.intent_at(self.point) or intent)
        elif intent == self.question_bar.aim:
            self.question_bar.enter()
        else:
            super().act(intent)

    @property
    def types_dice(self) -> bool:
        """The acting figure's player rolls its attacks at the table."""
        figure = self.match.state.acting
        if figure is None or not self.match.awaits_person:
            return False
        is_called = any(attack.called for attack in figure.stats.attacks)
        return is_called or self.match.player(figure.side).real_dice

    def _attack_pointed_at(self) -> Intent | None:
        """If its d20 is for a person to roll."""
        intent = self.intent_at(self.point) if self.point and self.types_dice else None
        if not (intent and intent.commands and intent.attack) or intent.attack.automatic:
            return None
        roll = roll_to_hit(self.match.state, intent.attack, "attack")
        return intent if self.match.is_for_a_person(roll) else None

    def wants_text(self, text: str) -> bool:
        if self.tool:
            return False
        return self.question_bar.takes(text) or (text in DIGITS and bool(self._attack_pointed_at()))

    def take_text(self, text: str, *, was_shortcut: bool) -> None:
        for each in text:
            if was_shortcut or not self.wants_text(each):
                self._typed_at_nothing |= each in DIGITS and self.types_dice and not self.tool
                continue
            if not self.question_bar.takes(each) and (intent := self._attack_pointed_at()):
                self.question_bar.aim_at(intent)
            self.question_bar.type(each)

    def _answer(self, answer: Answer | None) -> None:
        if not self.pacing.skipped_to_question:
            super()._answer(answer)

    def play_computer(self) -> bool:
        return self.pacing.play_computer()

    def add_waypoint(self, point: Point) -> None:
        if why_not := self.orders.add_waypoint(point):
            self._refuse(why_not)

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        saving.once_safe(self.app, self.match, proceed)

    def _is_seen(self, figure: Figure) -> bool:
        return super()._is_seen(figure) and all(f.lets_play_out(figure) for f in self.features)

    def wake_in(self) -> float | None:
        waits = (self.pacing.wake_in(), *(feature.wake_in() for feature in self.features))
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    def is_playing_back(self) -> bool:
        return self.playback.animating

    def _map_changed(self) -> None:
        super()._map_changed()
        for feature in self.features:
            feature.map_changed()

    def update(self, seconds: float) -> None:
        self.follow_map()
        for feature in self.features:
            feature.update(seconds)
        self.pacing.update(seconds)
        self._report_unused_dice()

    def _report_unused_dice(self) -> None:
        dice = self.orders.dice
        if dice.left_over:
            numbers, dice.left_over = ", ".join(map(str, dice.left_over)), []
            self.app.toast(f"Not used: {numbers}. Each attack takes a line of its own.", "warning")
        if self.orders.are_done and dice.forget():
            self.app.toast("The attack was not made, so its dice were not used.", "warning")

    def travel(self, step: Callable[[], None]) -> None:
        super().travel(step)
        self.question_bar.wipe()
        self.pacing.stay()

    def interrupt(self) -> None:
        self.pacing.skip()
