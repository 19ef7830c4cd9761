import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Refused
from game.battle.model.events import Attacked
from game.battle.model.questions import Choice, Chosen, Rolled, Verdict
from game.rules.commands import EndTurn, Move, Strike
from tests.battles import cells, fight

RUN_PAST = Move(cells("B1 C1 D1 E1"))


@pytest.fixture
def waiting():
    """A has run as far as C1, and b must say whether it takes its fly-by."""
    battle = fight("A.....\n...b..")
    battle.start(RUN_PAST)
    return battle


def test_a_move_waits_on_a_choice_and_then_on_each_roll(waiting):
    assert isinstance(waiting.question, Choice)
    assert (str(waiting["A"].at), waiting.records) == ("C1", [])
    waiting.answer(Chosen(0))
    assert (waiting.question.kind, waiting.question.needs) == ("attack", 14)
    waiting.answer(Rolled(14, 11))
    assert (waiting.question.kind, str(waiting.question.dice)) == ("damage", "1d8")
    waiting.answer(Rolled(5, 5))
    assert (waiting.question, str(waiting["A"].at), waiting["A"].hp) == (None, "E1", 15)
    assert waiting.records[0].answers == (Chosen(0), Rolled(14, 11), Rolled(5, 5))


@pytest.mark.parametrize(
    ("before", "impossible", "reason"),
    [
        ([], Chosen(2), "Choose one of: sword, waive it."),
        ([], Chosen(-1), "Choose one of: sword, waive it."),
        ([], Rolled(5, 2), "Choose one of: sword, waive it."),
        ([Chosen(0)], Chosen(0), "This needs a roll of 1d20+3."),
        ([Chosen(0)], Rolled(1000), "A total is at most 999."),
        ([Chosen(0)], Rolled(24, 21), "1d20 shows 1 to 20, for a total of 4 to 23."),
        ([Chosen(0)], Rolled(20, 10), "1d20 shows 1 to 20, for a total of 4 to 23."),
        ([Chosen(0), Verdict(True)], Rolled(0, 0), "1d8 shows 1 to 8."),
        ([Chosen(0), Verdict(True)], Verdict(True), "This needs a roll of 1d8."),
    ],
)
def test_an_impossible_answer_is_refused_and_nothing_is_lost(waiting, before, impossible, reason):
    for answer in before:
        waiting.answer(answer)
    state, question = waiting.state, waiting.question
    with pytest.raises(Refused) as refused:
        waiting.answer(impossible)
    assert (str(refused.value), waiting.state, waiting.question) == (reason, state, question)
    while waiting.question:
        waiting.answer()
    assert (str(waiting["A"].at), next(waiting.mismatches(), None)) == ("E1", None)


def test_no_command_starts_while_one_waits_and_no_answer_is_taken_when_none_does(waiting):
    assert waiting.refusal(EndTurn()).name == "waiting"
    waiting.answer(Chosen(1))
    with pytest.raises(Refused, match="Nothing is waiting"):
        waiting.answer(Chosen(0))


def test_undo_takes_back_a_half_resolved_command_whole(waiting):
    assert waiting.log == ["A moves 10 ft to C1"]
    waiting.undo()
    assert (waiting.state, waiting.question, waiting.cursor) == (waiting.states[0], None, 0)


def test_a_half_resolved_command_is_rebuilt_from_its_answers(waiting):
    waiting.answer()
    waiting.answer(Rolled(18, 15))
    twin = Battle(waiting.rules, waiting.states[0])
    twin.start(waiting.pending.command)
    for answer in waiting.pending.answers:
        twin.answer(answer)
    assert (twin.state, twin.question) == (waiting.state, waiting.question)


def duel(rounds):
    battle = fight("Ab", A={"hp": 99}, b={"hp": 99})
    for _ in range(rounds):
        for command in (Strike(1), EndTurn(), Strike(0), EndTurn()):
            battle.play(command)
    return battle


def test_undo_and_redo_walk_the_states_and_stop_at_the_ends():
    battle = duel(1)
    for state in [*battle.states[-2::-1], battle.states[0]]:
        battle.undo()
        assert battle.state is state
    for state in [*battle.states[1:], battle.states[-1]]:
        battle.redo()
        assert battle.state is state


def test_playing_again_after_undo_never_rolls_afresh():
    battle = duel(5)
    records = list(battle.records)
    assert len({record.answers for record in records}) > 5
    while battle.cursor:
        battle.undo()
    for record in records:
        battle.play(record.command)
    assert battle.records == records


def test_nor_does_choosing_another_target_or_backing_out_after_seeing_the_roll():
    battle = fight("bAc", b={"ac": 0}, c={"ac": 0})
    battle.start(Strike(1))
    battle.answer()
    seen = battle.pending.answers[0]
    battle.undo()
    battle.play(Strike(2))
    assert battle.records[0].answers[0] == seen


def test_a_new_command_drops_what_was_undone_but_a_refused_one_does_not():
    battle = duel(1)
    for _ in range(3):
        battle.undo()
    battle.refusal(Strike(1))
    assert battle.can_redo
    battle.play(EndTurn())
    assert (battle.can_redo, len(battle.records), len(battle.states)) == (False, 2, 3)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: replace(record, command=Strike(0)),
        lambda record: replace(record, answers=(Rolled(4, 1),)),
        lambda record: replace(record, answers=record.answers[:1]),
        lambda record: replace(record, answers=(*record.answers, Chosen(0))),
        lambda record: replace(
            record,
            events=tuple(
                replace(event, damage=7) if isinstance(event, Attacked) else event
                for event in record.events
            ),
        ),
    ],
)
def test_a_tampered_record_is_found(tamper):
    battle = duel(1)
    battle.strike("b", 15, 2)
    assert not list(battle.mismatches())
    records = [*battle.records[:4], tamper(battle.records[4])]
    assert next(Battle(battle.rules, battle.states[0], records).mismatches()) == 4
