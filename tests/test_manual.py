import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from game.cli.check import check_files
from game.files.settings import Settings, TableSettings
from game.rules.traits.registry import TRAITS
from scripts.screenshots import SHOTS
from tests.scenarios import scenario_file

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link or picture that is not on the web."""
    parts = (part for token in tokens(page) for part in token.children or ())
    targets = (part.attrs.get("href") or part.attrs.get("src") for part in parts)
    split = (target.partition("#") for target in targets if target and "://" not in target)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in split]


def anchors(page):
    found = tokens(page)
    headings = (found[i + 1].content for i, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [README, ROOT / "CHANGELOG.md", *PAGES], ids=lambda page: page.name
)
def test_every_link_and_picture_resolves(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.is_file() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readmes_table_lists_every_page():
    listed = re.findall(r"^\|.*\(docs/(.+\.md)\)", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in PAGES)


def test_every_picture_is_shown_on_some_page():
    shown = {file for page in (README, *PAGES) for file, _ in links(page)}
    assert set((ROOT / "docs" / "images").rglob("[!.]*.*")) - shown == set()


@pytest.mark.parametrize("name", ["campaigns", "house-rules", "powers", "war-bands", "zones"])
def test_the_example_file_on_a_page_passes_the_check(name, tmp_path, capsys):
    scenario_file(tmp_path).rename(tmp_path / "cellar.toml")
    found = tokens(ROOT / "docs" / f"{name}.md")
    [example] = (token.content for token in found if token.info == "toml")
    (path := tmp_path / "example.toml").write_text(example, encoding="utf-8")
    check_files([str(path)], as_json=True)
    assert '"ok": true' in capsys.readouterr().out


def test_every_trait_is_described_as_the_window_describes_it():
    page = (ROOT / "docs" / "traits.md").read_text(encoding="utf-8")
    rows = {k: f"| `{k}` | {t.example} | {t.meaning.rstrip('.')} |" for k, t in TRAITS.items()}
    assert [row for row in rows.values() if row not in page] == []


def test_every_setting_is_described():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    keys = (*Settings.__struct_fields__, *TableSettings.__struct_fields__)
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_the_script_takes_every_screenshot():
    taken = {file.name for file in (ROOT / "docs" / "images").glob("[!.]*.*")}
    assert taken == {f"{name}.jpg" for name in SHOTS}
