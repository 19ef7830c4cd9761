"""A trap's card, and the GM's rulings on it."""

from functools import partial

from game.battle.model.events import TrapChanged
from game.board.markers import Trap
from game.draw.figures.key_marks import trap_look
from game.rules.commands import EndTurn
from game.rules.key.rulings import SetTrap
from game.rules.key.searching import Disarm
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.features.key.card import Block, Buttons, Card, Entry, Words
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence


def trap_card(context: BattleContext, trap: Trap) -> Card:
    state = context.match.state
    status, look = state.discoveries.of(trap.cell), trap_look(state, trap)
    how = "Disarmed" if status.disarmed else "Sprung" if status.sprung else "Set"
    how += ", and set again" * bool(status.sprung and state.discoveries.is_armed(trap))
    known = "The players know of it" if status.found else f"Hidden: DC {trap.find_dc} to find"
    blocks: list[Block] = [Entry(how, known)]
    blocks += [Words("It does", trap.harm)] * bool(trap.harm)
    blocks += [Words("It calls", trap.calls)] * bool(trap.calls)
    blocks += [Words("For you alone", trap.text)] * bool(trap.text)
    buttons = Buttons(trap_rulings(context, trap))
    return Card(sentence(trap.name), [*blocks, buttons], icon=look.icon, colour=look.colour)


def trap_rulings(context: BattleContext, trap: Trap) -> list[MenuItem]:
    known = context.match.state.discoveries
    status, is_armed = known.of(trap.cell), known.is_armed(trap)

    def item(label: str, command: SetTrap, checked: bool = False) -> MenuItem:
        return MenuItem(label, partial(overrule, context, command), checked=checked)

    items = []
    if (index := _just_sprung(context, trap)) is not None:
        items.append(MenuItem("Waive", partial(_waive_after_all, context, trap, index)))
    elif is_armed:
        waiver = SetTrap(trap.cell, "enforce" if status.waived else "waive")
        items.append(item("Waive", waiver, status.waived))
    items += [item("Reveal", SetTrap(trap.cell, "reveal"))] * (not status.found)
    items += [item("Disarm", SetTrap(trap.cell, "disarm"))] * is_armed
    is_untouched = is_armed and not (status.found or status.sprung)
    return items + [item("Reset", SetTrap(trap.cell, "reset"))] * (not is_untouched)


def _just_sprung(context: BattleContext, trap: Trap) -> int | None:
    """The place in the history of the move that sprang it, if no one has done anything since."""
    battle = context.match.battle
    index = battle.cursor - (battle.pending is None)
    while not battle.pending and index > 0 and isinstance(battle.records[index].command, EndTurn):
        index -= 1
    last = battle.pending or (battle.records[index] if index >= 0 else None)
    if last is None or isinstance(last.command, Disarm):
        return None
    changes = (e.change for e in last.events if isinstance(e, TrapChanged) and e.cell == trap.cell)
    return index if {"spring", "trigger"}.intersection(changes) else None


def _waive_after_all(context: BattleContext, trap: Trap, index: int) -> None:
    """The move is taken back, and made again over the trap."""
    match = context.match
    move = (match.battle.pending or match.battle.records[index]).command
    context.travel(partial(match.rewind, index))
    if overrule(context, SetTrap(trap.cell, "waive")):
        context.give(move)
