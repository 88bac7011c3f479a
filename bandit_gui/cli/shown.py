"""The process behind `results.open_in_window()`: it reads a setup from its input, opens it, and runs it."""

import os
import sys

from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.worlds import WORLD
from bandit_gui.ui.system import require_qt


def main(suffix: str) -> int:
    data = sys.stdin.buffer.read()
    setup = WORLD.decode(data) if suffix == WORLD.suffix else EXPERIMENT.decode(data)
    require_qt()
    from bandit_gui.ui.app import open_window
    from bandit_gui.ui.window.main_window import MainWindow
    from bandit_gui.ui.window.showing import show_and_run

    def arrive(window: MainWindow) -> None:
        print("up", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads on
        show_and_run(window, setup)

    return open_window(None, arrive)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
