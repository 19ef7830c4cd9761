import contextlib
import json
import random
import shutil
import zipfile

import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.engine.history import Battle
from game.files import save_archive, saves
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import SavedBattle, Seat, read_save, write_save
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from tests.computer import computer_command
from tests.scenarios import DUEL, scenario_file, with_figure

HUGE_BURST = {"shape": "burst", "feet": 10**9, "origin": [0, 0]}
NO_ONE_S_TURN = {"type": "TurnBegan", "turn": {"figure": 99, "began_at": [0, 0]}}
SEATS = {"heroes": Seat(real_dice=True), "orcs": Seat("rookie")}


@pytest.fixture
def setup(tmp_path):
    text = DUEL.replace("hp = 24", 'hp = 24\npicture = "floor.png"')
    return open_file(scenario_file(tmp_path / "source", text))


@pytest.fixture
def save(tmp_path, setup):
    def save(battle, name="duel.battle"):
        write_save(tmp_path / name, SavedBattle("Duel", battle, setup.art, setup.pictures, SEATS))
        return tmp_path / name

    return save


@pytest.fixture
def finished(setup, save):
    return save(play_out(setup.scenario, seed=3))


def edit(path, change):
    with zipfile.ZipFile(path) as file:
        entries = {name: file.read(name) for name in file.namelist()}
    stored = json.loads(entries["battle.json"])
    change(stored)
    with zipfile.ZipFile(path, "w") as file:
        for name, content in (entries | {"battle.json": json.dumps(stored)}).items():
            file.writestr(name, content)
    return path


def test_a_save_opens_without_its_map_and_holds_each_picture_once(tmp_path, setup, finished):
    shutil.rmtree(tmp_path / "source")
    saved = open_file(finished)
    assert (saved.name, saved.art, saved.pictures) == ("Duel", setup.art, setup.pictures)
    assert saved.seats == SEATS
    assert saved.battle.states == play_out(setup.scenario, seed=3).states
    with zipfile.ZipFile(finished) as file:
        assert len(file.namelist()) == 2


def test_a_save_plays_on_where_its_creatures_and_powers_are_unknown(tmp_path, user_folder):
    user_folder.mkdir()
    (user_folder / "powers.toml").write_text('[[power]]\nname = "howl"\ndamage = "1d4"\nrange = 5')
    hound = '[[figure]]\nname = "Hound"\nhp = 7\nac = 9\npowers = ["howl"]'
    (user_folder / "bestiary.toml").write_text(hound)
    text = with_figure('unit = "hound"', 'side = "orcs"', 'at = "A1"')
    setup = open_file(scenario_file(tmp_path / "source", text))
    battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
    write_save(tmp_path / "sent.battle", SavedBattle("Duel", battle, setup.art, {}, SEATS))
    shutil.rmtree(user_folder)
    shutil.rmtree(tmp_path / "source")
    sent = read_save(tmp_path / "sent.battle").battle
    assert sent.state.figures[3].stats.powers[0].name == "howl"
    sent.play(RollInitiative())
    while not sent.state.outcome:
        sent.play(computer_command(sent, "rookie"))
    assert sent.states == play_out(setup.scenario, seed=1).states


def test_a_twin_saved_and_reloaded_at_every_question_stays_equal(setup, save):
    battle, twin = (Battle(RULE_SETS["siege"], setup.scenario.first_state(5)) for _ in range(2))
    while not battle.state.outcome:
        for each in (battle, twin):
            if each.question:
                each.answer()
            else:
                each.start(computer_command(each, "rookie") if each.cursor else RollInitiative())
        twin = read_save(save(twin)).battle
        assert (twin.state, twin.question) == (battle.state, battle.question)
    assert twin.records == battle.records


def test_redo_survives_even_with_a_command_half_resolved(setup, save):
    battle = play_out(setup.scenario, seed=3)
    battle.cursor = 0
    battle.start(RollInitiative())
    loaded = read_save(save(battle)).battle
    assert loaded.question == battle.question
    loaded.undo()
    loaded.redo()
    assert (loaded.cursor, loaded.states) == (1, battle.states)


def test_equal_battles_give_equal_bytes(setup, save):
    def saved(engaged, name):
        state = play_out(setup.scenario, seed=3).states[1]
        turn = replace(state.turn, provoked=frozenset(engaged))
        return save(Battle(RULE_SETS["siege"], replace(state, turn=turn)), name)

    # These two collide in a small set, so their order in it depends on which came first.
    first, second = saved([0, 8], "a.battle"), saved([8, 0], "b.battle")
    assert first.read_bytes() == second.read_bytes()
    with zipfile.ZipFile(first) as file:
        assert {entry.date_time[0] for entry in file.infolist()} == {1980}


def test_an_unfinished_command_that_the_rules_now_refuse_is_taken_back_with_a_warning(finished):
    pending = {"command": {"type": "EndTurn"}, "answers": []}
    saved = read_save(edit(finished, lambda stored: stored.update(pending=pending)))
    assert saved.battle.pending is None
    assert "taken back" in saved.warnings[0]


def branch(stored, at, *events):
    return {"at": at, "records": [stored["records"][0] | {"events": events}], "handed_over": []}


def fighter(stored):
    return stored["first"]["figures"]["0"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s.update(templates=[{"template": HUGE_BURST, "public": True}]), "too big"),
        (lambda s: s.update(format=3, novelty=1), "format 3, and this Battlemat reads up to"),
        (lambda s: s.update(format=1, records=[7]), "this saved battle is damaged"),
        (lambda s: s.update(novelty=1), "unknown field `novelty`"),
        (lambda s: s.update(branches=[branch(s, 999)]), "abandoned play follows no command"),
        (
            lambda s: s.update(branches=[branch(s, 0, NO_ONE_S_TURN)]),
            "not in the turn order",
        ),
        (lambda s: s.update(cursor=999), "it stands at command 999"),
        (lambda s: s["first"].update(rules="chess"), "the rules 'chess'"),
        (lambda s: s["first"].update(space="ether"), "no kind of space called 'ether'"),
        (lambda s: s["first"].update(round=-9), "there is no round -9"),
        (lambda s: s["first"].update(open_doors=[7]), "an open door is not on the map"),
        (lambda s: fighter(s).update(id=5), "figure 5 is filed as figure 0"),
        (lambda s: fighter(s).update(at=[8, 0]), "'Fighter' is off the map"),
        (lambda s: fighter(s).update(at="cellar"), "'Fighter' is off the map"),
        (lambda s: fighter(s).update(effects=[{"name": "ill", "rounds": 0}]), "no rounds to run"),
        (lambda s: fighter(s)["stats"].update(powers=[{"name": "x", "size": -5}]), "impossible"),
        (lambda s: fighter(s).update(side="elves"), "an unknown side, 'elves'"),
        (lambda s: s["first"]["figures"].pop("1"), "figures or places that are not there"),
        (lambda s: s["latest"].update(round=77), "does not lead to its latest state"),
        (lambda s: s["records"][0]["command"].update(type="Sing"), "'Sing'"),
        (lambda s: s["seats"]["orcs"].update(computer="god"), "unknown computer player"),
        (lambda s: s["token_pictures"].update(x="pictures/0"), "'pictures/0' is missing"),
    ],
)
def test_an_inconsistent_save_gets_one_clear_error(finished, change, message):
    with pytest.raises(FileError) as refused:
        read_save(edit(finished, change))
    assert message in str(refused.value)


def test_an_unfinished_command_that_breaks_a_rule_costs_only_itself(setup, save, monkeypatch):
    battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
    battle.start(RollInitiative())
    monkeypatch.setattr(saves, "Resolution", lambda *_: 1 / 0)
    saved = read_save(save(battle))
    assert saved.battle.pending is None and "taken back" in saved.warnings[0]


def test_an_older_format_is_migrated(finished, monkeypatch):
    monkeypatch.setattr(saves, "FORMAT", 3)
    monkeypatch.setitem(saves.MIGRATIONS, 2, lambda text: text.replace(b'"Duel"', b'"Migrated"'))
    assert read_save(finished).name == "Migrated"


def test_a_damaged_save_is_refused_or_else_is_whole(finished):
    whole, states, dice = finished.read_bytes(), read_save(finished).battle.states, random.Random(1)
    for _ in range(150):
        at = dice.choice([dice.randrange(len(whole)), len(whole) - dice.randrange(1, 200)])
        finished.write_bytes(whole[:at] + dice.randbytes(1) + dice.choice([whole[at + 1 :], b""]))
        with contextlib.suppress(FileError):
            assert read_save(finished).battle.states == states


def test_a_bomb_is_refused_by_its_stated_size(finished, monkeypatch):
    monkeypatch.setattr(save_archive, "LARGEST_BATTLE", 1_000_000)
    with zipfile.ZipFile(finished, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("battle.json", b" " * 1_000_001)
    with pytest.raises(FileError, match="over the limit of 1 MB"):
        read_save(finished)
