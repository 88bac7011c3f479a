"""The tabs, in order."""

from bandit_gui.ui.classroom.tab import ClassTab
from bandit_gui.ui.compare.tab import CompareTab
from bandit_gui.ui.gridworld.tab import GridworldTab
from bandit_gui.ui.lessons.tab import LessonsTab
from bandit_gui.ui.play.tab import PlayTab
from bandit_gui.ui.shell.tab import Tab
from bandit_gui.ui.sweep.tab import SweepTab

TABS: tuple[type[Tab], ...] = (PlayTab, CompareTab, SweepTab, GridworldTab, LessonsTab, ClassTab)
