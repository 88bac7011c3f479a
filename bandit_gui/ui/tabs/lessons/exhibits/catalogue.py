"""Which exhibit shows which activity."""

from bandit_gui.lessons import activities
from bandit_gui.ui.tabs.lessons.exhibits import simulations
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.exhibits.hiring import CutoffSlider, HiringGame
from bandit_gui.ui.tabs.lessons.exhibits.nights import NightsRun
from bandit_gui.ui.tabs.lessons.exhibits.pulling import PullingGame, RecordedGame
from bandit_gui.ui.tabs.lessons.exhibits.sliding import SlidingRun
from bandit_gui.ui.tabs.lessons.exhibits.thinking import ThinkingRun
from bandit_gui.ui.tabs.lessons.exhibits.worlds import IteratingRun, SteeringRun

EXHIBITS: dict[type, type[Exhibit]] = {
    activities.Compare: simulations.CompareRun,
    activities.Slide: SlidingRun,
    activities.Nights: NightsRun,
    activities.Think: ThinkingRun,
    activities.Demonstrate: simulations.DemonstrationRun,
    activities.Learn: simulations.LearnRun,
    activities.Watch: simulations.WatchRun,
    activities.Steer: SteeringRun,
    activities.Iterate: IteratingRun,
    activities.Play: PullingGame,
    activities.PlayOnRecord: RecordedGame,
    activities.Hire: HiringGame,
    activities.LookThenLeap: CutoffSlider,
}
