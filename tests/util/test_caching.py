from game.util.caching import remembers_equal, remembers_last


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


def test_equal_arguments_twice_running_can_be_answered_from_memory():
    asked = []

    @remembers_equal
    def total(numbers):
        asked.append(numbers)
        return sum(numbers)

    assert [total(numbers) for numbers in ([1, 2], [1, 2], [4], [1, 2])] == [3, 3, 4, 3]
    assert len(asked) == 3
