"""Darkness on the battle screen, torches in a figure's menu, and a word to a party with none."""

from functools import partial

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.fog.layer import FogLayer
from game.draw.primitives import theme
from game.rules.combat.flames import FlameDeed, HandleFlame, deeds_of
from game.rules.visibility.light import DARK, darkvision, has_darkness, level_on
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.overruling import overrule, refusal
from game.ui.battle.picking import figure_at
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem
from game.util.caching import remembers_last


class LightFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._layer, self._blind = remembers_last(FogLayer.of_light), remembers_last(_needs_a_light)
        self._dismissed = False
        """Until the party next has a light."""

    @property
    def _side(self) -> str | None:
        match = self.context.match
        return match.state.party if match.gm or not match.people() else match.watcher(match.state)

    def veil(self) -> FogLayer | None:
        state = self.context.moment.state
        return self._layer(state, self._side) if has_darkness(state.terrain) else None

    def map_items(self, click: Click) -> list[MenuItem]:
        match, figure = self.context.match, figure_at(self.context.shown, click.point)
        if figure is None or not (match.gm or match.is_person(figure)):
            return []
        commands = {
            label: self._command(figure, deed)
            for deed, label in deeds_of(match.state, figure).items()
        }
        return [
            MenuItem(
                label, partial(self._give, each), "torch", disabled=refusal(self.context, each)
            )
            for label, each in commands.items()
        ]

    def _command(self, figure: Figure, deed: FlameDeed) -> HandleFlame:
        """In its own turn a figure pays for it, whoever asks."""
        match = self.context.match
        is_acting = match.state.turn is not None and match.state.turn.figure == figure.id
        return HandleFlame(figure.id, deed, by_gm=match.gm and not is_acting)

    def _give(self, command: HandleFlame) -> None:
        if command.by_gm:
            overrule(self.context, command)
        else:
            self.context.give(command)

    @property
    def _bearer(self) -> Figure | None:
        match = self.context.match
        if not has_darkness(match.state.terrain) or not (match.gm or match.people()):
            return None
        bearer = self._blind(match.state, self._side)
        self._dismissed &= bearer is not None
        return None if self._dismissed else bearer

    @property
    def has_banner(self) -> bool:
        return self._bearer is not None

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        if (bearer := self._bearer) is None:
            return
        gui.panel(rect)
        inside, command = padded(rect, gui.px(3)), self._command(bearer, "torch")
        stay, light = "Stay dark", f"{bearer.name} lights a torch"
        dismiss = partial(setattr, self, "_dismissed", True)
        gui.button(cut_right(inside, gui.button_width(stay), gui.gap), stay, dismiss, style="quiet")
        gui.button(
            cut_right(inside, gui.button_width(light), gui.gap), light,
            partial(self._give, command), style="primary", disabled=refusal(self.context, command),
        )  # fmt: skip
        gui.icon("torch", cut_left(inside, gui.px(32)).center, 18, theme.WARNING)
        gui.text(inside, "It is dark, and the party has no light.")


def _needs_a_light(state: State, side: str | None) -> Figure | None:
    """One who cannot see, the acting figure for choice, unless someone there holds a light."""
    party = [figure for figure in state.standing() if figure.side == side]
    if state.outcome or any(figure.flame for figure in party):
        return None
    able = (f for f in party if f.can_act and not darkvision(f))
    blind = [f for f in able if level_on(state, f, f) == DARK]
    return state.acting if state.acting in blind else next(iter(blind), None)
