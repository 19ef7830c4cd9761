"""The battle screen's buttons and menus that are not about the acting figure."""

import dataclasses
import secrets
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.engine.history import Battle
from game.battle.model.figure import Figure
from game.rules.commands import CallOff, Concede
from game.rules.rounds.ending import sides_standing
from game.rules.spaces.registry import space_of
from game.ui.battle import saving
from game.ui.battle.attack_intents import attack_on
from game.ui.battle.intents import Options
from game.ui.battle.match import Match
from game.ui.battle.overruling import result_answer
from game.ui.battle.picking import figure_at
from game.ui.battle.undoing import undo
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right
from game.ui.kit.map_view import Click
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import Action, MenuItem
from game.ui.screens.battle.controller import BattleController
from game.ui.screens.battle.dialogs import AbandonedDialog, SeatsDialog

_SPEEDS = {"Slow": 0.5, "Normal": 1.0, "Fast": 2.0, "Very fast": 4.0}
_GESTURES = (
    ("Click", "Move, attack, or work a door"),
    ("Shift+click", "Set a waypoint"),
    ("Right click", "More to do with a cell or a figure"),
    ("Drag", "Pan (or use the arrow keys)"),
    ("Wheel", "Zoom"),
    ("Any key", "Skip the animation"),
)


def new_seed() -> int:
    return secrets.randbits(48)


def draw_bar_buttons(screen: BattleController, gui: Gui, bar: Rect) -> None:
    """Takes the room it needs from both ends of the bar."""
    match = screen.match

    def slot(*, left: bool) -> Rect:
        strip = (cut_left if left else cut_right)(bar, gui.px(36), gui.px(2))
        return centred(strip, strip.width, strip.width)

    button = partial(gui.button, style="quiet")
    rect = slot(left=True)
    open_menu = gui.menu(rect, _main_items(screen))
    button(rect, "Menu", open_menu, icon="menu", key="Esc")
    gui.bind("Esc", lambda: screen.orders.cancel() or open_menu(), "Cancel, or open the menu")
    button(
        slot(left=True), "Undo", partial(undo, screen), icon="undo", key="Ctrl+Z",
        disabled=None if match.can_undo else "There is nothing to undo.",
    )  # fmt: skip
    button(
        slot(left=True), "Redo", partial(screen.travel, match.redo), icon="redo",
        key="Ctrl+Shift+Z", disabled=None if match.battle.can_redo else "There is nothing to redo.",
    )  # fmt: skip
    gui.bind("Ctrl+Y", partial(screen.travel, match.redo))
    button(slot(left=False), "Keys", partial(screen.app.show_keys, _GESTURES), icon="help", key="?")
    log = screen.log_panel
    button(slot(left=False), "Log", log.toggle, icon="log", key="L", selected=log.open)
    rect = slot(left=False)
    button(rect, "View", gui.menu(rect, _view_items(screen)), icon="layers")


def _view_items(screen: BattleController) -> list[MenuItem | None]:
    def switch(label: str, look: str, key: str) -> MenuItem:
        now = getattr(screen.looks, look)
        return MenuItem(label, partial(setattr, screen.looks, look, not now), key=key, checked=now)

    view = screen.map_view
    grid_switches = [
        switch("Mark cover and difficult ground", "ground_marks", "C"),
        switch("Grid", "grid_lines", "Shift+G"),
        switch("Cell names", "cell_names", "N"),
        None,
    ]
    return [
        MenuItem("Fit the map", view.fit, "fit", "F"),
        MenuItem("Zoom in", partial(view.zoom, 2), "plus", "+"),
        MenuItem("Zoom out", partial(view.zoom, -2), "minus", "-"),
        None,
        *(grid_switches if space_of(screen.shown).has_cells else []),
        *(
            MenuItem(
                f"{name} animation",
                partial(screen.app.change_settings, animation_speed=speed),
                checked=speed == screen.app.settings.values.animation_speed,
            )
            for name, speed in _SPEEDS.items()
        ),
    ]


def _main_items(screen: BattleController) -> list[MenuItem | None]:
    app, match = screen.app, screen.match
    once_safe = partial(saving.once_safe, app, match)
    fighting = match.state.turn is not None
    standing = sides_standing(match.state) if fighting else set()
    concessions = [
        MenuItem(f"Concede for {side}", partial(_concede, screen, side), "flag")
        for side in match.people()
        if side in standing
    ]
    idle = None if fighting else "No fight is going on."
    draw = MenuItem("Call it a draw", partial(screen.give, CallOff()), "swap", disabled=idle)
    way_back = MenuItem(
        "Abandoned play…", lambda: app.push(AbandonedDialog(screen)), "redo", "Ctrl+Shift+R"
    )
    return [
        MenuItem("Save", partial(saving.save, app, match), "save", "Ctrl+S"),
        MenuItem("Save as…", partial(saving.save, app, match, ask=True), key="Ctrl+Shift+S"),
        MenuItem("Who plays…", lambda: app.push(SeatsDialog(match)), "person"),
        *[way_back] * bool(match.battle.branches),
        *(item for feature in screen.features for item in feature.menu_items()),
        None,
        *concessions,
        *[draw] * (not match.is_solo),
        MenuItem(
            "Start again", partial(once_safe, partial(_again, screen)), "rotate",
            disabled="A campaign's battle is fought only once." if match.keep else None,
        ),
        None,
        MenuItem("Leave the battle", partial(once_safe, screen.close), "home"),
    ]  # fmt: skip


def _concede(screen: BattleController, side: str) -> None:
    answers = [
        Answer("Concede", partial(screen.give, Concede(side)), "danger"),
        Answer("Fight on", style="primary"),
    ]
    screen.app.push(Confirm("Concede?", f"Everyone still standing for {side} gives up.", answers))


def _again(screen: BattleController) -> None:
    """The same setup and players, with new dice."""
    old = screen.match
    battle = Battle(old.battle.rules, replace(old.battle.states[0], seed=new_seed()))
    seats = old.seats_again()
    match = Match(dataclasses.replace(old.saved, battle=battle, seats=seats, templates=()))
    screen.app.replace(type(screen)(match, screen.result_answers))


def result_answers(screen: BattleController) -> list[Answer]:
    back_to_free_mode = result_answer(screen)
    return [
        Answer("Undo", partial(undo, screen), key="Ctrl+Z"),
        *([back_to_free_mode] if back_to_free_mode else []),
        Answer("Save", partial(saving.save, screen.app, screen.match), key="Ctrl+S"),
        Answer("Leave", partial(screen.confirm_quit, screen.close)),
        answer_again(
            screen, "Play again" if screen.match.is_solo else "Fight again", partial(_again, screen)
        ),
    ]


def answer_again(screen: BattleController, label: str, action: Action) -> Answer:
    """It is the main button, except for a GM, whose evening goes on in free mode."""
    action = partial(saving.once_safe, screen.app, screen.match, action)
    return Answer(label, action) if screen.match.gm else Answer(label, action, "primary", "Enter")


def open_map_menu(screen: BattleController, click: Click) -> None:
    options = screen.orders.options
    items: list[MenuItem | None] = []
    figure = figure_at(screen.shown, click.point)
    if options and figure and figure.id in options.view.figures:
        items += _attack_items(screen, options, figure)
    if options and not (figure and figure.is_standing):
        items.append(
            MenuItem("Set a waypoint here", partial(screen.add_waypoint, click.point), "boot")
        )
    for feature in screen.features:
        if more := feature.map_items(click):
            items += [None, *more] if items else more
    if items:
        screen.app.push(Menu(items, click.pixel))


def _attack_items(screen: BattleController, options: Options, target: Figure) -> list[MenuItem]:
    """This is also the only way to strike the fallen, since a click on them is a move."""
    if target.side == options.figure.side or target.status == "dead":
        return []
    items = []
    for index, attack in enumerate(options.figure.stats.attacks):
        intent = attack_on(options, target, index)
        label, icon = f"Attack with {attack.name}", "bow" if attack.is_ranged else "sword"
        act = partial(screen.act, intent)
        items.append(MenuItem(label, act, icon, disabled=intent.why_not or None))
    return items
