from game.board.zones import zones_of
from game.files.folders import user_folder
from game.files.opening import open_file
from game.rules.spaces.words import place_name


def test_zones_are_joined_by_stairs_and_fought_in(window):
    window.blank().key("A")
    window.click("Fight by zones")
    window.click("Fight")
    assert window.shows("but the map has no zones")
    window.key("Enter")
    window.stroke("A1", "C3")
    window.stroke("H1", "J3")
    window.click("Stairs")
    window.tap("A1", "J3")
    assert [(link.kind, link.zones) for link in zones_of(window.terrain).links] == [
        ("stairs", (0, 1))
    ]
    window.tap("B1")
    assert [area.name for area in window.terrain.areas[2:]] == ["Stairs 1", "Stairs 2"]

    window.place("goblin", "E6")
    assert window.roster() == []
    window.tap("I2")
    assert [place_name(window.context.state, f.at) for f in window.context.state.standing()] == [
        "Zone 2"
    ]


def test_a_scenario_keeps_its_zones_and_stairs_through_the_editor(window, without_art):
    window.open(open_file("tavern-zones")).key("A")
    window.stroke("T1", "T3")
    window.key("Ctrl+S")
    window.key("Enter")
    saved = open_file(next((user_folder() / "scenarios").glob("*.toml"))).scenario.setup
    assert (saved.space, saved.terrain) == ("zones", window.terrain)
    assert "stairs" in {link.kind for link in zones_of(saved.terrain).links}
