"""Loading and saving."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from bandit_gui.api.outcome import AnyPath
from bandit_gui.api.tables import read_table
from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.files import experiments
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.storage import FileFormat
from bandit_gui.files.tables.suffixes import is_table
from bandit_gui.files.worlds import WORLD, world_presets
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.python_file import PythonFile, allow, full_path, strategies_in

if TYPE_CHECKING:
    from bandit_gui.casino.classroom.challenge import Challenge, Result
    from bandit_gui.casino.game.game import Game


def load(path: AnyPath, **table_options: Any) -> Any:
    """By its suffix: an `Experiment`, `WorldSetup`, `Game`, `Challenge`, `ChallengeResult` or `Table`.

    It never runs code. Options such as `payout="sales"` say how to read a CSV or a spreadsheet.
    """
    path = _as_path(path)
    if path.suffix.lower() == ".py":
        raise InputError(f"{path.name} is Python code, which load never runs. Give it to load_strategies.")
    if is_table(path):
        return read_table(path, table_options)
    for name in table_options:
        raise InputError(f"{name} is for a table, such as a CSV or xlsx file.")
    file_format = next((each for each in _formats() if each.suffix == path.suffix.lower()), EXPERIMENT)
    content = file_format.load(path)
    if _waits_for_word(content):
        raise InputError(
            f"{path.name} holds the truth about a class challenge. Type the teacher's word in the app first."
        )
    return content


def _waits_for_word(content: object) -> bool:
    from bandit_gui.casino.game.game import Game  # late, like the formats
    from bandit_gui.files.home.folder import home_folder
    from bandit_gui.files.home.made import MadeChallenges
    from bandit_gui.files.home.marks import Marks

    if not (isinstance(content, Game) and content.sealed):
        return False
    home = home_folder()
    return not (content.challenge in MadeChallenges(home) or Marks(home).is_unlocked(content.challenge))


def load_strategies(path: AnyPath) -> list[PythonFile]:
    """Run a Python file that you trust, and give its strategies. An experiment that names it may then run."""
    allow(path := full_path(_as_path(path)), here=True)
    return strategies_in(path)


def save(content: "Experiment | WorldSetup | Game | Challenge | Result", path: AnyPath) -> None:
    """Write a file that `load` and the window open."""
    path, file_format = _as_path(path), format_of(content)
    if path.suffix.lower() != file_format.suffix:
        raise InputError(f"The name of this {file_format.noun} must end in {file_format.suffix}.")
    file_format.save(path, content)


def format_of(content: object) -> FileFormat[Any]:
    for strategy in content.strategies if isinstance(content, Experiment) else ():
        if type(strategy) not in (*STRATEGIES, PythonFile):
            raise InputError(
                f"{strategy.default_name(1)} exists only in this Python, so no file or window can hold it. "
                "Put the class in a file of its own, and add it with load_strategies."
            )
    for each in _formats():
        if isinstance(content, each.content):
            return each
    raise InputError(f"A {type(content).__name__} is no experiment, world, game, challenge or its result.")


def presets() -> dict[str, Experiment | WorldSetup]:
    """The experiments and worlds that come with the app, by name."""
    return {**experiments.presets(), **world_presets()}


def preset(name: str) -> Any:
    """The `Experiment` or `WorldSetup` of that name, such as "four-machines" or "cliff"."""
    if name not in (known := presets()):
        raise InputError(f'There is no preset called "{name}". The presets are: {", ".join(known)}.')
    return known[name]


def _formats() -> tuple[FileFormat[Any], ...]:
    from bandit_gui.files import challenges, games  # late, to keep the command line's start quick

    return EXPERIMENT, WORLD, games.GAME, challenges.CHALLENGE, challenges.RESULT


def _as_path(path: AnyPath) -> Path:
    try:
        return Path(path).expanduser()
    except TypeError:
        raise InputError(f"Give a file's name, and not a {type(path).__name__}.") from None
