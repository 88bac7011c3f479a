"""Python files as users write them. Each leaves a mark beside itself when it runs."""

from msgspec.structs import replace

from bandit_gui.strategies.python_file import PythonFile
from tests.helpers import experiment, normals

MARK = "open(__file__ + '.ran', 'w').close()\n"
# Its lines are the file's 2 to 8.
STEADY = """class Mine:
    def __init__(self, machines, rounds, rng):
        self.rng, self.round = rng, 1
    def choose(self):
        return {choice}
    def update(self, machine, payout):
        self.round += 1
"""


def write(path, choice="0", more=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text(MARK + STEADY.format(choice=choice) + more)
    return path


def has_run(path):
    """Since this was last asked."""
    mark = path.with_name(path.name + ".ran")
    found = mark.exists()
    mark.unlink(missing_ok=True)
    return found


def setup_with(path, class_name="Mine", **settings):
    """UCB and then the class, on machines where each pull of the first costs 2 and of the second 1."""
    setup = experiment(normals(1, 2, 3), "ucb", **{"rounds": 10, "runs": 3} | settings)
    return replace(setup, strategies=(*setup.strategies, PythonFile(file=str(path), class_name=class_name)))
