from functools import cache

import pytest

from game.ai.drills.decision import decision_in
from game.ai.drills.deeds import figure_named, play_deeds
from game.files.drills import lessons, open_drill
from game.ui.screens.drills.mat import answer_marks
from tests.ai.drills.turns import every_turn, played

LESSONS = {lesson.key: lesson for lesson in lessons() if len(lesson.turn) > 1}

TEMPTING = {
    ("aiming-an-area", 1): (["cast fire burst at O8"], "It caught Fighter and Knight too."),
    ("aiming-an-area", 2): (["cast lightning at N6"], "From I6, lightning at O6 catches 3."),
    ("spreading-out", 1): (["move H8"], "catches you together with Barbarian and Ranger."),
    ("spreading-out", 2): (["move K7"], "catches you together with Rogue."),
    ("holding-ground", 1): (["move F6", "attack Goblin archer"], "The enemy scores"),
    ("holding-ground", 2): (["attack Orc 1"], "The enemy scores"),
    ("holding-ground", 3): (["move J6", "attack Goblin archer"], "The enemy scores"),
    ("flyers", 1): (["cast hold at Wolf"], "Nothing that you did could stop a flyer's wings."),
    ("flyers", 2): (["attack Wolf"], "Against Harpy from M6 it is 95%"),
    ("light-and-darkvision", 1): (["move I13"], "The marked ground is in dim light."),
    ("light-and-darkvision", 2): (["attack Bandit archer 1"], "The chance to hit you at E13"),
    ("light-and-darkvision", 3): (["attack Bandit"], "The chance to hit you at E12"),
    ("flanking", 1): (["move D9", "attack Orc chief"], "No friend is straight across from D9"),
    ("flanking", 2): (["move E7", "attack Orc chief"], "No friend is straight across from E7"),
    ("five-foot-steps", 1): (["attack Orc 1"], "Shooting at L9 gave Orc 1 and Orc 2 an attack of"),
    ("five-foot-steps", 2): (["move J8", "attack Orc 1"], "Orc 2 reaches you at J8 in 5 ft"),
    ("attacks-of-opportunity", 1): (["attack Orc chief"], "can still make an attack of"),
    ("attacks-of-opportunity", 2): (["move M6", "attack Orc chief"], "not Goblin shaman."),
}


@cache
def judge_of(key, turn=1):
    """As the model answers lead to it."""
    if turn == 1:
        return open_drill(LESSONS[key]).judge
    before = judge_of(key, turn - 1)
    return before.following(before.model)


def decision(judge, *deeds):
    return decision_in(play_deeds(judge.start, deeds))


def test_every_turn_of_every_drill_has_its_tempting_play():
    turns = [(key, n) for key, lesson in LESSONS.items() for n, _ in enumerate(lesson.turn, 1)]
    assert turns == list(TEMPTING)


@pytest.mark.parametrize(("key", "turn"), TEMPTING)
def test_the_model_answer_passes_and_the_tempting_play_fails(key, turn):
    judge, (deeds, words) = judge_of(key, turn), TEMPTING[key, turn]
    assert judge.verdict(judge.model).passed and not judge.is_reset
    assert all(reading.score >= 0 for reading in judge.readings(judge.model))
    findings = judge.verdict(decision(judge, *deeds)).findings
    assert words in " ".join(finding.words for finding in findings if not finding.met)


@pytest.mark.parametrize(("key", "turn"), TEMPTING)
def test_doing_nothing_fails_and_show_me_has_a_tag_for_each_deed(key, turn):
    judge = judge_of(key, turn)
    idle = decision(judge)
    assert not judge.verdict(idle).passed
    tags = [mark.words for mark in answer_marks(judge.model, idle) if hasattr(mark, "words")]
    assert len(tags) == len(judge.turn.answers[0])
    assert not answer_marks(judge.model, judge.model)


@pytest.mark.parametrize(
    ("key", "turn", "places"),
    [
        ("flyers", 1, "E6 E7 E8"),
        ("flanking", 1, "F8"),
    ],
)
def test_of_every_possible_turn_only_these_pass(key, turn, places):
    judge = judge_of(key, turn)
    decisions = (decision_in(played(judge, commands)) for commands in every_turn(judge))
    assert {str(d.hero.at) for d in decisions if judge.verdict(d).passed} == set(places.split())


def test_the_next_turn_starts_where_an_equally_good_answer_led():
    judge = judge_of("spreading-out")
    northward = decision(judge, "move H3")
    assert judge.verdict(northward).passed
    following = judge.following(northward)
    assert str(figure_named(following.start, "Rogue").at) == "H3" and not following.is_reset
    assert following.verdict(following.model).passed


def test_it_starts_from_the_model_answer_if_the_rest_of_the_lesson_would_not_hold():
    judge = judge_of("aiming-an-area")
    far_back = decision(judge, "move F9", "cast fire burst at P9")
    assert judge.verdict(far_back).passed
    following = judge.following(far_back)
    assert following.is_reset and following.start == judge_of("aiming-an-area", 2).start


def test_a_bunched_band_is_shown_the_burst_that_it_invited():
    judge = judge_of("spreading-out")
    [(caster, use)] = judge.verdict(decision(judge, "move H8")).replies
    assert judge.start.figures[caster].name == "Necromancer" and use.aim


def test_one_who_leaves_the_light_is_lost_to_the_enemy():
    assert judge_of("light-and-darkvision", 3).start.acting.lost_to == set()
    assert judge_of("light-and-darkvision", 3).model.hero.lost_to == {"bandits"}
