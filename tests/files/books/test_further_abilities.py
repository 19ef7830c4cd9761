"""Made-up creatures with races, circles, choices of spells and second uses of a power."""

import pytest

from tests.files.books.test_abilities import reminders, third

SPIT = (
    "Spit (Ex): It spits in a 15-foot cone once every 1d3 rounds, for 3d6 points of acid damage "
    "(Reflex DC 14 half). "
)
RACE = (
    "Bog Traits (Ex): Bogfolk possess the following racial traits.\n— +2 Wisdom, –2 Strength.\n"
    "— +3 racial bonus on saving throws against disease.\n— +2 racial bonus on Swim checks.\n"
    "— +1 racial bonus on attack rolls against gnolls and dragons (even small ones).\n"
    "— +2 dodge bonus to Armor Class against creatures of the plant type.\n"
)


@pytest.mark.parametrize(
    ("listed", "prose", "keys"),
    [
        ("bog traits", RACE,
         {"save_bonus": "+3 disease", "hit_bonus": "+1 gnoll, +1 dragon",
          "dodge_bonus": "+2 plant"}),
        ("magic circle against good", "Magic Circle against Good (Su): It has a 15-foot radius.",
         {"magic_circle": "good, 15 ft"}),
        ("immunity to magic", "Immunity to Magic (Ex): It ignores whatever would allow spell "
         "resistance, except slow and doom.", {"magic_immunity": "except slow, doom"}),
        ("barb", "Barb (Ex): Once it grabs its prey, it can attempt to sting each round (+5 "
         "attack bonus), for 1d6 points of piercing damage.", {"hold_attack": "sting, +5, 1d6"}),
        ("feather fall", "Spell-Like Abilities: 4/day—feather fall.", {"feather_fall": "4/day"}),
    ],
)  # fmt: skip
def test_traits_are_read_whole(listed, prose, keys):
    entry = third(listed, prose)
    assert {key: entry.keys.get(key) for key in keys} == keys
    assert not reminders(entry)


def test_a_racial_trait_that_is_not_read_stays_a_reminder():
    entry = third("bog traits", RACE + "— +4 racial bonus on initiative checks.")
    assert "Not applied: — +4 racial" in reminders(entry)["bog traits (in part)"]["text"]


def test_a_list_that_another_amends_is_not_applied():
    assert "save_bonus" not in third("bog traits, deep traits", RACE).keys


def test_a_narrower_use_shares_the_wait():
    more = "It can also produce a jet of acid which deals 6d6 points of damage to a single target "
    wide, narrow = third("spit", f"{SPIT}{more}within 10 feet.").keys["powers"]
    assert (wide["damage"], wide["size"], "area" in narrow) == ("3d6", 15, False)
    assert [narrow[key] for key in ("name", "damage", "range", "dc", "recharge")] == [
        "spit (jet)", "6d6", 10, 14, "1d3",
    ]  # fmt: skip


def test_a_choice_of_spells_is_a_power_for_each():
    prose = (
        "Drum (Su): All within 40 feet must make a DC 15 Will save or be affected by doom, "
        "or slow (caster level 6th)."
    )
    doom, slow = third("drum", prose).keys["powers"]
    assert (doom["name"], doom["effect"]["condition"], doom["size"]) == (
        "drum (doom)",
        "shaken",
        40,
    )
    assert (slow["name"], slow["duration"], slow["dc"]) == ("drum (slow)", 6, 15)


def test_a_spell_that_the_block_names_takes_its_uses_from_the_list():
    [fog] = third("fog cloud", "Other Abilities: 2/day—fog cloud (adult or older).").keys["powers"]
    assert (fog["name"], fog["uses"]) == ("fog cloud", 2)


def test_its_alignment_is_a_subtype_but_does_not_arm_its_attacks():
    keys = third().keys
    assert keys["subtypes"] == "chaotic, evil" and "strikes_as" not in keys


def test_the_items_after_a_paragraph_do_not_colour_it():
    entry = third(
        "grim aura",
        "Grim Aura (Su): Foes within 10 feet must succeed on a DC 13 Will save or take a –1 "
        "penalty on attacks until they hit the lurker.\n— +3 racial bonus on saves against poison.",
    )
    [aura] = entry.keys["powers"]
    assert aura["effect"]["ends_on_hit"] and "kind" not in aura
    assert entry.keys["save_bonus"] == "+3 poison"
