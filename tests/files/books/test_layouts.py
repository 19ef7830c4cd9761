"""The numbers that each layout gives. Every creature here is made up."""

import textwrap
from pathlib import Path

import pytest

from game.battle.model.house_rules import HouseRules
from game.files.books.entry import Creature
from game.files.books.reading import LONGEST_TEXT, MOST_CREATURES, UNNAMED, read_creatures
from game.files.units.armoury import bundled_armoury
from game.files.units.tokens import emblem_for
from game.rules.d20.full_attack import times_a_round
from game.warbands.band import stats_of

SEEDS = Path(__file__).parents[2] / "soak/seeds"
CHAPTER, MODULE = ((SEEDS / f"{name}.txt").read_text("utf-8") for name in ("chapter", "module"))
BEETLE = CHAPTER[CHAPTER.index("Brass Beetle") : CHAPTER.index("Tin Dragon")]


@pytest.fixture(scope="module")
def book():
    return {each.entry.name: each for each in read_creatures(CHAPTER) + read_creatures(MODULE)}


def stats(creature, rules="d20"):
    return stats_of(creature.unit, bundled_armoury(), rules, HouseRules())


def attacks(creature):
    """With the times that d20 lets each be made."""
    block = stats(creature)
    return "; ".join(
        f"{times_a_round(block, n)} {each.name} {each.bonus:+} {each.damage}"
        for n, each in enumerate(block.attacks)
    )


def numbers(creature):
    block = stats(creature, "siege")
    return creature.unit.count, block.level, block.hp, block.ac, block.speed, block.fly, block.cr


def listed(creature):
    return [each.listed for each in creature.entry.listed]


def found(creature, kind):
    return {each.about: each.words for each in creature.entry.findings if each.kind == kind}


def as_pdf(text, width):
    lines = [
        part for line in text.splitlines() for part in textwrap.wrap(" ".join(line.split()), width)
    ]
    lines[21:21] = ["57", "THE BOOK OF BOGS"]
    return "\r\n".join(lines).replace("fl", "ﬂ")


EXPECTED = {
    "Reed Crone": ((1, 3, 13, 13, 30, 0, "1/2"), "2 claw +3 1d4+2; 1 bite -2 1d6+1"),
    "Elder Reed Crone": (
        (1, 12, 62, 19, 0, 50, "7"), "2 +1 scythe +12 2d6+7; 1 bite +6 1d8+2; 1 rock +9 2d6+4",
    ),
    "Brass Beetle": ((1, 1, 2, 18, 10, 0, "1/8"), "1 spark +8 0"),
    "Tin Dragon, wyrmling": ((1, 2, 15, 13, 30, 80, "2"), "1 bite +3 1d4-1; 2 claw -2 1d3-1"),
    "Tin Dragon, young adult": (
        (1, 11, 93, 20, 30, 90, "8"),
        "1 bite +14 2d6+4; 2 claw +9 1d8+2; 2 wing +9 1d6+2; 1 tail slap +9 1d8+6",
    ),
    "Gate warden": ((3, 2, 12, 14, 30, 0, "1"), "1 long sword +2 1d8; 1 short bow +2 1d6"),
    "Fen drake": ((1, 6, 40, 18, 30, 60, "4"), "2 claw +6 1d6; 1 bite +6 2d6"),
    "Gloom Ape": ((1, 8, 44, 14, 40, 0, "5"), "2 claw +8 1d4+1; 1 bite +8 1d6; 1 club +8 1d10"),
    "Vorn the Grey": ((1, 7, 57, 21, 20, 0, "7"), "2 +1 longsword +12 1d8+6; 2 longbow +9 1d8+3"),
    "Tomb guard": ((3, 2, 11, 15, 30, 0, "1"), "2 attack +2 1d3; 1 attack +2 1d6"),
    "Iron wisp": ((1, 9, 40, 22, 30, 0, "6"), "1 attack +8 2d8"),
    "Mire toad": ((2, 2, 11, 12, 30, 60, "2"), "2 claw +2 1d4; 1 bite +2 1d8"),
    "Flue rat": ((4, 1, 2, 13, 60, 0, "1/4"), "1 bite +0 1d4"),
    "Chalk Bear": ((1, 10, 45, 16, 30, 60, "9"), "2 claw +9 1d6; 1 bite +9 2d4"),
}  # fmt: skip


def test_every_layout_gives_the_books_numbers_in_order_and_a_template_gives_none(book):
    assert [(n, (numbers(each), attacks(each))) for n, each in book.items()] == [*EXPECTED.items()]


@pytest.mark.parametrize("width", [38, 55, 70])
def test_text_from_a_pdf_reads_the_same(book, width):
    again = read_creatures(as_pdf(CHAPTER, width)) + read_creatures(as_pdf(MODULE, width))
    assert {each.entry.name: (numbers(each), attacks(each)) for each in again} == EXPECTED
    assert list(map(listed, again)) == list(map(listed, book.values()))
    assert "Columns" in found(again[0], "assumed")


def test_the_rest_of_a_table(book):
    crone = stats(book["Elder Reed Crone"])
    scythe, bite, rock = crone.attacks
    assert (crone.size, crone.type, crone.initiative) == ("large", "fey", 2)
    assert (crone.touch_ac, crone.grapple, crone.abilities["str"]) == (11, 16, 18)
    assert (crone.d20.base_attack, crone.d20.fortitude, crone.d20.will) == (8, 8, 11)
    assert (scythe.threat, scythe.critical, scythe.extra[0].type) == (19, 4, "cold")
    assert (scythe.reach, bite.reach, rock.range, rock.thrown) == (10, 15, 40, True)
    assert scythe.routine == bite.routine != rock.routine
    assert stats(book["Brass Beetle"]).attacks[0].touch
    assert "Hide +9" in crone.notes


def test_abilities_are_listed(book):
    assert listed(book["Reed Crone"]) == ["aquatic", "poison", "Poison", "Dodge", "Toughness"]
    assert book["Reed Crone"].entry.listed[1][1:] == ("rider", 19, "bite")
    assert listed(book["Brass Beetle"]) == ["1d2 Dex drain"]
    assert listed(book["Chalk Bear"]) == ["hit only by magic weapons", "hug 2d8"]
    assert listed(book["Vorn the Grey"]) == ["Cleave", "Power Attack", "darkvision 60 ft."]
    assert {
        "breath weapon (40-ft. cone of acid, 5d4, Reflex DC 17 half, age category 5)",
        "frightful presence (150-ft. radius, DC 15)",
        "Immunity to acid",
        "spell resistance 14",
    } < set(listed(book["Tin Dragon, young adult"]))


def test_prose_is_its_familys_then_its_tables_then_its_own(book):
    def headings(name):
        return [line.split(" (")[0] for line in book[name].entry.prose.splitlines() if "):" in line]

    assert headings("Reed Crone") == ["Sour Breath", "Poison"]
    assert headings("Elder Reed Crone") == ["Sour Breath", "Poison", "Eel Call"]
    assert "Sour Breath" not in headings("Brass Beetle")


def test_what_is_assumed_or_unread_is_said(book):
    assumed = {"Hit points", "Speed", "Saves", "Attack bonus", "Attacks", "Challenge", "Size"}
    assert set(found(book["Gate warden"], "assumed")) == {*assumed, "Morale"}
    assert found(book["Fen drake"], "unread") == {"Other sentences": "It hates bells"}
    morale = [
        book[name].entry.keys.get("morale") for name in ("Mire toad", "Fen drake", "Brass Beetle")
    ]
    assert morale == [6, "save", None]


def test_a_name_may_look_like_a_page_header():
    [beetle] = read_creatures(BEETLE.replace("Brass Beetle\n\n", "Brass Beetle 2\n"))
    assert beetle.entry.name == "Brass Beetle 2"


def test_a_template_does_not_run_into_the_next_table_on_a_page_with_no_blank_lines():
    text = CHAPTER[CHAPTER.index("Speed: As before") : CHAPTER.index("Tin Dragon")]
    assert [each.entry.name for each in read_creatures(text.replace("\n\n", "\n"))] == [
        "Brass Beetle"
    ]


def test_a_block_needs_no_name():
    [beetle] = read_creatures(BEETLE.removeprefix("Brass Beetle\n\n"))
    assert (beetle.entry.name, stats(beetle).size) == (UNNAMED, "fine")


@pytest.mark.parametrize(
    ("printed", "played"),
    [
        ("Whip +9/+4 melee (1d3)", "1 whip +9 1d3; 1 whip +4 1d3"),
        ("Sword+2 melee, (1d6) or bow +3 ranged (1d6)/x3", "1 sword +2 1d6; 1 bow +3 1d6"),
        ("1d4 thorns + 2 (1)", "2 thorn +2 1"),
        ("Swarm (2d6 plus poison)", "1 swarm +0 2d6"),
        ("Maw \u200e+4\u202e melee (1d8)", "1 maw +4 1d8"),
        ("Axe +4 melee (1d8/\uf0d73)", "1 axe +4 1d8"),
    ],
)
def test_odd_attacks_of_a_table(printed, played):
    [creature] = read_creatures(BEETLE.replace("Spark +8 melee touch (1d2 Dex drain)", printed))
    assert attacks(creature) == played


@pytest.mark.parametrize(
    ("printed", "damage", "played", "abilities"),
    [
        ("1 maul or 1 rock (thrown)", "3d4 maul or 2d6 rock", "1 maul +3 3d4; 1 rock +3 2d6", []),
        ("1 horn (+2 attack bonus)", "1d6+2 horn", "1 horn +5 1d6+2", []),
        ("1 shove or 1 weapon", "1d8 or by weapon", "1 shove +3 1d8; 1 weapon +3 1d8", []),
        ("1 claw or bite", "1d2 claw or bite", "1 claw or bite +3 1d2", []),
        ("2 fins, 1 jaw", "1 fin, 2 jaw, all plus itch", "2 fin +3 1; 1 jaw +3 2", ["itch"] * 2),
        ("3 pecks", "1d4 hen peck, 1d6 owl peck", "2 hen peck +3 1d4; 1 owl peck +3 1d6", []),
        ("1 touch, 1 gaze", "rot touch, sleep gaze", "1 touch +3 0", ["rot", "sleep gaze"]),
    ],
)  # fmt: skip
def test_old_attacks_find_their_damage(printed, damage, played, abilities):
    text = f"Armor Class: 12\nHit Dice: 3\nNo. of Attacks: {printed}\nDamage: {damage}"
    [creature] = read_creatures(text)
    assert (attacks(creature), listed(creature)) == (played, abilities)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (BEETLE.replace("18 (+8 size)", "high"), "line 7: cannot read AC 'high"),
        (BEETLE.replace(", Will –5", ""), "line 10: cannot read Saves"),
        (BEETLE.replace("Speed10 ft.", "Skills: 1"), "line 1: this block gives no speed"),
        ("\nToad: AC lots, HD 1, #At 1 bite, Dam 1d4", "line 2: cannot read AC 'lots'"),
        ("Toad: AC 12, #At 1 bite, Dam 1d4, Mv 20', Ml 7", "line 1: this block gives no hit dice"),
        ("Armor Class: 14 12\nHit Dice: 4 2\nDamage: 1d4 1d6\nMorale: 7 8", "line 2: cannot read"),
    ],
)  # fmt: skip
def test_a_block_that_cannot_be_read_names_its_line_and_spoils_no_other(text, error):
    bad, good = read_creatures(f"{text}\n\nNewt: AC 11, HD 1, Dam 1d2")
    assert bad.error.startswith(error)
    assert isinstance(good, Creature)


def test_text_past_the_limits_is_refused():
    for text in (
        MODULE.ljust(LONGEST_TEXT + 1),
        "Newt: AC 11, HD 1, ML 2\n" * (MOST_CREATURES + 1),
    ):
        [refusal] = read_creatures(text)
        assert "over" in refusal.error


OLD_ENTRY = """FEN WIGHT
FREQUENCY: Rare
ARMOR CLASS: 5
MOVE: 12"/18"//6"
HIT DICE: 4+3
% IN LAIR: 70%
NO. OF ATTACKS: 1
DAMAGE/ATTACK: 1-4
"""


@pytest.mark.parametrize("more", ["", "THAC0: 15", "Save As: NM"])
def test_an_entry_that_names_no_primes_counts_its_armour_class_downwards(more):
    [wight] = read_creatures(OLD_ENTRY + more)
    block = stats(wight)
    assert (block.ac, block.speed, block.fly, block.swim) == (15, 30, 45, 15)
    assert not found(wight, "unread")


@pytest.mark.parametrize(
    "text",
    [
        "Stalker\nArmor Class 14 (hide)\nHit Points 45 (6d8 + 18)\nSpeed 40 ft.\nClaw. +5 to hit",
        "Stalker\nArmor Class: 14\nHit Points: 45 (6d8+18)\nSpeed: 40 ft.\nChallenge Rating: 2",
        "Stalker CR 2\nAC 14, touch 12\nhp 45 (6 HD)\nSpeed 40 ft.\nMelee claw +5 (2d6+3)",
    ],
)
def test_a_later_edition_is_refused_rather_than_made_up(text):
    [refusal] = read_creatures(text)
    assert refusal.error.startswith("line 3: this looks like a block of 5th edition")


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_description_under_the_name_is_not_the_name_and_each_bullet_is_an_ability(gap):
    [crawler] = read_creatures(
        f"Barrow Crawler\nPale things that nest{gap}in tombs. They hate a light.\n"
        "AC 4 [15], HD 3 (14hp), Att 1 × bite (1d8), THAC0 16 [+3], MV 120’ (40’), ML 9\n"
        "▶ Surprise: On a 1–4.\n▶ Clatter: Heard from afar."
    )
    assert crawler.entry.name == "Barrow Crawler"
    assert "nest in tombs" in stats(crawler).notes
    assert [each["name"].casefold() for each in crawler.entry.keys["reminders"]] == [
        "surprise",
        "clatter",
    ]


@pytest.mark.parametrize(("name", "emblem"), [("Loom spiders", "spider"), ("Wolves", "wolf")])
def test_a_group_has_the_emblem_of_its_kind(name, emblem):
    [group] = read_creatures(f"{name} (3): AC 11, HD 1, Dam 1d2")
    assert emblem_for(stats(group)) == emblem


def test_an_entry_gives_its_magic_resistance_and_its_morale_in_words():
    [wight] = read_creatures(OLD_ENTRY + "MAGIC RESISTANCE: 30%\nMORALE: Elite (13-14)")
    assert wight.entry.applied == ["magic resistance"]
    assert wight.entry.keys["morale"] == 8
    assert "Morale" not in found(wight, "unread")


@pytest.mark.parametrize("last", ["XP 25", "TT C"])
def test_a_line_takes_nothing_from_the_entry_after_it(last):
    ogre, imp = read_creatures(
        "Ogre: AC 5; HD 4; D 1-10; MV 9\n\nImp\nArmour Class 6 [13]\nHit Dice 2\nMovement 90’ (30’)"
        f"\nSaving Throws D12 W13 P14 B15 S16 (2)\nMorale 7\n{last}\n▶ Dust: It blinds."
    )
    assert ogre.entry.lines.stop <= imp.entry.lines.start
    assert not listed(ogre)
    assert "Speed" not in found(imp, "unread")


def test_a_named_paragraph_that_an_older_entry_does_not_list_stays_on_the_card():
    text = "SPECIAL: Scent\n\nHowl: All who hear it grow sad.\nTreasure: A tin cup."
    [wight] = read_creatures(OLD_ENTRY + text)
    [howl] = wight.entry.keys["reminders"]
    assert (howl["name"], howl["text"]) == ("howl", "All who hear it grow sad.")


def test_a_paragraph_about_the_room_is_not_applied_to_its_monster():
    [ogre] = read_creatures("Ogre: AC 5; HD 4; D 1-10.\nPoison: Those hit save vs. poison or die.")
    assert not ogre.entry.applied
    assert [each["name"] for each in ogre.entry.keys["reminders"]] == ["poison"]


@pytest.mark.parametrize(
    ("printed", "name", "key", "value"),
    [
        ("MR 25%", "magic resistance", "spell_resistance", 10),
        ("+1 or better weapon to hit", "hit only by weapons", "hit_only_by", "+1"),
        ("silver weapon to hit", "silver weapon to hit", "hit_only_by", "silver"),
    ],
)  # fmt: skip
def test_a_short_special_defence_is_applied_in_full(printed, name, key, value):
    [imp] = read_creatures(f"Imp: AC 5; HD 4; D 1-4; SD {printed}")
    assert (imp.entry.applied, imp.entry.keys[key]) == ([name], value)
    assert not found(imp, "unread")


@pytest.mark.parametrize(("points", "name"), [("14, 11, 9", "Bog lurker"), ("14", "Bog lurkers")])
def test_a_block_with_the_hit_points_of_several_is_named_for_one_of_them(points, name):
    [creature] = read_creatures(f"Bog lurkers (Their vital stats are HD 2d8, HP {points}, AC 14.)")
    assert creature.entry.name == name


def test_text_that_was_kept_from_a_terminal_loses_its_colours():
    [beetle] = read_creatures(BEETLE.replace("Brass Beetle", "\x1b[1;31mBrass Beetle\x1b[0m", 1))
    assert beetle.entry.name == "Brass Beetle"
