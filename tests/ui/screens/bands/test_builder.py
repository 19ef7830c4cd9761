from functools import partial

import pytest
from msgspec.structs import replace

from game.files.band_files import bundled_bands, read_band, user_bands
from game.files.folders import user_folder
from game.files.units.armoury import load_armoury
from game.ui.forms.bands.context import BandContext
from game.ui.forms.bands.picker import BandPicker
from game.ui.kit.screen import Screen
from game.ui.screens.bands.builder import Builder
from game.ui.screens.bands.unit_editor import Terms, UnitDialog
from game.warbands.band import Band, Unit, stat_blocks
from game.warbands.campaigns.camp import shop_bill
from game.warbands.campaigns.campaign import Adventure, new_campaign
from game.warbands.making import usual_recipe
from game.warbands.match_value import match_text, match_value
from tests.scenarios import png
from tests.window import Window


@pytest.fixture
def window():
    with Window(Screen()) as window:
        yield window


def build(window, **options):
    window.app.push(Builder(**options))
    window.send()
    return window.app.top


def push(window, screen):
    window.app.push(screen)
    window.send()


def first(builder, rules="siege"):
    return stat_blocks(builder.band, load_armoury(), rules)[0]


def hire(window, name, times=1):
    window.type(name)
    for _ in range(times):
        window.key("Enter")


def press(window, label, beside):
    """The button with this label in the same row as some text."""
    y = window.find(beside)[1]
    hits = [hit for hit in window.app.frame.hits if hit.label == label]
    window.click(min(hits, key=lambda hit: abs(hit.rect.centery - y)).rect.center)


def test_hiring_counts_against_the_budget_and_can_be_undone(window):
    builder = build(window, band=Band("Old", budget=20))
    hire(window, "goblin", 4)
    assert builder.band.units == (Unit(hired="goblin", count=4, leader=True),)
    assert window.shows("1 1/3 of 20 Unit Value 4 figures") and window.shows("18 2/3 left")
    hire(window, "lich", 2)
    assert window.shows("1 1/3 over")
    window.key("Ctrl+Z")
    assert window.shows("8 2/3 left")
    window.key("Ctrl+Shift+Z")
    assert window.shows("2 × Lich")
    press(window, "One fewer", "2 × Lich")
    window.click("Dismiss")
    assert len(builder.band.units) == 1


def test_a_new_band_is_built_to_match_value_which_its_file_says_until_it_is_changed(window):
    builder = build(window)
    hire(window, "troll", 2)
    troll = match_value(first(builder), "siege", builder.band.house)
    assert window.shows(f"{match_text(2 * troll)} of 20 Match value 2 figures · Unit Value 10")
    assert window.shows(f"Match value {match_text(troll)} Lasts") and window.shows("Reach of 10 ft")
    window.key("Ctrl+S")
    window.type("Trolls")
    window.key("Enter")
    window.key("Enter")
    [path] = user_bands()
    assert 'budget_in = "match value"' in path.read_text(encoding="utf-8")
    window.click("Name and budget")
    window.click("Match value")
    window.click("Unit Value")
    window.key("Enter")
    assert window.shows("10 of 20 Unit Value")
    window.key("Ctrl+S")
    assert (read_band(path).budget, read_band(path).measure) == (20, "Unit Value")


def test_the_search_finds_creatures_by_how_they_play(window):
    build(window)
    window.type("big archer")
    assert window.shows("Centaur")
    assert not window.shows("Ogre")
    window.click("Mage")
    window.click("Add units")
    window.type("ogre")
    assert window.shows("Ogre")


def test_a_character_is_made_with_live_numbers_and_working(window):
    builder = build(window, band=Band("Old", budget=20))
    window.click("Warrior")
    press(window, "More", "Name")
    press(window, "More", "Strength")
    assert window.shows("27 points +1 Unit Value")
    assert window.shows(
        "Unit Value 2 Level 2 Abilities of 27 points +1 Wealth of 85 gp (level 1) -1"
    )
    assert window.shows("18 Hit points 17 AC 25 ft Speed")
    window.click("d20")
    assert window.shows("20 Hit points")
    assert window.shows("+2 Base attack +5 Fortitude")
    window.click("Use an array")
    window.click("Low-powered: 13, 12, 11, 10, 9, 8")
    window.click("Strength")
    window.click("Swap with Wisdom 10")
    assert (first(builder).points, first(builder).score("wis")) == (15, 13)


def test_a_fourth_prime_is_refused(window):
    builder = build(window)
    window.click("Warrior")
    press(window, "Prime", "Wisdom")
    assert window.shows("It may have 3 Primes")
    press(window, "Non", "Dexterity")
    press(window, "Prime", "Wisdom")
    assert (first(builder).primes, first(builder).semi_primes) == (("str", "con", "wis"), ("cha",))


def test_gear_is_previewed_and_takes_the_place_of_what_it_cannot_go_with(window):
    builder = build(window)
    window.click("Warrior")
    window.click("Armour")
    window.hover("Plate armour")
    assert window.shows("21 AC")
    assert first(builder).ac == 17
    window.click("Plate armour")
    window.click("Weapons")
    window.click("Quarterstaff")
    assert first(builder).gear == ("longsword", "plate armour", "quarterstaff")
    assert window.shows("Quarterstaff takes the place of the shield.")
    window.click("Drop the plate armour")
    assert first(builder).ac == 11


def test_powers_are_limited_by_level(window):
    builder = build(window)
    window.click("Mage")
    window.click("Powers")
    window.click("Web")
    assert window.shows("It needs level 3")
    window.click("Ward")
    assert window.shows("room for 2")
    window.click(next(hit.rect.center for hit in window.app.frame.hits if hit.label == "Sleep"))
    window.click("Ward")
    assert [power.name for power in first(builder).powers] == ["seeking dart", "ward"]


def test_a_typed_number_marks_the_unit_as_custom_under_those_rules(window):
    builder = build(window)
    window.click("Scout")
    window.click("Hit points")
    window.type("31")
    window.key("Enter")
    assert (first(builder).hp, first(builder).custom, window.shows("Custom")) == (31, True, True)
    assert not first(builder, "d20").custom
    window.click("Type over…")
    window.click("AC")
    window.type("19")
    window.key("Enter")
    assert builder.band.units[0].typed == {"siege": {"hp": 31, "ac": 19}}
    window.click("Clear typing")
    assert not window.shows("Custom")


def test_a_name_is_undone_whole(window):
    builder = build(window)
    window.click("Priest")
    x, y = window.find("Name")
    window.click((x + 150, y))
    window.type("Old Ash")
    assert first(builder).name == "Old Ash"
    window.key("Ctrl+Z")
    assert first(builder).name == "Priest"
    assert not window.shows("Old Ash")


def test_a_band_has_one_leader(window):
    builder = build(window)
    window.click("Priest")
    window.click("Duplicate")
    window.click("Leader")
    window.click("Commander")
    assert [(u.leader, u.commander) for u in builder.band.units] == [(False, False), (True, True)]
    window.click("Remove")
    assert len(builder.band.units) == 1


def test_leaving_asks_first_and_saves_the_band_with_its_picture(window, tmp_path):
    builder = build(window)
    window.click("Name and budget")
    window.type("My Lot")
    window.key("Enter")
    window.click("Mage")
    window.click("Token")
    window.click("Own picture…")
    (tmp_path / "face.png").write_bytes(png("red"))
    window.drop(tmp_path / "face.png")
    window.key("Enter")
    window.key("Esc")
    window.click("Cancel")
    assert window.app.top is builder
    window.key("Esc")
    window.click("Save")
    window.key("Enter")
    assert window.app.top is not builder
    assert [path.name for path in user_bands()] == ["my-lot.toml"]
    assert read_band(user_bands()[0]) == builder.band
    assert list(builder.band.pictures.values()) == [png("red")]


def test_a_new_band_is_asked_its_name_when_it_is_first_saved(window):
    build(window)
    hire(window, "orc")
    window.key("Ctrl+S")
    window.type("Tusks")
    window.key("Enter")
    window.key("Enter")
    assert [(path.name, read_band(path).name) for path in user_bands()] == [("tusks.toml", "Tusks")]


def test_a_new_character_opens_at_its_abilities_whichever_page_was_last_open(window):
    build(window)
    for label in ("Mage", "Token", "Add units", "Scout"):
        window.click(label)
    assert window.shows("Use an array")


def test_a_ready_made_band_is_saved_as_a_copy(window):
    build(window)
    window.key("Ctrl+O")
    window.click("Fen Horrors", times=2)
    hire(window, "orc")
    window.key("Ctrl+S")
    window.key("Enter")
    assert read_band(user_bands()[0]).units[-1] == Unit(hired="orc")


def test_a_band_over_the_agreed_budget_cannot_be_used(window):
    used = []
    build(window, rules="d20", budget=2, measure="Unit Value", on_done=lambda *b: used.append(b))
    hire(window, "orc", 3)
    window.click("Use this band")
    assert window.shows("It is 1 over the budget.")
    window.click("One fewer")
    window.click("Use this band")
    window.click("Use it unsaved")
    window.type("Tusks")
    window.key("Enter")
    [(band, path)] = used
    assert band.name == "Tusks"
    assert (band.units[0].count, band.rules, band.budget, path) == (2, "d20", 2, None)


def test_the_picker_leaves_out_a_broken_file_and_says_so(window, user_folder):
    (user_folder / "bands").mkdir(parents=True)
    (user_folder / "bands/bad.toml").write_text("[[figure]]\nunit = 'orcc'")
    picked = []
    push(window, BandPicker(lambda _, path: picked.append(path), budget=10))
    assert window.shows("bad.toml is left out: the bestiary has no unit 'orcc'")
    assert window.shows("over budget")
    window.key("Down")
    window.key("Enter")
    assert picked == [bundled_bands()[1]]


def test_a_campaign_shops_from_a_purse_at_a_fixed_level(window):
    shop, done = BandContext(load_armoury(), "siege"), []
    recipe = usual_recipe(shop.armoury, "warrior", 3)
    band = Band("Ours", (Unit(made=recipe),))
    campaign = new_campaign(band, Adventure("Any", ()), shop.armoury, "siege")
    bill = partial(shop_bill, replace(campaign, unbought=()), shop.armoury, 0)
    terms = Terms(150, bill, fixed_level=True, fixed_abilities=True)
    push(window, UnitDialog(shop, Unit(made=recipe), terms, done.append))
    assert not {"Type over…", "More", "Abilities"} & {hit.label for hit in window.app.frame.hits}
    window.click("Armour")
    window.click("Banded armour")
    assert window.shows("The purse is 125 gp short")
    window.click("Chain mail")
    assert window.shows("15 gp left")
    window.key("Esc")
    window.click("Keep editing")
    window.click("Done")
    assert done == [Unit(made=replace(recipe, gear=("longsword", "shield", "chain-mail")))]


def test_a_flyer_is_listed_by_its_wings(window):
    build(window)
    window.type("giant bat")
    assert window.shows("Flyer, fast") and window.shows("10 ft Walk")


def test_the_saves_on_a_card_are_explained_where_the_rules_have_them(window):
    build(window)
    assert window.shows("The d20 that an Average check needs 19+ Str")
    window.click("d20")
    assert not window.shows("Average save")


def test_no_offer_is_cut_short(window):
    build(window)
    window.click("Mage")
    for shelf in ("Weapons", "Items", "Powers"):
        window.click(shelf)
        assert [text for text in window.texts() if text.endswith("…")] == ["Open…", "Type over…"]


def test_a_hired_units_own_trait_can_be_typed_away(window):
    user_folder().mkdir(exist_ok=True)
    ghoul = '[[figure]]\nname = "Bones"\nhp = 9\nac = 12\ncr = 1\ndamage_reduction = "5/silver"'
    (user_folder() / "bestiary.toml").write_text(ghoul, encoding="utf-8")
    builder = build(window, band=Band("Dead", units=(Unit(hired="bones"),)), rules="d20")
    window.click("Unit 1")
    assert window.shows("Traits")
    window.click("Type over…")
    window.click("Traits (1)")
    window.click("Remove damage reduction")
    window.key("Enter")
    assert first(builder, "d20").traits == {} and not window.shows("Traits")


def test_saves_are_typed_over_in_the_whole_form_and_from_a_siege_tile(window):
    band = Band("Few", units=(Unit(hired="zombie"),))
    builder = build(window, band=band, rules="d20")
    for label in ("Unit 1", "Type over…", "Saves and more", "Base attack"):
        window.click(label)
    window.type("9")
    window.key("Enter")
    assert builder.band.units[0].typed == {"d20": {"base_attack": 9}}
    window.click("Siege")
    window.click("Int")
    window.type("5")
    window.key("Enter")
    assert window.shows("5+") and list(first(builder, "siege").check_bonuses) == ["int"]
    for label in ("Type over…", "Undead", "Not given", "Done"):
        window.click(label)
    assert window.shows("but not take it away")
