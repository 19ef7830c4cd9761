"""A desktop launcher that starts this installation with no terminal."""

import io
import os
import platform
import plistlib
import re
import shlex
import struct
import sys
import uuid
from pathlib import Path

import platformdirs
import pygame

from game.files.disk import make_folder, read_bytes, write_atomically
from game.files.errors import FileError
from game.files.folders import bundled, user_folder

_NAME = "Battlemat"
_PURPOSE = "Tactical battles for tabletop role-playing games"
_BUNDLE_ID = "local.battlemat.launcher"
_ARGUMENTS = ("-m", "game")
# So that a dock knows the window for the launcher's own.
_WINDOW_CLASS = "export SDL_VIDEO_X11_WMCLASS=battlemat SDL_VIDEO_WAYLAND_WMCLASS=battlemat;"
_LINK_CLASS = uuid.UUID("00021401-0000-0000-c000-000000000046")
_MAX_PATH = 260
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def add_launcher() -> list[Path]:
    """Makes it, or brings it up to date, and says where. Raises FileError."""
    # Not resolved: a virtual environment's Python is a link, and is known by the link's place.
    python = Path(sys.executable)
    # `-m` looks in the working folder first, so this copy runs even if another is installed.
    folder = Path(__file__).resolve().parents[2]
    for path in (python, folder, user_folder()):
        if _UNWRITABLE.search(str(path)):
            raise FileError(path, "a launcher cannot hold some of the characters in this name")
    add = {"win32": _add_on_windows, "darwin": _add_on_macos}.get(sys.platform, _add_on_linux)
    return add(python, folder)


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


def _add_on_linux(python: Path, folder: Path) -> list[Path]:
    icon = _write(user_folder().absolute() / "battlemat.png", _icon(256))
    # Through a shell, since the program's own name may hold neither "=" nor "%".
    command = ("/bin/sh", "-c", f'{_WINDOW_CLASS} exec "$0" "$@"', str(python), *_ARGUMENTS)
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


def _add_on_macos(python: Path, folder: Path) -> list[Path]:
    bundle = Path.home() / "Applications" / f"{_NAME}.app"
    contents = bundle / "Contents"
    description = contents / "Info.plist"
    if description.exists() and _BUNDLE_ID.encode() not in read_bytes(description):
        raise FileError(bundle, "another program has this name, so move or rename it first")
    command = shlex.join([str(python), *_ARGUMENTS])
    script = f"#!/bin/sh\ncd {shlex.quote(str(folder))} && exec {command}\n"
    _write(contents / "MacOS" / _NAME, script.encode(), executable=True)
    picture = _icon(512)
    icons = struct.pack(">4sI4sI", b"icns", len(picture) + 16, b"ic09", len(picture) + 8) + picture
    _write(contents / "Resources" / f"{_NAME}.icns", icons)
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


# Windows


def _add_on_windows(python: Path, folder: Path) -> list[Path]:
    windowless = python.with_name("pythonw.exe")
    if not windowless.exists():
        raise FileError(windowless, "it is missing, and Python needs it to run with no console")
    picture = _icon(256)
    icons = struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture
    icon = _write(user_folder().absolute() / "battlemat.ico", icons)
    link = _shell_link(windowless, folder, icon)
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    places = _with_desktop(roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs")
    return [_write(place / f"{_NAME}.lnk", link) for place in places]


def _shell_link(target: Path, folder: Path, icon: Path) -> bytes:
    """A shortcut in the MS-SHLLINK format that names its target by path alone."""
    wide = str(target).encode("utf-16-le")
    if len(wide) >= 2 * _MAX_PATH:
        raise FileError(target, f"a shortcut cannot hold a path of {_MAX_PATH} characters or more")
    # HasName, HasWorkingDir, HasArguments, HasIconLocation, IsUnicode, ForceNoLinkInfo,
    # HasExpString and PreferEnvironmentPath.
    flags = 0x4 | 0x10 | 0x20 | 0x40 | 0x80 | 0x100 | 0x200 | 0x2000000
    header = struct.pack("<I16sI36xI12x", 76, _LINK_CLASS.bytes_le, flags, 1)
    words = _PURPOSE, str(folder), " ".join(_ARGUMENTS), str(icon)
    encoded = (each.encode("utf-16-le") for each in words)
    strings = b"".join(struct.pack("<H", len(each) // 2) + each for each in encoded)
    narrow = str(target).encode("ascii", "replace")
    return header + strings + struct.pack("<2I260s520s4x", 788, 0xA0000001, narrow, wide)
