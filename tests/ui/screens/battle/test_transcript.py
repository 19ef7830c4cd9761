from game.rules.log.narration import Line
from game.ui.battle.transcript import Transcript


def test_each_audience_reads_its_own_lines_as_commands_come_and_go():
    transcript = Transcript()

    def read():
        players = transcript.sifted("players", lambda line: None if line.for_gm else line)
        gm = transcript.sifted("gm", lambda line: line)
        return ["".join(line.text for line in lines) for lines in (players, gm)]

    transcript.add([Line("a"), Line("b", for_gm=True)])
    assert read() == ["a", "ab"]
    transcript.add([])
    transcript.add([Line("c")])
    assert (read(), transcript.commands) == (["ac", "abc"], 3)
    transcript.forget_from(1)
    transcript.add([Line("d", for_gm=True), Line("e")])
    assert (read(), transcript.commands) == (["ae", "abde"], 2)
