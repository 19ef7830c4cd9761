"""The band in camp: its members, its dead, its baggage and the hiring of recruits."""

from collections import Counter
from dataclasses import replace as with_changes
from fractions import Fraction
from functools import partial

from pygame import Rect

from game.draw.figures.tokens import Token, draw_token, health_colour
from game.draw.primitives import theme
from game.files.campaigns.store import CampaignStore
from game.ui.forms.bands.context import BandContext
from game.ui.forms.figures.tokens import token_of
from game.ui.forms.item_list import heading
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll
from game.ui.presenters.units import item_text, rank_text
from game.ui.screens.bands.recruiting import Recruiting
from game.ui.screens.bands.unit_editor import Terms, UnitDialog
from game.ui.screens.campaign.widgets import draw_meter, listing
from game.util.words import sentence
from game.warbands.band import Unit
from game.warbands.campaigns import camp
from game.warbands.campaigns.battles import experience_needed
from game.warbands.campaigns.campaign import Fate, Member

_ROW = 44
_SPENT = 18
_ITEM_ROW = 42
_MOST_ROWS = 3.5
_NO_BUYER = "No one buys the gear that a band began with, or the prizes of the Long Road."


def band_context(store: CampaignStore) -> BandContext:
    """A picture that is chosen in it is saved with the campaign's next change."""
    campaign = store.campaign
    return BandContext(
        store.armoury, campaign.rules, campaign.house, store.saved.pictures, campaign.measure
    )


def fate_token(context: BandContext, fate: Fate) -> Token:
    token = token_of(fate.stats, 0, context.armoury.pictures | context.pictures)
    return with_changes(token, fallen=fate.hp is None, dead=fate.hp is None)


def draw_health(gui: Gui, rect: Rect, hp: int, most: int) -> None:
    top, bottom = rows(rect, 2)
    gui.text(top, f"{hp} / {most} hp", theme.SMALL, theme.TEXT if hp < most else theme.MUTED)
    draw_meter(gui, bottom, hp / most, health_colour(hp / most))


class Roster:
    def __init__(self, store: CampaignStore) -> None:
        self._store, self._scroll = store, Scroll()

    def draw(self, gui: Gui, rect: Rect, away: str | None) -> None:
        """`away` is why nothing can be changed."""
        campaign = self._store.campaign
        living, dead = len(campaign.members), campaign.dead[::-1]

        def draw_row(index: int, row: Rect) -> None:
            if index < living:
                self._draw_member(gui, row, index, away)
            else:
                fate, report = dead[index - living]
                self._draw_dead(gui, row, fate, report.battle)

        heights = [gui.px(_ROW + _SPENT * bool(member.used)) for member in campaign.members]
        heights += [gui.px(32)] * len(dead)
        gui.scroll_list(rect, self._scroll, heights, draw_row)

    def _draw_member(self, gui: Gui, rect: Rect, index: int, away: str | None) -> None:
        campaign, context = self._store.campaign, band_context(self._store)
        member = campaign.members[index]
        stats, name = context.stats(member.unit), campaign.name_of(context.armoury, member)
        visit = partial(gui.app.toast, away) if away else partial(self._visit, gui, index)
        if gui.area(rect, visit, label=name, tooltip=_about(member, stats.gear)):
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.px(4))
        if member.used:
            spent = cut_bottom(inside, gui.px(_SPENT))
            cut_left(spent, gui.px(_ROW + 2))
            gui.text(spent, f"Spent: {listing(member.used)}", theme.SMALL, theme.WARNING)
        context.draw_token(gui, inside, stats)
        place = cut_right(inside, gui.px(30), gui.px(2))
        more = gui.menu(place, self._more(gui, index))
        gui.button(place, f"More for {name}", more, icon="more", style="quiet", disabled=away)
        place = cut_right(inside, gui.px(62), gui.px(6))
        if member.unit.made:
            gui.button(padded(place, 0, gui.px(3)), "Shop", visit, disabled=away)
        context.draw_value(gui, cut_right(inside, gui.px(54), gui.gap), [member.unit])
        health = cut_right(inside, gui.px(74), gui.gap)
        draw_health(gui, health, campaign.hp_of(context.armoury, member), stats.hp)
        if member.unit.made:
            share = member.experience / experience_needed(member.unit.made.level)
            label, meter = rows(cut_right(inside, gui.px(54), gui.px(4)).move(-gui.px(4), 0), 2)
            gui.text(label, f"XP {int(100 * share)}%", theme.SMALL, theme.MUTED)
            draw_meter(gui, meter, share, theme.ACCENT)
        top, bottom = rows(inside, 2)
        drawn = gui.text(top, name, bold=True)
        if member.unit.leader:
            gui.icon("crown", (drawn.right + gui.px(12), drawn.centery), 13, theme.ACCENT)
        title = rank_text(member.unit, stats, context.armoury) + " · hireling" * (
            not member.unit.made
        )
        gui.text(bottom, title, theme.SMALL, theme.MUTED)

    def _draw_dead(self, gui: Gui, rect: Rect, fate: Fate, battle: str) -> None:
        inside = padded(rect, gui.px(4), 0)
        place = cut_left(inside, gui.px(_ROW - 8), gui.px(10))
        draw_token(
            gui.surface, fate_token(band_context(self._store), fate), place.center, gui.px(24)
        )
        gui.text(cut_left(inside, gui.px(170), gui.gap), fate.name, colour=theme.MUTED)
        gui.text(inside, f"Died: {battle}", theme.SMALL, theme.FAINT, align="right")

    def _more(self, gui: Gui, index: int) -> list[MenuItem | None]:
        store, campaign = self._store, self._store.campaign
        unit = campaign.members[index].unit
        stowing = [
            MenuItem(
                f"Put the {store.armoury.gear[key].name} in the baggage",
                partial(self._stow, index, key), "download",
            )
            for key in dict.fromkeys(unit.made.gear if unit.made else ())
        ]  # fmt: skip
        last = "The last of the band cannot be dismissed." if len(campaign.members) == 1 else None
        return [
            *([*stowing, None] if stowing else []),
            MenuItem(
                "Make it the leader", lambda: store.change(camp.promote(campaign, index)), "crown",
                disabled="It leads already." if unit.leader else None,
            ),
            MenuItem(
                "Dismiss…", partial(self._dismiss, gui, index), "trash", danger=True, disabled=last
            ),
        ]  # fmt: skip

    def _stow(self, index: int, key: str) -> None:
        self._store.change(camp.stow(self._store.campaign, index, key))

    def _dismiss(self, gui: Gui, index: int) -> None:
        store, campaign = self._store, self._store.campaign
        name = campaign.name_of(store.armoury, campaign.members[index])
        dismiss = partial(store.change, camp.dismiss(campaign, index))
        answers = [Answer("Dismiss", dismiss, "danger"), Answer("Keep", style="primary")]
        gui.app.push(Confirm(f"Dismiss {name}?", "It leaves for good, with its gear.", answers))

    def _visit(self, gui: Gui, index: int) -> None:
        store, campaign = self._store, self._store.campaign
        unit = campaign.members[index].unit

        def done(changed: Unit) -> None:
            store.change(camp.outfit(campaign, store.armoury, index, changed))

        selling = "Gear that it bought" if campaign.unbought else "Gear that it owns"
        terms = Terms(
            campaign.gold, partial(camp.shop_bill, campaign, store.armoury, index),
            f"{selling} sells for half its price.", f"Better ones cost {camp.FEE} gp a point.",
            fixed_level=True, fixed_abilities=True,
        )  # fmt: skip
        gui.app.push(UnitDialog(band_context(store), unit, terms, done))


def _about(member: Member, gear: tuple[str, ...]) -> str:
    lines = ["A hireling\nIt gains no levels, and keeps to its own gear."]
    if recipe := member.unit.made:
        needed = experience_needed(recipe.level)
        lines = [f"{member.experience:,} of {needed:,} experience for level {recipe.level + 1}"]
        lines += [f"Carries: {listing(gear)}"] * bool(gear)
    return "\n".join(lines + [f"Spent: {listing(member.used)}"] * bool(member.used))


class Baggage:
    def __init__(self, store: CampaignStore) -> None:
        self._store, self._scroll = store, Scroll()

    def draw(self, gui: Gui, rect: Rect, away: str | None) -> None:
        """Cuts what it needs from the bottom of the rect."""
        gear = self._store.armoury.gear
        held = Counter(self._store.campaign.baggage)
        keys = sorted(held, key=lambda key: -gear[key].price)
        if not keys:
            return
        place = cut_bottom(rect, gui.px(32 + _ITEM_ROW * min(_MOST_ROWS, len(keys))), gui.gap)
        heading(gui, place, "Baggage", "it does nothing until someone carries it")

        def draw_row(index: int, row: Rect) -> None:
            self._draw_item(gui, padded(row, gui.px(4)), keys[index], held[keys[index]], away)

        gui.scroll_list(place, self._scroll, [gui.px(_ITEM_ROW)] * len(keys), draw_row)

    def _draw_item(self, gui: Gui, rect: Rect, key: str, count: int, away: str | None) -> None:
        store = self._store
        item, price = store.armoury.gear[key], self._price(key)
        detail, takers = item_text(item, store.campaign.rules), self._takers(gui, key)
        gui.area(rect, tooltip="\n".join(filter(None, (sentence(item.name), detail))))
        place = padded(cut_right(rect, gui.px(84), gui.px(6)), 0, gui.px(2))
        nobody = None if takers else "Only characters carry gear, and the band has none."
        gui.button(place, "Give to…", gui.menu(place, takers), disabled=away or nobody)
        place = padded(cut_right(rect, gui.px(116), gui.gap), 0, gui.px(2))
        sell = partial(self._sell, gui, key)
        label = f"Sell: {price:,} gp" if price else "Leave behind"
        tip = _NO_BUYER * (not price and key in store.campaign.unbought)
        gui.button(place, label, sell, style="quiet", disabled=away, tooltip=tip)
        top, bottom = rows(rect, 2)
        name = gui.text(top, sentence(item.name) + f" ×{count}" * (count > 1), bold=True)
        if item.magic:
            gui.icon("sparkle", (name.right + gui.px(13), name.centery), 13, theme.GOOD)
        gui.text(bottom, detail, theme.SMALL, theme.MUTED)

    def _takers(self, gui: Gui, key: str) -> list[MenuItem | None]:
        campaign, armoury = self._store.campaign, self._store.armoury
        return [
            MenuItem(
                campaign.name_of(armoury, member), partial(self._give, gui, index, key),
                disabled=camp.why_not_give(armoury, member, key),
            )
            for index, member in enumerate(campaign.members)
            if member.unit.made
        ]  # fmt: skip

    def _give(self, gui: Gui, index: int, key: str) -> None:
        campaign, armoury = self._store.campaign, self._store.armoury
        self._store.change(camp.give(campaign, armoury, index, key))
        name = campaign.name_of(armoury, campaign.members[index])
        gui.app.toast(f"{name} takes the {armoury.gear[key].name}.", "good")

    def _price(self, key: str) -> int:
        return camp.selling_price(self._store.campaign, self._store.armoury, key)

    def _sell(self, gui: Gui, key: str) -> None:
        store = self._store
        item, price = store.armoury.gear[key], self._price(key)
        sell = partial(store.change, camp.sell(store.campaign, store.armoury, key))
        if not price and key in store.campaign.unbought:
            answers = [Answer("Leave it", sell, "danger"), Answer("Keep it", style="primary")]
            gui.app.push(Confirm(f"Leave the {item.name} behind?", _NO_BUYER, answers))
        elif item.magic:
            answers = [Answer("Keep it"), Answer("Sell", sell, "primary")]
            message = f"It fetches {price:,} gp, and costs {item.price:,} gp to buy back."
            gui.app.push(Confirm(f"Sell the {item.name}?", message, answers))
        else:
            sell()


class HiringDialog(Dialog):
    def __init__(self, store: CampaignStore) -> None:
        self._store, self._context = store, band_context(store)
        self._recruiting = Recruiting(self._context, self._consider, self._cost)

    @property
    def _funds(self) -> int:
        return self._store.campaign.gold + self._store.campaign.credit

    def _cost(self, unit: Unit) -> int:
        return camp.hiring_cost(self._store.campaign, self._store.armoury, unit)

    def draw(self, gui: Gui) -> None:
        body = self.frame(gui, "Hire", (gui.px(940), gui.px(540)), [Answer("Done")])
        best = camp.best_recruit(self._store.campaign, self._store.armoury)
        line = cut_top(body, gui.px(22), gui.px(10))
        measure = self._store.campaign.measure
        terms = f"A recruit of up to level {best} costs {camp.FEE} gp a point of {measure}"
        gui.text(line, f"{terms}, and the price of its gear.", colour=theme.MUTED)
        gui.text(
            line, f"{self._funds:,} gp to spend", colour=theme.ACCENT, bold=True, align="right"
        )
        self.focus = self._recruiting.search
        self._recruiting.draw(gui, body, Fraction(self._funds, camp.FEE))

    def _consider(self, unit: Unit) -> None:
        if unit.made:
            terms = Terms(self._funds, self._cost, "That is after its fee and its gear.")
            self.app.push(UnitDialog(self._context, unit, terms, self._offer))
        else:
            self._offer(unit)

    def _offer(self, unit: Unit) -> None:
        campaign, armoury = self._store.campaign, self._store.armoury
        back = partial(self._consider, unit) if unit.made else None
        if reason := camp.why_not_hire(campaign, armoury, unit):
            self.app.toast(reason, "warning")
            if back:
                back()
            return
        cost, name = self._cost(unit), self._context.stats(unit).name
        answers = [Answer("Back", back), Answer("Hire", partial(self._hire, unit), "primary")]
        message = f"It costs {cost:,} gp, which leaves {self._funds - cost:,} gp."
        self.app.push(Confirm(f"Hire {name}?", message, answers, on_cancel=back))

    def _hire(self, unit: Unit) -> None:
        store = self._store
        store.change(camp.hire(store.campaign, store.armoury, unit))
        name = store.campaign.name_of(store.armoury, store.campaign.members[-1])
        self.app.toast(f"{name} joins the band.", "good")
