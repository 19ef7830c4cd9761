"""What a creature's defences look like in the window."""

from game.battle.model.stats import CALLED_ATTACKS
from tests.battles import fight
from tests.defended import armed, having


def down(entry):
    return having(regeneration=entry) | {"status": "unconscious"}


def test_the_card_says_what_each_part_of_a_hit_will_meet(open_on):
    imp = having(half_from="slashing", retaliation="1d4 acid") | {"immune": ("fire",)}
    window = open_on(fight("A b", A=armed(plus="1d6 fire"), b=imp))
    window.hover("@B1")
    assert window.shows("half damage Slashing resistance") and window.shows("no fire Fire immunity")
    assert window.shows("2.0 on average What gets through")
    assert window.shows("1d4 acid Whoever hits it takes")


def test_a_click_on_a_fallen_troll_walks_up_and_burns_it(open_on):
    window = open_on(battle := fight("A . b . . c", b=down("5/fire") | {"hp": 1}))
    window.hover("@C1")
    assert window.shows("Put a torch to b") and window.shows("kills it for good")
    window.click("@C1")
    window.settle()
    assert (str(battle["A"].at), battle["b"].status) == ("B1", "dead")


def test_one_that_fire_will_not_kill_is_attacked_instead(open_on):
    window = open_on(fight("A b . . c", b=down("5/silver")))
    window.hover("@B1")
    assert window.shows("Sword on b") and window.shows("the wound will heal Regeneration")


def test_a_player_who_calls_totals_says_that_a_blow_is_silver(open_on):
    wolf = having(damage_reduction="10/silver")
    window = open_on(battle := fight("A b", A={"attacks": CALLED_ATTACKS}, b=wolf))
    window.click("@B1")
    for button in ("Hit", "Silver or energy"):
        window.settle()
        window.click(button)
    window.type("7")
    window.key("Enter")
    assert battle["b"].hp == 13
