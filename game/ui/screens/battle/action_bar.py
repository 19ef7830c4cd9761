"""The acting figure's card and its actions, along the bottom."""

from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token, health_colour
from game.draw.primitives import shapes, theme
from game.draw.spaces.painter import FAR_BAND, NEAR_BAND
from game.rules.commands import EndTurn, Flee, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.ui.battle.intents import Intent, Options
from game.ui.battle.orders import Orders
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.presenters.sheets import sheet_of
from game.ui.presenters.spaces import space_presenter
from game.ui.presenters.stat_cards import health_text, state_of
from game.ui.presenters.turns import turn_presenter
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
    hit_points = health_text(figure)
    gui.text(
        cut_right(wounds, gui.text_width(hit_points, theme.SMALL), gui.gap), hit_points, theme.SMALL
    )
    bar = centred(wounds, wounds.width, gui.px(7))
    health = min(1.0, max(0.0, figure.hp / figure.most_hp))
    gui.box(bar, theme.WELL, radius=3)
    if health:
        gui.box(
            cut_left(bar, max(bar.height, round(bar.width * health))),
            health_colour(health),
            radius=3,
        )
    pace = space_presenter(state).pace_text(figure)
    about = " · ".join(filter(None, (figure.side, state_of(figure), pace)))
    if gui.text_width(about, theme.SMALL) > rect.width:
        # The colours tell its side too.
        about = " · ".join(filter(None, (state_of(figure), pace)))
    gui.text(rect, sentence(about), theme.SMALL, theme.MUTED)


def draw_actions(gui: Gui, rect: Rect, screen: BattleController, options: Options) -> Intent | None:
    """Returns what the button under the pointer would do, if the map can show it."""
    orders, act = screen.orders, screen.act
    hint = cut_bottom(rect, gui.px(16), gui.px(4))
    if chips := turn_presenter(options.view).chips(options.view):
        _draw_chips(gui, hint, chips)
    shown_on_map = screen.moment.options is options
    has_risks = shown_on_map and bool(options.risky)
    _draw_allowance(gui, hint, options, bool(orders.via), has_risks, screen.types_dice)
    rect = cut_top(rect, gui.px(_BUTTON_HEIGHT))
    gui.button(
        cut_right(rect, gui.button_width("End turn", "end-turn"), gui.gap), "End turn",
        partial(act, Intent((EndTurn(),))), icon="end-turn", style="primary", key="Space",
    )  # fmt: skip
    for feature in screen.features:
        feature.draw_turn_buttons(gui, rect, options)
    shown = _draw_break_off(gui, rect, screen, options)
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
    spot = space_presenter(options.view).break_off_place(lambda: options.paths)
    if spot is None:
        return None
    intent = options.move_to(spot)
    hovered = gui.button(
        cut_right(row, gui.button_width("Break off"), gui.gap), "Break off",
        partial(screen.act, intent), key="Shift+X", disabled=intent.why_not or None,
        tooltip=f"Leave the melee, but not the zone. {_risk(options.view, intent)}",
    )  # fmt: skip
    return intent if hovered else None


def _draw_chips(gui: Gui, row: Rect, chips: list[tuple[str, str, bool]]) -> None:
    """Takes its room from the right of the row. A spent one is struck through."""
    for name, uses, is_left in reversed(chips):
        chip = cut_right(row, gui.text_width(name, theme.SMALL) + gui.px(12), gui.px(3))
        chip = chip.inflate(0, gui.px(2)).move(0, gui.px(1))
        gui.area(chip, label=f"{name}: {'left' if is_left else 'spent'}", tooltip=uses)
        gui.box(chip, theme.faded(theme.GOOD, 0.18) if is_left else theme.WELL, radius=4)
        ink = theme.GOOD if is_left else theme.FAINT
        words = gui.text(chip, name, theme.SMALL, ink, align="centre")
        if not is_left:
            gui.box(Rect(words.left, chip.centery, words.width, max(1, gui.px(1))), ink, radius=0)
    cut_right(row, gui.gap)


def _movement_actions(options: Options) -> list[tuple[Intent, str, str, str | None]]:
    view = options.view
    actions: list[tuple[Intent, str, str, str | None]] = []
    doors = (
        () if space_presenter(view).named_doors() else space_of(view).doors_beside(options.figure)
    )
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
    cost = turn_presenter(view).chore_cost(view, intent.move.feet)
    return f"Costs {cost}." + (f" Free attacks: {takers}." if takers else "")


def _draw_weapons(gui: Gui, rect: Rect, orders: Orders, options: Options) -> None:
    attacks, left = options.figure.stats.attacks, options.rules.attacks_left(options.view)
    if not attacks:
        gui.text(rect, "No attacks", colour=theme.FAINT)
        return
    view, presenter = options.view, turn_presenter(options.view)
    stats, in_feet = options.figure.stats, space_of(view).has_cells
    width = min(gui.px(172), (rect.width + gui.gap) // len(attacks) - gui.gap)
    summaries = [sheet_of(view).weapon_text(stats, n, in_feet) for n in range(len(attacks))]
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
            disabled=None if usable else f"{options.figure.name} {presenter.why_no_attack(view)}.",
        )  # fmt: skip
        ink = theme.FAINT if not usable else theme.ACCENT if orders.weapon == index else theme.TEXT
        inside = padded(button, gui.gap, gui.px(5))
        if has_icons:
            mark = cut_left(inside, gui.px(22), gui.px(7))
            gui.icon("bow" if attack.is_ranged else "sword", mark.center, 20, ink)
        gui.text(cut_top(inside, gui.px(20)), name, colour=ink, bold=True)
        made = options.view.current()[1].attacks.count(index)
        if made and usable:
            summary = presenter.attacks_left_text(view, index, made)
        summary = _fitted(gui, summary, inside.width)
        gui.text(inside, summary, theme.SMALL, theme.MUTED if usable else ink)


def _fitted(gui: Gui, summary: str, width: int) -> str:
    """Closed up, and then without its middle: the end of a bow's is its range."""
    parts = summary.split(" · ")
    forms = summary, " ".join(parts), " · ".join(parts[:1] + parts[1:][-1:]), parts[-1]
    return next((form for form in forms if gui.text_width(form, theme.SMALL) <= width), forms[-1])


def _draw_allowance(
    gui: Gui, rect: Rect, options: Options, has_waypoints: bool, has_risks: bool, types_dice: bool
) -> None:
    """The key to the two bands on the map."""
    view, bands = options.view, []
    allowance, distance = (
        options.rules.allowance(view),
        partial(words_of(view).distance, options.figure),
    )
    near, far = allowance.with_attack or 0, allowance.full
    has_near, has_far = near > 0, far > near
    if not space_of(view).has_cells:  # Some steps there cost nothing, and others all that is left.
        has_near, has_far = bool(options.near), len(options.paths) > len(options.near)
    if has_near:
        bands.append((NEAR_BAND, sentence(f"{distance(near)} and attack")))
    if has_far:
        instead = "" if allowance.with_attack is None else ", no attack"
        bands.append((FAR_BAND, sentence(distance(far) + instead)))
    for colour, words in bands:
        swatch = centred(cut_left(rect, gui.px(11), gui.px(6)), gui.px(11), gui.px(11))
        gui.box(swatch, theme.faded(colour, 0.35), colour, radius=2)
        gui.text(cut_left(rect, gui.text_width(words, theme.SMALL), gui.px(14)), words, theme.SMALL)
    words = turn_presenter(view).provokes
    if has_risks and gui.text_width(words, theme.SMALL) + gui.px(14) <= rect.width:
        shapes.disc(
            gui.surface, cut_left(rect, gui.px(8), gui.px(6)).center, gui.px(3.5), theme.BAD
        )
        gui.text(cut_left(rect, gui.text_width(words, theme.SMALL), gui.px(14)), words, theme.SMALL)
    doings = [f"a {space_presenter(view).place_noun} to move"] * bool(bands)
    doings += ["an enemy to attack"] * (allowance.with_attack is not None)
    hints = [f"Click {' or '.join(doings)}"] if doings else ["Nothing is left to do"]
    if has_waypoints:
        hints = ["Esc takes a waypoint back"]
    elif types_dice and allowance.with_attack is not None:
        hints[:0] = "Point at an enemy, type attack and damage: 19 7", "Point, and type 19 7"
    elif bands:
        hints.insert(0, f"{hints[0]}. Shift+click sets a waypoint")
    fitting = (hint for hint in hints if gui.text_width(hint, theme.SMALL) <= rect.width)
    gui.text(rect, next(fitting, ""), theme.SMALL, theme.MUTED, align="right")
