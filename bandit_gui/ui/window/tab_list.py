"""The tabs, in order."""

from bandit_gui.ui.documents.tab import Tab
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.tabs.sweep.tab import SweepTab

# A tab's key names its page of the manual, and is remembered between launches.
TAB_KEYS: dict[type[Tab], str] = {
    PlayTab: "play",
    CompareTab: "compare",
    SweepTab: "sweep",
    GridworldTab: "gridworld",
    LessonsTab: "lessons",
    ClassTab: "class",
}
TABS = tuple(TAB_KEYS)
