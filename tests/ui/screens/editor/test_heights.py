"""Raised ground, stairs and water: painted, saved and opened again."""

from game.board.terrain import Ground
from game.files.opening import open_file
from game.ui.screens.editor.model.draft import change_between
from tests.battles import cells


def test_raised_ground_stairs_and_water_are_saved(window, user_folder):
    window.blank("pointy-even").key("H")
    flat = window.terrain
    window.stroke("B2", "D3")
    window.click("More")
    window.tap("C2")
    window.click("Stairs")
    window.tap("E2", "F2")
    window.click("Flatten")
    window.tap("D3")
    window.key("G")
    window.key("U")
    window.tap("H2")
    window.place("goblin", "B2")
    made = window.terrain
    assert [made.height_at(cell) for cell in cells("B2 C2 D3")] == [10, 15, 0]
    assert [area.cells for area in made.areas] == [cells("E2 F2")]
    assert made.ground_at(*cells("H2")) == Ground.IMPASSABLE_WATER
    assert len(change_between(flat, made).heights) == 5
    window.key("Ctrl+S")
    window.key("Enter")
    assert open_file(user_folder / "scenarios/blank-mat.toml").scenario.setup.terrain == made
