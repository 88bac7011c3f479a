import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLibraryInfo

from bandit_gui.ui.system import why_no_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the advice is for Linux")
PLUGINS = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def test_without_a_display_it_points_to_the_command_line():
    advice = why_no_window(PLUGINS, "")
    assert "no display" in advice and "bandit-gui run" in advice


@pytest.mark.parametrize(("variable", "library"), [("DISPLAY", "XcbQpa"), ("WAYLAND_DISPLAY", "Wayland")])
def test_a_missing_library_is_named_with_what_to_install(variable, library, tmp_path, monkeypatch):
    # Away from Qt's folder, a plugin cannot find the libraries that it needs.
    shutil.copytree(PLUGINS / "platforms", tmp_path / "platforms")
    monkeypatch.setenv(variable, "desktop")
    advice = why_no_window(tmp_path, "")
    assert f"libQt6{library}" in advice and "sudo apt install" in advice
