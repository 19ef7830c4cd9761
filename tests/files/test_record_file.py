"""The record's file, and the rating that its entries come to."""

import pytest
from msgspec.structs import replace

from game.ai.players import LEVELS
from game.files.record_file import add_to_record, read_record, record_path
from game.warbands.difficulty import (
    FIRST_RATING,
    LEVEL_RATINGS,
    RATIOS,
    enemy_rating,
    ratio_to_match,
)
from game.warbands.record import Fight, PlayerRecord, Run

WON = Fight(1, 10**9, "Ünder\u2028\nband", "Orcs", "Cave 1", "d20", "veteran", 1, 1500, "won", 7)
RUN = Run(9, 10**9, "Band", 250, (1,))
FORMAT_1 = (
    b'{"format":1,"entry":{"type":"fight","id":1,"at":1000000000,"band":"A","enemy":"B","map":"",'
    b'"rules":"siege","level":"rookie","odds":0.8,"enemy_rating":900,"result":"won","rounds":3}}\n'
    b'{"format":1,"entry":{"type":"run","id":2,"at":1000000000,"band":"A","score":9,"victories":[]}}'
)


def write(content):
    record_path().parent.mkdir(exist_ok=True)
    record_path().write_bytes(content)


def test_the_first_format_is_read():
    write(FORMAT_1)
    record, problem = read_record()
    assert (record.fights[1].rounds, record.best_run.score, problem) == (3, 9, "")


@pytest.mark.parametrize(
    ("junk", "told"),
    [
        (FORMAT_1[:50], "1 damaged line"),
        (b"\xff\0\0\n[]", "2 damaged lines"),
        (FORMAT_1.splitlines()[0].replace(b"1000000000", b"-1"), "1 damaged line"),
        (b'{"format":2,"entry":7}', "1 line from a later Battlemat"),
    ],
)
def test_what_cannot_be_read_costs_only_itself_and_is_left_in_the_file(junk, told):
    write(junk)
    add_to_record(WON)
    record, problem = read_record()
    assert list(record.fights.values()) == [WON] and told in problem
    assert record_path().read_bytes().startswith(junk)


def test_of_two_windows_on_one_fight_the_first_finish_stands_with_the_marks_of_both():
    hinted, lost = replace(WON, result="unfinished", hinted=2), replace(WON, result="lost")
    assert list(PlayerRecord([hinted, WON, lost]).fights.values()) == [replace(WON, hinted=2)]


def test_the_rating_follows_the_surprise_and_settles():
    def change(**changes):
        return PlayerRecord([replace(WON, **changes)]).rating - FIRST_RATING

    assert change(enemy_rating=1700) > change() == -change(result="lost") > change(enemy_rating=900)
    assert change(result="drawn") == change(rewinds=1) == change(enemy_rating=None) == 0
    assert change(turns=10, hinted=5) == change() / 2
    seesaw = (replace(WON, id=n, result=("won", "lost")[n % 2]) for n in range(40))
    steps = [abs(each.change) for each in PlayerRecord(seesaw).history]
    assert steps[0] > 3 * steps[-1] > 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_ratio_that_matches_a_rating_gives_an_enemy_of_that_rating(level):
    assert ratio_to_match(LEVEL_RATINGS[level], level) == RATIOS["even"]
    for rating in (1000, 1400, 1600):
        assert enemy_rating(level, ratio_to_match(rating, level)) == pytest.approx(rating)


def test_the_best_run_is_kept_and_is_marked_if_a_victory_had_help():
    record = PlayerRecord([WON, RUN, replace(RUN, score=100), replace(RUN, id=8, score=200)])
    assert record.best_run == RUN and not record.was_helped(RUN)
    for change in ({"rewinds": 1}, {"result": "lost"}, {"level": "rookie"}, {"id": 2}):
        assert PlayerRecord([replace(WON, **change)]).was_helped(RUN)
