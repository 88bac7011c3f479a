"""What goes into the frozen app, of all that PyInstaller finds."""

import re
import sys

LAZY_MODULES = [
    *("python_calamine", "charset_normalizer"),
    # For users' own strategies, which can import only what is here.
    *("bisect", "cmath", "collections", "copy", "csv", "dataclasses", "decimal", "fractions", "functools"),
    *("heapq", "itertools", "json", "math", "operator", "pprint", "random", "statistics", "time", "typing"),
]
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "DBus", "UiTools", "PrintSupport")),
    *(f"pyqtgraph.{name}" for name in ("examples", "opengl", "jupyter")),
    *("setuptools", "tkinter", "sqlite3", "curses", "readline"),
    *("matplotlib", "pandas"),  # for scripts and notebooks, not the app
    # Fitting needs only scipy.optimize, and what that imports as it loads.
    *(
        f"scipy.{name}"
        for name in ("cluster", "datasets", "differentiate", "fftpack", "integrate", "interpolate")
    ),
    *(f"scipy.{name}" for name in ("io", "ndimage", "odr", "signal", "stats")),
    # Python does without these, each of which would bring a library of the build machine along.
    *("ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "_uuid"),
]

_UNUSED_FILES = re.compile(
    r"""
    Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS|EglFs|WlShell|WaylandEgl)
    | /translations/
    | opengl32sw
    | /plugins/(egldeviceintegrations|generic|tls|networkinformation|xcbglintegrations|wayland-graphics-)
    | /plugins/imageformats/(?!(lib)?qsvg)
    | /plugins/platforms/(?!(lib)?q(xcb|wayland-generic|windows|cocoa|offscreen))
    | /plugins/wayland-shell-integration/(?!libxdg-shell)
    | virtualkeyboardplugin
    | ^(api-ms-win-|ucrtbase)  # part of Windows 10 and later
    """,
    re.VERBOSE,
)
# A Linux desktop has its own libraries, which suit its drivers and fonts. But it often lacks these small
# ones, and installing them would take root.
CARRIED_LIBRARIES = tuple(
    f"libxcb-{name}" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")
)


def is_wanted(name: str, source: str) -> bool:
    """`name` is the file's place in the frozen app, and `source` where it comes from."""
    if _UNUSED_FILES.search(name.replace("\\", "/")):
        return False
    if sys.platform == "linux" and is_system_library(name, source):
        return name.startswith(CARRIED_LIBRARIES)
    return True


def is_system_library(name: str, source: str) -> bool:
    from_system = source.startswith(("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"))
    return from_system and "/" not in name and not name.startswith("libpython")
