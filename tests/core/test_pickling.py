import pickle

import pytest

from bandit_gui.casino.machines import Bernoulli
from bandit_gui.files.experiments import presets


@pytest.mark.parametrize("settings", [Bernoulli(), Bernoulli(trials=7), *presets().values()])
def test_settings_reach_another_process_whole(settings):
    assert pickle.loads(pickle.dumps(settings)) == settings
