"""What the app remembers between launches, and where."""

import os
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings, QStandardPaths

T = TypeVar("T")
HOME_VARIABLE = "BANDIT_GUI_HOME"


def data_folder(*parts: str) -> Path:
    """The user's own folder for preferences, games, recovery copies and the log. It may not exist yet."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get(HOME_VARIABLE) or Path(standard, "bandit-gui"), *parts)


def _store() -> QSettings:
    return QSettings(str(data_folder("preferences.ini")), QSettings.Format.IniFormat)


def recall(key: str, default: T) -> T:
    """A remembered value, of the default's type."""
    return cast(T, _store().value(key, default, type(default)))


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)
