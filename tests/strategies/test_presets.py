"""Each preset shows what its description says."""

import pytest
from msgspec.structs import replace

from bandit_gui.casino.simulate import result_of
from bandit_gui.core.settings import changed
from bandit_gui.files.experiments import preset
from tests.helpers import rows_of


def regrets(setup):
    return {row.name: row.regret for row in rows_of(replace(setup, runs=setup.runs // 4))}


@pytest.mark.parametrize(
    ("name", "better", "worse"),
    [
        ("champions", ["Gittins"], ["Thompson", "KL-UCB", "UCB", "Explore(100)", "ε-greedy 0.1"]),
        ("nine-coins", ["Thompson", "KL-UCB"], ["MOSS", "ε-greedy 0.1", "UCB1", "EXP3 γ=0.1"]),
        ("close-means", ["ε-greedy 0.1", "Thompson"], ["Explore(4)", "Explore(32)"]),
        ("hundred-machines", ["Gittins"], ["Explore(100)", "Explore(800)", "Eps-Stat", "Eps-Dyn"]),
        ("rare-jackpot", ["UCB c=10", "ε-greedy 0.1"], ["Greedy", "Explore(24)"]),
        ("iowa", ["Gittins"], ["Random", "Win-stay, lose-shift"]),
        (
            "restless-four",
            ["Discounted UCB", "Discounted Thompson", "ε-greedy 0.1, step 0.1"],
            ["Thompson", "ε-greedy 0.1"],
        ),
        (
            "swapping",
            ["Discounted UCB", "Discounted Thompson", "ε-greedy 0.1, step 0.1"],
            ["Thompson", "ε-greedy 0.1"],
        ),
        ("sudden-changes", ["Change detector"], ["Discounted Thompson", "KL-UCB"]),
        ("perfect-play", ["Perfect play"], ["Gittins", "Thompson", "Greedy", "Win-stay, lose-shift"]),
        ("testbed", ["ε-greedy 0.1", "ε-greedy 0.01"], ["Greedy"]),
        ("testbed-optimistic", ["Optimistic start 5"], ["ε-greedy 0.1, step 0.1"]),
        ("testbed-ucb", ["UCB c=2"], ["ε-greedy 0.1"]),
        ("testbed-gradient", ["Gradient α=0.1", "Gradient α=0.4"], ["Gradient α=0.1, no baseline"]),
    ],
)
def test_who_does_better(name, better, worse):
    setup = preset(name)
    named = dict(zip(setup.strategy_names(), setup.strategies, strict=True))
    regret = regrets(replace(setup, strategies=tuple(named[each] for each in better + worse)))
    assert setup.title and setup.description
    assert max(regret[each] for each in better) < min(regret[each] for each in worse)


def test_the_iowa_decks_lose_or_gain_25():
    assert [deck.expected() for deck in preset("iowa").machines] == pytest.approx([-25, -25, 25, 25])


def test_ucb_spikes_in_round_11():
    payoff = result_of(replace(preset("testbed-ucb"), rounds=15)).recent_payoff_curves()[0]
    assert payoff.argmax() + 1 == 11


def test_each_strategy_of_the_study_does_best_at_a_middling_value():
    study = preset("testbed-study")
    for player, field in zip(study.strategies, ["epsilon", "step", "c", "start_value"], strict=True):
        trio = tuple(changed(player, **{field: getattr(player, field) * factor}) for factor in (1 / 16, 1, 8))
        low, middling, high = regrets(replace(study, strategies=trio)).values()
        assert middling < min(low, high)
