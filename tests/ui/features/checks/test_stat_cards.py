import pygame

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from game.ui.battle.hover_card import card_in
from game.ui.kit.cards import Row
from tests.battles import fight

BURST = Power(
    "fire burst", range=90, area="burst", size=15, save="dex", on_save="half",
    damage=parse_dice("3d6"), uses=3,
)  # fmt: skip
MAGE = {
    "level": 8,
    "abilities": {"str": 15},
    "primes": ("str",),
    "wealth": 49000,
    "powers": (BURST,),
    "used": ("fire burst",),
    "effects": (Effect("blessed", attack=1, rounds=2),),
}


def test_the_hover_card_has_effects_powers_and_the_rolls_needed():
    battle = fight("A.b", A=MAGE)
    *parts, scores = card_in(battle.state, battle["A"])
    rows = {part.words: part.value for part in parts if isinstance(part, Row)}
    assert (rows["Blessed"], rows["Fire burst"]) == ("2 rounds left", "2 of 3 left")
    assert scores.cells[:2] == (("Str", "7+", True), ("Dex", "14+", False))


def test_the_hover_card_tells_the_opponent_of_typed_numbers_and_gear():
    battle = fight("A.b", A={"custom": True, "gear": ("mace", "ring of warding")})

    def told(key):
        rows = (part for part in card_in(battle.state, battle[key]) if isinstance(part, Row))
        return [row.words for row in rows if row.words.startswith(("Custom", "Gear"))]

    assert told("A") == ["Custom: has numbers that were typed in", "Gear: mace, ring of warding"]
    assert told("b") == []


def test_anyone_can_open_the_full_card_of_a_figure_that_they_see(table):
    window = table(battle := fight("A...\n...b", b=MAGE), gm=False)
    window.click(battle["b"], pygame.BUTTON_RIGHT)
    window.click("Stat card")
    for words in (
        "Str 15 (Prime, +1) [4/7/10], 15",
        "Cha 10 (Non-Prime, +0) [11/14/17]",
        "15 ft burst within 90 ft: 3d6 damage, Dex save for half",
        "+1 to hit",
        "Wealth of 49,000 gp (level 10)",
    ):
        assert window.shows(words)


def test_a_hidden_figure_has_no_card(table):
    window = table(battle := fight("A...\n...b", b={"hidden": True}), gm=False)
    window.click(battle["b"], pygame.BUTTON_RIGHT)
    assert window.shows("Set a waypoint") and not window.shows("Stat card")


def test_both_cards_show_traits_and_the_types_of_a_weapon(table):
    blade = Attack("blade", 2, parse_dice("1d8"), types=("slashing", "silver"))
    battle = fight("A...\n...b", b={"traits": {"damage_reduction": "5/magic"}, "attacks": (blade,)})
    rows = [part[:2] for part in card_in(battle.state, battle["b"]) if isinstance(part, Row)]
    assert {("Damage reduction", "5/magic"), ("Blade (slashing, silver)", "+2 · 1d8")} <= {*rows}
    window = table(battle, gm=False)
    window.click(battle["b"], pygame.BUTTON_RIGHT)
    window.click("Stat card")
    assert all(map(window.shows, ("Traits", "5/magic", "Blade (slashing, silver)")))
