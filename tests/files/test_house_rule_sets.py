import pytest

from game.battle.model.house_rules import HouseRules
from game.files.house_rule_sets import delete_set, read_shelf, rename_set, save_set, sets_folder

GRIM = HouseRules(dead_at=-7, fly_by=False, wealth_by_level=(5, 50), checks="classic")


def shelved():
    return [(each.name, each.house) for each in read_shelf().sets]


def test_a_set_is_versioned_toml_that_reads_back(user_folder):
    path = save_set("Grim", GRIM).path
    assert path == user_folder / "house rules" / "rules-grim.toml"
    assert path.read_text(encoding="utf-8").startswith('format = 1\nname = "Grim"')
    assert shelved() == [("Grim", GRIM)]


def test_saving_under_the_same_name_replaces_the_set():
    save_set("Grim", GRIM)
    save_set("GRIM", HouseRules())
    assert shelved() == [("GRIM", HouseRules())]


def test_any_names_get_files_of_their_own_inside_the_folder():
    names = ["../up", "a/b", "a:b", "con", "???", "!!!", "Zoë's"]
    assert {save_set(name, GRIM).path.parent for name in names} == {sets_folder()}
    assert sorted(name for name, _ in shelved()) == sorted(names)


def test_renaming_keeps_the_users_comments_and_never_overwrites_another_set():
    grim = save_set("Grim", GRIM)
    save_set("Kind", HouseRules())
    grim.path.write_text("# Agreed in May\n" + grim.path.read_text("utf-8"), "utf-8")
    with pytest.raises(ValueError, match="already a set called Kind"):
        rename_set(grim, "kind")
    dark = rename_set(grim, "Dark")
    assert dark.path.name == "rules-dark.toml" and "Agreed in May" in dark.path.read_text("utf-8")
    assert shelved() == [("Dark", GRIM), ("Kind", HouseRules())]


def test_a_deleted_set_is_gone():
    delete_set(save_set("Grim", GRIM))
    assert shelved() == []


def test_a_bad_or_newer_file_is_reported_and_hides_no_other():
    save_set("Grim", GRIM)
    (sets_folder() / "new.toml").write_text("format = 2\n[house_rules]\nmorale = true", "utf-8")
    [error] = read_shelf().unreadable
    assert "update Battlemat" in str(error) and shelved() == [("Grim", GRIM)]
