"""The kinds of activity that a lesson file can name."""

from typing import TypeAlias

from bandit_gui.lessons.activities.games import Hire, LookThenLeap, Play, PlayOnRecord
from bandit_gui.lessons.activities.simulations import Compare, Demonstrate, Nights, Slide, Think
from bandit_gui.lessons.activities.worlds import Iterate, Learn, Steer, Watch

AnyActivity: TypeAlias = (
    Compare
    | Slide
    | Think
    | Nights
    | Learn
    | Watch
    | Steer
    | Iterate
    | Demonstrate
    | Play
    | PlayOnRecord
    | Hire
    | LookThenLeap
)
