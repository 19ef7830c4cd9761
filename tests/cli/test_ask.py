import json

import pytest

from tests.scenarios import DUEL, scenario_file, with_figure


def test_sight_works_between_cells_on_a_bare_map(objects):
    assert objects("ask cellar.tmx sight a1 C3") == [{"visible": True, "cover": 0, "feet": 15}]
    assert objects("ask cellar.tmx 'sight A1 H1'") == [{"visible": False, "cover": 1, "feet": 35}]


def test_a_figures_name_wins_over_a_cells(tmp_path, objects):
    scenario_file(tmp_path, DUEL.replace("Fighter", "H5"))
    assert objects("ask duel.toml sight H5 B1")[0]["feet"] == 5


def test_a_move_gives_its_path_cost_and_free_attacks(objects):
    assert objects("ask duel.toml move fighter B5") == [
        {
            "legal": True,
            "reason": None,
            "feet": 15,
            "path": ["B3", "B4", "B5"],
            "provokes": ["Orc 1"],
            "may_attack": True,
        }
    ]


@pytest.mark.parametrize(
    ("stops", "legal", "feet", "reason"),
    [
        ("A2 A1", True, 10, None),
        ("B2", True, 0, None),
        ("B5 H5", False, 45, "That takes 45 ft, and Fighter has 30 ft left."),
        ("D1", False, None, "No one can stand at D1."),
        ("C2", False, None, "Orc 1 is standing at C2."),
        ("Z99", False, None, "Z99 is off the map."),
    ],
)
def test_an_illegal_move_is_an_answer_and_not_a_failure(objects, stops, legal, feet, reason):
    [move] = objects(f"ask duel.toml move Fighter {stops}")
    assert (move["legal"], move["feet"], move["reason"]) == (legal, feet, reason)


def test_a_shot_into_a_melee_uses_the_first_legal_attack_and_may_stray(tmp_path, objects, run):
    scenario_file(tmp_path, with_figure('unit = "ranger"', 'side = "heroes"', 'at = "C5"'))
    assert objects("ask duel.toml attack Ranger 'orc 1'") == [
        {
            "legal": True,
            "reason": None,
            "attack": "longbow",
            "bonus": 5,
            "ac": 15,
            "cover": 0.25,
            "hit": 0.55,
            "stray": 0.1,
            "mean_damage": 5.5,
            "modifiers": [{"rule": "1/4 cover from the melee", "value": 2, "to": "ac"}],
        }
    ]
    assert run("ask duel.toml attack Ranger 'orc 1'").stdout == (
        "Yes, longbow +5 against AC 15 (+2 AC 1/4 cover from the melee): "
        "55% to hit, 10% to strike someone else.\n"
    )


def test_an_attack_may_be_named_and_may_be_illegal(objects):
    assert objects("ask duel.toml attack Fighter 'Orc 1' SHORTBOW")[0]["bonus"] == 3
    [blind] = objects("ask duel.toml attack Fighter 'Orc 2'")
    assert (blind["legal"], blind["cover"], blind["hit"]) == (False, 1, 0)
    assert blind["reason"] == "Fighter cannot see Orc 2."


def test_a_figure_cannot_attack_itself_or_an_ally(run):
    assert (
        run("ask duel.toml attack Fighter Fighter").stdout == "No. Fighter cannot attack itself.\n"
    )
    assert "Orc 2 is on Orc 1's own side." in run("ask duel.toml attack 'Orc 1' 'Orc 2'").stdout


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("site A1 B2", "did you mean 'sight'?"),
        ("sight A1 Z99", "'Z99' is off the map"),
        ("move Figter A1", "did you mean 'Fighter'?"),
        ("move Fighter", "write move FIGURE CELL"),
        ("move Fighter there", "'there' is not a cell's name"),
        ("attack Fighter 'Orc 1' longswrd", "did you mean 'longsword'?"),
    ],
)
def test_a_bad_question_is_a_bad_call(run, question, message):
    result = run(f"ask duel.toml {question} --json", 2)
    assert message in json.loads(result.stdout)["error"]
    assert run(f"ask duel.toml {question}", 2).stdout == ""
    assert message in result.stderr


def test_a_bad_line_on_standard_input_is_answered_and_the_rest_go_on(objects):
    lines = '\ufeffsight A1 A2\r\n\nsight "A1\nsight "Orc 1" A2\n'.encode()
    first, bad, last = objects("ask duel.toml", 2, stdin=lines)
    assert (first["feet"], list(bad), last["feet"]) == (5, ["error"], 10)
