from game.battle.memory import remembers_last


def test_only_the_very_same_arguments_twice_running_are_answered_from_memory():
    asked = []

    @remembers_last
    def total(*lists):
        asked.append(lists)
        return sum(map(sum, lists))

    a, b = [1, 2], [4]
    questions = [(a, b), (a, b), (list(a), b), (a,), (a,), (a, b)]
    assert [total(*question) for question in questions] == [7, 7, 7, 3, 3, 7]
    assert len(asked) == 4
