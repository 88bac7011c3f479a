"""The layout of a table, for the main window."""

from bandit_gui.files.tables.options import Layout

__all__ = ["Layout"]
