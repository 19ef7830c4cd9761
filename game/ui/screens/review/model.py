"""The review's state: the battle's luck, the veteran's judgements and the user's place in it."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from game.ai.review.decisions import Judgement, SideSummary, judge, side_summary, turns_of
from game.ai.review.luck import Luck
from game.ai.review.summary import summary
from game.ai.review.timeline import Timeline
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.rules.log.narration import Line, narrate
from game.ui.battle.match import Match
from game.ui.screens.review.replay import Replay

LISTED = 5
"""How many of the costliest turns are picked out."""


class JudgingTask:
    def __init__(self, timeline: Timeline, steps: Sequence[int]) -> None:
        self._worker = ThreadPoolExecutor(1)
        self.waiting = deque(self._worker.submit(judge, timeline, index) for index in steps)
        self.turns = len(self.waiting)
        self.judgements: dict[int, Judgement] = {}
        """By step, so far."""

    def collect(self) -> bool:
        """Takes in what is ready and says if anything was. Raises any fault that the worker met."""
        before = len(self.waiting)
        while self.waiting and self.waiting[0].done():
            if judgement := self.waiting.popleft().result():
                self.judgements[judgement.step] = judgement
        return len(self.waiting) != before

    def stop(self) -> None:
        self.waiting.clear()
        self._worker.shutdown(wait=False, cancel_futures=True)


class ReviewModel:
    def __init__(self, match: Match) -> None:
        people = match.people()
        watcher = None if match.gm or match.state.outcome else match.watcher(match.state)
        self.timeline = timeline = Timeline(match.battle, watcher)
        self.end = timeline.steps[-1].state
        self.luck = Luck(timeline)
        self.replay = Replay(timeline)
        self.players = people or timeline.sides
        """Whose turns are judged: with no person in the battle, everyone's."""
        self.side = self.players[0]
        """From whose side of the table luck and decisions are told."""
        self.own_side = people[0] if len(people) == 1 else None
        """The side that the one person played."""
        self.summary = summary(timeline.battle, None if match.gm else self.own_side)
        self.handed_over = {
            index
            for index in turns_of(timeline, people)
            for start, end in match.saved.handed_over
            if start < timeline.steps[index].end and timeline.steps[index].start < end
        }
        """The steps in which the computer stood in for a person."""
        own = [index for index in turns_of(timeline, self.players) if index not in self.handed_over]
        self.judging = JudgingTask(timeline, own)
        self.gm = match.gm
        self.compared: Judgement | None = None

    def colour(self, side: str) -> Colour:
        return theme.side_colour(self.timeline.sides.index(side))

    @property
    def judgement(self) -> Judgement | None:
        return self.judging.judgements.get(self.replay.at)

    @property
    def comparing(self) -> Judgement | None:
        """Moving on puts the comparison away."""
        if self.compared is not self.judgement or self.replay.playing:
            self.compared = None
        return self.compared

    def compare(self, judgement: Judgement) -> None:
        self.replay.go(judgement.step)
        self.compared = judgement

    def toggle_comparison(self) -> None:
        if self.comparing or not self.judgement:
            self.compared = None
        else:
            self.compare(self.judgement)

    def side_summary(self) -> SideSummary:
        return side_summary(self.judging.judgements.values(), self.side)

    def turns_played(self) -> int:
        return len(set(turns_of(self.timeline, [self.side])) - self.handed_over)

    def turns_handed_over(self) -> int:
        return len(self.handed_over.intersection(turns_of(self.timeline, [self.side])))

    def next_difference(self, way: int) -> None:
        """Down the list of them, or with -1, up it."""
        worst = self.side_summary().worst[:LISTED]
        steps = [each.step for each in worst]
        if self.comparing and self.replay.at in steps:
            self.compare(worst[(steps.index(self.replay.at) + way) % len(worst)])
        elif worst:
            self.compare(worst[0])

    def lines(self) -> list[Line]:
        """The step's part of the log. At the end, that is the last step's again."""
        steps, battle = self.timeline.steps, self.timeline.battle
        step = steps[max(0, min(self.replay.at, len(steps) - 2))]
        told = (
            line
            for index in range(step.start, step.end)
            for line in narrate(battle.states[index], battle.records[index].events)
        )
        # The next round's heading comes with the last turn of this one.
        next_round = Line(f"Round {battle.states[step.start].round + 1}", "heading")
        return [line for line in told if line != next_round and self._may_show(line)]

    def _may_show(self, line: Line) -> bool:
        known = line.figure is None or self.timeline.knows(line.figure)
        return known and (self.gm or not line.for_gm)
