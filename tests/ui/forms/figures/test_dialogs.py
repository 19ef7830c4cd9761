import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.stats import CALLED_ATTACKS, Attack
from game.files.units.armoury import load_bestiary
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.picker import BestiaryPicker
from game.ui.kit.screen import Screen
from tests.window import Window


@pytest.fixture
def window():
    with Window(Screen()) as opened:
        yield opened


def form(window, stats):
    done = []
    window.app.push(FigureForm("siege", stats, {}, lambda *given: done.append(given)))
    window.send()
    return done


def fill(window, *texts):
    for text in texts:
        window.type(text)
        window.key("Tab")


def test_a_name_hit_points_and_ac_make_a_character_who_calls_attacks(window):
    done = form(window, None)
    fill(window, "Ada the archer", "12", "15")
    window.key("Enter")
    stats = done[0][0]
    assert (stats.hp, stats.ac, stats.attacks, stats.emblem) == (12, 15, CALLED_ATTACKS, "bow")


def test_an_error_is_shown_at_its_field_and_the_rest_is_kept(window):
    goblin = load_bestiary().catalogue.units["goblin"]
    done = form(window, goblin)
    window.click("Add an attack")
    fill(window, "sling", "+2", "lots", "40")
    window.click("crown")
    window.key("Enter")
    assert window.shows("Damage:")
    assert done == []
    window.type("1d4+1")
    window.key("Enter")
    sling = Attack("sling", 2, Dice((4,), 1), range=40)
    assert done[0][0] == replace(goblin, attacks=(*goblin.attacks, sling), emblem="crown")


def test_a_picture_is_taken_only_if_it_can_be_drawn(window, tmp_path):
    done, path = form(window, load_bestiary().catalogue.units["goblin"]), tmp_path / "face.png"
    path.write_text("not a picture")
    window.drop(path)
    assert window.shows("it is not a PNG")
    window.key("Enter")
    pygame.image.save(pygame.Surface((8, 8)), path)
    path.write_bytes(path.read_bytes()[:40])
    window.drop(path)
    assert window.shows("the picture is damaged")
    window.key("Enter")
    pygame.image.save(pygame.Surface((8, 8)), path)
    window.drop(path)
    window.key("Enter")
    [(stats, pictures)] = done
    assert pictures == {stats.picture: path.read_bytes()}


def test_the_picker_finds_parties_by_their_members_and_names_a_broken_one(window, user_folder):
    (user_folder / "parties").mkdir(parents=True)
    (user_folder / "parties/friday.toml").write_text('[[figure]]\nname = "Zed"\nhp = 9\nac = 12')
    (user_folder / "parties/torn.toml").write_text("[[figure")
    picked = []
    window.app.push(BestiaryPicker("siege", picked.append))
    window.send()
    assert window.shows("torn.toml is left out")
    window.type("zed")
    assert not window.shows("Goblin")
    window.key("Enter")
    assert [(party.name, party.members[0].hp) for party in picked] == [("friday", 9)]


@pytest.mark.parametrize(
    ("folder", "heading", "label"),
    [
        ("parties", "", "Party of 2"), ("bands", "", "War band of 2"),
        ("", "budget = 9", "War band of 2"),
    ],
)  # fmt: skip
def test_the_picker_tells_a_war_band_from_a_party(window, user_folder, folder, heading, label):
    (user_folder / folder).mkdir(parents=True, exist_ok=True)
    (user_folder / folder / "zed.toml").write_text(f'{heading}\n[[figure]]\nunit="ogre"\ncount=2')
    window.app.push(BestiaryPicker("siege", print))
    window.send()
    assert window.shows(label)


@pytest.mark.parametrize(("rules", "hp"), [("siege", 32), ("d20", 36)])
@pytest.mark.parametrize("search", ["ogre greatclub", "brutes"])
def test_the_picker_gives_the_numbers_of_the_battles_rules(window, user_folder, search, rules, hp):
    (user_folder / "parties").mkdir(parents=True)
    (user_folder / "parties/brutes.toml").write_text('[[figure]]\nunit = "ogre"')
    picked = []
    window.app.push(BestiaryPicker(rules, picked.append))
    window.send()
    window.type(search)
    window.key("Enter")
    assert [party.members[0].hp for party in picked] == [hp]


def test_powers_are_given_taken_and_rationed(window):
    cleric = load_bestiary().catalogue.units["cleric"]
    done = form(window, replace(cleric, powers=cleric.powers[:2]))
    for label in (
        "Powers (2)",
        "Choose powers…",
        "Healing circle",
        "2 uses",
        "At will",
        "Fire burst",
    ):
        window.click(label)
    window.key("Enter")
    window.key("Enter")
    assert [(p.name, p.uses) for p in done[0][0].powers] == [("heal", None), ("fire burst", 1)]


def test_a_range_and_a_missing_score_are_read_and_an_odd_ac_is_queried_once(window):
    done = form(window, None)
    fill(window, "Bone porter", "13", "5", "30", "", "1", "13", "12", "-")
    window.click("Add an attack")
    fill(window, "claw", "+2", "2-12")
    window.key("Enter")
    assert window.shows("AC 5 is worse than no armour") and done == []
    window.key("Enter")
    [(stats, _)] = done
    assert (stats.ac, stats.abilities["con"], stats.attacks[0].damage) == (5, 0, Dice((6, 6)))
    again = form(window, stats)
    window.key("Enter")
    assert again == done


@pytest.mark.parametrize(("d20", "save"), [(False, "Dex save"), (True, "Reflex save")])
def test_powers_are_offered_with_the_saves_of_the_rules_in_force(window, d20, save):
    window.app.push(FigureForm("d20" if d20 else "siege", None, {}, lambda *_: None))
    window.send()
    window.click("Powers")
    window.click("Choose powers…")
    assert window.shows(save) and window.shows("Dex save") != d20
