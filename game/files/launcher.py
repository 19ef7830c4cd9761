"""A desktop launcher that starts this installation with no terminal."""

import io
import os
import platform
import plistlib
import re
import shlex
import struct
import sys
from pathlib import Path

import platformdirs
import pygame

from game.files.disk import cause_of, make_folder, read_bytes, write_atomically
from game.files.errors import FileError
from game.files.folders import bundled, user_folder
from game.files.windows_shortcut import shortcut

_NAME = "Battlemat"
_PURPOSE = "Tactical battles for tabletop role-playing games"
_BUNDLE_ID = "local.battlemat.launcher"
# So that a dock knows the window for the launcher's own.
_WINDOW_CLASS = "export SDL_VIDEO_X11_WMCLASS=battlemat SDL_VIDEO_WAYLAND_WMCLASS=battlemat;"
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def add_launcher() -> list[Path]:
    """Makes it, or brings it up to date, and says where. Raises FileError."""
    # Not resolved: a virtual environment's Python is a link, and is known by the link's place.
    program = Path(sys.executable)
    if _is_standalone():
        command, folder = [str(program)], program.parent
    else:
        # `-m` looks in the working folder first, so this copy runs even if another is installed.
        command, folder = [str(program), "-m", "game"], Path(__file__).resolve().parents[2]
    for path in (program, folder, user_folder()):
        if _UNWRITABLE.search(str(path)):
            raise FileError(path, "a launcher cannot hold some of the characters in this name")
    add = {"win32": _add_on_windows, "darwin": _add_on_macos}.get(sys.platform, _add_on_linux)
    return add(command, folder)


def _is_standalone() -> bool:
    """Whether this is the build that needs no Python."""
    return hasattr(sys, "frozen")


def _write(path: Path, content: bytes, *, executable: bool = False) -> Path:
    make_folder(path.parent)
    write_atomically(path, content)
    if executable:
        try:
            path.chmod(0o755)
        except OSError as error:
            raise FileError(path, f"it cannot be made runnable ({error.strerror})") from None
    return path


def _with_desktop(menu: Path) -> list[Path]:
    """A system with no desktop folder may name the home folder as one."""
    desktop = platformdirs.user_desktop_path()
    return [menu, desktop] if desktop.is_dir() and desktop != Path.home() else [menu]


def _icon(side: int) -> bytes:
    """As a PNG."""
    picture = pygame.image.load_sized_svg(bundled("assets") / "battlemat.svg", (side, side))
    file = io.BytesIO()
    pygame.image.save(picture, file, "icon.png")
    return file.getvalue()


# Linux


def _add_on_linux(command: list[str], folder: Path) -> list[Path]:
    icon = _write(user_folder().absolute() / "battlemat.png", _icon(256))
    # Through a shell, since the program's own name may hold neither "=" nor "%".
    command = ["/bin/sh", "-c", f'{_WINDOW_CLASS} exec "$0" "$@"', *command]
    keys = {
        "Type": "Application",
        "Name": _NAME,
        "Comment": _PURPOSE,
        "Exec": " ".join(map(_exec_argument, command)) + " %f",
        "Path": str(folder),
        "Icon": str(icon),
        "Terminal": "false",
        "StartupWMClass": "battlemat",
        "Categories": "Game;RolePlaying;",
    }
    lines = (f"{key}={value}\n".replace("\\", "\\\\") for key, value in keys.items())
    entry = "".join(["[Desktop Entry]\n", *lines]).encode()
    places = _with_desktop(platformdirs.user_data_path("applications"))
    return [_write(place / "battlemat.desktop", entry, executable=True) for place in places]


def _exec_argument(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


# macOS


def _add_on_macos(command: list[str], folder: Path) -> list[Path]:
    if _is_standalone():
        raise FileError(folder.parents[1], "it needs none: drag it to Applications or the Dock")
    bundle = Path.home() / "Applications" / f"{_NAME}.app"
    contents = bundle / "Contents"
    description = contents / "Info.plist"
    if description.exists() and _BUNDLE_ID.encode() not in read_bytes(description):
        raise FileError(bundle, "another program has this name, so move or rename it first")
    script = f"#!/bin/sh\ncd {shlex.quote(str(folder))} && exec {shlex.join(command)}\n"
    _write(contents / "MacOS" / _NAME, script.encode(), executable=True)
    _write(contents / "Resources" / f"{_NAME}.icns", macos_icon())
    keys = {
        "CFBundleName": _NAME,
        "CFBundleIdentifier": _BUNDLE_ID,
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": _NAME,
        "CFBundleIconFile": f"{_NAME}.icns",
        "NSHighResolutionCapable": True,
        # Or Apple silicon takes a script for an Intel program, and starts Python as one.
        "LSArchitecturePriority": [platform.machine()],
    }
    # Last, because the folder is not a program until it has this.
    _write(description, plistlib.dumps(keys))
    return [bundle]


def macos_icon() -> bytes:
    """As an .icns file."""
    picture = _icon(512)
    return struct.pack(">4sI4sI", b"icns", len(picture) + 16, b"ic09", len(picture) + 8) + picture


# Windows


def _add_on_windows(command: list[str], folder: Path) -> list[Path]:
    windowless = Path(command[0]).with_name(f"{_NAME}.exe" if _is_standalone() else "pythonw.exe")
    if not windowless.exists():
        raise FileError(windowless, "it is missing, and is needed to run with no console")
    icon = _write(user_folder().absolute() / "battlemat.ico", windows_icon())
    try:
        link = shortcut(windowless, command[1:], folder, icon, _PURPOSE)
    except OSError as error:
        raise FileError(windowless, f"Windows made no shortcut to it ({cause_of(error)})") from None
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    places = _with_desktop(roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs")
    return [_write(place / f"{_NAME}.lnk", link) for place in places]


def windows_icon() -> bytes:
    """As an .ico file."""
    picture = _icon(256)
    return struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture
