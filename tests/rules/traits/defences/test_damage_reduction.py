import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.files.band_files import read_party
from game.files.errors import FileError
from game.rules.combat.powers import UsePower
from game.rules.commands import Strike
from game.rules.rule_sets import RULE_SETS
from tests.battles import SWORD, fight, reloaded
from tests.computer import computer_command
from tests.scenarios import scenario_file

under_each = pytest.mark.parametrize("rules", RULE_SETS)


def reducing(text):
    return {"traits": {"damage_reduction": text}}


@under_each
@pytest.mark.parametrize(
    ("entry", "weapon", "damage"),
    [
        ("5/silver", "sword", 2),
        ("5/silver", "silvered sword", 7),
        ("10/—", "sword +1", 0),
        ("5/magic and silver", "sword +1", 2),
        ("5/magic and silver", "+1 silver sword", 7),
        ("5/bludgeoning or magic", "mace", 7),
    ],
)
def test_it_is_taken_from_a_weapon_that_does_not_get_through(rules, entry, weapon, damage):
    arms = {"attacks": (replace(SWORD, name=weapon),)}
    battle = fight("A a", rules=rules, A=arms, a=reducing(entry))
    assert battle.strike("a", 15, 7).damage == damage
    assert battle["a"].hp == 20 - damage
    assert ("damage reduction" in battle.log[-1]) == (damage < 7)


@under_each
def test_it_is_no_help_against_a_power(rules):
    bolt = Power("bolt", range=30, damage=parse_dice("7"))
    battle = fight("A . a", rules=rules, A={"powers": (bolt,)}, a=reducing("5/—"))
    battle.roll(UsePower(0, battle["a"].id))
    assert battle["a"].hp == 13


@under_each
def test_it_is_saved(rules, tmp_path):
    battle = fight("A a", rules=rules, a=reducing("5/silver"))
    battle.strike("a", 15, 7)
    assert reloaded(battle, tmp_path).states == battle.states


@under_each
@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_the_computer_takes_the_weapon_that_gets_through(rules, level):
    arms = SWORD, replace(SWORD, name="silver dagger", damage=parse_dice("1d4"))
    battle = fight("A a", rules=rules, A={"attacks": arms}, a=reducing("10/silver"))
    assert computer_command(battle, level) == Strike(battle["a"].id, 1)


def typed(tmp_path, entry):
    text = f'[[figure]]\nname = "Husk"\nhp = 9\nac = 12\ndamage_reduction = {entry}'
    return read_party(scenario_file(tmp_path, text, "band.toml")).members[0].traits


@pytest.mark.parametrize(
    ("entry", "stored"),
    [('"DR 5 / Cold  Iron"', "5/cold iron"), ('"10/+1"', "10/magic"), ('"3/-"', "3/—"), (3, "3/—")],
)
def test_it_is_read_as_books_print_it(tmp_path, entry, stored):
    assert typed(tmp_path, entry) == {"damage_reduction": stored}


def test_a_wrong_entry_is_told_what_to_write(tmp_path):
    with pytest.raises(FileError, match="5/silver"):
        typed(tmp_path, '"silver"')


def test_a_misspelt_kind_is_refused(tmp_path):
    with pytest.raises(FileError, match="'silvr' is not one of"):
        typed(tmp_path, '"5/silvr"')


@under_each
def test_a_free_attack_is_made_with_the_weapon_that_gets_through(rules):
    arms = SWORD, replace(SWORD, name="silver dagger")
    battle = fight("a A . . .", rules=rules, A=reducing("10/silver"), a={"attacks": arms})
    [free] = battle.preview("C1 D1 E1").free_attacks
    assert free.plan.attack.name == "silver dagger"
