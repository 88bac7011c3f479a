"""Says what to do when Qt cannot start, instead of letting it abort. Importable without Qt."""

import ctypes
import os
import sys
from pathlib import Path

from bandit_gui.core.errors import InputError

_INSTALL = """On Debian or Ubuntu, run:
  sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \\
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libwayland-cursor0 libwayland-egl1
On Fedora, run:
  sudo dnf install mesa-libEGL mesa-libGL libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms"""
_WITHOUT_WINDOW = "`bandit-gui run --preset four-machines` works without a window."


def require_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise InputError(_missing_library(error)) from None


def why_no_window(plugins: Path, qt_says: str) -> str:
    """The advice for when Qt has found no way to show a window."""
    if sys.platform == "linux":
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not display:
            return (
                f"There is no display. Start it from a desktop, or connect with `ssh -X`.\n{_WITHOUT_WINDOW}"
            )
        wanted = "libqxcb.so" if os.environ.get("DISPLAY") else "libqwayland*.so"
        try:
            for plugin in plugins.glob(f"platforms/{wanted}"):
                ctypes.CDLL(str(plugin))
        except OSError as error:
            return _missing_library(error.__cause__ or error)  # a frozen build wraps the one that names it
        if "QT_QPA_PLATFORM" not in os.environ:
            return f'The display "{display}" does not answer. Start it from a desktop.\n{_WITHOUT_WINDOW}'
    return f"The window cannot open: {qt_says.strip()}\n{_WITHOUT_WINDOW}"


def _missing_library(error: BaseException) -> str:
    advice = _INSTALL if sys.platform == "linux" else "Install the app again."
    return f"The window needs a library that is missing ({error}).\n{advice}"
