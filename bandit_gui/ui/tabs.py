"""The tabs, in order."""

from bandit_gui.ui.compare.tab import CompareTab
from bandit_gui.ui.shell.tab import Tab

TABS: tuple[type[Tab], ...] = (CompareTab,)
