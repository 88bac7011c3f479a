import os

from PySide6.QtWidgets import QApplication

from tests.ui.monkey import Monkey

WANTED = {"run", "stop", "edit", "choose", "tab", "menu", "file", "close"}


def test_thousands_of_random_actions_raise_nothing(open_window, tmp_path):
    """pytest-qt fails it on any exception or Qt warning, and the fixture on a leaked thread or process."""
    (tmp_path / "files").mkdir()
    monkey = Monkey(int(os.environ.get("MONKEY_SEED", "1")), open_window, tmp_path / "files")
    monkey.run(2000)
    while not set(monkey.deeds) >= WANTED and monkey.deeds.total() < 20_000:  # timing makes each walk differ
        monkey.run(100)
    QApplication.clipboard().clear()
    assert set(monkey.deeds) >= WANTED
