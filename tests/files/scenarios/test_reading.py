import contextlib
import tomllib

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.battle.model.dice import Dice
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import Side
from game.battle.model.stats import CALLED_ATTACKS, Attack
from game.draw.primitives.icons import emblem_names
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.units.armoury import load_bestiary
from game.files.units.tokens import EMBLEMS
from game.files.units.unit_tables import UNIT_KEYS
from tests.scenarios import DUEL, png, scenario_file, with_figure


@pytest.fixture
def read(tmp_path):
    return lambda text=DUEL: open_file(scenario_file(tmp_path, text)).scenario.setup


def places(state):
    return {figure.name: str(figure.at) for figure in state.figures.values()}


def test_figures_come_in_file_order_with_namesakes_numbered(read):
    state = read()
    assert list(state.figures) == [0, 1, 2]
    assert places(state) == {"Fighter": "B2", "Orc 1": "C2", "Orc 2": "F2"}
    assert state.sides == (Side("heroes"), Side("orcs"))
    assert state.figures[0].stats.attacks == (
        Attack("longsword", 5, Dice((8,), 2)),
        Attack("shortbow", 3, Dice((6,)), range=60),
    )


def test_a_file_typed_loosely_on_windows_reads_like_a_clean_one(read):
    loose = DUEL
    for clean, typed in {
        "[[figure]]": "[[Figure]]",
        "hp = 24": 'HP = " 24 "',
        '"1d8+2"': '"1D8 + 2"',
        "bonus = 5": 'Bonus = "+5"',
        "speed = 30": 'speed = "30 ft."',
        "range = 60": 'range = "60\'"',
        '"1/2"': '"½"',
        '"B2"': '" b2"',
        '["C2", "F2"]': '"c2, f2"',
        '"cellar.tmx"': "'.\\Cellar.TMX'",
        "\n": "\r\n",
    }.items():
        assert clean in loose
        loose = loose.replace(clean, typed)
    assert read(loose.encode("utf-8-sig")) == read()


@pytest.mark.parametrize(("clean", "pasted"), [("\n", "\r"), (" ", "\N{NO-BREAK SPACE}")])
def test_pasted_line_ends_and_spaces_read_like_clean_ones(read, clean, pasted):
    assert read(DUEL.replace(clean, pasted)) == read()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_reads_like_utf_8(read, encoding):
    assert read(DUEL.replace("Fighter", "Zoë").encode(encoding)).figures[0].name == "Zoë"


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("speed", "sped", "unknown key 'sped' in figure 1: did you mean 'speed'?"),
        ("range =", "rang =", "unknown key 'rang' in figure 1, attack 2: did you mean 'range'?"),
        ("map =", "mapp =", "unknown key 'mapp': did you mean 'map'?"),
        ('"F2"', '"D4"', "figure 2: Orc 2 stands in a wall at D4"),
        ('"F2"', '"B2"', "figure 2: Orc 2 and Fighter both stand at B2"),
        ('"F2"', '"Z9"', "Orc 2 is off the map at Z9: its cells run from A1 to H5"),
        ('"B2"', '"C4"\nsize = "Large"', "Fighter is large and does not fit at C4"),
        ('"B2"', '"B1"\nsize = "large"', "Orc 1 and Fighter both stand at C2"),
        ('"B2"', '"2B"', "figure 1: at cannot be '2B': write a column's letters"),
        ("speed = 30", 'size = "larg"', "size cannot be 'larg': did you mean 'large'?"),
        ("hp = 24", "hp = 0", "figure 1: hp cannot be 0: write a whole number from 1"),
        ("hp = 24", "", "figure 1: Fighter has no 'hp'"),
        ("hp = 24", "hp = 24\nHP = 3", "figure 1: 'hp' is given twice"),
        (
            "hp = 24",
            "hp = 24\nwounds = 24",
            "wounds cannot be 24: write a whole number from 0 to 23",
        ),
        ("hp = 24", 'unit = "gobiln"', "no unit 'gobiln': did you mean 'goblin'?"),
        ("hp = 12", "hp = 12\ncount = 3", "count cannot be 3: 'at' names 2 cells"),
        ('at = "B2"', 'at = "B2"\ncount = 2000', "it has 2002 figures, and the most is 2000"),
        ('at = "B2"', "count = 5", "5 of Fighter do not fit in the deployment area of heroes"),
        ('at = ["C2", "F2"]', "", "Orc has no 'at', and the map has no deployment area for orcs"),
        ('side = "orcs"', "", "figure 2: 'side' is missing"),
        ('"1d6"', '"1x6"', "figure 1, attack 2: damage cannot be '1x6': write dice like"),
        ("range = 60", "thrown = true", "the shortbow is thrown, so it needs a 'range'"),
        ('"1d6"', "1d6", "line 13: cannot read"),
        ('"Fighter"', "Fighter", "line 5: cannot read 'name = Fighter': put anything but a number"),
        ('name = "Cellar', '```toml\nname = "Cellar', "take out the ``` lines"),
        ('"Fighter"', "“Fighter”", "use straight quotes"),
        (
            "cellar.tmx",
            "celar.tmx",
            "no map 'celar.tmx' beside this file or among the bundled maps",
        ),
        ('map = "cellar.tmx"', "", "'map' is missing"),
        ("map =", 'rules = "chess"\nmap =', "rules cannot be 'chess': the rule sets in this"),
        ("map =", 'players = "orks"\nmap =', "players cannot be 'orks': did you mean 'orcs'?"),
        ("map =", "format = 2\nweather = 1\nmap =", "format 2, and this Battlemat reads up to"),
        ("map =", "house_rules.flyby = 0\nmap =", "in house_rules: did you mean 'fly_by'?"),
        ("map =", "house_rules.dead_at = 5\nmap =", "house_rules: dead_at, dying_at and"),
        ("hp = 24", 'hp = 24\npicture = "cellar.tmx"', "picture cannot be 'cellar.tmx': it is not"),
        ("hp = 24", 'hp = 24\npicture = "flor.png"', "did you mean 'floor.png'?"),
    ],
)
def test_a_mistake_is_named_with_its_file_place_and_mend(read, clean, typed, message):
    with pytest.raises(FileError) as refused:
        read(DUEL.replace(clean, typed))
    assert message in str(refused.value)
    assert refused.value.path.name == "duel.toml"


def test_a_unit_comes_from_the_bestiary_and_any_key_overrides_it(read):
    text = with_figure(
        'unit = "Bandit Archer"', 'side = "ORCS"', 'at = "H1"', "hp = 9", "wounds = 2"
    )
    figure, unit = read(text).figures[3], load_bestiary().catalogue.units["bandit-archer"]
    assert (figure.name, figure.side, figure.stats.hp, figure.hp) == ("Bandit archer", "orcs", 9, 7)
    assert figure.stats.attacks == unit.attacks


def test_the_users_bestiary_adds_units_with_their_pictures(tmp_path, user_folder):
    user_folder.mkdir()
    (user_folder / "imp.png").write_bytes(png("red"))
    own = '[[figure]]\nunit = "goblin"\nname = "Red imp"\nac = 19\npicture = "imp.png"'
    (user_folder / "bestiary.toml").write_text(own)
    text = with_figure('unit = "red-imp"', 'side = "orcs"', 'at = "H1"')
    setup = open_file(scenario_file(tmp_path, text))
    stats = setup.scenario.setup.figures[3].stats
    assert (stats.ac, stats.emblem, setup.pictures) == (19, "goblin", {stats.picture: png("red")})


def test_a_character_may_be_only_a_name_an_ac_and_hit_points(read):
    lines = ('name = "Wren"', 'side = "heroes"', 'at = "A1"', "ac = 15", "hp = 9")
    assert read(with_figure(*lines)).figures[3].stats.attacks == CALLED_ATTACKS
    assert read(with_figure(*lines, "attacks = []")).figures[3].stats.attacks == ()


@pytest.mark.parametrize(
    ("name", "attack", "emblem"),
    [("Giant rat", "bite", "rat"), ("Pirate", "Hand axe", "axe"), ("Wren", "chair", "helm")],
)
def test_an_emblem_is_picked_from_the_name_or_else_the_first_attack(read, name, attack, emblem):
    text = DUEL.replace("Fighter", name).replace("longsword", attack)
    assert read(text).figures[0].stats.emblem == emblem


def test_every_emblem_that_a_file_may_name_has_a_picture():
    assert set(EMBLEMS) == set(emblem_names())


def test_a_crowd_gathers_round_figures_named_later_and_never_through_a_wall(read):
    text = with_figure('unit = "goblin"', 'side = "orcs"', 'at = "E1"', "count = 4")
    text = with_figure('unit = "wolf"', 'side = "orcs"', 'at = "F1"', text=text)
    assert list(places(read(text)).values())[3:] == ["E1", "E2", "G1", "E3", "F1"]


def test_a_side_deploys_in_the_area_it_names_or_else_by_its_position(read):
    text = DUEL.replace('at = "B2"', "").replace('at = ["C2", "F2"]', "count = 2")
    state = read(text + '[[side]]\nname = "Orcs"\nsurprised = true\ndeploy = "back room"')
    assert places(state) == {"Fighter": "A4", "Orc 1": "G4", "Orc 2": "H4"}
    assert state.sides == (Side("heroes"), Side("orcs", surprised=True))


def test_a_side_deploys_in_an_area_named_like_it(read):
    text = DUEL.replace('at = "B2"', "").replace("heroes", "back-room")
    assert places(read(text))["Fighter"] == "G4"


def test_the_file_may_say_which_side_is_the_players(read):
    assert [side.name for side in read('players = "Orcs"\n' + DUEL).sides] == ["orcs", "heroes"]


def test_a_side_with_no_figures_gets_a_warning(tmp_path):
    setup = open_file(scenario_file(tmp_path, DUEL + '[[side]]\nname = "orks"'))
    assert setup.warnings == ("the side 'orks' has no figures: did you mean 'orcs'?",)


def test_house_rules_are_read_as_loosely_as_the_rest(read):
    house = '[House-Rules]\ndiagonals = 5\nchecks = "Classic"\nfly-by = "no"\nlong_range = "-4"'
    expected = HouseRules(diagonals="5", checks="classic", fly_by=False, long_range=-4)
    assert read(DUEL + house).house == expected


# The usual alphabet, which hypothesis would otherwise find by encoding every character.
_TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=6)
_SCALARS = st.booleans() | st.integers() | st.floats() | _TEXT | st.dates()
_VALUES = _SCALARS | st.lists(_SCALARS, max_size=2) | st.dictionaries(st.just("name"), _SCALARS)
_SPOTS = [
    *((None, key) for key in ("name", "map", "rules", "players", "house_rules", "side", "figure")),
    *((0, key) for key in (*UNIT_KEYS, "side", "at", "count", "hidden", "wounds")),
]


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(_SPOTS), _VALUES)
def test_any_value_under_any_key_is_read_or_refused_cleanly(read, spot, value):
    (figure, key), keys = spot, tomllib.loads(DUEL)
    (keys if figure is None else keys["figure"][figure])[key] = value
    with contextlib.suppress(FileError):
        assert all(each.hp > 0 for each in read(tomlkit.dumps(keys)).figures.values())
