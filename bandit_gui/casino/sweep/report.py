"""Moved to `sweeping`."""

from bandit_gui.sweeping.report import SweepReport as SweepReport
from bandit_gui.sweeping.report import reporting as reporting
