import threading

import pytest
from msgspec.structs import replace

from game.ai.computer_view import Advice, view_for
from game.ai.review.luck import Luck
from game.ai.review.timeline import Timeline
from game.battle.engine.history import Battle
from game.battle.model.dice import parse_dice
from game.battle.model.objectives import Objective
from game.battle.model.powers import Power
from game.board.terrain import Area
from game.draw.overlays.objectives import GroundMark
from game.files.saves import Seat, Terms, read_save
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move
from game.ui.battle.match import Match
from game.ui.screens.battle.result import ResultScreen
from game.ui.screens.review import model as review_model
from game.ui.screens.review.map import _where_it_ends
from game.ui.screens.review.screen import ReviewScreen
from game.ui.screens.review.wording import odds_of, verdict
from game.ui.screens.skirmish.screen import with_a_rematch
from tests.battle_window import BattleWindow
from tests.battles import HIDDEN, Fight, cells, fight


def duel():
    """A idles for a round, and then wins in two blows."""
    battle = fight("A a . .\n. . . .", a={"hp": 12})
    battle.roll(EndTurn())
    battle.strike("A", 12, 3)
    battle.roll(EndTurn())
    battle.strike("a", 11, 8)
    battle.roll(EndTurn())
    battle.strike("A", 2)
    battle.roll(EndTurn())
    battle.strike("a", 19, 6)
    return battle


def open_from_result(window):
    window.settle()
    window.click("Review")
    return window.app.top.model


def finish_judging(window):
    judging = window.app.top.model.judging
    for turn in list(judging.waiting):
        turn.result()
    window.wait(1)


@pytest.fixture
def window():
    with BattleWindow.on(duel(), ["orcs"]) as window:
        open_from_result(window)
        yield window


def test_the_result_and_the_review_say_why_the_battle_went_as_it_did():
    with BattleWindow.on(duel(), ["orcs"]) as window:
        window.settle()
        window.wait(0)
        assert isinstance(window.app.top, ResultScreen) and window.shows("hit points to you")
        window.click("Review")
        assert isinstance(window.app.top, ReviewScreen) and window.shows("hit points to you")


def test_keys_step_by_turn_and_by_round_with_that_turns_log(window):
    window.key("Right")
    assert window.shows("Turn 2 of 5") and window.shows("a sword on A: 12 +3 = 15")
    window.key("Down")
    assert window.shows("Turn 3 of 5") and not window.shows("a sword on A")
    window.key("End")
    assert window.shows("Victory for heroes")
    window.key("Up")
    assert window.shows("Turn 5 of 5")
    window.key("Esc")
    assert isinstance(window.app.top, ResultScreen)


def test_it_plays_to_the_end_and_the_chart_scrubs(window):
    replay = window.app.top.model.replay
    window.key("Space")
    window.wait(0.4)
    assert (replay.playing, replay.at) == (True, 1)
    window.wait(30, frames=10)
    assert (replay.playing, replay.at) == (False, 5)
    x, y = window.find("Chart")
    window.drag((x, y), (x - 70, y))
    assert window.shows("Turn 3 of 5")


def test_the_ground_to_hold_is_marked_on_its_map(monkeypatch):
    plain = fight("A . . . a")
    hill = Area("objective", "Hill", cells("C1"))
    terrain, objective = replace(plain.state.terrain, areas=(hill,)), Objective("hold-ground", 1)
    battle = Fight(replace(plain.state, terrain=terrain, objective=objective), plain.letters, "A")
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    marked = []
    with BattleWindow.on(battle, ["orcs"]) as window:
        open_from_result(window)
        monkeypatch.setattr(GroundMark, "draw", lambda mark, _: marked.append(tuple(mark.cells)))
        window.key("Right")
    assert set(marked) == {cells("C1")}


def test_the_luck_page_leads_to_its_moments(window):
    window.click("Luck")
    assert window.shows("2 of 2") and window.shows("Too few rolls for a verdict")
    window.click("A on a at 50%: hit for 8")
    assert window.shows("Turn 3 of 5")


def test_the_costliest_turn_opens_beside_the_veterans(window):
    finish_judging(window)
    assert window.shows("2 of 3 turns matched the veteran")
    window.key("End")
    window.click("Round 1 · A")
    assert window.shows("You played") and window.shows("The veteran would play")
    assert window.texts().count("A does nothing.") == 2
    assert window.shows("Sword on a: 50% to hit, 2.2 damage expected")
    window.key("Esc")
    assert isinstance(window.app.top, ReviewScreen) and not window.shows("You played")


def test_turns_handed_to_the_computer_are_not_judged_as_the_persons_even_after_saving(tmp_path):
    battle = fight("A a . .\n. . . .", a={"hp": 1})
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    with BattleWindow.on(battle, ["orcs"]) as window:
        window.match.hand_over()
        model = open_from_result(window)
        finish_judging(window)
        assert window.shows("0 of 1 turn matched") and window.shows("the computer played for you")
        window.match.save(tmp_path / "won.battle")
    match = Match(read_save(tmp_path / "won.battle"))
    assert min(model.handed_over) == 2 and match.saved.handed_over == ((2, battle.cursor),)
    match.rewind(2)
    match.give(EndTurn())
    assert match.saved.handed_over == ()


def test_the_window_works_while_the_veteran_thinks(monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(review_model, "judge", lambda *_: done.wait(30) and None)
    with BattleWindow.on(duel(), ["orcs"]) as window:
        open_from_result(window)
        window.key("Right")
        assert window.shows("The veteran is studying") and window.shows("Turn 2 of 5")
        done.set()
        finish_judging(window)
        assert window.shows("Not judged: 3 turns")


def test_playing_on_takes_the_battle_back_to_the_start_of_the_turn(window):
    window.key("Down")
    window.click("Play on from here")
    assert window.app.top is window.screen
    assert (window.state.round, window.state.figures[1].hp) == (2, 12)
    assert window.match.awaits_person and window.match.battle.can_redo


def test_two_players_must_agree_to_play_on_and_may_stay_in_the_review():
    with BattleWindow.on(duel(), orcs=Seat()) as window:
        window.match.saved.terms = Terms()
        open_from_result(window)
        window.key("P")
        window.click("Let it stand")
        assert window.state.outcome and isinstance(window.app.top, ReviewScreen)
        window.key("P")
        window.click("We agree")
        assert window.app.top is window.screen and window.state.round == 1


def test_the_odds_of_a_turn_include_the_free_attacks_it_invites_and_its_powers():
    bolt = Power("bolt", range=30, save="dex", damage=parse_dice("10"))
    battle = fight("A . . . .\n. a . . .", A={"powers": (bolt,)})
    assert list(odds_of(view_for(battle), [Move(cells("B1 C1 D1")), UsePower(0, 1)])) == [
        ("Fly-by from a: 50% to hit, 2.2 damage expected", True),
        ("Bolt: 8.5 damage expected, 15% to save", False),
    ]


def ambush():
    battle = fight("A . . . a . . b", a={**HIDDEN, "name": "Lurker"})
    battle.roll(EndTurn())
    battle.walk("F1")
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    return battle


def test_in_the_middle_of_a_battle_it_shows_nothing_hidden():
    with BattleWindow.on(ambush(), ["orcs"]) as window:
        window.key("Esc")
        window.click("Review the battle so far")
        for _ in range(3):
            assert not window.shows("Lurker") and not window.shows("40")
            assert 1 not in window.app.top.model.replay.state.figures
            window.key("Right")


def test_two_people_cannot_review_until_the_end():
    with BattleWindow.on(ambush()) as window:
        window.key("Esc")
        window.click("Review the battle so far")
        assert not any(isinstance(screen, ReviewScreen) for screen in window.app.screens)


@pytest.mark.parametrize(
    ("orc_dice", "headline", "detail"),
    [
        ((15, 4), "The dice were even", "Luck was worth 0 hit points to heroes."),
        ((1,), "The dice strongly favoured heroes", "in about 1 battle in 48."),
    ],
)
def test_the_verdict_says_how_unusual_the_dice_were(orc_dice, headline, detail):
    battle = fight("A a", A={"hp": 50}, a={"hp": 50})
    for _ in range(4):
        battle.strike("a", 15, 4)
        battle.roll(EndTurn())
        battle.strike("A", *orc_dice)
        battle.roll(EndTurn())
    said = verdict(Luck(Timeline(battle)), battle.state)
    assert said[0] == headline and detail in said[1]


def test_the_results_headings_stay_over_their_columns_when_it_scrolls():
    battle = fight("A " + " ".join("abcdefghijklmnopqrst"), A={"hp": 1}, turn="a")
    battle.strike("A", 20, 8)
    with BattleWindow.on(battle) as window:
        window.settle()
        drawn = window.app.frame.texts
        headings = {rect.right for words, rect in drawn if words == "Hits"}
        assert len(headings) == 2
        assert headings <= {rect.right for words, rect in drawn if words == "–"}


def test_the_result_is_wide_enough_for_a_gms_buttons():
    with BattleWindow.on(duel()) as window:
        window.match.gm, window.screen.result_answers = True, with_a_rematch
        window.settle()
        assert window.shows("Review") and window.shows("Undo")
        assert not any(words.endswith("…") for words in window.texts())


def test_turns_told_in_the_same_words_say_where_each_ends():
    battle = fight("A . . . a\n. . . . .")
    state = battle.state
    ground = Area("objective", "the well", cells("D2"))
    terrain = replace(state.terrain, areas=(ground,))
    state = replace(state, terrain=terrain, objective=Objective("hold-ground", 5))
    seen = view_for(Battle(battle.rules, state))
    ends = [
        _where_it_ends(seen, Advice((Move(cells(path)),), "A closes in."))
        for path in ("B1 C1 D1", "B1 C1 D2")
    ]
    assert ends == [
        "It ends at D1, off the ground to hold.",
        "It ends at D2, on the ground to hold.",
    ]
