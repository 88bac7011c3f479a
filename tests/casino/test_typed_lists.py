"""Machines that pay a typed list, in the order in which they are pulled."""

import pytest

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.standings import verdict
from bandit_gui.casino.tracing import tracing
from bandit_gui.core import words
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from tests.helpers import experiment, normals, spec

SLIDE = [spec("in_order", values=[3, 100]), spec("in_order", values=[14, 2, -10]), *normals(1, sd=0)]


@pytest.mark.parametrize("runs", [1, 4, 50])
def test_a_worked_example_is_replayed_exactly(runs):
    """Greedy tries each once, stays on B at 14 and at 8, leaves it at 2, and then stays on A."""
    setup = experiment(SLIDE, "greedy", rounds=8, runs=runs)
    (traced,) = finish(tracing(setup, runs))
    assert sorted(traced.payouts[:3]) == [1, 3, 14] and traced.payouts[3:].tolist() == [2, -10, 100, 3, 100]
    assert result_of(setup).payoff_curves().mean[0, -1] * 8 == pytest.approx(213)


def test_late_payouts_do_not_stop_a_list_from_moving_on():
    (traced,) = finish(tracing(experiment(SLIDE[1:2], "greedy", rounds=4, feedback={"batch": 9})))
    assert traced.payouts.tolist() == [14, 2, -10, 14]


def test_in_a_game_each_player_goes_through_the_list_at_their_own_pace():
    game = deal_game(experiment(SLIDE, "greedy"), 8, 3)
    a, b, c = (game.deal.order.index(machine) for machine in range(3))
    for place in (c, b, a, b, c, a):
        game = game.pull(place)
    assert game.you.paid.tolist() == [1, 14, 3, 2, 1, 100] and game.deal.rivals[0].totals[-1] == 213


def test_a_game_keeps_a_worked_examples_order_but_hides_the_best_of_its_random_machines():
    setup = experiment([*SLIDE, spec("drawn", count=3)], "greedy")
    orders = {deal_game(setup, 2, seed).deal.order for seed in range(8)}
    assert {order[:3] for order in orders} == {(0, 1, 2)} and len(orders) > 1


def test_the_verdict_says_why_payoff_and_regret_can_disagree():
    assert "list's average" in verdict(result_of(experiment(SLIDE, "greedy", rounds=4, runs=1)))
    assert "list's average" not in verdict(result_of(experiment(SLIDE[2:], "greedy", rounds=4, runs=1)))


def test_a_list_cannot_swap():
    assert "cannot change" in experiment(SLIDE, "greedy", change={"type": "switch"}).problem()


@pytest.mark.parametrize(
    ("marks", "text", "numbers"),
    [
        (".,", "3, 14,  14 1,000.5; −2,", [3, 14, 14, 1000.5, -2]),
        (",.", "3,5; 14, 1.000,5", [3.5, 14, 1000.5]),
        (".,", "3,14,14,18", [3, 14, 14, 18]),
        (".,", "1.5,-2", [1.5, -2]),
        (".,", "1,000", [1000]),
        (".,", "100,200,300", None),
        (".,", "3,1,000,5", None),
        (".,", "3,14", None),
        (",.", "3,14,14", None),
    ],
)
def test_typing_a_list(marks, text, numbers, monkeypatch):
    monkeypatch.setattr(words, "MARKS", words.NumberMarks(*marks))
    if numbers:
        assert words.read_typed_list(text) == numbers
    else:
        with pytest.raises(InputError, match="one number or several"):
            words.read_typed_list(text)
