"""The `bandit-gui` command."""

from bandit_gui.cli.main import main

__all__ = ["main"]
