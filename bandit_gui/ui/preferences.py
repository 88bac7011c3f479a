"""What the app remembers between launches, and where."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings, Signal

from bandit_gui.files.home.folder import home_folder
from bandit_gui.files.storage import NotWritten, delete, write_bytes

T = TypeVar("T")


class _Work(QObject):
    remembered = Signal()


work = _Work()


def data_folder(*parts: str) -> Path:
    """The user's own folder for preferences, games, recovery copies and the log. It may not exist yet."""
    return home_folder().joinpath(*parts)


def _store() -> QSettings:
    return QSettings(str(data_folder("preferences.ini")), QSettings.Format.IniFormat)


def recall(key: str, default: T) -> T:
    """A remembered value of the default's type. A damaged file can hold anything, and gives the default."""
    value = _store().value(key)
    if isinstance(value, str) and isinstance(default, bool):
        value = {"true": True, "false": False}.get(value)
    elif isinstance(value, str) and isinstance(default, int):
        value = int(value) if value.isdecimal() and len(value) < 10 else None
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def remember_work(key: str, value: str) -> None:
    """For what the user would miss, such as lesson progress: the window warns if it is not written."""
    remember(key, value)
    work.remembered.emit()


def write_out() -> None:
    """Write what Qt still holds in memory, or raise NotWritten. Safe on any thread."""
    store = _store()
    store.sync()
    if store.status() == QSettings.Status.AccessError:
        probe = data_folder("preferences.probe")  # Qt names no cause, so a write of our own must find it
        write_bytes(probe, bytes(65_536), make_folder=True)
        delete(probe)
        raise NotWritten("save", Path(store.fileName()), "the file preferences.ini is read-only or in use")
