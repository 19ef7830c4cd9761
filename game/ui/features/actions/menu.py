"""The acting figure's actions as menu items and buttons, worked out once for each moment."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from pygame import Rect

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.protocols.actions import Action
from game.rules.commands import Flee, HoldFor, Surrender, UseDoor
from game.rules.rounds.initiative import may_go_first
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent, Options
from game.ui.features.actions.covering import CoverTool
from game.ui.features.actions.targeting import ChargeTool, FigureTool
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.spaces import space_presenter

_MOST_KEYS = 9
_MOST_AIDED = 3
_MOST_HELD_FOR = 8


class ActionMenu:
    """The items of the Tactics menu, and those of them that have buttons."""

    def __init__(self, context: BattleContext, options: Options) -> None:
        self.options, self._context = options, context
        self.beside = Rect(0, 0, 0, 0)
        """Where the lists of further choices open."""

    @cached_property
    def items(self) -> list[MenuItem | None]:
        return [*(item for _, item in self._offered), *self._common_items()]

    @cached_property
    def buttons(self) -> list[tuple[str, MenuItem, str]]:
        """What the moment calls for, each with a short label and a tooltip."""
        buttons: dict[str, tuple[str, MenuItem, str]] = {}
        # Getting up comes first, and the switches last.
        offered = sorted(self._offered, key=lambda o: (o[0].on is not None, o[0].role != "stand"))
        for action, item in offered:
            if action.button and not item.disabled:
                tip = f"{action.tip or action.label}{self._provoking(action)}."
                buttons.setdefault(action.button, (action.button, item, tip))
        return list(buttons.values())

    def items_for(self, figure: Figure) -> Iterator[MenuItem]:
        """For a right click on it."""
        for action in self.options.actions_for():
            if choices := [choice for choice in action.choices if choice.target == figure.id]:
                if action.role in ("aid", "finish"):
                    yield self._aid(action, choices[0], None)[1]
                else:
                    why_not = self.options.aim(action, choices[0]).why_not
                    yield replace(self._item(action), disabled=why_not or None)

    @cached_property
    def _offered(self) -> list[tuple[Action, MenuItem]]:
        """Of two actions with one key, the first has it if it is allowed."""
        offered: list[tuple[Action, MenuItem]] = []
        for action in self.options.actions_for():
            is_taken = any(item.key == action.key and not item.disabled for _, item in offered)
            key = None if is_taken else action.key
            if action.role in ("aid", "finish") and action.choices:
                for nth, choice in enumerate(action.choices[:_MOST_AIDED]):
                    offered.append(self._aid(action, choice, None if nth else key))
            else:
                offered.append((action, replace(self._item(action), key=key)))
        return offered

    def _item(self, action: Action) -> MenuItem:
        label = action.label + self._provoking(action)
        why_not = action.refusal.reason if action.refusal else None
        choose = partial(self._choose, action)
        return MenuItem(label, choose, action.icon, action.key, bool(action.on), disabled=why_not)

    def _choose(self, action: Action) -> None:
        context, options = self._context, self.options
        if action.command:
            context.act(Intent((action.command,)))
        elif action.targeting == "list":
            items = [
                replace(self._item(choice), key=str(number) if number <= _MOST_KEYS else None)
                for number, choice in enumerate(action.choices, 1)
            ]
            context.app.push(Menu(items, self.beside))
        elif action.targeting == "area":
            context.use(CoverTool(context, options.figure))
        else:
            tool = ChargeTool if action.role == "charge" else FigureTool
            context.use(tool(context, options, action))

    def _provoking(self, action: Action) -> str:
        move = self.options.doing(action.command).move if action.command else None
        blows = move.free_attacks if move else ()
        takers = ", ".join(self.options.view.figures[blow.plan.attacker].name for blow in blows)
        return takers and f", provoking {takers}"

    def _aid(self, action: Action, choice: Action, key: str | None) -> tuple[Action, MenuItem]:
        """Only the nearest ally has a button, and only if no walk is needed."""
        intent, label = self.options.aim(action, choice), choice.label
        if intent.move:
            blows = len(intent.move.free_attacks)
            label = f"Walk up and {label[0].lower()}{label[1:]}"
            label += f", past {blows} free attack{'s' * (blows > 1)}" if blows else ""
        if intent.move or choice is not action.choices[0]:
            choice = replace(choice, button="")
        act = partial(self._context.act, intent)
        return choice, MenuItem(label, act, action.icon, key, disabled=intent.why_not or None)

    def _common_items(self) -> Iterator[MenuItem | None]:
        """What a figure may do under every rule set."""
        view, figure = self.options.view, self.options.figure
        for door, name in space_presenter(view).named_doors().items():
            verb = "Close" if door in view.open_doors else "Open"
            yield self._order(f"{verb} {name}", UseDoor(door), "door")
        tied = may_go_first(view)
        any_hold = self._order(
            "Let an ally go first", HoldFor((tied or [figure.id])[-1]), "hourglass"
        )
        if any_hold.disabled:
            yield any_hold
        for nth, ally in enumerate([] if any_hold.disabled else tied[:_MOST_HELD_FOR]):
            label = f"Let {view.figures[ally].name} go first"
            yield self._order(label, HoldFor(ally), "hourglass", None if nth else "Tab")
        yield None
        yield self._order("Flee off the map", Flee(), "flee")
        yield replace(self._order(f"{figure.name} surrenders", Surrender(), "flag"), danger=True)

    def _order(self, label: str, command: Command, icon: str, key: str | None = None) -> MenuItem:
        refusal = self.options.rules.check(self.options.view, command)
        act = partial(self._context.act, Intent((command,)))
        return MenuItem(label, act, icon, key, disabled=refusal.reason if refusal else None)
