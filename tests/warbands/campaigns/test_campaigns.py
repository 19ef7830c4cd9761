from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.battle.model.commands import Refused
from game.battle.model.state import Outcome
from game.files.band_files import bundled_bands, read_band
from game.files.campaigns.adventures import read_adventure
from game.files.units.armoury import load_armoury
from game.grid.footprints import footprint
from game.warbands.band import Band, Unit, members
from game.warbands.campaigns import camp
from game.warbands.campaigns.battles import march, settle
from game.warbands.campaigns.campaign import Adventure, band_of, new_campaign, set_off
from game.warbands.making import usual_recipe, worth
from game.warbands.match_value import match_value
from tests.campaigns import ADVENTURE, CELLAR, ended, small_band, write_adventure

DEAD = {"hp": -10, "status": "dead"}
DYING = {"hp": -8, "status": "dying"}


class Play:
    def __init__(self, folder, adventure=ADVENTURE, cellar=CELLAR, band=None):
        opened = read_adventure(write_adventure(folder, adventure, cellar))
        self.armoury, self.scene = load_armoury(), opened.stages[0].saved.battle.state
        self.now = new_campaign(band or small_band(), opened.adventure, self.armoury, "siege")

    def march(self):
        return march(self.now, self.armoury, self.scene)

    def figure(self, name):
        return next(figure for figure in self.march().figures.values() if figure.name == name)

    def fight(self, won=True, **changes):
        first = self.march()
        self.now = settle(self.now, self.armoury, first, ended(first, won, **changes))
        return self.now

    def names(self):
        return [self.now.name_of(self.armoury, member) for member in self.now.members]


@pytest.fixture
def play(tmp_path):
    return Play(tmp_path)


def test_the_band_stands_in_its_area_with_the_warrior_in_front(play):
    band = [figure for figure in play.march().figures.values() if figure.side == "the band"]
    assert [figure.name for figure in band] == ["Ash", "Birch", "Orc 1", "Orc 2"]
    assert {figure.at for figure in band} < set(play.now.chapter.deploy)
    assert (band[0].at.x, band[0].leader, band[1].at.x) == (1, True, 0)


def test_a_band_too_big_for_its_area_spills_out_of_it(tmp_path):
    state = Play(
        tmp_path, band=Band("Big", (Unit(hired="ogre"), Unit(hired="orc", count=9)))
    ).march()
    grid = state.terrain.grid
    cells = [c for f in state.figures.values() for c in footprint(grid, f.at, f.stats.size)]
    assert len(cells) == len(set(cells)) == 4 + 9 + 1


def test_a_band_too_big_for_the_map_is_told_so(tmp_path):
    with pytest.raises(Refused, match="no room for Orc"):
        Play(tmp_path, band=Band("Horde", (Unit(hired="orc", count=40),))).march()


def test_an_enemy_never_shares_a_name_with_a_member(tmp_path):
    state = Play(tmp_path, cellar=CELLAR.replace("giant rat", "orc")).march()
    assert [f.name for f in state.figures.values() if f.side == "rats"] == ["Orc 3"]


@pytest.mark.parametrize(
    ("rest", "hp", "used"), [("none", 2, ("x",)), ("short", 8, ("x",)), ("full", 11, ())]
)
def test_wounds_and_spent_powers_carry_over_as_far_as_the_rest_allows(tmp_path, rest, hp, used):
    play = Play(tmp_path, ADVENTURE.replace('"none"', f'"{rest}"'))
    play.fight(Orc2={"hp": 2, "used": ("x",)})
    orc = play.figure("Orc 2")
    assert (orc.stats.hp, orc.hp, orc.used) == (11, hp, used)


def test_no_rest_refills_a_potion_or_a_wand(tmp_path):
    recipe = usual_recipe(load_armoury(), "warrior")
    pack = ("healing-draught", "healing-draught", "wand-of-sparks", "horn-of-thunder")
    band = Band("Lone", (Unit("Ash", made=replace(recipe, gear=(*recipe.gear, *pack))),))
    play = Play(tmp_path, ADVENTURE.replace('"none"', '"full"'), band=band)
    [ash] = play.fight(Ash={"used": ("healing draught", "sparks", "thunder")}).members
    assert (ash.unit.made.gear, ash.used) == ((*recipe.gear, *pack[1:]), ("sparks",))


def test_a_victory_brings_gold_loot_and_the_next_battle(play):
    now = play.fight()
    assert (now.gold, now.baggage) == (1500, ("ring-of-warding", "plate-armour"))
    assert (now.results, now.chapter.name) == ((True,), "Another rat")


def test_characters_gain_levels_and_value_and_hirelings_do_not(play):
    before, now = play.now.value(play.armoury), play.fight()
    ash, birch, orc, _ = now.members
    assert (ash.unit.made.level, ash.experience) == (3, 500)
    assert (birch.unit.made.level, birch.experience) == (2, 1500)
    assert (orc.unit, orc.experience) == (Unit(hired="orc"), 0)
    report = now.reports[-1]
    assert Fraction(report.value_before) == before < Fraction(report.value_after)
    assert Fraction(report.value_after) == now.value(play.armoury)


def test_the_dead_stay_dead_and_the_winners_take_up_their_gear(play):
    gear = play.now.members[0].unit.made.gear
    now = play.fight(Ash=DEAD, Orc1=DEAD)
    assert play.names() == ["Birch", "Orc 2"]
    assert [fate.name for fate, _ in now.dead] == ["Ash", "Orc 1"]
    assert now.baggage[2:] == gear
    assert now.members[0].unit.leader


def test_winners_save_their_dying_and_losers_do_not(tmp_path):
    winners, losers = Play(tmp_path), Play(tmp_path)
    winners.fight(Orc1=DYING)
    losers.fight(
        False, Ash=DYING, Birch={"hp": -2, "status": "unconscious"}, Orc1={"status": "fled"}
    )
    assert winners.figure("Orc 1").hp == 1
    assert losers.names() == ["Birch", "Orc 1", "Orc 2"]


def test_a_defeat_costs_half_the_gold_and_the_rested_band_tries_again(play):
    now = play.fight(False, Ash={"hp": 1, "used": ("x",)})
    assert (now.gold, now.baggage, now.results) == (250, (), ())
    assert {(m.wounds, m.used, m.experience) for m in now.members} == {(0, (), 0)}


def test_a_draw_is_a_defeat(play):
    first = play.march()
    last = replace(first, outcome=Outcome(None, "called off"))
    assert settle(play.now, play.armoury, first, last).gold == 250


def test_an_adventure_may_go_on_after_a_defeat(play):
    play.fight()
    now = play.fight(False)
    assert (now.results, now.chapter) == ((True, False), None)


def in_unit_value(play):
    """As is a campaign whose file names no measure."""
    play.now = set_off(replace(play.now, measure="Unit Value"), play.armoury, play.now.adventure)


def test_credit_is_by_the_campaigns_measure_or_else_by_the_adventures(play):
    start, advised = play.now.value(play.armoury), replace(play.now.adventure, value=None)
    assert start != play.now.value(play.armoury, "Unit Value")
    before = play.now = replace(play.now, adventure=advised)
    assert play.fight(False, Ash=DEAD, Birch=DEAD, Orc1=DEAD, Orc2=DEAD).credit == 200 * start
    for measure in ("Unit Value", "match value"):
        play.now = replace(before, adventure=replace(advised, value=30, value_in=measure))
        assert play.fight(False).credit == 200 * (30 - before.value(play.armoury, measure))


def test_a_band_that_is_wiped_out_can_hire_its_way_back(play):
    in_unit_value(play)
    now = play.fight(False, Ash=DEAD, Birch=DEAD, Orc1=DEAD, Orc2=DEAD)
    assert (now.members, now.credit) == ((), 6 * 200)
    with pytest.raises(Refused, match="No one is left"):
        play.march()
    for _ in range(7):
        play.now = camp.hire(play.now, play.armoury, Unit(hired="orc"))
    assert (play.now.credit, play.now.gold) == (0, 50)
    assert play.names()[:3] == ["Orc 3", "Orc 4", "Orc 5"]


def test_a_recruit_costs_its_value_and_its_gear(play):
    recipe = usual_recipe(play.armoury, "mage")
    now = camp.hire(play.now, play.armoury, Unit(made=recipe))
    value = match_value(now.stats(play.armoury, Unit(made=recipe)), "siege", now.house)
    assert now.gold == 500 - 200 * value - worth(play.armoury, recipe.gear)


def test_a_recruit_who_is_too_dear_or_too_grand_is_refused(play):
    in_unit_value(play)
    with pytest.raises(Refused, match="No one above level 2"):
        camp.hire(replace(play.now, gold=9999), play.armoury, Unit(hired="troll"))
    with pytest.raises(Refused, match="It costs 200 gp, and there is 199 gp"):
        camp.hire(replace(play.now, gold=199), play.armoury, Unit(hired="orc"))


def test_gear_is_handed_round_through_the_baggage(play):
    now, armoury = play.fight(), play.armoury
    old = next(key for key in now.members[0].unit.made.gear if armoury.gear[key].slot == "armour")
    now = camp.give(now, armoury, 0, "plate-armour")
    assert now.baggage == ("ring-of-warding", old)
    now = camp.stow(camp.give(now, armoury, 0, "ring-of-warding"), 0, "ring-of-warding")
    ac = now.stats(armoury, now.members[1].unit).ac
    now = camp.give(now, armoury, 1, "ring-of-warding")
    assert now.stats(armoury, now.members[1].unit).ac == ac + armoury.gear["ring-of-warding"].ac
    with pytest.raises(Refused, match="not trained"):
        camp.give(now, armoury, 1, old)
    with pytest.raises(Refused, match="hireling"):
        camp.give(now, armoury, 2, old)


def test_loot_sells_for_half_its_price(play):
    now = camp.sell(play.fight(), play.armoury, "ring-of-warding")
    assert (now.gold, now.baggage) == (2500, ("plate-armour",))


@pytest.mark.parametrize("path", bundled_bands(), ids=lambda path: path.stem)
def test_selling_what_a_band_began_with_hires_no_one(path):
    armoury = load_armoury()
    start = now = new_campaign(read_band(path), Adventure("Any", ()), armoury, "siege")
    for index, member in enumerate(start.members):
        if recipe := member.unit.made:
            bare = replace(member.unit, made=replace(recipe, gear=()))
            now = camp.outfit(now, armoury, index, bare)
    assert Counter(now.baggage) == start.gear
    for key in now.baggage:
        now = camp.sell(now, armoury, key)
    assert (now.gold, now.baggage, now.unbought) == (0, (), ())


def test_only_the_copy_that_was_bought_sells_for_half(play):
    unit, armoury = play.now.members[0].unit, play.armoury

    def carrying(now, count):
        gear = unit.made.gear + ("healing-draught",) * count
        return camp.outfit(now, armoury, 0, replace(unit, made=replace(unit.made, gear=gear)))

    now = carrying(replace(play.now, gold=200), 2)
    now = replace(now, unbought=(*now.unbought, "healing-draught"))
    assert now.gold == 0
    with pytest.raises(Refused, match="100 gp short"):
        carrying(now, 3)
    now = carrying(now, 0)
    assert (now.gold, now.baggage) == (50, ("healing-draught",))


def test_a_recruit_is_no_cheaper_for_getting_its_gear_and_powers_afterwards(play):
    armoury, rich = play.armoury, replace(play.now, gold=5000)
    for key in armoury.archetypes:
        usual = usual_recipe(armoury, key, 2)
        best = Unit(made=replace(usual, gear=(*usual.gear, "sentinel's-helm")))
        at_once = camp.hire(rich, armoury, best)
        bare = camp.hire(rich, armoury, Unit(made=replace(usual, gear=())))
        assert camp.outfit(bare, armoury, 4, best) == at_once
        untaught = camp.hire(rich, armoury, Unit(made=replace(usual, powers=())))
        assert camp.outfit(untaught, armoury, 4, best) == at_once


def test_a_member_who_takes_another_s_name_is_numbered(play):
    renamed = replace(play.now.members[1].unit, name="Ash")
    play.now = camp.outfit(play.now, play.armoury, 1, renamed)
    assert play.names()[:2] == ["Ash", "Ash 2"]


def test_the_next_adventure_finds_the_band_rested_with_all_that_it_gained(play):
    old = play.fight(Orc1={"hp": 1})
    now = set_off(old, play.armoury, old.adventure)
    assert (now.results, now.gold, now.members[2].wounds) == ((), 1500, 0)
    assert Fraction(now.first_value) == old.value(play.armoury)


def test_the_band_goes_to_a_skirmish_as_it_now_is(play):
    band = band_of(play.fight(), {})
    assert [unit.count for unit in band.units] == [1, 1, 2]
    assert members(band)[0].made.level == 3


def test_the_band_marches_under_its_leader_and_commanders_as_in_a_skirmish(tmp_path):
    ash, birch, orcs = small_band().units
    play = Play(tmp_path, band=Band("Ratters", (ash, birch, replace(orcs, commander=True))))
    figures = play.march().figures
    chiefs = [figures[play.figure(name).commander].name for name in play.names()]
    assert chiefs == ["Ash", "Ash", "Orc 1", "Orc 1"]
