import re

from bandit_gui.strategies.averages import EpsilonGreedy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.gists import gist


def test_every_strategy_has_a_gist_of_its_own_without_a_symbol():
    gists = [gist(kind()) for kind in STRATEGIES if kind is not Formula]
    assert len(set(gists)) == len(gists)
    assert all(re.fullmatch(r"[A-Za-z0-9 ,:%]{5,30}", each) and " q" not in each for each in gists)


def test_a_gist_follows_the_settings():
    assert "25%" in gist(EpsilonGreedy(epsilon=0.25))
    assert "%" not in gist(EpsilonGreedy(epsilon=1, schedule="linear"))
    assert gist(Formula()) == Formula().formula()
