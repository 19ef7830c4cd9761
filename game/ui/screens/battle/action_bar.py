"""The acting figure's card and its actions, along the bottom."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token, health_colour
from game.draw.primitives import shapes, theme
from game.draw.spaces.painter import FAR_BAND, NEAR_BAND
from game.rules.commands import EndTurn, Flee, HoldFor, Surrender, UseDoor
from game.rules.rounds.initiative import may_go_first
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import by_zones, place_name
from game.ui.battle.intents import Intent, Options
from game.ui.battle.orders import Orders
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.d20 import bonuses_text, is_d20, weapon_text
from game.ui.presenters.figures import attack_summary, state_of
from game.ui.presenters.zone_pointing import break_off_spot
from game.ui.presenters.zones import cost_text, door_name
from game.ui.screens.battle.controller import BattleController
from game.util.words import sentence

CARD_WIDTH = 290
_BUTTON_HEIGHT = 48


def draw_figure_card(gui: Gui, rect: Rect, scene: Scene, state: State, figure: Figure) -> None:
    gui.box(
        cut_left(rect, gui.px(5), gui.gap),
        theme.side_colour(state.side_index(figure.side)),
        radius=2,
    )
    base = cut_left(rect, gui.px(60), gui.px(10))
    draw_token(gui.surface, scene.token_for(state, figure), base.center, gui.px(54))
    rect = centred(rect, rect.width, gui.px(62))
    title = cut_top(rect, gui.px(24), gui.px(2))
    armour = f"AC {figure.stats.ac}"
    gui.text(cut_right(title, gui.text_width(armour, bold=True), gui.gap), armour, bold=True)
    size = gui.size_to_fit(figure.name, title.width, theme.LARGE, theme.BODY, bold=True)
    gui.text(title, figure.name, size, bold=True)
    wounds = cut_top(rect, gui.px(16), gui.px(3))
    hit_points = f"{figure.hp} / {figure.stats.hp} hp"
    gui.text(
        cut_right(wounds, gui.text_width(hit_points, theme.SMALL), gui.gap), hit_points, theme.SMALL
    )
    bar = centred(wounds, wounds.width, gui.px(7))
    health = min(1.0, max(0.0, figure.hp / figure.stats.hp))
    gui.box(bar, theme.WELL, radius=3)
    if health:
        gui.box(
            cut_left(bar, max(bar.height, round(bar.width * health))),
            health_colour(health),
            radius=3,
        )
    pace = place_name(state, figure.at) if by_zones(state) else f"speed {figure.stats.speed} ft"
    about = " · ".join(filter(None, (figure.side, state_of(figure), pace)))
    if gui.text_width(about, theme.SMALL) > rect.width:
        # The colours tell its side too.
        about = " · ".join(filter(None, (state_of(figure), pace)))
    gui.text(rect, sentence(about), theme.SMALL, theme.MUTED)


def draw_actions(gui: Gui, rect: Rect, screen: BattleController, options: Options) -> Intent | None:
    """Returns what the button under the pointer would do, if the map can show it."""
    orders, act = screen.orders, screen.act
    hint = cut_bottom(rect, gui.px(16), gui.px(4))
    for feature in screen.features:
        feature.draw_turn_notes(gui, hint, options)
    shown_on_map = screen.moment.options is options
    _draw_allowance(gui, hint, options, bool(orders.via), shown_on_map and bool(options.risky))
    rect = cut_top(rect, gui.px(_BUTTON_HEIGHT))

    def order(command: Command) -> None:
        act(Intent((command,)))

    gui.button(
        cut_right(rect, gui.button_width("End turn", "end-turn"), gui.gap), "End turn",
        partial(order, EndTurn()), icon="end-turn", style="primary", key="Space",
    )  # fmt: skip
    more = cut_right(rect, gui.button_width("Tactics"), gui.gap)
    items = [item for feature in screen.features for item in feature.turn_items(options)]
    gui.button(more, "Tactics", gui.menu(more, [*items, *_more_items(options, order)]))
    for feature in screen.features:
        feature.draw_turn_buttons(gui, rect, options)
    shown = _draw_break_off(gui, rect, screen, options) if by_zones(options.view) else None
    for intent, label, icon, key in _movement_actions(options):
        button = cut_right(rect, gui.px(44), gui.gap)
        tip = _risk(options.view, intent)
        if gui.button(
            button, label, partial(act, intent), icon=icon, key=key, tooltip=tip,
            disabled=intent.why_not or None,
        ):  # fmt: skip
            shown = intent
    _draw_weapons(gui, rect, orders, options)
    return shown


def _draw_break_off(
    gui: Gui, row: Rect, screen: BattleController, options: Options
) -> Intent | None:
    spot = break_off_spot(options.view, options.figure, options.paths)
    if spot is None:
        return None
    intent = options.move_to(spot)
    hovered = gui.button(
        cut_right(row, gui.button_width("Break off"), gui.gap), "Break off",
        partial(screen.act, intent), key="Shift+X", disabled=intent.why_not or None,
        tooltip=f"Leave the melee, but not the zone. {_risk(options.view, intent)}",
    )  # fmt: skip
    return intent if hovered else None


def _zone_doors(options: Options, order: Callable[[Command], object]) -> list[MenuItem]:
    """A zone has too many doors for buttons, and they need names."""
    view = options.view
    return [
        MenuItem(
            f"{'Close' if door in view.open_doors else 'Open'} {door_name(view, door)}",
            partial(order, UseDoor(door)),
            "door",
            disabled=options.use_door(door).why_not or None,
        )
        for door in (space_of(view).doors_beside(options.figure) if by_zones(view) else ())
    ]


def _movement_actions(options: Options) -> list[tuple[Intent, str, str, str | None]]:
    view = options.view
    actions: list[tuple[Intent, str, str, str | None]] = []
    doors = () if by_zones(view) else space_of(view).doors_beside(options.figure)
    for index, door in enumerate(doors[:3]):
        label = "Close the door" if door in view.open_doors else "Open the door"
        actions.append((options.doing(UseDoor(door)), label, "door", None if index else "D"))
    if space_of(view).is_at_edge(options.figure):
        actions.append((options.doing(Flee()), "Flee off the map", "flee", "Shift+F"))
    return actions


def _risk(view: State, intent: Intent) -> str:
    if intent.move is None:
        return ""
    takers = ", ".join(view.figures[blow.plan.attacker].name for blow in intent.move.free_attacks)
    cost = cost_text(view, intent.move.feet)
    cost = cost if intent.move.feet or not is_d20(view) else "a move action"
    return f"Costs {cost}." + (f" Free attacks: {takers}." if takers else "")


def _more_items(options: Options, order: Callable[[Command], object]) -> list[MenuItem | None]:
    view = options.view
    tied = may_go_first(view)
    hold = HoldFor(tied[-1] if tied else options.figure.id)
    no_hold, no_flight = options.rules.check(view, hold), options.rules.check(view, Flee())
    holds = [
        MenuItem(
            f"Let {view.figures[ally].name} go first", partial(order, HoldFor(ally)), "hourglass",
            key=None if index else "Tab",
        )
        for index, ally in enumerate(tied[:8])
    ]  # fmt: skip
    if no_hold:
        holds = [
            MenuItem(
                "Let an ally go first", partial(order, hold), "hourglass", disabled=no_hold.reason
            )
        ]
    return [
        *_zone_doors(options, order),
        *holds,
        None,
        MenuItem(
            "Flee off the map",
            partial(order, Flee()),
            "flee",
            disabled=no_flight.reason if no_flight else None,
        ),
        MenuItem(
            f"{options.figure.name} surrenders", partial(order, Surrender()), "flag", danger=True
        ),
    ]


def _draw_weapons(gui: Gui, rect: Rect, orders: Orders, options: Options) -> None:
    attacks, left = options.figure.stats.attacks, options.rules.attacks_left(options.view)
    if not attacks:
        gui.text(rect, "No attacks", colour=theme.FAINT)
        return
    has_acted = options.view.current()[1].has_acted
    spent = "has already attacked this turn" if has_acted else "has moved too far to attack"
    stats, d20 = options.figure.stats, is_d20(options.view)
    spent = "has no action left for that attack" if d20 else spent
    width = min(gui.px(172), (rect.width + gui.gap) // len(attacks) - gui.gap)
    summaries = [
        weapon_text(stats, index) if d20 else attack_summary(attack, not by_zones(options.view))
        for index, attack in enumerate(attacks)
    ]
    longest = max(gui.text_width(summary, theme.SMALL) for summary in summaries)
    has_icons = width - 2 * gui.gap - gui.px(29) >= max(longest, gui.px(90))
    for index, (attack, summary) in enumerate(zip(attacks, summaries, strict=True)):
        button = cut_left(rect, width, gui.gap)
        name, usable = sentence(attack.name), index in left
        tip = f"{name}: {summary}\nPick it with {index + 1}, then click an enemy."
        if usable and index < 9:
            gui.bind(str(index + 1), partial(orders.pick, index), name)
        gui.button(
            button, "", partial(orders.pick, index), selected=orders.weapon == index,
            tooltip=tip,
            disabled=None if usable else f"{options.figure.name} {spent}.",
        )  # fmt: skip
        ink = theme.FAINT if not usable else theme.ACCENT if orders.weapon == index else theme.TEXT
        inside = padded(button, gui.gap, gui.px(5))
        if has_icons:
            mark = cut_left(inside, gui.px(22), gui.px(7))
            gui.icon("bow" if attack.is_ranged else "sword", mark.center, 20, ink)
        gui.text(cut_top(inside, gui.px(20)), name, colour=ink, bold=True)
        made = options.view.current()[1].attacks.count(index)
        if made and usable:
            summary = f"{attack.count - made} of {attack.count} left"
            summary = f"{bonuses_text(stats, index, made)} left" if d20 else summary
        summary = _fitted(gui, summary, inside.width)
        gui.text(inside, summary, theme.SMALL, theme.MUTED if usable else ink)


def _fitted(gui: Gui, summary: str, width: int) -> str:
    """Closed up, and then without its middle: the end of a bow's is its range."""
    parts = summary.split(" · ")
    forms = summary, " ".join(parts), " · ".join(parts[:1] + parts[1:][-1:]), parts[-1]
    return next((form for form in forms if gui.text_width(form, theme.SMALL) <= width), forms[-1])


def _draw_allowance(
    gui: Gui, rect: Rect, options: Options, has_waypoints: bool, has_risks: bool
) -> None:
    """The key to the two bands on the map."""
    allowance, bands = options.rules.allowance(options.view), []
    instead = "" if allowance.with_attack is None else ", no attack"
    if allowance.with_attack:
        bands.append((NEAR_BAND, f"{allowance.with_attack} ft and attack"))
    if allowance.full > (allowance.with_attack or 0):
        bands.append((FAR_BAND, f"{allowance.full} ft{instead}"))
    if zones := by_zones(options.view):
        half, full = (
            cost_text(options.view, feet) for feet in (allowance.with_attack or 0, allowance.full)
        )
        bands = [(NEAR_BAND, sentence(f"{half} and attack"))] * bool(options.near)
        bands += [(FAR_BAND, sentence(full + instead))] * (len(options.paths) > len(options.near))
    for colour, words in bands:
        swatch = centred(cut_left(rect, gui.px(11), gui.px(6)), gui.px(11), gui.px(11))
        gui.box(swatch, theme.faded(colour, 0.35), colour, radius=2)
        gui.text(cut_left(rect, gui.text_width(words, theme.SMALL), gui.px(14)), words, theme.SMALL)
    if has_risks:
        shapes.disc(
            gui.surface, cut_left(rect, gui.px(8), gui.px(6)).center, gui.px(3.5), theme.BAD
        )
        words = "provokes" if is_d20(options.view) else "gives a free attack"
        gui.text(cut_left(rect, gui.text_width(words, theme.SMALL), gui.px(14)), words, theme.SMALL)
    doings = [f"a {'zone' if zones else 'cell'} to move"] * bool(bands) + ["an enemy to attack"] * (
        allowance.with_attack is not None
    )
    hints = [f"Click {' or '.join(doings)}"] if doings else ["Nothing is left to do"]
    if has_waypoints:
        hints = ["Esc takes a waypoint back"]
    elif bands:
        hints.insert(0, f"{hints[0]}. Shift+click sets a waypoint")
    fitting = (hint for hint in hints if gui.text_width(hint, theme.SMALL) <= rect.width)
    gui.text(rect, next(fitting, ""), theme.SMALL, theme.MUTED, align="right")
