"""The d20 actions open to the acting figure, as menu items."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.figure import Trigger
from game.battle.model.plans import MovePlan
from game.battle.model.state import Gait
from game.rules.commands import GetUp
from game.rules.d20.actions import DEFENCE_AC, DropProne, TotalDefence
from game.rules.d20.loading import Load, unloaded
from game.rules.d20.movement import SetGait
from game.rules.d20.readying import Ready
from game.rules.d20.rounds import Delay, still_to_act
from game.rules.d20.turn import gait_feet
from game.rules.d20.weapons import loading
from game.rules.d20.wording import TRIGGERS
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Options
from game.ui.battle.turn_items import TurnItems
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence

_MOST_KEYS = 9


class ActionMenu(TurnItems):
    def __init__(self, context: BattleContext, options: Options) -> None:
        super().__init__(context, options)
        self.beside = Rect(0, 0, 0, 0)
        """Where the lists of further choices open."""

    @cached_property
    def items(self) -> list[MenuItem]:
        defence = f"Total defence: {DEFENCE_AC:+d} AC"
        return [
            *self.loads,
            *self.gaits.values(),
            self._order(defence, TotalDefence(), "shield", "J"),
            self._further("Ready an action…", list(self._readies()), "target", "Shift+W"),
            self._further("Delay…", list(self._delays()), "hourglass", "Shift+D"),
            self.stand_up or self._order("Drop prone", DropProne(), "prone", "Shift+Y"),
        ]

    @cached_property
    def loads(self) -> list[MenuItem]:
        attacks, items = self.options.figure.stats.attacks, []
        for nth, index in enumerate(unloaded(self.options.figure)):
            label = f"Load the {attacks[index].name}: a {loading(attacks[index])} action"
            label += self._provoking(self.options.rules.plan_move(self.options.view, Load(index)))
            items.append(self._order(label, Load(index), "bow", None if nth else "Shift+L"))
        return items

    def _provoking(self, plan: MovePlan | Refusal) -> str:
        blows = plan.free_attacks if isinstance(plan, MovePlan) else ()
        takers = ", ".join(self.options.view.figures[blow.plan.attacker].name for blow in blows)
        return takers and f", provoking {takers}"

    @cached_property
    def gaits(self) -> dict[Gait, MenuItem]:
        return {
            "withdraw": self._gait("withdraw", "safely out of this cell", "flee", "W"),
            "run": self._gait("run", "in a straight line", "boot", "Z"),
        }

    def _gait(self, gait: Gait, how: str, icon: str, key: str) -> MenuItem:
        figure, turn = self.options.view.current()
        label, on = (
            f"{sentence(gait)}: {gait_feet(figure, turn, gait)} ft, {how}",
            turn.gait == gait,
        )
        return replace(self._order(label, SetGait(None if on else gait), icon, key), checked=on)

    @cached_property
    def standing_up(self) -> MovePlan | None:
        """What it would provoke, if the figure is prone."""
        if "prone" not in self.options.figure.conditions:
            return None
        plan = self.options.rules.plan_move(self.options.view, GetUp())
        return plan if isinstance(plan, MovePlan) else None

    @cached_property
    def stand_up(self) -> MenuItem | None:
        if self.standing_up is None:
            return None
        return self._order(f"Stand up{self._provoking(self.standing_up)}", GetUp(), "get-up", "Y")

    def _further(self, label: str, choices: list[MenuItem], icon: str, key: str) -> MenuItem:
        keyed = [
            replace(choice, key=str(number) if number <= _MOST_KEYS else None)
            for number, choice in enumerate(choices, 1)
        ]
        why_not = choices[0].disabled if choices else "No one is still to act this round."
        return MenuItem(
            label,
            lambda: self._context.app.push(Menu(keyed, self.beside)),
            icon,
            key,
            disabled=why_not,
        )

    def _readies(self) -> Iterator[MenuItem]:
        for index, attack in enumerate(self.options.figure.stats.attacks):
            triggers: tuple[Trigger, ...] = ("sight", "range") if attack.is_ranged else ("reach",)
            for trigger in (*triggers, "power"):
                label = f"{sentence(attack.name)}, when {TRIGGERS[trigger]}"
                yield self._order(
                    label, Ready(trigger, index), "bow" if attack.is_ranged else "sword"
                )
        yield self._order("Any one action, when I say", Ready("word"), "person")

    def _delays(self) -> Iterator[MenuItem]:
        view = self.options.view
        counts = {slot.figure: slot.count for slot in view.order}
        for other in still_to_act(view):
            yield self._order(
                f"Until after {other.name}, on count {counts[other.id]}", Delay(other.id), None
            )
