"""Saving changes only what was edited, however the file was typed."""

import random
import re
from difflib import SequenceMatcher

import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import with_arrivals_standing
from game.battle.model.state import Side
from game.files.band_files import (
    band_content,
    band_original,
    bundled_bands,
    read_band,
    read_party,
    write_party,
)
from game.files.decoding import decoded
from game.files.folders import bundled
from game.files.house_rule_sets import read_set, rename_set, save_set
from game.files.opening import bundled_scenarios, open_scenario
from game.files.scenarios.writing import scenario_content
from game.files.units.armoury import load_armoury, load_bestiary
from game.grid.cells import Cell, parse_cell
from game.rules.rule_sets import RULE_SETS
from game.ui.screens.bands.draft import BandDraft
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import EditError
from game.ui.screens.editor.model.painting import rename_area
from game.ui.screens.editor.saving import as_opened
from game.warbands.band import Unit
from tests.bands import PARTY

NIGHT_RAID = """# Chapter 12
name = "Night raid"
map = "dungeon"

[[side]]
name = "band"
deploy = "2"      # they come in by the shrine

[[side]]
name = "undead"
deploy = "1"

# The prisoner must be carried out
[[figure]]
name = "Prisoner"
side = "band"
at = "V10"
hp = 8
ac = 10
current_hp = 1

# north door: attacks on sight
[[figure]]
unit = "skeleton"
side = "undead"
at = "C8"

# south door: carries the vault key
[[figure]]
unit = "skeleton"
side = "undead"
at = "C9"   # behind the stairs
"""
BY_HAND = '''Map = 'Dungeon'   # Zoë’s
description = """Two lines.

[[figure]]
# And no comment."""
house_rules.fly_by = FALSE

[[Figure]]  # Ours
Side = "Heroes"
archetype = "mage"
level = "4"
wounds = 2
leader = True
[figure.d20]
ac = 14

# ---- The enemy ----

[[figure]]
unit = "Goblin"
count = 3
at = "n8"
side = "raiders"
commander = true
identified = true

[[side]]
name = "Raiders"
surprised = "yes"
deploy = "2"

[[figure]]
side = "raiders"
name = "Brute"
hp = 20  # after the potion
ac = "14"
at = [
  "W8",  # on the throne
  "V10",
]
attacks = [{ name = "club", bonus = "+4", damage = "1D8 + 2" }]
abilities = { Strength = 17 }
seen_as = "Big thing"

[[figure]]
unit = "skeleton-archer"
side = "raiders"
count = 2
arrives = 3

[objective]
kind = "survive"
# The end'''
INLINE = """map = "dungeon"
side = [{ name = "a" }, { name = "b", deploy = "1" }]
figure = [
  { unit = "fighter", side = "a", at = "G8" },  # first
  { unit = "orc", side = "b", count = 3 },
  { unit = "orc", side = "b", at = ["N8", "O9"], hidden = true },
]
"""
SPELLINGS = {
    "plain": str.encode,
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.rstrip().encode("cp1252"),
    "mixed endings": lambda text: text.replace('"\n', '"\r\n').replace(" = ", "\xa0= ").encode(),
}
SCENARIOS = {"night raid": NIGHT_RAID, "by hand": BY_HAND, "inline": INLINE}
SCENARIOS |= {path.stem: path.read_text("utf-8") for path in bundled_scenarios()}
BANDS = {"party": PARTY} | {path.stem: path.read_text("utf-8") for path in bundled_bands()}


class Opened:
    def __init__(self, folder, text, spelling="plain"):
        self.path = folder / "fight.toml"
        self.path.write_bytes(SPELLINGS[spelling](text))
        self.draft, self.files = as_opened(open_scenario(self.path))

    @property
    def figures(self):
        return self.draft.state.figures

    def edit(self, how, *arguments, **changes):
        self.draft = self.draft.with_state(how(self.draft.state, *arguments, **changes))

    def save(self):
        """The lines that it takes out and puts in."""
        draft, before = self.draft, self.path.read_bytes()
        original = replace(self.files.original, rows=draft.rows)
        after = scenario_content(self.path, draft.scenario, self.files.map, {}, original)
        self.path.write_bytes(after)
        return changed_lines(before, after)

    def reads_back(self):
        def told(state):
            figures = with_arrivals_standing(state).figures.values()
            return state.rules, state.sides, state.players, [
                (replace(f.stats, custom=False), f.side, f.at, f.hp, f.hidden, f.leader,
                 f.commander, f.arrives, f.seen_as)
                for f in figures
            ]  # fmt: skip

        assert told(open_scenario(self.path).scenario.setup) == told(self.draft.state)


def changed_lines(before, after):
    assert before[:2] == after[:2] or after[0] < 128
    encoding = "utf-16" if before.startswith(b"\xff") else "latin-1"
    old, new = (each.decode(encoding).split("\n") for each in (before, after))
    changes = [c for c in SequenceMatcher(None, old, new, False).get_opcodes() if c[0] != "equal"]
    out = [line.strip() for _, a, b, _, _ in changes for line in old[a:b] if line.strip()]
    return out, [line.strip() for _, _, _, c, d in changes for line in new[c:d] if line.strip()]


def comments(content):
    return re.findall(r"#.*", decoded(content))


@pytest.mark.parametrize("name", SCENARIOS)
def test_an_unedited_scenario_is_the_same_bytes(tmp_path, name):
    for spelling in SPELLINGS if name in ("night raid", "by hand", "inline") else ["UTF-16"]:
        opened = Opened(tmp_path, SCENARIOS[name], spelling)
        opened.save()
        assert opened.path.read_bytes() == SPELLINGS[spelling](SCENARIOS[name])


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_move_changes_one_cell_and_no_other_byte(tmp_path, spelling):
    opened = Opened(tmp_path, BY_HAND, spelling)
    opened.edit(roster.put, replace(opened.figures[5], at=parse_cell("V7")))
    opened.save()
    moved = decoded(SPELLINGS[spelling](BY_HAND)).replace("V10", "V7")
    assert decoded(opened.path.read_bytes()) == moved
    assert changed_lines(SPELLINGS[spelling](BY_HAND), opened.path.read_bytes()) == (
        ['"V10",'],
        ['"V7",'],
    )


def test_a_comment_follows_its_own_figure_among_namesakes(tmp_path):
    opened = Opened(tmp_path, NIGHT_RAID)
    opened.edit(roster.remove, opened.figures[1])
    opened.edit(roster.put, replace(opened.figures[1], at=parse_cell("C8")))
    opened.save()
    north = NIGHT_RAID[NIGHT_RAID.index("# north") : NIGHT_RAID.index("# south")]
    assert opened.path.read_text() == NIGHT_RAID.replace(north, "").replace("C9", "C8")


def test_a_renamed_side_and_a_renamed_area_keep_their_deployment(tmp_path):
    opened = Opened(tmp_path, NIGHT_RAID)
    opened.edit(roster.change_side, Side("band"), name="Raiders")
    assert opened.save() == (
        ['name = "band"', 'side = "band"'],
        ['name = "Raiders"', 'side = "Raiders"'],
    )
    terrain = opened.draft.terrain
    area = next(area for area in terrain.areas if (area.kind, area.name) == ("deploy", "2"))
    opened.draft = opened.draft.with_terrain(rename_area(terrain, area, "Shrine"))
    assert opened.save()[1] == ['deploy = "Shrine"      # they come in by the shrine']


def test_a_new_number_changes_its_line_and_the_unit_stays_made(tmp_path):
    opened = Opened(tmp_path, BY_HAND)
    mage = opened.figures[0]
    opened.edit(roster.restat, mage, replace(mage.stats, hp=30))
    assert opened.save() == ([], ["hp = 30"])
    for brute in (opened.figures[4], opened.figures[5]):
        club = replace(brute.stats.attacks[0], name="big club")
        opened.edit(roster.restat, brute, replace(brute.stats, hp=25, attacks=(club,)))
    assert opened.save()[1] == [
        "hp = 25  # after the potion",
        'attacks = [{ name = "big club", bonus = "+4", damage = "1D8 + 2" }]',
    ]


def random_edit(opened, dice):
    """Whether it removed a figure."""
    state, grid = opened.draft.state, opened.draft.grid
    figure, side = dice.choice(list(state.figures.values())), dice.choice(state.sides)
    cell = Cell(dice.randrange(grid.width), dice.randrange(grid.height))
    creature = dice.choice(list(load_bestiary(state.rules).catalogue.units.values()))
    stats = dice.choice([
        {"hp": 33}, {"name": "Ünal"}, {"ac": 3, "speed": 45}, {"cr": None}, {"initiative": None},
        {"abilities": {"dex": 18}}, {"attacks": creature.attacks}, {"powers": creature.powers},
    ])  # fmt: skip
    fresh = f"side {dice.randrange(10**6)}"
    edits = [
        (roster.put, replace(figure, at=cell, watch=None)),
        (roster.put, replace(figure, hidden=not figure.hidden)),
        (roster.restat, figure, replace(figure.stats, **stats)),
        (roster.put_group, [creature], side.name, cell),
        (roster.enlist, figure, side.name),
        (roster.delay, figure, dice.choice([None, 2, "called"])),
        (roster.commission, figure, figure.commander != figure.id),
        (roster.add_side, fresh),
        (roster.make_players, side),
        (lambda state: roster.change_side(state, side, name=fresh),),
        (lambda state: roster.change_side(state, side, surprised=not side.surprised),),
        (roster.with_rules, dice.choice(list(RULE_SETS)), load_armoury()),
        (roster.remove, figure),
    ]
    how, *arguments = dice.choice(edits)
    try:
        opened.edit(how, *arguments)
    except EditError:
        return False
    return how is roster.remove


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_read_back_and_keep_the_comments(tmp_path, seed):
    dice = random.Random(seed)
    name = ["by hand", "night raid", "inline", "by hand", "tavern-zones", "river-ford"][seed % 6]
    opened = Opened(tmp_path, SCENARIOS[name], dice.choice(list(SPELLINGS)))
    first, draft, has_removed = opened.path.read_bytes(), opened.draft, False
    for _ in range(6):
        if len(opened.figures) > 1:
            has_removed |= random_edit(opened, dice)
            opened.save()
            opened.reads_back()
            lost = set(comments(first)) - set(comments(opened.path.read_bytes()))
            assert has_removed or lost <= {"# on the throne", "# first"}
    opened.draft = draft
    opened.save()
    assert opened.path.read_bytes() == first


@pytest.mark.parametrize("name", ["river-ford", "night raid"])
def test_moving_any_one_figure_changes_one_line(tmp_path, name):
    opened = Opened(tmp_path, SCENARIOS[name], "CRLF and a BOM")
    for figure in opened.figures.values():
        near = roster.put_near(opened.draft.state, figure).figures[len(opened.figures)]
        opened.edit(roster.put, replace(figure, at=near.at))
        out, new = opened.save()
        assert [line[:4] for line in out + new] == ["at ="] * 2


def band_file(folder, text, spelling="plain"):
    (path := folder / "band.toml").write_bytes(SPELLINGS[spelling](text))
    return path


@pytest.mark.parametrize("name", BANDS)
def test_an_unedited_band_is_the_same_bytes(tmp_path, name):
    for spelling in SPELLINGS:
        band = read_band(path := band_file(tmp_path, BANDS[name], spelling))
        assert band_content(path, band, band_original(path, band)) == path.read_bytes()


@pytest.mark.parametrize(
    ("edit", "out", "new"),
    [
        (lambda d: d.set_count(3, 5), ["count = 2"], ["count = 5"]),
        (lambda d: d.set_leader(1, True), ["leader = true"], ["leader = true"]),
        (lambda d: d.set_count(2, 0), ["[[figure]]", 'archetype = "scout"'], []),
        (lambda d: d.add(Unit(hired="orc")), [], ["[[figure]]", 'unit = "orc"']),
        (lambda d: d.change(replace(d.band, budget=25)), ["budget = 20"], ["budget = 25"]),
        (lambda d: d.edit(replace(d.unit, name="Ys")), ['name = "Ysolde"'], ['name = "Ys"']),
    ],
)
def test_an_edit_of_a_band_changes_only_its_own_lines(tmp_path, edit, out, new):
    band = read_band(path := band_file(tmp_path, PARTY, "CRLF and a BOM"))
    original = band_original(path, band)
    draft = BandDraft(band, original.rows)
    draft.selected = 0
    edit(draft)
    path.write_bytes(band_content(path, draft.band, replace(original, rows=draft.rows)))
    assert changed_lines(original.content, path.read_bytes()) == (out, new)
    assert read_band(path) == draft.band


def test_a_house_rule_set_keeps_its_text(user_folder):
    path = save_set("Ours", HouseRules()).path
    text = '# Agreed in May\r\nName = "Ours"\r\n[House_Rules]\r\nfly_by = "no" # too slow\r\n'
    path.write_bytes(text.encode())
    listed = read_set(path)
    save_set("Ours", listed.house)
    assert path.read_bytes() == text.encode()
    save_set("Ours", replace(listed.house, dead_at=-12))
    renamed = rename_set(listed, "Mine").path
    assert renamed.read_bytes() == (text.replace("Ours", "Mine") + "dead_at = -12\r\n").encode()


@pytest.mark.parametrize("first", RULE_SETS)
def test_a_party_saved_under_one_rule_set_has_its_numbers_under_each(tmp_path, first):
    source = band_file(tmp_path, PARTY)
    write_party(
        copy := tmp_path / "copy.toml", "Copy", read_party(source, first).members, {}, first
    )
    for rules in RULE_SETS:
        assert read_party(copy, rules).members == read_party(source, rules).members


def test_a_party_saved_over_the_band_that_it_came_from_changes_nothing(tmp_path):
    path = band_file(tmp_path, PARTY)
    write_party(path, "band", read_party(path, "siege").members, {}, "siege")
    assert path.read_text() == PARTY


def test_the_users_own_creature_is_written_out_for_both_rule_sets(tmp_path, user_folder):
    user_folder.mkdir(exist_ok=True)
    (user_folder / "bestiary.toml").write_text(PARTY[PARTY.index("[[") :].split("leader")[0])
    wanted = {rules: load_bestiary(rules).catalogue.units["ysolde"] for rules in RULE_SETS}
    write_party(path := tmp_path / "party.toml", "Party", [wanted["siege"]], {}, "siege")
    (user_folder / "bestiary.toml").unlink()
    assert {rules: read_party(path, rules).members[0] for rules in RULE_SETS} == wanted


def test_every_drill_and_adventure_scenario_is_saved_unchanged():
    paths = [p for p in bundled("assets").rglob("*.toml") if "\nmap = " in p.read_text("utf-8")]
    assert len(paths) > 8
    for path in paths:
        draft, files = as_opened(open_scenario(path))
        content = scenario_content(path, draft.scenario, files.map, {}, files.original)
        assert content == path.read_bytes()
