from pathlib import Path

from game.files.band_files import read_band
from game.files.books.reading import LONGEST_TEXT, read_creatures

CHAPTER = Path(__file__).parents[1] / "soak/seeds/chapter.txt"
NEWTS = "2 Newts: AC 11, HD 1, #At 1 bite, Dam 1d2, Mv 20', SA sulks\n"


def test_json_has_an_object_for_each_block(objects):
    crone, elder, *_ = objects("import -", stdin=CHAPTER.read_bytes())
    assert {key: crone[key] for key in ("name", "hp", "ac", "speed", "fly", "size", "cr")} == {
        "name": "Reed Crone", "hp": 13, "ac": 13, "speed": 30, "fly": None, "size": "medium",
        "cr": "1/2",
    }  # fmt: skip
    assert crone["saves"] == {"fortitude": 2, "reflex": 2, "will": 4}
    claws = {"name": "claw", "bonus": 3, "damage": "1d4+2", "count": 2, "range": None}
    assert (crone["attacks"][0], elder["speed"], elder["fly"]) == (claws, 0, 50)


def test_what_the_book_does_not_give_is_null_and_a_bad_block_is_an_error(objects):
    newts, toad = objects("import -", 1, stdin=NEWTS + "Toad: AC lots, HD 1, Dam 1d4")
    assert (newts["cr"], newts["saves"], newts["applied"]) == (None, None, [])
    assert [name.casefold() for name in newts["reminders"]] == ["sulks"]
    assert toad.keys() == {"name", "error"}
    assert toad["error"].startswith("line 2: ")


def test_the_band_reads_back_as_it_was_imported(run):
    text = CHAPTER.read_text("utf-8") + "\n" + NEWTS
    Path("book.txt").write_text(text, "utf-16")
    said = run("import book.txt --out bog.toml").stdout
    assert "Hit points (assumed): 4, the mean of its hit dice" in said
    assert "6 of 6 stat blocks read, and written to bog.toml" in said
    assert read_band(Path("bog.toml")).units == tuple(each.unit for each in read_creatures(text))


def test_refusals(run):
    assert "no stat block" in run("import -", 1, stdin="A quiet room.").stderr
    assert "over the limit" in run("import -", 1, stdin=" " * (4 * LONGEST_TEXT + 1)).stderr
    assert "no such file" in run("import lost.txt", 1).stderr
    assert ".toml" in run("import - --out book.txt", 2, stdin=NEWTS).stderr
