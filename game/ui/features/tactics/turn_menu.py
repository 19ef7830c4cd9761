"""The tactics open to the acting figure, worked out once for each moment of its turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.commands import Charge, CoverArea, GetUp
from game.rules.siege.aid import Aid
from game.rules.siege.dodge import Dodge
from game.rules.siege.rushing import SetRush
from game.rules.spaces.words import by_zones
from game.ui.battle.aiding import aid_intent, dying_allies
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent, Options
from game.ui.battle.turn_items import TurnItems
from game.ui.features.tactics.base import TacticTool, weapons
from game.ui.features.tactics.charging import ChargeTool, charge_intent, why_no_charge
from game.ui.features.tactics.covering import CoverTool
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.d20 import is_d20


def why_no_cover(rules: RuleSet, state: State, shooter: Figure) -> str | None:
    """Whatever area is picked: it can always hit the ground at its own feet."""
    attack = min(weapons(shooter, ranged=True), default=0)
    refusal = rules.check(state, CoverArea(shooter.at, attack, figure=shooter.id))
    return refusal.reason if refusal else None


class TurnMenu(TurnItems):
    def __init__(self, context: BattleContext, options: Options) -> None:
        super().__init__(context, options)
        self._house = options.view.house

    def _has(self, command: type[Command], switch: bool = True) -> bool:
        return switch and command in self.options.rules.commands

    @property
    def _may_charge(self) -> bool:
        view = self.options.view
        return self._has(Charge, self._house.charge or is_d20(view)) and not by_zones(view)

    def _intent(self, label: str, intent: Intent, icon: str, key: str | None = None) -> MenuItem:
        act = partial(self._context.act, intent)
        return MenuItem(label, act, icon, key, disabled=intent.why_not or None)

    def _using(self, make: Callable[[], TacticTool]) -> Callable[[], None]:
        return lambda: self._context.use(make())

    @cached_property
    def items(self) -> list[MenuItem]:
        return list(self._items())

    def _items(self) -> Iterator[MenuItem]:
        context, options, house = self._context, self.options, self._house
        if self._may_charge:
            charge = self._using(partial(ChargeTool, context, options))
            yield MenuItem("Charge…", charge, "charge", "Q", disabled=why_no_charge(options))
        if self._has(CoverArea, house.pass_through_fire):
            cover = self._using(partial(CoverTool, context, options.figure))
            why_not = why_no_cover(options.rules, options.view, options.figure)
            yield MenuItem("Cover an area…", cover, "target", "W", disabled=why_not)
        if self._rush:
            yield self._rush
        if self._has(Dodge, house.dodge):
            attackers = (
                f"{house.dodge_attackers} melee attacker{'s' * (house.dodge_attackers != 1)}"
            )
            label = f"Dodge: {house.dodge_ac:+d} AC against {attackers}"
            yield self._order(label, Dodge(), "shield", "J")
        if self._get_up:
            yield self._get_up
        yield from self._aid_items

    @cached_property
    def _rush(self) -> MenuItem | None:
        view = self.options.view
        if not self._has(SetRush, self._house.rushing) or by_zones(view):
            return None
        on = view.current()[1].rush is not None
        return replace(
            self._order("Rush difficult ground", SetRush(not on), "rush", "Z"), checked=on
        )

    @cached_property
    def _get_up(self) -> MenuItem | None:
        prone = "prone" in self.options.figure.conditions and not is_d20(self.options.view)
        return self._order("Get up", GetUp(), "get-up", "Y") if self._has(GetUp, prone) else None

    def _aid(self, ally: Figure) -> Intent:
        return aid_intent(self.options, ally.id)

    @cached_property
    def _dying(self) -> list[Figure]:
        return dying_allies(self.options.rules, self.options.view)

    @cached_property
    def _aid_items(self) -> list[MenuItem]:
        if not self._has(Aid, self._house.aiding):
            return []
        key = None if self._get_up and not self._get_up.disabled else "Y"
        if not self._dying:
            return [
                self._intent("Aid the dying", Intent(why_not="No ally is dying."), "heart", key)
            ]
        return [
            self._aid_item(ally, None if index else key)
            for index, ally in enumerate(self._dying[:3])
        ]

    def _aid_item(self, ally: Figure, key: str | None = None) -> MenuItem:
        intent, label = self._aid(ally), f"Aid {ally.name}"
        if intent.move:
            blows = len(intent.move.free_attacks)
            label = f"Walk up and aid {ally.name}"
            label += f", past {blows} free attack{'s' * (blows > 1)}" if blows else ""
        return self._intent(label, intent, "heart", key)

    @cached_property
    def buttons(self) -> list[tuple[str, MenuItem, str]]:
        """What the moment calls for, each with a short label and a tooltip."""
        buttons = []
        if self._get_up and not self._get_up.disabled:
            buttons.append(
                ("Get up", self._get_up, "Takes all its movement, and leaves its action.")
            )
        if self._dying and self._aid(ally := self._dying[0]) == Intent((Aid(ally.id),)):
            buttons.append(("Aid", self._aid_items[0], f"Its action stops {ally.name} bleeding."))
        if self._rush and self._rush.checked and not self._rush.disabled:
            buttons.append(
                ("Rushing", self._rush, "Press to cross rough ground with care instead.")
            )
        return buttons

    def items_for(self, figure: Figure) -> list[MenuItem]:
        """For a right click on it."""
        if any(ally.id == figure.id for ally in self._dying):
            return [self._aid_item(figure)]
        options, melee = self.options, weapons(self.options.figure, ranged=False)
        if not (self._may_charge and melee and figure in options.view.enemies_of(options.figure)):
            return []
        why_not = charge_intent(options, figure, melee[0]).why_not or None
        charge = self._using(partial(ChargeTool, self._context, options))
        return [MenuItem("Charge…", charge, "charge", "Q", disabled=why_not)]
