"""Made-up creatures, in the wording that books use."""

from pathlib import Path

import pytest

from game.files.books.reading import read_creatures
from game.files.toml.tables import Table
from game.files.units.stat_blocks import read_typed
from game.rules.combat.power_uses import ready_in_round

CLAWS = "+7 melee (1d6+4, 2 claws) and +2 melee (1d8+2, bite)"


def third(listed="", prose="", *, quality="—", attacks=CLAWS, size="Large", more=""):
    text = (
        f"Fen Lurker: CR 4; {size} aberration; HD 6d8+12; hp 39; Init +0; Spd 30 ft.; AC 15; "
        f"Base Atk +4; Grp +12; Full Atk {attacks}; SA {listed or '—'}; SQ {quality}; AL CE; "
        f"SV Fort +4, Ref +2, Will +5; Str 18, Dex 10, Con 16, Int 6, Wis 10, Cha 12.{more}"
    )
    [creature] = read_creatures(f"{text}\n\n{prose}".replace("\n", "\n\n"))
    return creature.entry


def basic(damage, prose="", attacks="1 bite"):
    [creature] = read_creatures(
        f"Fen Lurker\nArmor Class: 14\nHit Dice: 4\nNo. of Attacks: {attacks}\nDamage: {damage}\n"
        f"Movement: 30'\nSave As: Fighter: 4\nMorale: 8\n\n{prose}"
    )
    return creature.entry


def riders(entry):
    return {each["name"]: each["power"] for each in entry.keys["attacks"] if "power" in each}


def reminders(entry):
    return {each["name"]: each for each in entry.keys.get("reminders", ())}


def assumed(entry, about):
    return " ".join(f.words for f in entry.findings if (f.kind, f.about) == ("assumed", about))


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (
            "Those within a 60-foot spread of it must succeed on a DC 15 Will save or become "
            "captivated. This lasts as long as the lurker sings. One who saves cannot be affected "
            "again by the same lurker for 24 hours.",
            {"area": "burst", "size": 60, "save": "will", "dc": 15, "kind": "charm", "once": True,
             "sustained": True, "effect": {"condition": "captivated"}},
        ),
        (
            "20-ft. line, once every 1d3 rounds; damage 5d4 electricity, Reflex DC 14 half.",
            {"area": "line", "size": 20, "recharge": "1d3", "damage": "5d4", "kind": "lightning",
             "save": "reflex", "dc": 14, "on_save": "half"},
        ),
        (
            "Anyone within 40 feet who meets its gaze must succeed on a DC 17 Fortitude save or "
            "be turned to stone.",
            {"trigger": "gaze", "size": 40, "dc": 17, "effect": {"condition": "petrified"}},
        ),
        (
            "It radiates gloom. Foes within 15 feet must succeed on a DC 12 Will save or be shaken "
            "for 2 minutes.",
            {"trigger": "aura", "size": 15, "duration": "20", "kind": "fear"},
        ),
        (
            "Twice per day it spits at one opponent within 25 feet, who must succeed on a DC 13 "
            "Reflex save or be blinded for 1d4 rounds.",
            {"range": 25, "uses": 2, "duration": "1d4", "effect": {"condition": "blinded"}},
        ),
        (
            "It flings goo four times per day, similar to an attack with a net but with a maximum "
            "range of 40 feet, effective against targets of up to Huge size. A DC 18 Strength "
            "check bursts it.",
            {"range": 40, "uses": 4, "up_to": "huge", "touch_attack": True,
             "effect": {"name": "webbed", "condition": "stuck", "escape": 18}},
        ),
    ],
)  # fmt: skip
def test_a_power_is_read_by_its_words_under_any_name(paragraph, expected):
    entry = third("mire gift", f"Mire Gift (Su): {paragraph}")
    [power] = entry.keys["powers"]
    assert {key: power.get(key) for key in expected} == expected
    assert (entry.applied, reminders(entry)) == (["mire gift"], {})


@pytest.mark.parametrize(
    ("listed", "paragraph", "key", "value"),
    [
        ("improved grab", "It must hit a Small or smaller foe with its bite.", "grab",
         "bite, up to small"),
        ("rend 2d6+6", "", "rend", "2d6+6"),
        ("constrict 1d8+4 plus 1d6 cold", "", "constrict", "1d8+4 plus 1d6 cold"),
        ("rake", "Attack bonus +7 melee, damage 1d4+2.", "rake", "+7, 1d4+2"),
        ("trample 2d6+6", "", "trample", "2d6+6, DC 17"),
        ("blood drain", "It drains 1d3 points of Constitution damage. Once it has dealt 6 points "
         "it lets go.", "blood_drain", "1d3 con, until 6"),
        ("swallow whole", "A foe up to two sizes smaller takes 1d8+4 points of crushing damage and "
         "4 points of acid damage. It gets out by dealing 15 points of damage to the gut (AC 11).",
         "swallow", "1d8+4 plus 4 acid, up to small, AC 11, 15 hp"),
        ("regeneration 4", "Cold and silvered weapons deal normal damage to it.", "regeneration",
         "4/cold, silver"),
        ("resistance to acid 5, cold 10, and fire 15", "", "resist", "acid 5, cold 10, fire 15"),
        ("immunity to electricity, sleep, and poison", "", "immune",
         ["lightning", "sleep", "poison"]),
        ("DR 10/cold iron or good", "", "damage_reduction", "10/cold iron or good"),
        ("SR 17", "", "spell_resistance", 17),
    ],
)  # fmt: skip
def test_a_trait_gets_the_books_numbers(listed, paragraph, key, value):
    name = listed.rstrip(" 0123456789").title()
    entry = third(listed, paragraph and f"{name} (Ex): {paragraph}")
    assert (entry.keys[key], reminders(entry)) == (value, {})


def test_a_rider_goes_with_the_attack_that_is_named_and_has_the_last_paragraphs_dc():
    touch = "Numbness (Ex): Those hit by its bite must succeed on a DC {} Fortitude save or be"
    own = f"{touch.format(16)} paralyzed for 1d6 rounds. The save DC is Constitution-based."
    entry = third("numbness", f"{touch.format(11)} dazed.\n{own}")
    [[name, [rider]]] = riders(entry).items()
    assert (name, rider["dc"], rider["duration"], rider["kind"]) == ("bite", 16, "1d6", "paralysis")


@pytest.mark.parametrize(("size", "dc", "loss"), [("Small", 11, "1 dex"), ("Huge", 19, "1d8 dex")])
def test_a_poison_comes_from_the_row_for_its_size(size, dc, loss):
    prose = (
        "Poison (Ex): It has a poisonous bite, as in the table.\n"
        "Size\tFort DC\tDamage\tSize\tFort DC\tDamage\nSmall\t11\t1 Dex\tHuge\t19\t1d8 Dex\nEnd."
    )
    [dose] = riders(third("poison", prose, size=size))["bite"]
    for each in (dose, dose["secondary"]):
        assert (each["dc"], each["effect"]) == (dc, {"ability_damage": [loss]})


def test_with_no_prose_the_dc_is_worked_out_and_said_to_be_assumed():
    entry = third("paralysis", attacks="+7 melee (1d6+4 plus paralysis, bite)")
    [rider] = riders(entry)["bite"]
    assert (rider["dc"], rider["duration"]) == (10 + 3 + 3, "1d4+1")
    assert "DC 16" in assumed(entry, "Paralysis")
    assert "no description" in assumed(entry, "Paralysis")


def test_what_is_applied_in_part_keeps_the_rest_as_a_reminder():
    rest = "If it is wet, the victim also takes 1d6 points of cold damage."
    entry = third("trip", f"Trip (Ex): It hits with its bite and can attempt to trip. {rest}")
    assert (entry.keys["trip"], entry.applied) == ("bite", ["trip"])
    assert reminders(entry)["trip (in part)"]["text"].startswith(f"Not applied: {rest}")


@pytest.mark.parametrize(
    "paragraph",
    [
        "It swaps places with its own shadow.",
        "Those hit must succeed on a DC 14 Will save or forget their names. Remembering deals "
        "2d6 points of damage.",
        "Foes within 20 feet become shaken for 2 rounds, but one that makes a Will save is immune "
        "to that lurker for 24 hours.",
        "Its master within 60 feet can calm it with a DC 19 Charisma check.",
        "Those within 10 feet must succeed on a DC 99 Will save or be stunned for 1 round.",
    ],
)
def test_what_cannot_be_applied_stays_in_the_books_words_and_costs_nothing_else(paragraph):
    entry = third("mire gift, pounce", f"Mire Gift (Su): {paragraph}")
    assert reminders(entry) == {"mire gift": {"name": "mire gift", "text": paragraph}}
    assert (entry.applied, riders(entry), entry.keys.get("powers")) == (["pounce"], {}, None)


def test_a_second_save_is_not_mixed_into_the_first():
    entry = third(
        "bellow",
        "Bellow (Su): All within 30 feet must succeed on a DC 14 Will save or be shaken for 3 "
        "rounds.\nNext, they must succeed on a DC 18 Fortitude save or take 4d6 damage.",
    )
    [power] = entry.keys["powers"]
    assert (power["dc"], "damage" in power) == (14, False)
    assert "DC 18" in reminders(entry)["bellow (in part)"]["text"].split("\n")[0]


def test_a_presence_panics_the_weak_and_shakes_those_below_its_own_hit_dice():
    entry = third(
        "frightful presence (90-ft. radius, DC 16)",
        "Frightful Presence (Ex): It works on those with fewer HD than its own. If they fail, "
        "those of 2 or less HD become panicked for 2d4 rounds, and others become shaken for 1d6 "
        "rounds.",
    )
    [power] = entry.keys["powers"]
    assert [power[key] for key in ("size", "dc", "highest_level", "effect")] == [
        90,
        16,
        5,
        "shaken",
    ]
    assert [power["also"][key] for key in ("highest_level", "only_if")] == [2, "failed"]


def test_a_second_breath_grows_with_age_and_recharges_with_the_first():
    entry = third(
        "breath weapon (40-ft. line of acid, 4d4, Reflex DC 14 half, age category 2)",
        "Breath Weapon (Su): Foes within the cone of its other breath make a Will save or are "
        "dazed for 1d4 rounds plus 1 round per age category.",
    )
    powers = read_typed(Table(Path(), "", {"powers": entry.keys["powers"]}, ["powers"]), {})
    acid, gas = powers["powers"]
    assert (acid.effect, gas.damage, reminders(entry)) == (None, None, {})
    assert (gas.area, gas.size, gas.dc, str(gas.duration)) == ("cone", 20, 14, "1d4+2")
    assert ready_in_round(acid) == ready_in_round(gas)


def test_only_what_bears_on_a_fight_comes_up():
    entry = third(quality="telepathy 100 ft., amphibious, bog stride")
    quiet = {name: each.get("quiet", False) for name, each in reminders(entry).items()}
    assert quiet == {"telepathy": True, "amphibious": True, "bog stride": False}


def test_spells_that_we_have_are_linked_and_the_rest_are_left():
    entry = third(
        "spell-like abilities",
        "Spell-Like Abilities: At will—magic missile, bog sight; 2/day—fireball (DC 16), heal. "
        "Caster level 7th.",
    )
    powers = [(p["name"], p["uses"], p["damage"], p.get("dc")) for p in entry.keys["powers"]]
    assert powers == [("magic missile", "at will", "4d4+4", None), ("fireball", 2, "7d6", 16)]
    assert "bog sight, heal." in reminders(entry)["spell-like abilities (in part)"]["text"]


def test_an_ability_takes_nothing_from_a_bundled_power_of_its_name():
    entry = third("dread", "Dread (Su): Those hit by its bite are dazed for 1 round.")
    assert riders(entry)["bite"][0]["name"] == "dread attack"


def test_more_abilities_than_a_card_holds_are_still_named():
    names = [f"gift {a}{b}{a}{b}" for a in "abcdefgh" for b in "stuvwxyz"]
    assert names[-1] in reminders(third(", ".join(names)))["more abilities"]["text"]


def test_plain_prose_gives_a_poison_with_its_bonus():
    entry = basic(
        "1d6 + poison", "It lives in fens. Those bitten must save vs. Poison at +2 or die."
    )
    [rider] = riders(entry)["bite"]
    assert (rider["effect"], rider["dc"], rider["level"]) == ({"kills": True}, 10, 2)


def test_plain_prose_gives_defences_that_the_block_does_not_list():
    entry = basic(
        "1d6",
        "It regenerates 2 hit points each round. Lurkers are immune to sleep and hold spells. "
        "They are harmed only by silver or magical weapons.",
    )
    assert entry.keys["regeneration"] == "2/fire, acid"
    assert entry.keys["immune"] == ["sleep", "paralysis"]
    assert entry.keys["hit_only_by"] == "silver or magic"


def test_a_save_in_plain_prose_that_nothing_lists_is_a_reminder():
    prose = "Whoever steps in its nest must save vs. Spells or hiccup."
    assert [each["text"] for each in reminders(basic("1d6", prose)).values()] == [prose]
