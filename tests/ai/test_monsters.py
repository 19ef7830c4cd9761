"""The veteran uses its traits, and respects the enemy's."""

import pytest
from msgspec.structs import replace

from game.ai.coach import advise, weigh
from game.ai.computer_view import view_for
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, Move, Strike
from game.rules.d20.aid_another import AidAnother
from tests.battles import ARCHER, SWORD, fight
from tests.raised import FLYER

under_both = pytest.mark.parametrize("rules", ["siege", "d20"])

NIP = Attack("nip", 2, parse_dice("1d3"), natural=True)
MAUL = Attack("maul", 9, parse_dice("1d6+6"), count=3, natural=True)
BRUTE = {"attacks": (MAUL,), "hp": 60}
NUMBING = Power("numbing", save="fortitude", dc=14, kind="paralysis",
                effect=Effect("paralysed", "paralysed"))  # fmt: skip
VENOM = Power("venom", save="fortitude", dc=14, kind="poison",
              effect=Effect("venom", ability_damage=(("con", parse_dice("1d6")),)))  # fmt: skip
CHILL = Power("chill", kind="energy drain", effect=Effect("chill", levels=1))
LULLABY = Power("lullaby", area="burst", size=300, affects="enemies", save="will", dc=16,
                effect=Effect("captivated", "captivated"), sustained=True)  # fmt: skip
HEAT = Power("heat", area="burst", size=30, affects="enemies", damage=parse_dice("2d6"),
             kind="fire", trigger="aura")  # fmt: skip
LEECH = FLYER | {
    "size": "tiny", "hp": 5, "ac": 16, "traits": {"attach": "touch", "blood_drain": "1d4 con"},
    "attacks": (Attack("touch", 7, parse_dice("0"), reach=0, natural=True, touch=True),),
}  # fmt: skip


def advice_in(battle):
    return advise(view_for(battle))


def targets(battle):
    blows = (each for each in advice_in(battle).commands if isinstance(each, Strike | Charge))
    return battle.spell(each.target for each in blows)


def end_of_move(battle):
    moves = [each for each in advice_in(battle).commands if isinstance(each, Move)]
    return moves[-1].path[-1] if moves else battle["A"].at


def test_aid_is_worth_the_same_however_many_blows_follow_the_one_that_it_helps():
    def gain(count):
        brute = BRUTE | {"attacks": (replace(MAUL, count=count),)}
        ai_view = view_for(fight("AaB", rules="d20", A={"attacks": (NIP,)}, B=brute, a=BRUTE))
        idle = weigh(ai_view, []).worth
        return (weigh(ai_view, [AidAnother(1, 2)]).worth - idle) / (
            weigh(ai_view, [Strike(2)]).worth - idle
        )

    assert gain(3) == pytest.approx(gain(1))


@under_both
@pytest.mark.parametrize("power", [NUMBING, VENOM, CHILL], ids=lambda power: power.name)
def test_it_strikes_with_what_carries_harm_and_at_one_who_is_not_immune(rules, power):
    attacks = (replace(NIP, damage=parse_dice("1d4")), replace(NIP, name="sting", power=power))
    for immune, other in ("ab", "ba"):
        proof = {immune: {"immune": frozenset({power.kind})}}
        battle = fight("aAb", rules=rules, A={"attacks": attacks}, **proof)
        assert Strike(battle[other].id, 1) in advice_in(battle).commands


@under_both
def test_it_goes_first_for_an_enemy_whose_hits_paralyse(rules):
    for letter in "ab":
        numbing = {letter: {"attacks": (replace(SWORD, power=NUMBING),)}}
        assert targets(fight("aAb", rules=rules, **numbing)) == letter


@under_both
def test_a_frail_bloodsucker_fastens_on_beside_a_brute(rules):
    assert targets(fight("A.ab\n.Bcd", rules=rules, A=LEECH, B=BRUTE))


def test_one_that_has_fastened_on_takes_no_guard():
    grip = Effect("attached", "grappled", source=2)
    held = {"effects": (grip,), "conditions": frozenset({"grappled"})}
    battle = fight("Aab\nBcd", rules="d20", A=LEECH | held)
    assert "guard" not in map(battle.rules.role_of, advice_in(battle).commands)


@under_both
def test_a_singer_strikes_her_captive(rules):
    lured = {
        "effects": (Effect("captivated", "captivated", source=0),),
        "conditions": frozenset({"captivated"}),
    }
    assert targets(fight("bAa", rules=rules, b=lured)) == "b"


@under_both
def test_it_strikes_what_retaliates_only_for_want_of_another(rules):
    barbed = {"traits": {"retaliation": "2d6 piercing"}}
    assert targets(fight("aAb", rules=rules, a=barbed)) == "b"
    assert targets(fight("aAb", rules=rules, b=barbed)) == "a"
    assert targets(fight("aA", rules=rules, a=barbed)) == "a"


@under_both
def test_a_lone_pouncer_goes_for_a_band(rules):
    cat = {
        "attacks": (replace(SWORD, count=2),),
        "hp": 30,
        "speed": 40,
        "traits": {"pounce": "yes"},
    }
    hard = {letter: {"attacks": (replace(MAUL, count=1),)} for letter in "abcd"}
    picture = "..........ab\nA.........cd"
    assert targets(fight(picture, rules=rules, A=cat, **hard))


@under_both
def test_a_frail_creature_goes_for_those_who_could_fell_it_at_a_blow(rules):
    assert targets(fight("A...a\nB...b", rules=rules, A=LEECH, B=LEECH))


@under_both
def test_a_song_that_carries_is_sung_from_afar(rules):
    singer = {"powers": (LULLABY,), "attacks": (NIP,), "hp": 60}
    battle = fight("A...aB\n....bC", rules=rules, A=singer)
    assert isinstance(advice_in(battle).commands[0], UsePower)


@under_both
def test_an_archer_steps_out_of_an_aura_unless_it_is_immune(rules):
    def column(**changes):
        owner = {"powers": (HEAT,), "speed": 0}
        return end_of_move(fight("a.....A...", rules=rules, A=ARCHER | changes, a=owner)).x

    assert column() > 6
    assert column(immune=frozenset({"fire"})) == 6


@under_both
def test_a_fighter_braves_an_aura_to_strike_its_owner(rules):
    battle = fight("a..A", rules=rules, a={"powers": (replace(HEAT, size=10),)})
    assert targets(battle) == "a"


@pytest.mark.parametrize(("size", "ac"), [("tiny", 14), ("small", 18)])
def test_a_figure_two_sizes_smaller_than_the_target_gives_no_cover(size, ac):
    battle = fight("A.b.a", rules="d20", A=ARCHER, b={"size": size})
    assert battle.rules.plan_attack(battle.state, battle["A"], battle["a"], 0).ac == ac
