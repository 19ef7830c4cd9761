import subprocess
import sys


def test_the_start_screen_imports_none_of_the_screens_that_it_leads_to():
    code = "import sys, game.ui.main; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    screens = [
        name for name in run.stdout.split() if name.endswith(".screen") and "kit" not in name
    ]
    assert screens == ["game.ui.start.screen"]
    assert "numba" not in run.stdout.split()
