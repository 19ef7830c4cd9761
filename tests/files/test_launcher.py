import configparser
import io
import json
import os
import plistlib
import re
import shlex
import struct
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

import game
from game.files.errors import FileError
from game.files.launcher import add_launcher
from game.files.windows_shortcut import shortcut
from game.ui.kit.screen import Screen
from game.ui.screens.start.screen import offer_launcher
from tests.window import Window

FOLDER = Path(game.__file__).resolve().parent.parent
AWKWARD = "Zoë's 100% $HOME `a=b`" + ("" if os.name == "nt" else ' "c\\d"')
REAL_PYTHON = sys.executable
needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="it runs /bin/sh")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A Linux home with a desktop, and a Python in it that only says how it was called."""
    home = tmp_path / AWKWARD
    (home / "Desktop").mkdir(parents=True)
    says = "import json, os, sys; print(json.dumps([os.getcwd(), *sys.argv[1:]]))"
    python = home / "python"
    python.write_text(f'#!/bin/sh\n{shlex.join([REAL_PYTHON, "-Sc", says])} "$@"\n', "utf-8")
    python.chmod(0o755)
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: home / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: home / "share" / name)
    monkeypatch.setenv("APPDATA", str(home / "Roaming"))
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "platform", "linux")
    return home


def run(command, cwd):
    return json.loads(subprocess.run(command, cwd=cwd, capture_output=True, check=True).stdout)


def keys_of(entry):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(entry, "utf-8")
    return {key: value.replace("\\\\", "\\") for key, value in parser["Desktop Entry"].items()}


def started_by(entry):
    keys = keys_of(entry)
    line = re.sub("%(.)", lambda code: {"%": "%", "f": "a.tmx"}[code[1]], keys["exec"])
    return run(["/bin/sh", "-c", line], keys["path"])


def size_of(png):
    return pygame.image.load(io.BytesIO(png), "icon.png").size


@needs_a_shell
def test_on_linux_the_menu_and_the_desktop_start_this_installation(home):
    menu, desktop = add_launcher()
    assert menu == home / "share/applications/battlemat.desktop"
    assert desktop == home / "Desktop/battlemat.desktop"
    assert desktop.read_bytes() == menu.read_bytes()
    assert os.access(desktop, os.X_OK)
    assert started_by(menu) == [str(FOLDER), "-m", "game", "a.tmx"]
    keys = keys_of(menu)
    assert keys["terminal"] == "false"
    assert size_of(Path(keys["icon"]).read_bytes()) == (256, 256)


def test_no_desktop_folder_is_made_and_adding_it_again_leaves_one(home):
    (home / "Desktop").rmdir()
    assert add_launcher() == add_launcher() == list((home / "share/applications").iterdir())
    assert not (home / "Desktop").exists()


@needs_a_shell
def test_on_macos_it_is_an_application_bundle(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("game.files.disk.flush_to_disk", os.fsync)  # Only a Mac has its own call.
    assert add_launcher() == add_launcher() == [home / "Applications/Battlemat.app"]
    contents = home / "Applications/Battlemat.app/Contents"
    keys = plistlib.loads((contents / "Info.plist").read_bytes())
    assert run([contents / "MacOS" / keys["CFBundleExecutable"]], "/") == [
        str(FOLDER), "-m", "game"
    ]  # fmt: skip
    icons = (contents / "Resources" / keys["CFBundleIconFile"]).read_bytes()
    assert struct.unpack(">4sI4sI", icons[:16]) == (b"icns", len(icons), b"ic09", len(icons) - 8)
    assert size_of(icons[16:]) == (512, 512)


def test_another_program_of_the_same_name_is_left_alone(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    theirs = home / "Applications/Battlemat.app/Contents/Info.plist"
    theirs.parent.mkdir(parents=True)
    theirs.write_bytes(plistlib.dumps({"CFBundleIdentifier": "com.example.battlemat"}))
    with pytest.raises(FileError, match="another program has this name"):
        add_launcher()
    assert list(theirs.parent.iterdir()) == [theirs]


@pytest.mark.parametrize(
    ("standalone", "program", "arguments"),
    [(False, "pythonw.exe", ["-m", "game"]), (True, "Battlemat.exe", [])],
)
def test_on_windows_it_is_a_shortcut_to_the_program_with_no_console(
    standalone, program, arguments, home, monkeypatch
):
    asked = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("game.files.launcher.shortcut", lambda *all: asked.extend(all) or b"link")
    if standalone:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(FileError, match=f"{program}: it is missing"):
        add_launcher()
    (home / program).touch()
    menu, desktop = add_launcher()
    assert menu == home / "Roaming/Microsoft/Windows/Start Menu/Programs/Battlemat.lnk"
    assert menu.read_bytes() == desktop.read_bytes() == b"link"
    assert asked[:3] == [home / program, arguments, home if standalone else FOLDER]
    assert size_of(asked[3].read_bytes()[22:]) == (256, 256)


@pytest.mark.skipif(os.name != "nt", reason="Windows makes the shortcut, and follows it")
def test_windows_starts_what_a_shortcut_names(tmp_path):
    (folder := tmp_path / f"{AWKWARD} 龍").mkdir()
    (folder / "a script.py").write_text("open('started', 'w')")
    link = tmp_path / "a.lnk"
    link.write_bytes(shortcut(Path(sys.executable), ["a script.py"], folder, link, "A test"))
    os.startfile(link)  # As a double click does, which gives no process to wait for.
    for _ in range(600):
        if (folder / "started").exists():
            break
        time.sleep(0.1)
    assert (folder / "started").exists()


@needs_a_shell
def test_the_build_that_needs_no_python_is_started_as_it_is(home, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert started_by(add_launcher()[0]) == [str(home), "a.tmx"]


def test_a_name_that_would_break_the_launcher_is_refused(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / "two\nlines/python"))
    with pytest.raises(FileError, match="cannot hold some of the characters"):
        add_launcher()


def test_the_window_says_where_it_went_or_why_it_could_not(home):
    with Window(Screen()) as window:
        (home / "share").touch()
        offer_launcher(window.app)
        window.send()
        assert window.shows("The launcher could not be added")
        assert window.shows("this folder cannot be made")
        (home / "share").unlink()
        offer_launcher(window.app)
        window.send()
        assert window.shows("in your applications menu and on your desktop")
