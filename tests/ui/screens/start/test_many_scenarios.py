from collections import Counter

import pytest

from game.files.toml import tables
from game.files.units import bestiary_text
from game.ui.forms.file_entries import entries
from tests.scenarios import scenario_file


@pytest.mark.parametrize("hp", ["7", '"many"'], ids=["sound", "broken"])
def test_the_list_reads_each_file_once_and_notices_an_edit(user_folder, monkeypatch, hp):
    def write(name, text):
        (user_folder / name).write_text(text, encoding="utf-8")

    (user_folder / "scenarios").mkdir(parents=True)
    write("bestiary.toml", f'[[figure]]\nname = "Hound"\nhp = {hp}\nac = 9')
    write("powers.toml", '[[power]]\nname = "howl"\ndamage = "1d4"\nrange = 5')
    for number in range(5):
        write(f"scenarios/{number}.toml", 'map = "ford"\n[[figure]]\nunit = "hound"\nside = "a"')
    reads, read = Counter(), tables.read_toml
    monkeypatch.setattr(tables, "read_toml", lambda path: reads.update([path]) or read(path))
    whole = bestiary_text.read_bytes
    monkeypatch.setattr(bestiary_text, "read_bytes", lambda p, n: reads.update([p]) or whole(p, n))
    assert bool(entries("scenarios")[0].art_from) == (hp == "7")
    assert {count for path, count in reads.items() if user_folder in path.parents} == {1}
    assert reads[user_folder / "bestiary.toml"] == 1
    write("bestiary.toml", '[[figure]]\nname = "Cat"\nhp = 2\nac = 9')
    assert "hound" in entries("scenarios")[0].description


def test_scenarios_of_one_name_are_told_apart_by_their_files(user_folder):
    for name in ("a.toml", "a-restored.toml"):
        scenario_file(user_folder / "scenarios", name=name)
    assert {entry.detail for entry in entries("scenarios")[:2]} == {"a.toml", "a-restored.toml"}
