import pytest

from game.ai.players import play_out
from game.battle.model.house_rules import HouseRules
from game.files.errors import FileError
from game.files.opening import (
    bundled_maps,
    bundled_scenarios,
    find,
    open_file,
    summary,
    user_scenarios,
)
from tests.scenarios import DUEL, png, scenario_file, with_figure


def test_a_bundled_name_is_found_in_any_letter_case():
    assert find("Tavern Brawl").name == "tavern-brawl.toml"
    assert find("tavern").name == "tavern.tmx"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tavern-brwal", "did you mean 'tavern-brawl'?"),
        ("dual.toml", "there is no such file: did you mean 'duel.toml'?"),
        ("x" * 5000, "there is no such file"),
        (".", "this is a folder"),
        ("notes.txt", "not a scenario (.toml) or a saved battle (.battle), and it is not a map"),
        ("band.toml", "it is a war band and not a scenario"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_opened_gets_one_clear_message(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(scenario_file(tmp_path).parent)
    (tmp_path / "notes.txt").write_text("")
    (tmp_path / "band.toml").write_text('[[figure]]\nunit = "orc"')
    with pytest.raises(FileError) as refused:
        open_file(name)
    assert message in str(refused.value)


def test_a_picture_of_a_bundled_map_is_not_taken_for_the_map(tmp_path):
    (tmp_path / "tavern.png").write_bytes(png("red"))
    path = scenario_file(tmp_path, DUEL.replace("cellar.tmx", "tavern"))
    assert summary(path).map_path == find("tavern")


def test_a_summary_needs_no_working_map_and_betrays_no_hidden_figure(user_folder):
    assert user_scenarios() == []
    text = with_figure('unit = "wolf"', 'side = "orcs"', "hidden = true")
    path = scenario_file(user_folder / "scenarios", text)
    path.with_name("cellar.tmx").write_text("broken")
    assert user_scenarios() == [path] == [find("duel")]
    sides = {"heroes": 1, "orcs": 2}
    assert summary(path) == (
        "Cellar door",
        "",
        path.with_name("cellar.tmx"),
        sides,
        HouseRules(),
        "siege",
    )


def test_every_bundled_map_has_a_scenario_with_another_name():
    assert {summary(path).map_path for path in bundled_scenarios()} >= set(bundled_maps())
    assert not {p.stem for p in bundled_scenarios()} & {p.stem for p in bundled_maps()}


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_a_bundled_scenario_is_described_and_is_fought_to_a_victory(path):
    setup = open_file(path)
    assert setup.scenario.description
    assert setup.warnings == ()
    # Foes who check morale may run or give up before the last of them falls.
    assert play_out(setup.scenario, seed=1).state.outcome.how in ("victory", "flight", "concession")
