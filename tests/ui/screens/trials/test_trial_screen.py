import threading
from collections import Counter

import pytest

from game.ai.trials.series import Series
from game.ai.trials.workers import WorkerLost
from game.battle.model.scenario import Scenario
from game.files.band_files import bundled_bands, read_band
from game.files.maps.game_map import MapArt
from game.files.opening import open_file
from game.files.skirmish_plan import Fight
from game.grid.cells import Cell
from game.ui.kit.screen import Screen
from game.ui.screens.bands.builder import Builder
from game.ui.screens.editor.screen import open_editor
from game.ui.screens.skirmish.screen import SkirmishScreen
from game.ui.screens.trials import screen
from game.ui.screens.trials.fall_map import heat_of
from tests.battles import LARGE
from tests.scenarios import scenario_file
from tests.trials import battles, series_of, tally_of
from tests.window import Window
from tests.zone_battles import zone_fight


class Workers:
    """Stands in for the processes. The first side wins, and its first figure falls at B2."""

    def __init__(self):
        self.most, self.error, self.asked = 99, None, []
        self.idle = threading.Semaphore(0)

    def __call__(self, play, numbers, jobs, stop):
        self.series, self.stop, self.thread = play.__self__, stop, threading.current_thread()
        self.asked.append(numbers)
        winner = self.series.setup.sides[0].name
        try:
            count = len(numbers[: self.most])
            yield from battles(count, winner, first=winner, falls={0: Cell(1, 1)})
        finally:
            self.idle.release()
        if self.error:
            raise self.error
        if len(numbers) > self.most:
            stop.wait(60)

    def settle(self, window):
        assert self.idle.acquire(timeout=60)
        if self.error or len(self.asked[-1]) <= self.most:
            self.thread.join()
        window.wait(1)


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(screen, "in_processes", workers := Workers())
    monkeypatch.setattr(screen, "BATTLES", 20)
    return workers


@pytest.fixture
def editor(tmp_path):
    with Window(Screen()) as window:
        open_editor(window.app, open_file(scenario_file(tmp_path)), print)
        window.send()
        yield window


def test_the_editors_fight_is_tested_by_veterans_and_can_be_stopped_and_carried_on(editor, workers):
    workers.most = 10
    editor.click("Test this fight")
    workers.settle(editor)
    assert workers.series.levels == {"heroes": "veteran", "orcs": "veteran"}
    assert editor.shows("10 of 20 battles")
    editor.click("Stop")
    assert editor.shows("Stopped at 10 of 20")
    assert editor.shows("A walkover for heroes")
    assert editor.shows("Most: 10 falls at B2")
    editor.click("Carry on")
    workers.settle(editor)
    assert editor.shows("Settled in 12 battles")
    workers.most = 20
    editor.click("Play 20 more")
    workers.settle(editor)
    assert workers.asked == [range(1, 21), range(11, 21), range(13, 33)]
    assert editor.shows("Most: 32 falls at B2")
    editor.click("Orc 1")
    assert editor.shows("No falls to show.")


def test_a_new_level_starts_afresh_and_leaving_stops_the_battles(editor, workers):
    workers.most = 3
    editor.key("Ctrl+T")
    workers.settle(editor)
    first_run = workers.stop
    editor.click("Veteran")
    editor.click("Rookie")
    workers.settle(editor)
    assert first_run.is_set()
    assert workers.series.levels == {"heroes": "veteran", "orcs": "rookie"}
    assert editor.shows("3 of 20 battles")
    editor.key("Esc")
    assert workers.stop.is_set()


def test_a_lost_worker_is_explained_over_the_results_so_far(editor, workers):
    workers.most, workers.error = 5, WorkerLost("a process died")
    editor.key("Ctrl+T")
    workers.settle(editor)
    assert editor.shows("A process died. The results so far are kept")
    assert editor.shows("Stopped at 5 of 20")


def test_bands_are_deployed_and_change_places(workers):
    with Window(SkirmishScreen()) as window:
        window.click("Test this fight")
        workers.settle(window)
        assert window.shows("Place B")
    one, other = (layout.setup for layout in workers.series.layouts)
    for state, swapped in ((one, other), (other, one)):
        homes = {area.name: area.cells for area in swapped.terrain.areas if area.kind == "deploy"}
        for figure in state.figures.values():
            assert figure.is_standing
            assert figure.at not in homes[figure.side]
    assert one.sides[0].name != one.sides[1].name


def test_the_builder_keeps_the_chosen_test_for_next_time(workers):
    with Window(Builder(read_band(bundled_bands()[0]))) as window:
        window.click("Test this fight")
        workers.settle(window)
        assert len(workers.series.layouts) == 2
        window.click("To the last figure, no limit")
        window.click("Slay the leader, 20 rounds")
        workers.settle(window)
        window.key("Esc")
        window.key("Ctrl+T")
        workers.settle(window)
    assert workers.series.setup.objective.kind == "slay-the-leader"
    assert len(workers.asked) == 3


def test_a_big_figure_heats_every_cell_under_it():
    series = series_of("A a .\n. . .", a=LARGE)
    tally = tally_of(battles(3, None, falls={0: Cell(1, 0), 1: Cell(1, 0)}), series)
    heat = {patch.name: falls for patch, falls in heat_of(tally, {0, 1}).items()}
    assert heat == {"B1": Counter(heroes=3, orcs=3)} | {
        cell: Counter(orcs=3) for cell in ("C1", "B2", "C2")
    }


def test_falls_are_counted_by_zone_in_a_battle_by_zones():
    state = zone_fight({"Hall": "Aa", "Yard": "b"}, turn=None).state
    series = Series((Scenario("Inn", state),))
    tally = tally_of(battles(2, None, falls={k: f.at for k, f in state.figures.items()}), series)
    heat = {patch.name: falls.total() for patch, falls in heat_of(tally, {0, 1, 2}).items()}
    assert heat == {"Hall": 4, "Yard": 2}


def test_a_fight_with_no_one_on_one_side_says_so_and_plays_nothing(workers):
    with Window(screen.TrialScreen(Fight(series_of("A B").layouts, MapArt(), {}))) as window:
        assert window.shows("A fight needs standing figures on two sides.")
    assert not workers.asked
