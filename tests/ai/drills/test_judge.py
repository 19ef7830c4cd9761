from functools import cache

import pytest
from msgspec.structs import replace

from game.ai.drills.aims import ABOUT_THE_END
from game.ai.drills.decision import decision_in
from game.ai.drills.deeds import play_deeds
from game.ai.drills.drill import AverageDice, opening
from game.ai.drills.judge import Judge
from game.battle.model.events import Attacked
from game.board.terrain import Ground
from game.files.drills import lessons, open_drill
from game.grid.cells import parse_cell
from game.rules.commands import Charge, EndTurn, Move, Surrender
from tests.ai.drills.turns import every_turn, played

LESSONS = {lesson.key: lesson for lesson in lessons() if len(lesson.turn) == 1}
SEEDS = range(12)

TEMPTING = [
    ("moving-and-attacking", ["move L4"], "You moved 25 ft. Past 15 ft, no attack is left."),
    ("fly-by", ["move G8", "attack Orc 1"], "You attacked Orc 1, not Goblin archer 1 or"),
    (
        "fly-by",
        ["move G11", "attack Goblin archer 1"],
        "Moving on from F9 gave Orc 2 a fly-by: 55% to be hit. Going by G7, H7, I8 gives none.",
    ),
    (
        "withdrawal",
        ["move L11", "attack Orc 1"],
        "15 ft is more than the safe 10, and gave Orc 1 and Orc 2 a fly-by each: 55% and 55%",
    ),
    ("withdrawal", ["attack Orc 1", "move N7"], "At N7 you are engaged with Orc 3."),
    (
        "ganging-up",
        ["attack Thug 1"],
        "Thug 1 was 75%. Against Thug 2 from L8 it is 85% (ganging up +2).",
    ),
    ("ganging-up", ["move L7", "attack Thug 2"], "gave Thug 1 a fly-by: 30% to be hit."),
    ("cover", ["attack Crossbowman 1"], "Crossbowman 1 was 40% (1/2 cover +4 AC)."),
    ("cover", ["move N9", "attack Crossbowman 2"], "50% for Crossbowman 2 (no cover)."),
    (
        "shooting-into-a-melee",
        ["attack Zombie 1"],
        "had a 20% chance to strike Fighter, Cleric or Knight.",
    ),
    ("shooting-into-a-melee", ["attack Zombie 2"], "had a 10% chance to strike Rogue."),
    ("difficult-terrain", ["move O7", "attack Wolf"], "Wolf reaches you at O7 in 25 ft"),
    ("pass-through-fire", ["cover N5"], "Wolf was already inside your area"),
    ("pass-through-fire", ["cover O6"], "Wolf slips past by N5, M6, L6"),
    ("pass-through-fire", ["move N6"], "You covered no area"),
]

PASSING_PLACES = {
    "moving-and-attacking": "N6",
    "fly-by": "I8",
    "withdrawal": "M11 N11",
    "ganging-up": "L8",
    "cover": "N6 N7 N8",
    "shooting-into-a-melee": "E11 F11 H10 H6 H7 H8 H9",
    "difficult-terrain": "P5",
    "pass-through-fire": "M6 M7 N6 N7",
}


@cache
def judge_of(key):
    return open_drill(LESSONS[key]).judge


def verdict_on(key, commands, seed=0):
    judge = judge_of(key)
    return judge.verdict(decision_in(played(judge, commands, seed)))


def scores(judge, decision):
    return [reading.score for reading in judge.readings(decision)]


def deeds(key, *written):
    return [record.command for record in play_deeds(judge_of(key).start, written).records]


def answer_to(key):
    return deeds(key, *judge_of(key).turn.answers[0])


def test_there_is_a_drill_for_each_tactic_in_teaching_order():
    assert list(LESSONS) == list(PASSING_PLACES)


@pytest.mark.parametrize("key", LESSONS)
def test_the_model_answer_passes_whatever_is_rolled(key):
    assert all(verdict_on(key, answer_to(key), seed).passed for seed in SEEDS)


def test_those_seeds_both_hit_and_miss():
    blows = (
        played(judge_of("cover"), answer_to("cover"), seed).records[-1].events for seed in SEEDS
    )
    results = {e.result for events in blows for e in events if isinstance(e, Attacked)}
    assert {"hit", "miss"} <= results


@pytest.mark.parametrize(("key", "written", "words"), TEMPTING)
def test_a_tempting_answer_fails_in_the_same_words_whatever_is_rolled(key, written, words):
    commands = deeds(key, *written)
    (findings,) = {verdict_on(key, commands, seed).findings for seed in SEEDS}
    assert words in " ".join(finding.words for finding in findings if not finding.met)


@pytest.mark.parametrize("key", LESSONS)
def test_of_every_possible_turn_only_a_few_pass_and_none_beats_the_model_answer(key):
    judge, places, turns = judge_of(key), set(), list(every_turn(judge_of(key)))
    for commands in turns:
        decision = decision_in(played(judge, commands))
        if judge.verdict(decision).passed:
            assert scores(judge, decision) == scores(judge, judge.model)
            hero = decision.hero
            places.add(str(hero.watch.centre if hero.watch else hero.at))
    assert " ".join(sorted(places)) == PASSING_PLACES[key]
    assert len(turns) > 5 * len(places)


@pytest.mark.parametrize("key", LESSONS)
def test_no_roll_can_fell_anyone_while_there_is_still_something_to_decide(key):
    judge = judge_of(key)
    state, rules = judge.model.start, judge.model.rules
    hero, enemies = state.acting, state.enemies_of(state.acting)

    def most(figure):
        return max(max(attack.damage.chances()) for attack in figure.stats.attacks)

    assert sum(map(most, enemies)) < rules.hit_points_to_fall(state, hero)
    if any(aim.kind in ABOUT_THE_END for aim in judge.turn.aims):
        assert most(hero) < min(rules.hit_points_to_fall(state, enemy) for enemy in enemies)


def test_it_is_the_rough_ground_that_keeps_the_wolf_off():
    drill = judge_of("difficult-terrain").drill
    terrain = drill.setup.terrain
    rough = [cell for cell in terrain.grid.cells() if terrain.ground_at(cell).is_difficult]
    flat = replace(drill.setup, terrain=terrain.with_ground(dict.fromkeys(rough, Ground.FLOOR)))
    verdict = judge_of(drill.key).verdict(Judge(replace(drill, setup=flat)).model)
    assert [finding.met for finding in verdict.findings] == [True, False]


def test_a_move_made_in_instalments_is_judged_as_a_whole():
    assert verdict_on(
        "withdrawal", deeds("withdrawal", "move N10", "move N11", "attack Orc 2")
    ).passed
    steps = [Move((parse_cell(name),)) for name in ("N10", "M11", "L11")]
    assert not verdict_on("withdrawal", steps).findings[0].met


def test_a_charge_counts_as_its_run_and_its_blow():
    drill = judge_of("fly-by").drill
    far = replace(drill.setup.figures[0], at=parse_cell("A8"))
    setup = drill.setup.with_figures([far, replace(drill.setup.figures[4], at=parse_cell("J8"))])
    battle = AverageDice(opening(replace(drill, setup=setup)))
    battle.play(Charge(4))
    decision = decision_in(battle)
    assert (decision.feet, str(decision.blow.at), decision.blow.plan.target) == (45, "I7", 4)


def test_giving_up_meets_no_aim():
    assert not any(finding.met for finding in verdict_on("withdrawal", [Surrender()]).findings)


@pytest.mark.parametrize(
    ("key", "written", "settled"),
    [
        ("moving-and-attacking", ["move L6"], False),
        ("moving-and-attacking", ["move L4"], True),
        ("ganging-up", ["attack Thug 1"], True),
        ("withdrawal", ["attack Orc 1"], False),
        ("withdrawal", ["move N11", "attack Orc 1"], True),
        ("pass-through-fire", ["cover M6"], False),
    ],
)
def test_the_verdict_waits_only_while_the_turn_could_change_it(key, written, settled):
    judge, commands = judge_of(key), deeds(key, *written)
    assert judge.is_settled(decision_in(played(judge, commands))) == settled
    assert judge.is_settled(decision_in(played(judge, [*commands, EndTurn()])))
