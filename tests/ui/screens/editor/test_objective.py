from game.battle.model.objectives import Objective
from game.files.folders import user_folder
from game.files.opening import open_scenario


def choose(window, *labels):
    for label in labels:
        window.click(label)


def test_an_objective_a_leader_and_an_arrival_are_set_and_saved(window):
    window.blank().add_hero("Ada", "B2")
    window.place("goblin", "F2")
    choose(window, "Leader")
    window.tap("F4")
    choose(window, "Leader")
    window.tap("F6")
    choose(window, "At the start", "Round 3", "Objective", "Fight to the finish")
    choose(window, "Slay the leader", "Less", "Every side", "Monsters")
    window.key("Ctrl+S")
    window.key("Enter")
    state = open_scenario(next(user_folder().glob("scenarios/*.toml"))).scenario.setup
    assert state.objective == Objective("slay-the-leader", 19, side="Monsters")
    assert {str(f.at): (f.leader, f.arrives) for f in state.figures.values()} == {
        "B2": (False, None), "F2": (False, None), "F4": (True, None), "F6": (False, 3),
    }  # fmt: skip


def test_a_break_through_to_nowhere_is_not_saved(window):
    window.blank()
    choose(window, "Objective", "Fight to the finish", "Break through")
    window.key("Ctrl+S")
    assert window.shows("Mend the objective first")
