import itertools

import pytest

from bandit_gui.core import progress
from bandit_gui.core.progress import Countdown, Progress, finish, mapped, part, results_in


def job():
    first, second = ["first"], ["second"]
    yield from (Progress(0.0), Progress(0.25, first), Progress(0.5, first), Progress(1.0, second))


def test_each_result_is_seen_and_converted_once():
    assert list(results_in(job())) == [["first"], ["second"]]
    calls = itertools.count()
    assert [report.result for report in mapped(job(), lambda _: next(calls))] == [None, 0, 0, 1]
    assert finish(mapped(job(), lambda _: 0)) == 0


def test_a_job_as_part_of_another():
    def outer():
        result = yield from part(job(), 0.5, 0.9)
        yield Progress(1.0, result * 2)

    assert [report.share for report in outer()] == pytest.approx([0.5, 0.6, 0.7, 0.9, 1])
    assert finish(outer()) == ["second", "second"]


def lumpy(now):
    """Stands still for 8 of every 10 seconds, as a gridworld does while it judges its policies."""
    return (now // 10 + max(now % 10 - 8, 0) / 2) / 12


@pytest.mark.parametrize(
    ("share_at", "period", "speaks_within"),
    [
        (lambda now: now / 120, 0, 2),
        (lambda now: max(now - 10, 0) / 110, 0, 25),  # a long set-up
        (lambda now: now / 7200 if now < 0.9 else 1 / 8000 + (now - 0.9) / 119.1, 0, 3),  # a crawling start
        (lambda now: now**2 / 1400 / 1.5 if now < 7 else (now - 3.5) / 116.5, 0, 12),  # growing strides
        (lumpy, 1 / 12, 35),
    ],
)
def test_every_estimate_for_a_job_of_two_minutes_is_near_the_truth(
    monkeypatch, share_at, period, speaks_within
):
    now = 0.0
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    countdown, lengths = Countdown(), {}
    for tick in range(3600):
        now = tick / 30
        if (left := countdown.seconds_left(Progress(share_at(now), period=period))) is not None:
            lengths[now] = now + left
    assert min(lengths) < speaks_within
    assert 90 < min(lengths.values()) <= max(lengths.values()) < 160


def test_a_steady_crawl_is_not_trusted_while_the_job_says_that_it_is_warming_up(monkeypatch):
    now = 0.0
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    countdown, lengths = Countdown(), []
    for tick in range(1200):
        now = tick / 10
        report = Progress(now / 1000, warming_up=True) if now < 10 else Progress(0.01 + (now - 10) * 0.009)
        if (left := countdown.seconds_left(report)) is not None:
            lengths.append(now + left)
    assert lengths and lengths == pytest.approx([120] * len(lengths))
