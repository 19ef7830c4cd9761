# What PyInstaller puts in the build. `python run.py build` runs it.
import sys
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from game import __version__
from game.files.launcher import macos_icon, windows_icon
from run import ROOT, libraries

fonts = Path(find_spec("pygame_gui").origin).parent
data = [
    (ROOT / "assets", "game/data/assets"),
    (ROOT / "maps", "game/data/maps"),
    # The package is never imported: it only has to be found.
    (fonts / "__init__.py", "pygame_gui"),
    (fonts / "data/NotoSans*-Regular.*", "pygame_gui/data"),
    (fonts / "data/NotoSans*-Bold.*", "pygame_gui/data"),
]
# For the libraries' licences.
for library in map(Requirement, libraries("")):
    if not library.marker or library.marker.evaluate():
        data += copy_metadata(library.name, recursive=True)

analysis = Analysis(
    [Path(SPECPATH, "entry.py")],
    pathex=[ROOT],
    datas=data,
    # Its compiled modules import one another, where PyInstaller cannot see.
    hiddenimports=collect_submodules("chardet"),
    excludes=[
        "hypothesis", "mypy", "pygame_gui", "pytest", "readline", "scipy", "setuptools", "tkinter",
    ],
    # numba keeps a kernel under the path of its source file.
    module_collection_mode={"game.board": "py"},
)
# Every Linux has these, and its graphics drivers may need newer ones than the builder's.
system = ("libstdc++.so", "libgcc_s.so")
binaries = [each for each in analysis.binaries if not each[0].startswith(system)]

icon = None
if sys.platform == "win32":
    (icon := Path(workpath, "battlemat.ico")).write_bytes(windows_icon())
elif sys.platform == "darwin":
    (icon := Path(workpath, "battlemat.icns")).write_bytes(macos_icon())

modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


programs = [program("Battlemat", console=False)]
if sys.platform == "win32":
    # There, a program either always opens a console or cannot print to one.
    programs.append(program("battlemat-cli", console=True))
folder = COLLECT(*programs, binaries, analysis.datas, name="Battlemat", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Battlemat.app",
        icon=str(icon),
        bundle_identifier="local.battlemat",
        version=__version__,
    )
