"""What the referee leaves to the GM: on cards, on a creature's turn, and in a test of the fight."""

from game.ai.trials.verdict import summary
from game.battle.model.dice import parse_dice
from game.battle.model.stats import Attack, ExtraDamage, Reminder
from tests.battles import fight
from tests.trials import battles, series_of, tally_of

STING = Attack("sting", 2, parse_dice("1d4"), extra=(ExtraDamage(parse_dice("1d6"), "acid"),))
ODD = {
    "reminders": (Reminder("hum", "Glass cracks near it."), Reminder("gills", quiet=True)),
    "notes": "It fears bells.", "swim": 40, "touch_ac": 12, "attacks": (STING,),
    "traits": {"damage_reduction": "5/silver"},
}  # fmt: skip


def test_reminders_come_up_on_its_turn_with_the_log_open_or_folded(open_on):
    window = open_on(fight("A . . . a", a=ODD))
    assert not window.shows("Reminders")
    window.key("Space")
    window.settle()
    assert window.shows("Hum Glass cracks near it.") and not window.shows("Gills")
    window.screen.log_panel.toggle()
    window.hover("@C1")
    assert window.shows("Reminders: Hum")


def test_those_of_the_computers_figure_are_logged_once_a_turn_for_the_gm_alone(open_on):
    window = open_on(fight("A . . . a", a=ODD), computer=["orcs"])
    window.key("Space")
    window.settle()
    assert not any("hum" in line.text for line in window.match.shown_log())
    window.key("G")
    assert [line.text for line in window.match.shown_log()].count("Reminders for a: hum") == 1


def test_the_full_card_has_everything_and_its_notes_only_for_the_gm(open_on):
    window = open_on(battle := fight("A . . . a", a=ODD))
    for is_gm in (False, True):
        window.click(battle["a"], button=3)
        window.click("Stat card")
        assert window.shows("It fears bells.") == is_gm
        for words in ("plus 1d6 acid", "40 ft Swim", "12 Touch AC", "Glass cracks", "Gills"):
            assert window.shows(words)
        window.key("Esc")
        window.key("G")


def test_a_trial_names_what_it_left_out():
    told = summary(tally_of(battles(10, "heroes"), series_of(a=ODD)))
    assert told["left_out"] == {"a": ["hum"]} and "without a's hum" in told["verdict"]["text"]
