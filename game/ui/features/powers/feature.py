"""The buttons, keys and menu items for powers."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.draw.overlays.previews import Mark
from game.files.units.powers import load_powers
from game.rules.combat.effects import LiftEffect
from game.rules.combat.hazards import ClearHazard, rounds_left
from game.rules.combat.powers import UsePower
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Options
from game.ui.battle.overruling import change, overrule
from game.ui.battle.picking import figure_at
from game.ui.battle.spent_turns import why_unusable
from game.ui.features.powers.casting import CastingTool, use_by
from game.ui.features.powers.effect_prompt import EffectPrompt
from game.ui.features.powers.improvising import ImprovisingTool
from game.ui.forms.powers import Offer, PowerList
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.powers import effect_text, readiness_text
from game.ui.presenters.sheets import sheet_of
from game.ui.presenters.spaces import space_presenter
from game.util.words import counted, sentence

_MOST_KEYS = 9
_ROOMY_BAR = 420


class PowersFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._improvising = ImprovisingTool(context)

    def draw_turn_buttons(self, gui: Gui, row: Rect, options: Options) -> None:
        if all(power.trigger for power in options.figure.stats.powers):
            return
        roomy = row.width >= gui.px(_ROOMY_BAR)
        width = gui.button_width("Powers", "sparkle" if roomy else None)
        rect, offers = cut_right(row, width, gui.gap), self._offers(options)
        sheet = sheet_of(options.view)
        gui.button(
            rect, "Powers", lambda: self.context.app.push(PowerList(sheet, offers, rect)),
            icon="sparkle" if roomy else None, tooltip="Using one takes the place of an attack.",
        )  # fmt: skip
        self._bind(gui, offers)

    def _offers(self, options: Options) -> list[Offer]:
        figure = options.figure
        return [
            Offer(
                power,
                readiness_text(figure, power, options.view),
                partial(_aim, self.context, figure, index),
                f"Shift+{index + 1}" if index < _MOST_KEYS else None,
                _why_not(self.context, figure, index),
                space_presenter(options.view).reach_text(power),
            )
            for index, power in enumerate(figure.stats.powers)
        ]

    def _bind(self, gui: Gui, offers: list[Offer]) -> None:
        for offer in offers:
            if offer.key:
                gui.bind(offer.key, offer.choose, f"Use {offer.power.name}")

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        tool = self.context.tool
        if isinstance(tool, CastingTool) and (options := self.context.orders.options):
            self._bind(gui, self._offers(options))
        if self.context.match.gm:
            gui.button(
                cut_top(rail, rail.width, gui.px(2)), "Improvise", self._toggle_improvising,
                icon="sparkle", style="quiet", selected=tool is self._improvising, key="Shift+I",
                tooltip="Damage, healing or a condition, for one figure or all in an area",
            )  # fmt: skip

    def _toggle_improvising(self) -> None:
        if self.context.tool is self._improvising:
            self.context.use(None)
        else:
            self._improvising.take_up(load_powers())

    def map_items(self, click: Click) -> list[MenuItem]:
        figure = figure_at(self.context.match.state, click.point)
        if not self.context.match.gm:
            return []
        if figure is None or not figure.is_living:
            return self._clearing(click)
        give = MenuItem("Give a condition or bonus…", partial(self._prompt, figure), "hourglass")
        items, lifts = [give], [self._lifting(figure, effect) for effect in figure.effects]
        if len(lifts) > 1:
            lifts = [self._submenu("Lift a condition or bonus…", "eraser", lifts, click)]
        if figure.stats.powers and not self.context.match.state.round:
            items.insert(0, self._submenu("Use a power…", "sparkle", self._uses(figure), click))
        return [*items, *lifts, *self._clearing(click)]

    def _clearing(self, click: Click) -> list[MenuItem]:
        state = self.context.match.state
        return [
            MenuItem(
                f"Clear away the {each.rules.name} "
                f"({counted(rounds_left(state, each), 'round')} left)",
                partial(overrule, self.context, ClearHazard(each.id)),
                "eraser",
            )
            for each in state.hazards
            if state.terrain.grid.cell_at(click.point) in each.cells
        ]

    def _submenu(self, label: str, icon: str, items: list[MenuItem], click: Click) -> MenuItem:
        return MenuItem(label, partial(self.context.app.push, Menu(items, click.pixel)), icon)

    def _uses(self, user: Figure) -> list[MenuItem]:
        """In free mode."""
        uses = uses_between_fights(self.context, user)
        gone = user.used_for_good
        spells = tuple(name for name in user.used if name not in gone)
        rest = MenuItem(
            "Rest: its powers come back", partial(change, self.context, user, used=gone)
        )
        restock = MenuItem(
            "Replace its potions and the like", partial(change, self.context, user, used=spells)
        )
        return [*uses, *[rest] * (user.used != gone), *[restock] * bool(gone)]

    def _prompt(self, figure: Figure) -> None:
        self.context.app.push(EffectPrompt(self.context, figure, load_powers()))

    def _lifting(self, figure: Figure, effect: Effect) -> MenuItem:
        lasting = Dice((), effect.rounds) if effect.rounds else None
        lift = partial(overrule, self.context, LiftEffect(figure.id, effect.name))
        return MenuItem(f"Lift: {effect_text(effect, lasting)}", lift, "eraser")

    def marks(self) -> Sequence[Mark]:
        return self.context.playback.flashes.copy()

    def update(self, seconds: float) -> None:
        """A tool is put away once what it was taken up for has passed, as by an undo."""
        context, tool = self.context, self.context.tool
        stale = isinstance(tool, CastingTool) and tool.state is not context.match.state
        if stale or (tool is self._improvising and not context.match.gm):
            context.use(None)


def _why_not(context: BattleContext, user: Figure, index: int) -> str | None:
    match = context.match
    return why_unusable(match.battle.rules, match.state, use_by(match.state, user, UsePower(index)))


def _aim(context: BattleContext, user: Figure, index: int) -> None:
    if why_not := _why_not(context, user, index):
        context.app.toast(why_not, "warning")
    else:
        context.use(CastingTool(context, user, index))


def uses_between_fights(
    context: BattleContext, user: Figure, *, named: bool = False
) -> list[MenuItem]:
    """`named` is for a lone player's list of the whole party's, which has only those that help."""
    return [
        MenuItem(
            f"{user.name}: {power.name} ({readiness_text(user, power)})"
            if named
            else f"{sentence(power.name)}: {readiness_text(user, power)}",
            partial(_aim, context, user, index),
            disabled=_why_not(context, user, index),
        )
        for index, power in enumerate(user.stats.powers)
        if not (named and (power.is_harmful or power.trigger))
    ]
