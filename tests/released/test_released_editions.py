"""Battles that were played under an earlier edition of the rules."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.ai.players import play_out
from game.battle.engine.history import Battle
from game.battle.engine.resolution import EDITION
from game.battle.model.events import FightStopped
from game.battle.model.questions import Rolled
from game.cli.commands import app
from game.files.autosaves.battles import read_battle
from game.files.campaigns.store import CampaignStore
from game.files.opening import open_file
from game.files.saves import SavedBattle, read_save, write_save
from tests.scenarios import scenario_file

FIRST = Path(__file__).with_name("1")
CAMPAIGN = FIRST.parents[1] / "files" / "campaigns" / "format-1.campaign"


def editions(saved):
    return [record.edition for record in saved.battle.records]


def test_saves_autosaves_and_campaigns_of_format_1_are_all_migrated(tmp_path):
    for saved in (
        read_save(FIRST / "random-1.battle"),
        read_battle(FIRST / "autosaves" / "battle-1.journal"),
        CampaignStore(Path(shutil.copy(CAMPAIGN, tmp_path))).battle(1),
    ):
        assert set(editions(saved)) == {1}


def test_a_battle_that_is_carried_on_keeps_the_edition_of_each_command(tmp_path):
    saved = read_save(FIRST / "waiting.battle")
    before = editions(saved)
    while saved.battle.pending:
        saved.battle.answer()
    write_save(tmp_path / "on.battle", saved)
    assert editions(read_save(tmp_path / "on.battle")) == [*before, EDITION]


@pytest.mark.parametrize(
    ("altered", "status", "said"),
    [
        ((), 0, "Verified"),
        ((0,), 1, "the rules have changed since it was played"),
        ((1,), 1, "comes out differently"),
        ((0, 1), 1, "comes out differently"),
    ],
)
def test_verify_tells_a_change_of_rules_from_a_mismatch(tmp_path, altered, status, said):
    """The first command that rolls is of edition 1, and the second of this one."""
    setup = open_file(scenario_file(tmp_path))
    played = play_out(setup.scenario, seed=3)
    records = list(played.records)
    rolling = [index for index, record in enumerate(records) if record.answers]
    records[: rolling[1]] = [replace(record, edition=1) for record in records[: rolling[1]]]
    for index in (rolling[each] for each in altered):
        first, *rest = records[index].answers
        other = first.total % 20 + 1
        records[index] = replace(records[index], answers=(Rolled(other, other), *rest))
    battle = Battle(played.rules, played.states[0], records)
    write_save(path := tmp_path / "old.battle", SavedBattle("Duel", battle, setup.art, {}, {}))
    result = CliRunner().invoke(app, ["replay", str(path), "--verify"])
    assert result.exit_code == status
    assert said in " ".join(result.output.split())


def test_powers_that_came_back_at_the_end_of_a_fight_in_format_1_are_still_back():
    battles = (read_save(path).battle for path in sorted(FIRST.glob("random-*.battle")))
    ends = [
        (before, after)
        for battle in battles
        for before, record, after in zip(
            battle.states, battle.records, battle.states[1:], strict=False
        )
        if FightStopped() in record.events
    ]
    assert any(figure.used for before, _ in ends for figure in before.figures.values())
    assert not any(figure.used for _, after in ends for figure in after.figures.values())
