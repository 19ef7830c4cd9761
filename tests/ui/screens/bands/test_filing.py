import pytest

from game.files.autosaves.store import all_autosaves
from game.files.band_files import read_band
from game.ui.kit.screen import Screen
from game.ui.routes.opening import resume
from game.ui.screens.bands.builder import Builder
from tests.bands import PARTY
from tests.window import HALF_SIZE, Window

TYPED = PARTY + '\n[[figure]]\nunit = "ogre"\n'


@pytest.fixture
def path(user_folder):
    (user_folder / "bands").mkdir(parents=True)
    (path := user_folder / "bands/thursday-party.toml").write_text(PARTY)
    return path


@pytest.fixture
def window():
    with Window(Screen(), HALF_SIZE) as window:
        yield window


def hire_an_orc(window):
    window.send()
    window.type("orc")
    window.key("Enter")


@pytest.mark.parametrize("when", ["before opening", "while open", "after a crash"])
def test_a_unit_typed_into_the_file_is_not_replaced_by_pressing_enter(window, path, when):
    band = read_band(path)
    if when == "before opening":
        path.write_text(TYPED)
    window.app.push(Builder(band, path))
    hire_an_orc(window)
    path.write_text(TYPED)
    if when == "after a crash":
        window.app.screens.pop().closed()
        resume(window.app, all_autosaves()[0])
        window.send()
    window.key("Ctrl+S")
    window.key("Enter")
    window.key("Enter")
    assert path.read_text() == TYPED
    copy = path.with_stem("thursday-party-2").read_text()
    assert copy == PARTY + '\n[[figure]]\nunit = "orc"\n'


def test_the_terms_of_a_match_are_not_saved_into_the_band(window, path):
    window.app.push(Builder(read_band(path), path, rules="siege", budget=50))
    hire_an_orc(window)
    window.key("Ctrl+S")
    assert path.read_text() == PARTY + '\n[[figure]]\nunit = "orc"\n'


def test_the_users_bestiary_is_not_changed_by_pressing_enter(window, path, user_folder):
    (bestiary := user_folder / "bestiary.toml").write_text(text := '[[figure]]\narchetype = "mage"')
    window.app.push(Builder(read_band(bestiary), bestiary))
    hire_an_orc(window)
    window.key("Ctrl+S")
    assert window.shows("Change bestiary.toml?")
    window.key("Enter")
    window.key("Enter")
    assert bestiary.read_text() == text
    assert len(read_band(path.with_stem("bestiary")).units) == 2
