"""The answer about a table, against scipy, published figures, and tables whose truth is known."""

import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from bandit_gui.casino import standings
from bandit_gui.casino.answering.answer import answer_of, finding_of
from bandit_gui.casino.answering.horizon import on_terms, terms_of
from bandit_gui.casino.answering.planning import pulls_to_show
from bandit_gui.casino.answering.worth import Pays, ab_test, shipping_round
from bandit_gui.casino.changes import Drift, Switch
from bandit_gui.casino.even_split import even_split
from bandit_gui.casino.floor import starting_means
from bandit_gui.casino.game.payouts import draw_table
from bandit_gui.casino.inference.differences import chance_of_such_gaps
from bandit_gui.casino.inference.doubt import Doubt
from bandit_gui.casino.inference.samples import Samples
from bandit_gui.casino.lower_bound import why_no_bound
from bandit_gui.casino.machines import Bernoulli, Normal
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.averages import EpsilonGreedy
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle, Random
from bandit_gui.strategies.situation import Feedback
from bandit_gui.strategies.thompson import Thompson
from tests.casino.made_up_tables import KINDS, calibrate, counted, race, recorded

THREE = counted((80, 1500), (80, 1200), (50, 1000))
PLAIN = counted((200, 1000), (600, 1000))


def found(machines):
    return finding_of(race(machines))


def test_chances_and_losses_match_integration():
    rows = found(THREE).rows
    assert [row.chance_best for row in rows] == pytest.approx([0.0647, 0.8927, 0.0425], abs=2e-4)
    assert [row.expected_loss for row in rows] == pytest.approx([0.01392, 0.00046, 0.01695], abs=1e-5)


@pytest.mark.parametrize(("wins", "trials"), [(1, 3), (7, 40), (990, 1000), (3, 10**12)])
def test_a_count_has_the_beta_interval(wins, trials):
    row = found(counted((wins, trials), (1, 2))).rows[0]
    low, high = stats.beta(wins + 1, trials - wins + 1).ppf([0.025, 0.975])
    assert (row.mean_low, row.mean_high) == pytest.approx((low, high), abs=(high - low) / 500)


def test_the_largest_counts_keep_their_digits():
    row = found(counted((10**14, 10**15), (1, 2))).rows[0]
    assert (row.mean - row.mean_low, row.mean_high - row.mean) == pytest.approx([1.96 * 9e-17**0.5] * 2, 1e-3)


def test_symmetric_amounts_have_students_interval_at_any_offset():
    rows = 1e9 + np.arange(12.0)
    row = found(recorded(rows, rows - 5e8)).rows[0]
    expected = stats.t.interval(0.95, 11, rows.mean(), stats.sem(rows))
    assert (row.mean_low, row.mean_high) == pytest.approx(expected, abs=0.005)


def test_rows_of_wins_and_their_counts_get_one_answer():
    as_rows = recorded(*(np.arange(each.trials) < round(each.p * each.trials) for each in THREE))
    assert answer_of(result_of(race(as_rows))).facts() == answer_of(result_of(race(THREE))).facts()


def test_the_chance_of_such_gaps_matches_the_usual_tests():
    table = [[100, 900], [128, 872]]
    expected = stats.chi2_contingency(table, correction=False).pvalue
    assert chance_of_such_gaps(Samples.of(counted((100, 1000), (128, 1000)))) == pytest.approx(
        expected, abs=0.012
    )
    for size in (15, 900):  # all rows are shuffled; and only the furthest
        columns = np.random.default_rng(size).normal([[0], [2 / size**0.5]], 1, (2, size))
        expected = stats.ttest_ind(*columns).pvalue
        assert chance_of_such_gaps(Samples.of(recorded(*columns))) == pytest.approx(expected, abs=0.025)


def test_sample_sizes_match_evan_millers_calculator():
    assert round(pulls_to_show(0.01, 0.05 * 0.95, 0.06 * 0.94)) == 7663
    assert round(pulls_to_show(0.03, 0.05 * 0.95, 0.08 * 0.92)) == 894


def test_the_next_pulls_even_out_the_contenders_and_skip_the_beaten():
    finding = found(counted((50, 1000), (180, 3000), (10, 2000)))
    assert finding.evidence.differ and not finding.evidence.has_winner and finding.choice is None
    assert finding.plan.more_pulls == pytest.approx(2 * 7663 - 4000, rel=0.05)
    assert finding.plan.shares == pytest.approx([6663 / 11326, 4663 / 11326, 0], abs=0.005)


def test_it_is_time_to_choose_with_a_winner_or_with_nothing_left_to_lose():
    assert found(PLAIN).choice == "B" and found(PLAIN).evidence.has_winner
    close = found(counted((2_000_000, 10**7), (2_000_500, 10**7)))
    assert close.choice == "B" and not close.evidence.differ
    tied = found(counted((20, 100), (20, 100)))
    assert tied.choice is None and 1000 < tied.plan.more_pulls < 10_000


def test_a_machine_that_was_hardly_tried_keeps_the_question_open():
    finding = found(counted((500, 10_000), (300, 10_000), (0, 2)))
    assert finding.evidence.contenders() == [0, 2] and finding.plan.shares.tolist() == [0, 0, 1]


def test_a_tiny_table_gets_fishers_exact_test_and_no_winner():
    tiny = counted((0, 3), (3, 3))
    expected = stats.fisher_exact([[0, 3], [3, 0]]).pvalue
    assert chance_of_such_gaps(Samples.of(tiny)) == pytest.approx(expected, abs=0.015)
    assert found(tiny).choice is None and found(tiny).rows[1].chance_best < 0.95
    assert found(counted((200, 20_000), (2, 2))).choice is None
    assert found(counted((1, 15), (14, 15))).choice == found(counted((200, 20_000), (9, 20))).choice == "B"


def test_a_coin_does_not_win_by_having_hardly_been_tried():
    finding = found(counted((1200, 30_000), (1500, 30_000), (1, 12)))
    beaten, steady, untried = finding.rows
    assert untried.chance_best < 0.7 and steady.expected_loss < untried.mean - steady.mean
    assert beaten.chance_best < 0.01 and finding.evidence.contenders() == [2, 1]
    assert found(counted((100, 10_000), (0, 20))).rows[1].chance_best < 0.6


def test_a_winners_lift_is_over_the_runner_up():
    finding = found(counted((100, 1000), (500, 1000), (400, 1000)))
    assert finding.lift == pytest.approx(0.25) and "25%" in finding.sureness
    assert found(counted((0, 100), (50, 100))).lift is None


@pytest.mark.parametrize("machines", [counted((0, 300), (0, 320)), recorded([0] * 300, [0] * 320)])
def test_a_table_in_which_nothing_paid_says_so_and_quotes_no_earnings(machines):
    answer = answer_of(result_of(race(machines, 20, 20)))
    assert answer.finding.evidence.nothing_paid and "620" in answer.finding.sureness
    assert not any(map(str.isdigit, "".join(answer.worth.details)))
    assert not found(recorded([-1, 1], [0, 0])).evidence.nothing_paid


def test_a_huge_payout_is_named_and_the_interval_that_it_widens_is_explained():
    usual = np.random.default_rng(1).gamma(2, 10, 100)
    finding = found(recorded(usual, [*usual[1:], 87_654]))
    assert "87,654" in finding.warnings[0] and finding.rows[0].mean_high > usual.max()
    assert finding.beyond_their_rows() == [0] and len(finding.warnings) == 2


def test_a_test_ships_only_when_its_results_are_in_and_a_rare_runs_gain_is_no_gain():
    for late in (Feedback(batch=150), Feedback(delay=7), Feedback(delay=25, batch=50), Feedback()):
        first = next(pulls for pulls in range(300) if late.known(pulls) >= 30)
        assert shipping_round(race(PLAIN, feedback=late), 30) == first
    result = result_of(race(PLAIN, feedback=Feedback(batch=150)))
    gains = np.zeros_like(result.table.gains)
    gains[1, :4] = 9
    worth = answer_of(dataclasses.replace(result, table=dataclasses.replace(result.table, gains=gains))).worth
    assert worth.outcome is Pays.LEVEL and "150" in worth.details[0] and "%" not in worth.details[0]


@pytest.mark.parametrize(("sign", "count"), [(1, 1), (1, 3), (-1, 1)])
def test_a_lead_that_a_few_rows_make_is_pointed_out(sign, count):
    usual = np.random.default_rng(1).gamma(2, 10, 300)
    finding = found(recorded(usual, [*usual[count:], *[sign * 6000] * count]))
    assert finding.evidence.rows_behind_lead == (1, count) and len(finding.warnings) == 1
    assert not finding.evidence.differ and finding.choice is None
    assert (
        not found(recorded(usual, usual + 0.01)).warnings and not found(recorded(usual, usual + 9)).warnings
    )


def test_one_wild_machine_does_not_hide_the_gap_between_steady_ones():
    columns = np.random.default_rng(2).normal([[1], [2], [1.5]], [[0.1], [0.1], [100]], (3, 200))
    assert found(recorded(*columns)).evidence.differ


def test_only_a_log_that_favours_its_better_machines_is_said_to_be_biased():
    assert found(counted((900, 3000), (20, 100), (5, 40))).warnings
    assert not found(counted((300, 3000), (20, 100))).warnings and not found(PLAIN).warnings


@pytest.mark.parametrize(
    "machines",
    [
        recorded([3], [7]),
        recorded([5] * 4, [5] * 40),
        recorded([0] * 50, [0] * 50),
        recorded([1, 1, 1], [2, 2, 2]),
        recorded([0] * 60, [0] * 59 + [80]),
        recorded([-1e15, 1e15], [1e-300, 0]),
        recorded([1e-200, 3e-200], [2e-200, 4e-200]),
        counted((10**15, 10**15), (10**15, 10**15)),
        counted((0, 1), (1, 1)),
    ],
)
def test_tables_that_show_nothing_claim_nothing(machines):
    result = result_of(race(machines, 20, 20))
    answer = answer_of(result)
    assert not answer.finding.evidence.differ and answer.worth.outcome is Pays.NO_EVIDENCE
    assert all(each.low <= 0 for each in even_split(result).ranges)
    assert standings.verdict(result) == answer.worth.headline
    rows = answer.finding.rows
    assert (
        sum(row.chance_best for row in rows) == pytest.approx(1) and max(r.chance_best for r in rows) < 0.95
    )
    assert all(row.mean_low <= row.mean <= row.mean_high and row.expected_loss >= 0 for row in rows)
    assert answer.written()[1]


def test_a_runs_payouts_are_the_tables_amounts_with_that_runs_mean():
    machines = recorded([0] * 30 + [5, 5, 20], [0] * 12, [0, 0, 1, 8])
    floor = Doubt(race(machines)).floor(range(40))
    stretch, rounds = floor.next_stretch(20_000), 20_000
    assert np.ptp(floor.start_means, axis=1).min() > 0.5
    for machine, means in enumerate(floor.start_means):
        paid = stretch.pay(..., np.full((rounds, 40), machine), means)
        assert set(np.unique(paid)) <= {0, 1, 5, 8, 20}
        assert (np.abs(paid.mean(axis=0) - means) <= 4.5 * paid.std(axis=0) / rounds**0.5 + 0.003).all()


def test_a_runs_truth_depends_on_its_number_and_the_seed_alone():
    whole = Doubt(race(THREE)).floor(range(30)).start_means
    assert (Doubt(race(THREE, runs=9)).floor(range(11, 14)).start_means == whole[:, 11:14]).all()
    assert (Doubt(race(THREE, seed=2)).floor(range(30)).start_means != whole).all()


def test_a_single_run_of_amounts_leaps_to_the_same_result_as_the_first_of_many():
    machines = recorded(*np.random.default_rng(4).gamma(2, [[1], [2]], (2, 30)))
    one, many = (result_of(race(machines, runs=runs, strategies=(_test(9), Oracle()))) for runs in (1, 6))
    assert one.table.gains[:, 0] == pytest.approx(many.table.gains[:, 0])
    assert one.estimates == pytest.approx(many.estimates, rel=1e-4, nan_ok=True)


def test_pooling_draws_noise_together_and_leaves_a_plain_winner_alone():
    wins = np.random.default_rng(3).binomial(400, 0.2, 40)
    table = [(each, 400) for each in wins]
    means = Doubt(race(counted(*table))).floor(range(500)).start_means
    assert means.mean(axis=1).std() < 0.4 * (wins / 400).std()
    means = Doubt(race(counted(*table, (160, 400)))).floor(range(500)).start_means
    assert means[-1].mean() == pytest.approx(0.4, abs=0.025)


def test_games_and_their_replays_play_the_tables_own_averages():
    setup = race(THREE)
    plain = replace(setup, machines=tuple(Bernoulli(p=each.p) for each in THREE))
    assert all(np.array_equal(*pair) for pair in zip(draw_table(setup), draw_table(plain), strict=True))
    assert why_no_bound(setup) and not why_no_bound(plain)  # unlike a game's, a run's means are not fixed
    (shard,) = make_shards(setup, doubting=False)
    assert (shard.floor.start_means == starting_means(plain, shard.runs)).all()


def test_a_replay_has_no_doubt_in_it():
    result = result_of(race(recorded([8, 0, 0, 0], [1, 1, 1, 1], order="replay"), 2, 5))
    oracle = even_split(result).ranges[-1]
    assert (even_split(result).earned, oracle.low, oracle.high) == (5, 3, 3)


def test_only_a_tables_own_machines_get_an_answer():
    assert answer_of(result_of(race(PLAIN, 10, 2, change=Switch(every=3))))
    for setup in (race((*PLAIN, Normal())), race(PLAIN[:1]), race(PLAIN, change=Drift())):
        assert answer_of(result_of(replace(setup, rounds=10, runs=2))) is None


def _test(pulls):
    return ExploreThenCommit(pulls_per_machine=pulls)


@pytest.mark.parametrize(
    ("strategies", "runs", "outcome"),
    [
        ((_test(100), Thompson()), 100, Pays.YES),
        ((_test(1), Thompson()), 400, Pays.ON_AVERAGE),
        ((_test(20), EpsilonGreedy(epsilon=0.8)), 100, Pays.NO),
        ((_test(100), Thompson()), 1, Pays.ONE_RUN),
        ((_test(150), Thompson()), 5, Pays.NO_TEST),
        ((_test(20), Random(), Oracle()), 5, Pays.NO_BANDIT),
    ],
)
def test_whether_a_bandit_beats_a_test_that_ships_its_winner(strategies, runs, outcome):
    assert answer_of(result_of(race(PLAIN, runs=runs, strategies=strategies))).worth.outcome is outcome


def test_gains_have_their_worked_values_and_late_payouts_take_them_away():
    setup = race(
        counted((2 * 10**11, 10**12), (6 * 10**11, 10**12)), strategies=(_test(100), Oracle(), Thompson())
    )
    split = even_split(result_of(setup))
    assert split.earned == pytest.approx(120, abs=1e-3)
    assert [each.mean for each in split.ranges[:2]] == pytest.approx([100 * 0.2, 300 * 0.2], abs=1e-3)
    assert answer_of(result_of(replace(setup, feedback=Feedback(batch=300)))).worth.outcome is Pays.LEVEL


def test_a_test_that_the_app_chose_follows_the_horizon_and_the_users_stays():
    setup = race(PLAIN, 1000)
    longer = on_terms(setup, replace(terms_of(setup), rounds=5000, delay=7))
    assert (ab_test(longer), longer.feedback) == ((0, 500), Feedback(delay=7))
    own = on_terms(longer, replace(terms_of(longer), test_rounds=80, delay=0))
    assert own.feedback is None and ab_test(on_terms(own, replace(terms_of(own), rounds=900))) == (0, 80)
    without = on_terms(own, replace(terms_of(own), test_rounds=0))
    assert ab_test(without) == (None, 0) and ab_test(on_terms(without, terms_of(own))) == (2, 80)


def test_identical_machines_rarely_differ_or_offer_a_gain():
    record = calibrate(list(KINDS), False, 150, rounds=3, runs=20)
    assert np.mean(record.said_to_differ) <= 0.07 and np.mean(record.gain_offered) <= 0.07


def test_ranges_hold_the_truth_of_different_machines():
    record = calibrate(list(KINDS), True, 75, rounds=20, runs=200)
    assert np.mean(record.said_to_differ) > 0.25 and np.mean(record.wrong_winner) <= 0.05
    assert min(map(np.mean, (record.means_held, record.gain_held, record.oracle_held))) >= 0.88


def test_a_lucky_lead_among_equals_gets_no_odds_and_no_order_to_stop():
    lucky = found(counted((170, 2000), (205, 2000)))
    assert not lucky.evidence.differ and lucky.rows[1].chance_best > 0.95
    assert lucky.choice is None and lucky.plan.more_pulls > 1000
    shown, every = lucky.written(lucky.rows[1]), lucky.written(lucky.rows[1], every=True)
    assert len(shown) == len(lucky.columns()) == len(every) - 2 and "97%" in set(every) - set(shown)
    assert found(PLAIN).columns() == found(PLAIN).columns(every=True)


def test_one_row_for_each_machine_gets_neither_a_choice_nor_a_number_of_pulls():
    finding = found(recorded([1200], [1800]))
    assert finding.choice is None and finding.plan is None and not finding.evidence.has_winner


def test_of_several_tests_the_one_that_is_judged_is_the_one_whose_length_is_shown():
    setup = race(counted((200, 1000), (300, 1000)), 300, 50)
    setup = replace(setup, strategies=(ExploreThenCommit(pulls_per_machine=140), *setup.strategies))
    worth = answer_of(result_of(setup)).worth
    assert terms_of(setup).test_rounds == 280 and worth.test == "Explore(280)" and "280" in worth.details[0]
    assert terms_of(on_terms(setup, replace(terms_of(setup), test_rounds=0))).test_rounds == 0


@pytest.mark.parametrize(("rounds", "is_cut"), [(100, True), (246, False)])
def test_playing_fewer_rounds_than_the_table_has_is_said(rounds, is_cut):
    details = answer_of(result_of(race(counted((20, 123), (60, 123)), rounds, 20))).worth.details
    assert any("246" in each and "100" in each for each in details[2:]) == is_cut


def test_a_log_of_wins_is_described_as_its_counts_are():
    assert recorded([1, 0, 0, 0])[0].describe() == counted((1, 4))[0].describe()
