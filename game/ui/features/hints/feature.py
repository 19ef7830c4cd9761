"""Help for a player on the battle screen: threats, hints, rewinding and finishing."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.battle.model.state import State
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.features.hints.hint import Hint
from game.ui.features.hints.rewinding import RewindDialog
from game.ui.features.hints.threat_overlay import ThreatOverlay
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.shell.background import LOOK_AGAIN_SECONDS
from game.warbands.match_value import value_left

_FINISH = "Let the computer finish"
_TIPS = (
    "The veteran's choice for this turn, and why",
    "Where enemies can reach and shoot next turn. Point at one to see its own.",
    "Go back to any turn, and try another line",
)
_CRUSHING = 2.9


class HintsFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.hint, self.threats = Hint(context), ThreatOverlay(context)
        self._won: tuple[State, bool] | None = None
        self._declined = False

    def _aids(self) -> list[MenuItem]:
        context, hint, threats = self.context, self.hint, self.threats
        begun = context.match.battle.states[-1].round or context.match.battle.cursor > 1
        return [
            MenuItem("Hint", hint.toggle, "hint", "H", hint.on, disabled=hint.why_not),
            MenuItem("Threats", threats.toggle, "threat", "X", threats.on),
            MenuItem(
                "Rewind…", lambda: context.app.push(RewindDialog(context)), "rewind", "Ctrl+R",
                disabled=None if begun else "No turn has been played.",
            ),
        ]  # fmt: skip

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        """A GM's rail is full, so there they are in the menu."""
        for aid, tip in () if self.context.match.gm else zip(self._aids(), _TIPS, strict=True):
            gui.button(
                cut_top(rail, rail.width, gui.px(2)), aid.label, aid.action, icon=aid.icon,
                style="quiet", selected=aid.checked, key=aid.key, tooltip=tip,
                disabled=aid.disabled,
            )  # fmt: skip

    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        if match.gm:
            return self._aids()
        why_not = None if match.state.turn else "No fight is going on."
        finish = MenuItem(_FINISH, match.hand_over, "computer", disabled=why_not)
        return [finish] if len(match.people()) == 1 else []

    def update(self, seconds: float) -> None:
        self.hint.update()
        self.threats.update()

    def wake_in(self) -> float | None:
        return LOOK_AGAIN_SECONDS if self.hint.is_working or self.threats.is_working else None

    def marks(self) -> Sequence[Mark]:
        return self.hint.marks

    def draw_under_figures(self, gui: Gui, camera: Camera) -> None:
        self.threats.draw(gui, camera)

    def draw_over_map(self, gui: Gui, area: Rect) -> None:
        self.threats.draw_key(gui, area)
        self.hint.draw(gui, area)
        if self._offers_to_finish and not self.hint.on:
            self._draw_offer(gui, cut_bottom(area, gui.px(42), gui.gap))

    @property
    def _offers_to_finish(self) -> bool:
        context, match = self.context, self.context.match
        alone = len(match.people()) == 1 and not match.gm
        if self._declined or not (alone and match.awaits_person) or context.playback.state:
            return False
        if self._won is None or self._won[0] is not match.state:
            self._won = match.state, is_as_good_as_won(context.shown, match.people()[0])
        return self._won[1]

    def _draw_offer(self, gui: Gui, row: Rect) -> None:
        words, button = "This looks won.", gui.button_width(_FINISH, "computer")
        panel = cut_right(row, gui.text_width(words) + button + gui.px(70))
        gui.panel(panel)
        inside = padded(panel, gui.px(4))
        decline = partial(setattr, self, "_declined", True)
        place = cut_right(inside, inside.height, gui.px(2))
        gui.button(place, "I will finish it", decline, icon="close", style="quiet")
        gui.button(
            cut_right(inside, button), _FINISH, self.context.match.hand_over, icon="computer"
        )
        cut_left(inside, gui.px(10))
        gui.text(inside, words, colour=theme.MUTED)


def is_as_good_as_won(view: State, side: str) -> bool:
    """Most of the enemy have fallen, the rest are outmatched, and only fighting can decide it."""
    if view.outcome or (view.objective and view.objective.kind != "last-band-standing"):
        return False
    ours = [figure for figure in view.standing() if figure.side == side]
    enemies = [figure for figure in view.figures.values() if figure.side != side]
    theirs = [figure for figure in enemies if figure.is_standing]
    if not ours or not theirs:
        return False
    spent = 3 * sum(f.hp for f in theirs) <= sum(f.stats.hp for f in enemies)
    left = partial(value_left, rules=view.rules, house=view.house)
    return spent and left(ours) >= _CRUSHING * left(theirs)
