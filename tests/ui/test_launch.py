import os
import subprocess
import sys

# The kernels are started as soon as the first frame is up.
LAUNCH = """
import os, runpy, sys, threading

def note(event, details):
    if event == "import" and threading.current_thread() is threading.main_thread():
        waited_for.add(details[0])

waited_for = set()
sys.addaudithook(note)
import game.ui.main

def report(_):
    print(*list(sys.modules))
    print(*waited_for, flush=True)
    os._exit(0)

game.ui.main.compile_in_background = report
sys.argv = ["battlemat"]
runpy.run_module("game", run_name="__main__")
"""
SLOW_TO_IMPORT = {
    "filelock",
    "game.ai",
    "numba",
    "pydantic",
    "pygame_gui",
    "rich",
    "tomlkit",
    "typer",
}


def test_the_start_screen_waits_for_no_other_screen_and_no_library_that_it_does_not_use():
    run = subprocess.run(
        [sys.executable, "-c", LAUNCH], env=os.environ | {"SDL_VIDEODRIVER": "dummy"},
        capture_output=True, text=True, check=True,
    )  # fmt: skip
    modules, waited_for = (set(line.split()) for line in run.stdout.splitlines()[-2:])
    screens = {name for name in modules if name.endswith(".screen")}
    assert screens == {"game.ui.kit.screen", "game.ui.screens.start.screen"}
    assert modules & SLOW_TO_IMPORT == set()
    # The thread that paints the thumbnails may have begun on Pillow.
    assert waited_for & {"numpy", "PIL"} == {"numpy"}
