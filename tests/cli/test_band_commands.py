import json

from typer.testing import CliRunner

from game.cli.commands import app


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_bundled_band_is_found_by_name():
    assert json.loads(run("sheet", "--json", "Iron company"))["value"] == 19


def test_a_d20_sheet_has_full_attacks_saves_and_gear_and_tells_of_typing(tmp_path):
    path = tmp_path / "band.toml"
    path.write_text('rules = "d20"\n[[figure]]\narchetype = "warrior"\nlevel = 6\nwill = 9')
    sheet = run("sheet", path)
    assert "Warrior (level 6, medium, custom)" in sheet
    assert "+8/+3" in sheet
    assert "Gear: longsword, scale armour, shield" in sheet
    assert "Fortitude save +7, Reflex save +3, Will save +9" in sheet


def test_check_warns_of_a_band_over_its_budget(tmp_path):
    (path := tmp_path / "band.toml").write_text(
        'budget = 1\n[[figure]]\nunit = "goblin"\ncount = 4'
    )
    assert "it is 1/3 over its budget of 1" in run("check", path)
