"""A Windows shortcut, made by Windows itself through its IShellLink interface."""

import ctypes
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
# The methods' places in their interfaces' tables.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 9, 11, 17, 20


def shortcut(target: Path, arguments: list[str], folder: Path, icon: Path, purpose: str) -> bytes:
    """The content of a .lnk file. Raises OSError."""
    if sys.platform != "win32":
        raise OSError("this is not Windows")

    def call(interface: ctypes.c_void_p, method: int, *values: object) -> None:
        table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(values)))
        signature(table[method])(interface, *values)

    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as stack:
        # It fails, harmlessly, if this thread has already started COM in another mode.
        if ctypes.windll.ole32.CoInitialize(None) >= 0:
            stack.callback(ctypes.windll.ole32.CoUninitialize)
        create = ctypes.oledll.ole32.CoCreateInstance
        create(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(link))
        stack.callback(call, link, _RELEASE)
        call(link, _SET_PATH, str(target))
        call(link, _SET_ARGUMENTS, subprocess.list2cmdline(arguments))
        call(link, _SET_FOLDER, str(folder))
        call(link, _SET_ICON, str(icon), 0)
        call(link, _SET_DESCRIPTION, purpose)
        call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
        stack.callback(call, file, _RELEASE)
        scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        path = Path(scratch, "shortcut.lnk")
        call(file, _SAVE, str(path), 0)
        return path.read_bytes()
