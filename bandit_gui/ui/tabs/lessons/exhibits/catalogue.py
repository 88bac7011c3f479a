"""Which exhibit shows which activity."""

from bandit_gui.lessons.activities.games import Hire, LookThenLeap, Play, PlayOnRecord
from bandit_gui.lessons.activities.simulations import Compare, Demonstrate, Nights, Slide, Think
from bandit_gui.lessons.activities.worlds import Iterate, Learn, Steer, Watch
from bandit_gui.ui.tabs.lessons.exhibits import simulations
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.exhibits.hiring import CutoffSlider, HiringGame
from bandit_gui.ui.tabs.lessons.exhibits.nights import NightsRun
from bandit_gui.ui.tabs.lessons.exhibits.pulling import PullingGame, RecordedGame
from bandit_gui.ui.tabs.lessons.exhibits.sliding import SlidingRun
from bandit_gui.ui.tabs.lessons.exhibits.thinking import ThinkingRun
from bandit_gui.ui.tabs.lessons.exhibits.worlds import IteratingRun, SteeringRun

EXHIBITS: dict[type, type[Exhibit]] = {
    Compare: simulations.CompareRun,
    Slide: SlidingRun,
    Nights: NightsRun,
    Think: ThinkingRun,
    Demonstrate: simulations.DemonstrationRun,
    Learn: simulations.LearnRun,
    Watch: simulations.WatchRun,
    Steer: SteeringRun,
    Iterate: IteratingRun,
    Play: PullingGame,
    PlayOnRecord: RecordedGame,
    Hire: HiringGame,
    LookThenLeap: CutoffSlider,
}
