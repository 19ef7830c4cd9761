import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import D20Stats
from game.files.units.armoury import bundled_armoury
from game.warbands import making
from game.warbands.armoury import RULES
from game.warbands.band import Band, Unit, band_value, members, stat_blocks
from game.warbands.making import work_out
from game.warbands.unit_value import score_cost, unit_value

ARMOURY, HOUSE = bundled_armoury(), HouseRules()
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 8, "wis": 12, "cha": 8}


def recipe(*gear, archetype="warrior", level=1, **scores):
    usual = making.usual_recipe(ARMOURY, archetype, level)
    return replace(usual, abilities=SCORES | scores, gear=gear, primes=("str",), semi_primes=())


def made(*gear, rules="siege", **choices):
    return work_out(recipe(*gear, **choices), ARMOURY, rules, HOUSE)


def blows(stats):
    return [(each.name, each.bonus, str(each.damage)) for each in stats.attacks]


@pytest.mark.parametrize(
    ("archetype", "rules", "hp", "blow", "d20"),
    [
        ("warrior", "siege", 46, (8, "1d6+3"), None),
        ("warrior", "d20", 52, (9, "1d6+4"), D20Stats(6, 7, 4, 3)),
        ("scout", "siege", 39, (6, "1d6+5"), None),
        ("scout", "d20", 45, (7, "1d6+6"), D20Stats(4, 4, 7, 3)),
        ("priest", "siege", 39, (5, "1d6+2"), None),
        ("priest", "d20", 45, (7, "1d6+3"), D20Stats(4, 7, 4, 6)),
        ("mage", "siege", 25, (4, "1d6+2"), None),
        ("mage", "d20", 31, (6, "1d6+3"), D20Stats(3, 4, 4, 6)),
    ],
)
def test_each_archetype_at_level_six(archetype, rules, hp, blow, d20):
    stats = made("club", archetype=archetype, level=6, rules=rules)
    assert (stats.hp, blows(stats), stats.d20) == (hp, [("club", *blow)], d20)


def test_a_scout_is_fast_and_acts_early():
    stats = made(archetype="scout")
    assert (stats.speed, stats.initiative) == (40, 3)


def test_every_level_gives_at_least_one_hit_point():
    assert made(archetype="mage", level=3, con=3, rules="d20").hp == 3


def test_a_seasoned_warrior_strikes_twice_under_siege_where_d20_has_full_attacks():
    cases = (6, "siege"), (7, "siege"), (7, "d20")
    assert [made("club", level=n, rules=r).attacks[0].count for n, r in cases] == [1, 2, 1]


def test_armour_limits_dex_and_slows_its_wearer():
    light, heavy = made("leather-armour", dex=18), made("plate-armour", "shield", dex=18)
    assert (light.ac, light.speed, heavy.ac, heavy.speed) == (15, 30, 21, 20)
    assert made("plate-armour", dex=6).ac == 17


def test_bows_go_by_dex_thrown_weapons_add_str_and_the_unarmed_have_fists():
    assert blows(made("longbow", "javelin")) == [
        ("longbow", 2, "1d8"), ("javelin", 2, "1d6+2"), ("fists", 3, "1d3+2"),
    ]  # fmt: skip


def test_a_light_weapon_goes_by_the_better_of_str_and_dex():
    assert blows(made("rapier", "mace", str=10, dex=18)) == [
        ("rapier", 4, "1d6"),
        ("mace", 1, "1d8"),
    ]


def test_two_hands_add_half_as_much_str_again_under_d20():
    axe = made("greataxe", rules="d20", str=18).attacks[0]
    assert (str(axe.damage), axe.threat, axe.critical) == ("1d12+6", 20, 3)
    assert str(made("greataxe", str=18).attacks[0].damage) == "1d12+3"


@pytest.mark.parametrize(
    ("item", "read", "without", "with_it"),
    [
        ("ring-of-true-aim", lambda s: s.attacks[0].bonus, 4, 5),
        ("iron-gauntlets", lambda s: s.attacks[0].damage.bonus, 3, 4),
        ("ring-of-warding", lambda s: s.ac, 12, 13),
        ("hare-boots", lambda s: s.speed, 30, 40),
        ("sentinel's-helm", lambda s: s.initiative, None, 6),
        (
            "bear-tooth-necklace",
            lambda s: (s.hp, s.d20.fortitude, s.points),
            (12, 4, 26),
            (13, 5, 26),
        ),
        ("ox-hide-belt", lambda s: (s.score("str"), s.attacks[0].bonus), (16, 4), (18, 5)),
        ("cloak-of-fortune", lambda s: s.d20, D20Stats(1, 4, 2, 1), D20Stats(1, 5, 3, 2)),
        ("toadstone-amulet", lambda s: s.immune, (), ("poison",)),
        ("wand-of-sparks", lambda s: [(p.name, p.uses) for p in s.powers], [], [("sparks", 4)]),
        ("oathblade", lambda s: blows(s)[-1], ("club", 4, "1d6+3"), ("oathblade", 5, "1d8+4")),
    ],
)
def test_what_magic_items_do(item, read, without, with_it):
    assert read(made("club", rules="d20")) == without
    assert read(made("club", item, rules="d20")) == with_it


def test_under_siege_an_item_helps_a_save_by_making_it_prime():
    assert made("circlet-of-calm").primes == ("str", "wis")


@pytest.mark.parametrize("rules", RULES)
def test_no_item_is_without_effect(rules):
    bare = made(rules=rules)
    for key in ARMOURY.gear:
        assert replace(made(key, rules=rules), gear=(), wealth=None) != bare, key


def test_potions_add_up_and_old_spells_gain_uses():
    assert made("healing-draught", "healing-draught").powers[0].uses == 2
    darts = replace(recipe(archetype="mage"), powers=("seeking-dart",))
    levels = [work_out(replace(darts, level=n), ARMOURY, "siege", HOUSE) for n in (4, 5, 9)]
    assert [stats.powers[0].uses for stats in levels] == [3, 4, 5]


def test_its_value_counts_points_before_items_and_the_worth_of_its_gear():
    stats = made("giant's-maul", level=5, str=18, wis=13)
    assert (stats.points, stats.wealth, unit_value(HOUSE, stats)) == (33, 9000, 9)


def test_the_arrays_cost_what_their_names_say():
    assert [sum(map(score_cost, array)) for array in making.ARRAYS.values()] == [15, 22, 25, 28, 32]


@pytest.mark.parametrize(
    ("carried", "item", "refusal"),
    [
        (recipe(archetype="mage"), "chain-mail", "not trained"),
        (recipe(archetype="priest"), "longsword", "not trained"),
        (recipe("shield"), "longbow", "too few hands"),
        (recipe("greataxe"), "buckler", "too few hands"),
        (recipe("ring-of-warding"), "ring-of-warding", "already has"),
        (recipe("chain-mail"), "plate-armour", "no room"),
        (recipe("club", "mace", "sling"), "dagger", "no room"),
    ],
)
def test_what_cannot_be_carried(carried, item, refusal):
    assert refusal in making.gear_refusal(ARMOURY, carried, item)


def test_every_starting_kit_can_be_carried():
    for key, archetype in ARMOURY.archetypes.items():
        for nth, item in enumerate(archetype.kit):
            assert not making.gear_refusal(
                ARMOURY, recipe(*archetype.kit[:nth], archetype=key), item
            )


def test_a_change_of_level_keeps_the_powers_that_it_can():
    mage = replace(recipe(archetype="mage", level=5), powers=("fire-burst", "ward"))
    assert making.at_level(ARMOURY, mage, 1).powers == ("ward", "seeking-dart")
    assert making.at_level(ARMOURY, mage, 7).powers[:3] == ("fire-burst", "ward", "hailstorm")


def test_a_band_musters_in_order_and_only_typed_units_are_custom():
    tough = Unit("Grub", hired="orc", typed={"d20": {"hp": 30, "will": 9}})
    band = Band(
        "B", (Unit(hired="goblin", count=3, leader=True), tough, Unit("Ash", made=recipe()))
    )
    siege, d20 = (stat_blocks(band, ARMOURY, rules) for rules in RULES)
    assert [stats.name for stats in siege] == ["Goblin"] * 3 + ["Grub", "Ash"]
    assert [unit.leader for unit in members(band)] == [True, False, False, False, False]
    assert [stats.custom for stats in d20] == [False, False, False, True, False]
    assert (siege[3].hp, siege[3].custom, d20[3].hp, d20[3].d20.will) == (11, False, 30, 9)
    assert d20[3].d20.base_attack == 2
    assert band_value(band, ARMOURY, "Unit Value") == 1 + 1 + 2
